"""What is stored about people besides their games, and the protocol of a store that keeps it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from rollwise.games.game import Json
from rollwise.tables.store import Selection, TableStore

#: What a person keeps besides games: their answers to puzzles, and the rules that they named.
ItemKind = Literal["practice", "rules"]


class SeatSummary(NamedTuple):
    """One seat of one finished game, with the summary of its review."""

    name: str
    assisted: bool
    started: float
    summary: Json
    id: str = ""
    bot: str | None = None


class PeopleStore(TableStore, Protocol):
    """A summary counts only if it was made by the given `method`, of the game as it now is."""

    def unsummarised(self, wanted: Selection, method: int) -> list[str]:
        """The ids of the finished games that have no summary."""

    def keep_summaries(self, method: int, games: Mapping[str, Sequence[Json]]) -> None:
        """Store a summary for each seat of each game. Games that no longer exist are skipped."""

    def summaries(self, wanted: Selection, method: int, bots: bool) -> Iterator[SeatSummary]:
        """Every summarised seat of the finished games, game by game, the oldest first."""

    def count_summarised(self, wanted: Selection, method: int) -> int: ...

    def items(self, kind: ItemKind, owner: str) -> dict[str, Json]:
        """Somebody's items of one kind, by key."""

    def keep_items(self, kind: ItemKind, owner: str, items: Mapping[str, Json | None]) -> None:
        """Store each item in place of any with the same key. None deletes the item."""
