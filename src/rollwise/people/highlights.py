"""What a family asks of one player's games: who leads whom, streaks, bests and each box."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rollwise.games.game import Game, Json
from rollwise.games.yacht import Yacht
from rollwise.people.store import SeatSummary
from rollwise.text.messages import joined, msg, plural

MOST_BESTS = 3


@dataclass
class _Rival:
    name: str = ""
    ahead: int = 0
    level: int = 0
    behind: int = 0

    def as_json(self, player: str) -> Json:
        games = self.ahead + self.level + self.behind
        return {**vars(self), "games": games, "sentence": self._sentence(player)}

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


def _standing(seat: SeatSummary) -> tuple[bool, int]:
    return seat.summary["result"] != "losses", seat.summary["score"]


@dataclass
class Feats:
    """Under one choice of rules. Games are added oldest first."""

    name: str = ""
    streak: int = 0
    longest_streak: int = 0
    bests: list[SeatSummary] = field(default_factory=list)
    rivals: dict[str, _Rival] = field(default_factory=lambda: defaultdict(_Rival))
    #: For each box, how often it held each number. The bonus comes after the last.
    boxes: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, seat: SeatSummary, others: Mapping[str, SeatSummary]) -> None:
        """`others` are the game's other seats, by the keys of their names."""
        self.name, result = seat.name, seat.summary["result"]
        if result:
            self.streak = self.streak + 1 if result == "wins" else 0
            self.longest_streak = max(self.longest_streak, self.streak)
        insort(self.bests, seat, key=lambda each: -each.summary["score"])
        del self.bests[MOST_BESTS:]
        for key, other in others.items():
            if not other.summary["stand_in"]:
                rival, mine, theirs = self.rivals[key], _standing(seat), _standing(other)
                rival.name = other.name
                rival.ahead += mine > theirs
                rival.level += mine == theirs
                rival.behind += mine < theirs
        for place, points in enumerate(seat.summary["boxes"]):
            self.boxes[place][points] += 1

    def as_json(self, game: Game[Any]) -> Json:
        rivals = (rival.as_json(self.name) for rival in self.rivals.values())
        return {
            "streak": self.streak,
            "longest_streak": self.longest_streak,
            "streak_sentence": self._streak_sentence(),
            "bests": [
                {"id": best.id, "score": best.summary["score"], "started": best.started}
                for best in self.bests
            ],
            "rivals": sorted(rivals, key=lambda rival: -rival["games"]),
            "boxes": self._boxes(game) if isinstance(game, Yacht) else [],
        }

    def _streak_sentence(self) -> str:
        if self.longest_streak < 2:
            return ""
        return msg(
            "Wins in a row: {now} now, and {most} at best.",
            now=self.streak,
            most=self.longest_streak,
        )

    def _boxes(self, game: Yacht) -> list[Json]:
        rules = game.ruleset
        names = [*((box.name, box.title) for box in rules.boxes), ("bonus", msg("Bonus"))]
        return [
            {
                "box": names[place][0],
                "title": names[place][1],
                "mean": sum(points * times for points, times in held.items()) / held.total(),
                "best": max(held),
                "zero": held[0] / held.total(),
            }
            for place in (*rules.printed_places, len(rules.boxes))
            if (held := self.boxes.get(place))
        ]
