"""What is stored about people besides their games, and the protocol of a store that keeps it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, NotRequired, Protocol, TypedDict

from rollwise.coach.grades import Unit
from rollwise.coach.training.assessment import Assessment
from rollwise.games.game import Json
from rollwise.tables.store import Ending, Selection, TableStore

ClubItemKind = Literal["club", "sent", "private", "handed", "clash"]
#: What a history holds besides games: answers to puzzles, named rules, renamed persons, the ids of
#: games that have left the bin, who "you" are, what the last import did, and challenges' links.
ItemKind = Literal["practice", "rules", "person", "deleted", "you", "import", "link", ClubItemKind]
WinOrLoss = Literal["wins", "ties", "losses"]


class Summary(TypedDict):
    """How one seat did in one finished game, as it is stored."""

    #: The game's version. If the game has changed since, the summary is out of date.
    version: int
    game: str
    #: The rules as JSON text, so that games can be grouped by them.
    rules: str
    #: None for a game that was played alone.
    result: WinOrLoss | None
    #: Without the head start, which is present only if some seat of the game had one.
    score: int
    head_start: NotRequired[int]
    #: Whether a bot made any of the person's moves.
    stand_in: bool
    pad: bool
    #: Whether the player left a score pad before the end.
    left: bool
    #: In Yacht, the points in each box, and then the bonus if the rules have one.
    boxes: list[int]
    #: How often the seat threw each face.
    faces: list[int]
    # The rest come from the review. In a game that has none, they are zero, false or None.
    unit: Unit
    exact: bool
    luck: float | None
    loss: float
    decisions: int
    expected: float | None
    study: Assessment | None
    #: Present while the game still waits for its review.
    pending: NotRequired[bool]


class SeatSummary(NamedTuple):
    """A summary with its seat's present name, and the id and start of its game."""

    name: str
    assisted: bool
    started: float
    summary: Summary
    id: str = ""
    bot: str | None = None


class SeatName(NamedTuple):
    """A name and a person's id, as some seats have them."""

    name: str
    person: str
    games: int
    last_played: float


class StoredResult(NamedTuple):
    """The little of a finished game's row that the standings read. Damage is not checked."""

    id: str
    started: float
    game: str
    #: As JSON text.
    rules: str
    #: Each seat's name, and its level if it is a bot.
    seats: Sequence[tuple[str, str | None]]
    scores: Sequence[int | None]
    winners: Sequence[int]
    ending: Ending


class PeopleStore(TableStore, Hashable, Protocol):
    """A summary counts only if it was stored under the given `method`, and is up to date."""

    def unsummarised(self, wanted: Selection, method: int) -> list[str]:
        """The ids of the finished games that have no summary, the newest first."""

    def keep_summaries(self, method: int, games: Mapping[str, Sequence[Summary]]) -> None:
        """Store a summary for each seat of each game. Games that no longer exist are skipped."""

    def summaries(
        self, wanted: Selection, methods: Sequence[int], bots: bool
    ) -> Iterator[SeatSummary]:
        """Every summarised seat of the finished games, game by game, the oldest first."""

    def seat_names(self, wanted: Selection, played_by: str | None = None) -> list[SeatName]:
        """The people's names in some games. With a token's hash, only on its seats."""

    def names(self, held_by: str | None) -> list[str]:
        """Every name at a token's tables, or at all. It is much quicker than `seat_names`."""

    def fingerprint(self, wanted: Selection) -> object:
        """A value that changes whenever any of these games does, or one comes or goes."""

    def revisions(self, held_by: str | None) -> Mapping[str, str]:
        """The `revision` of each of a token's tables, or of all, in the bin or not."""

    def results(self, wanted: Selection) -> Iterator[StoredResult]:
        """The oldest first, with few in memory at a time."""

    def items(self, kind: ItemKind, owner: str | None) -> dict[str, Json]:
        """Somebody's items of one kind, by key. A visitor with no token is None, and has none."""

    def keep_items(self, kind: ItemKind, owner: str, new: Mapping[str, Json | None]) -> None:
        """Store each item in place of any with the same key. None deletes the item."""
