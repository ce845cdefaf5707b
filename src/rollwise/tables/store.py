"""What the core keeps, and all that it asks of whatever keeps it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from rollwise.games.game import Json
from rollwise.match import Event, Seat
from rollwise.tables.errors import DamagedGameError

#: What a table waits for: players to join, a person's move, a bot's, anybody's return, or nothing.
Status = Literal["lobby", "person", "bot", "paused", "over"]
#: A token's hash, and a seat that it plays.
Holder = tuple[str, int]
#: What a person keeps besides games: their answers to puzzles, and the rules that they named.
Shelf = Literal["practice", "rules"]
#: The time that puts a list in order: when a game began, or when it was last played.
Order = Literal["started", "updated"]
#: Hears of each damaged game that is left out.
OnDamage = Callable[[DamagedGameError], object]


class Row(NamedTuple):
    """All that is kept of a table, its events aside."""

    id: str
    game: str
    rules: Json
    dice: Json
    #: Whether people play it from different devices.
    online: bool
    #: Whether the coach comments, and hints are open even online.
    coaching: bool
    #: Whether a server made it, and so owes its bots' moves.
    hosted: bool
    started: float
    #: When the game last went forward. An idle seat's time runs from here.
    updated: float
    records_folder: str | None
    #: The text record's path: None while it is owed, empty where there is to be none.
    record: str | None
    rematch: str | None
    version: int
    status: Status
    #: None for a pad's column that was removed, or does not count yet.
    scores: Sequence[int | None]
    winners: Sequence[int]
    to_move: int | None
    #: The devices that were let in to a seat. They hold token hashes, so they are not public.
    guests: Sequence[Json]
    seats: tuple[Seat, ...]

    @property
    def over(self) -> bool:
        return self.status == "over"


class SeatRequest(NamedTuple):
    """What one person at an online table asks of the others. It is no part of the game's log."""

    #: A watcher asks for a seat, or a player asks a seat to move before a bot takes over.
    kind: Literal["seat", "move"]
    seat: int
    id: str
    made: float
    #: The token hashes that would get the seat.
    tokens: Sequence[str] = ()
    #: What asks, such as "Firefox (Android)"; empty if that is not known.
    device: str = ""


class Played(NamedTuple):
    """One seat of one finished game, with the summary of its review."""

    name: str
    assisted: bool
    started: float
    summary: Json
    id: str = ""
    bot: str | None = None


class NewTable(NamedTuple):
    #: Its version already counts the events.
    row: Row
    events: Sequence[Event] = ()
    holders: Collection[Holder] = ()


class Change(NamedTuple):
    """All that one action does to a table."""

    id: str
    #: The version that must still be the latest, or None if any will do.
    seen: int | None
    events: Sequence[Event] = ()
    #: New values for the row's fields. A new `record` also removes the old one's file.
    fields: Mapping[str, object] = {}
    #: New values for some seats' fields.
    seats: Mapping[int, Mapping[str, object]] = {}
    holders: Collection[Holder] = ()
    #: A seat that loses its holders, and any request for it.
    vacated: int | None = None
    #: A request to keep in place of any of its kind for its seat, and one to drop.
    asked: SeatRequest | None = None
    answered: SeatRequest | None = None
    #: For some token hashes, whether the game is now left out of their lists.
    put_away: Mapping[str, bool] = {}
    #: New seats, which follow the others.
    added: Sequence[Seat] = ()
    #: Holders that lose their seats.
    revoked: Collection[Holder] = ()


class Selection(NamedTuple):
    """The tables that meet every condition that is given. Tokens are given as their hashes."""

    statuses: tuple[Status, ...] = ()
    online: bool | None = None
    id_starts_with: str = ""
    started: float | None = None
    #: Those that come after a game, given by its start and its id, when the newest are first.
    older_than: tuple[float, str] | None = None
    #: A field that is None.
    lacking: Literal["record", "to_move"] | None = None
    held_by: str | None = None
    turn_of: str | None = None
    not_put_away_by: str | None = None


class Store(Protocol):
    """Any call may raise StorageError, and one that names a table NoSuchTableError."""

    def save(self, *changes: NewTable | Change) -> None:
        """Keep all of these for good, or none. Raises StaleVersionError or TableExistsError."""

    def delete(self, id: str) -> None: ...

    def row(self, id: str) -> Row: ...

    def events(self, id: str, after: int, last: int) -> list[Event]:
        """The events that lead from one version to another."""

    def holders(self, id: str) -> set[Holder]: ...

    def requests(self, id: str) -> list[SeatRequest]:
        """Oldest first."""

    def ids(self, wanted: Selection, limit: int | None = None) -> list[str]:
        """The last played first."""

    def rows(
        self, wanted: Selection, limit: int | None, on_damage: OnDamage, order: Order = "started"
    ) -> list[Row]:
        """The latest first. A damaged table is left out, but counts towards the limit."""

    def seats_by_table(self, token_hash: str) -> dict[str, list[int]]: ...

    def write_record(self, row: Row, text: str, folder: Path | None) -> str | None:
        """Write a finished game's text record if it is still owed, and give the row's `record`."""

    def unsummarised(self, wanted: Selection, method: int) -> list[str]:
        """The finished games with no summary by this method of their present version."""

    def keep_summaries(self, method: int, games: Mapping[str, Sequence[Json]]) -> None:
        """Keep a summary for each seat of each game that still exists."""

    def summaries(self, wanted: Selection, method: int, bots: bool) -> Iterator[Played]:
        """Every summarised seat of a finished game, game by game, the oldest first."""

    def count_summarised(self, wanted: Selection, method: int) -> int: ...

    def shelf(self, shelf: Shelf, owner: str) -> dict[str, Json]:
        """What somebody keeps there, by key."""

    def shelve(self, shelf: Shelf, owner: str, items: Mapping[str, Json | None]) -> None:
        """Keep these in place of any with their keys. None drops one."""

    def close(self) -> None: ...
