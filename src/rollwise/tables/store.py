"""What is stored of a table, and the protocol of a store that keeps tables."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypedDict

from rollwise.games import stored_game
from rollwise.games.game import Game, Json
from rollwise.match import Event, Seat
from rollwise.match.details import Details, Stamps
from rollwise.match.dice import PAD_SOURCES
from rollwise.tables.errors import DamagedGameError
from rollwise.text.messages import msg

#: What a table waits for: players to join, a person's move, a bot's, anybody's return, or nothing.
Status = Literal["lobby", "person", "bot", "paused", "over"]
UNFINISHED: tuple[Status, ...] = ("lobby", "person", "bot", "paused")
#: A token's hash, and a seat that the token plays.
SeatToken = tuple[str, int]
#: How a list of tables is sorted: by when each game began, or by when it was last played.
Order = Literal["started", "updated"]
#: Called with the error for each damaged game that a list leaves out.
OnDamage = Callable[[DamagedGameError], object]


class Ending(TypedDict, total=False):
    """What the standings need of a finished game beside its scores. Old games' are empty."""

    #: The seats that left a pad early, and those for which a bot made moves.
    left: list[int]
    stand_in: list[int]
    #: For each Yacht card, how many five alike it shows.
    five_alike: list[int]


def stamps_sum(started: float, coaching: bool, changed: Stamps, seats: Iterable[Seat] = ()) -> int:
    """A number that changes whenever a game's details do, since each change has a later stamp."""
    on_seats = sum(seat.changed + seat.assisted for seat in seats)
    return int(round(started, 6)) + coaching + sum(changed.values()) + on_seats


def revision(version: int, rewrites: int, stamps: int) -> str:
    """A text that any change to a game changes. A person's new name is no change to their games."""
    return f"{version}.{rewrites}.{stamps:x}"


class TableRow(NamedTuple):
    """Everything that is stored about a table, except its events and tokens."""

    id: str
    game: str
    rules: Json
    dice: Json
    #: Whether people play it from different devices.
    online: bool
    #: Whether the coach comments on moves. Hints are then open, even online.
    coaching: bool
    #: Whether a server opened the table. If so, a server makes its bots' moves.
    hosted: bool
    started: float
    #: When the game last went forward. The time that a player has to move runs from here.
    updated: float
    records_folder: str | None
    #: The text record's path. None until it is written, and empty if there is to be no record.
    record: str | None
    #: The id of the next game between the same players.
    rematch: str | None
    version: int
    status: Status
    #: None for a pad's column that was removed, or does not count yet.
    scores: Sequence[int | None]
    winners: Sequence[int]
    to_move: int | None
    #: Each `guests.Guest`, as JSON. They contain token hashes, so they must never be shown.
    guests: Sequence[Json]
    seats: tuple[Seat, ...]
    ending: Ending = {}  # noqa: RUF012
    note: str = ""
    best_of: int | None = None
    changed: Stamps = {}  # noqa: RUF012
    #: When it went into this store's bin. None unless it is deleted.
    binned: float | None = None
    #: If the game has several courses, the id of the first.
    shared_id: str | None = None
    #: If a server's visitor imported it, the id that it had in their file.
    origin: str | None = None
    #: How often a merge has rewritten the log, which otherwise only grows.
    rewrites: int = 0
    #: Whether an online game may take days, so that nobody is hurried.
    slow: bool = False

    @property
    def details(self) -> Details:
        return Details(self.note, self.best_of, self.changed)

    def read_game(self) -> Game[Any]:
        """Raises UnreadableError if the rules are damaged."""
        return stored_game(self.game, self.rules, len(self.seats))

    def id_for(self, owner: str | None) -> str:
        """The id by which a visitor's other devices know the game, or else the owner's."""
        return (self.origin if owner else None) or self.shared_id or self.id

    @property
    def stamps(self) -> int:
        return stamps_sum(self.started, self.coaching, self.changed, self.seats)

    @property
    def revision(self) -> str:
        return revision(self.version, self.rewrites, self.stamps)

    @property
    def people(self) -> list[int]:
        """The seats that people have taken."""
        return [at for at, seat in enumerate(self.seats) if seat.name and not seat.bot]

    @property
    def shown_names(self) -> list[str]:
        """For each seat. Empty for a pad's column that has no score."""
        seats = zip(self.seats, self.scores, strict=True)
        return ["" if score is None else seat.label or msg("Open seat") for seat, score in seats]

    @property
    def scored(self) -> dict[int, int]:
        """The scores by seat, without the seats that have none."""
        return {at: score for at, score in enumerate(self.scores) if score is not None}

    @property
    def over(self) -> bool:
        return self.status == "over"

    @property
    def dice_source(self) -> str | None:
        return self.dice.get("source")

    @property
    def is_pad(self) -> bool:
        return self.dice_source in PAD_SOURCES

    @property
    def challenge(self) -> str | None:
        """Its code, if it is a challenge."""
        return self.dice.get("code")


class SeatRequest(NamedTuple):
    """What one person at an online table asks of the others. It is not part of the game's log."""

    #: "seat": a watcher asks to play a seat. "move": a seat is warned that a bot will take over.
    kind: Literal["seat", "move"]
    seat: int
    id: str
    made: float
    #: The token hashes that would get the seat.
    tokens: Sequence[str] = ()
    #: The device that asks, such as "Firefox (Android)". Empty if that is not known.
    device: str = ""


class NewTable(NamedTuple):
    #: Its `version` must already count the events below.
    row: TableRow
    events: Sequence[Event] = ()
    tokens: Collection[SeatToken] = ()


class Change(NamedTuple):
    """Everything that one action does to a table."""

    id: str
    #: The version that must still be the latest, or None if any will do.
    seen: int | None
    events: Sequence[Event] = ()
    #: New values for the row's fields. Setting `record` also removes the old record's file.
    fields: Mapping[str, object] = {}
    #: By seat, new values for its fields.
    seats: Mapping[int, Mapping[str, object]] = {}
    #: Tokens that gain a seat, and tokens that lose one.
    tokens: Collection[SeatToken] = ()
    revoked: Collection[SeatToken] = ()
    #: A seat that loses all its tokens, and any request about it.
    vacated: int | None = None
    #: A request to store, which replaces any of the same kind and seat; and a request to drop.
    asked: SeatRequest | None = None
    answered: SeatRequest | None = None
    #: By token hash, whether the game is now hidden from that token's history.
    put_away: Mapping[str, bool] = {}
    #: New seats, which come after the others.
    added: Sequence[Seat] = ()
    #: Whether `events` replace the whole log.
    rewrites: bool = False


def seat_changes(old: Sequence[Seat], new: Sequence[Seat]) -> dict[int, Json]:
    """A `Change`'s `seats`: only the fields that differ, so that it undoes nobody else's change."""
    return {
        at: {key: value for key, value in now._asdict().items() if value != getattr(was, key)}
        for at, (was, now) in enumerate(zip(old, new, strict=False))
        if now != was
    }


class Selection(NamedTuple):
    """The tables that meet every condition that is given. Tokens are given as their hashes."""

    statuses: tuple[Status, ...] = ()
    online: bool | None = None
    id_starts_with: str = ""
    started: float | None = None
    #: A game's start and id. Only the tables that a newest-first list shows after that game.
    older_than: tuple[float, str] | None = None
    #: Whether `record` must be None.
    without_record: bool = False
    #: A token that plays any seat, and one that plays the seat to move.
    held_by: str | None = None
    turn_of: str | None = None
    not_put_away_by: str | None = None
    #: True for the games in the bin, and None for all.
    deleted: bool | None = False
    binned_before: float | None = None
    #: The earliest and the latest start.
    since: float | None = None
    until: float | None = None
    game: str | None = None
    rule_set: str | None = None
    #: Names, of which a seat must have one exactly.
    names: tuple[str, ...] = ()
    #: Words that the note must hold, whatever their case.
    note: str = ""
    shared_id: str | None = None
    #: Whether a seat must have no score, as a pad's removed column has.
    has_blank_seat: bool = False
    #: Whether another table must have the same `shared_id`.
    has_courses: bool = False
    not_ids: frozenset[str] = frozenset()
    without_ending: bool = False
    #: Where the dice came from: one of these, such as "sheet".
    sources: tuple[str, ...] = ()
    #: The code of the challenge that they are tries at. Empty for any challenge.
    challenge: str | None = None


class TableStore(Protocol):
    """Any call may raise StorageError. One that takes an id may raise NoSuchTableError."""

    def save(self, *changes: NewTable | Change) -> None:
        """Store all of these durably, or none. Raises StaleVersionError or TableExistsError."""

    def delete(self, *ids: str) -> None:
        """Remove tables for good."""

    def row(self, id: str) -> TableRow:
        """Also of a table in the bin."""

    def copies(self, id: str, id_here: str, visitor: str | None) -> list[TableRow]:
        """The tables that have either id, or the first as their `shared_id`, in the bin or not.

        With a visitor's token, only their tables, and also those whose `origin` is that id.
        The latest come first. Raises DamagedGameError.
        """

    def events(self, id: str, after: int, last: int) -> list[Event]:
        """The events that lead from version `after` to version `last`."""

    def logs(self, ids: Sequence[str]) -> dict[str, list[Event]]:
        """All the events of some tables, by id."""

    def seat_tokens(self, id: str) -> set[SeatToken]: ...

    def requests(self, id: str) -> list[SeatRequest]:
        """The oldest first."""

    def ids(self, wanted: Selection, limit: int | None = None) -> list[str]:
        """The most recently played first."""

    def rows(
        self,
        wanted: Selection,
        limit: int | None = None,
        on_damage: OnDamage = lambda _: None,
        order: Order = "started",
    ) -> list[TableRow]:
        """The latest first. A damaged table is left out, but counts towards the limit."""

    def seats_by_table(self, token_hash: str, ids: Sequence[str]) -> dict[str, list[int]]:
        """The seats that a token plays at some tables, by id."""
