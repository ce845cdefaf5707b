"""One player's record against each of the others they have played with."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypedDict

from rollwise.people.store import SeatSummary
from rollwise.text.messages import joined, msg, plural


class RivalView(TypedDict):
    """How often the player finished ahead of this rival, level or behind, whoever won the game."""

    name: str
    ahead: int
    level: int
    behind: int
    games: int
    sentence: str


@dataclass
class Rival:
    name: str = ""
    ahead: int = 0
    level: int = 0
    behind: int = 0

    def add(self, name: str, own: tuple[bool, int], theirs: tuple[bool, int]) -> None:
        """One more game, with the player's rank in it and the rival's."""
        self.name = name
        self.ahead += own > theirs
        self.level += own == theirs
        self.behind += own < theirs

    def as_json(self, player: str) -> RivalView:
        return {
            "name": self.name,
            "ahead": self.ahead,
            "level": self.level,
            "behind": self.behind,
            "games": self.ahead + self.level + self.behind,
            "sentence": self._sentence(player),
        }

    def _sentence(self, player: str) -> str:
        values = {"player": player, "rival": self.name, "won": self.ahead, "lost": self.behind}
        if self.ahead > self.behind:
            lead = msg("{player} leads {rival} {won} to {lost}.", **values)
        elif self.ahead < self.behind:
            lead = msg("{player} trails {rival} {won} to {lost}.", **values)
        else:
            lead = msg("{player} and {rival} are level, {won} to {lost}.", **values)
        ties = plural("{count} game was tied.", "{count} games were tied.", self.level)
        return joined([lead, ties if self.level else None])


class Rivals:
    def __init__(self) -> None:
        self._player = ""
        self._rivals = defaultdict[str, Rival](Rival)

    def add(self, seat: SeatSummary, others: Mapping[str, SeatSummary]) -> None:
        """`others` are the game's other seats, by `name_key`."""
        self._player, mine = seat.name, _finish(seat)
        for key, other in others.items():
            if not other.summary["stand_in"]:
                self._rivals[key].add(other.name, mine, _finish(other))

    def as_json(self) -> list[RivalView]:
        """The most frequent rival first."""
        rivals = (rival.as_json(self._player) for rival in self._rivals.values())
        return sorted(rivals, key=lambda rival: -rival["games"])


def _finish(seat: SeatSummary) -> tuple[bool, int]:
    """A key that ranks the seats of one game: the winners first, and then by score."""
    summary = seat.summary
    return summary["result"] != "losses", summary["score"] + summary.get("head_start", 0)
