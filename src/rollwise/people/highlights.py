"""One player's winning streaks, highest scores, and averages in each box of Yacht."""

from bisect import insort
from collections import Counter, defaultdict
from typing import Any, TypedDict

from rollwise.games.game import Game
from rollwise.games.yacht import Yacht
from rollwise.people.store import SeatSummary
from rollwise.text.messages import msg

MOST_BESTS = 3


class BestScore(TypedDict):
    #: The game's id.
    id: str
    score: int
    started: float


class BoxStats(TypedDict):
    box: str
    title: str
    mean: float
    best: int
    #: The share of cards that have 0 here.
    zero: float


class HighlightsView(TypedDict):
    #: Wins in a row. A tie ends a streak, and a game played alone does not.
    streak: int
    longest_streak: int
    streak_sentence: str
    bests: list[BestScore]
    boxes: list[BoxStats]


class Highlights:
    """Games must be added oldest first, and all have the same rules."""

    def __init__(self) -> None:
        self._streak = self._longest_streak = 0
        self._bests: list[SeatSummary] = []
        #: By a box's place on the card, how often it held each number. The bonus comes last.
        self._boxes = defaultdict[int, Counter[int]](Counter)

    def add(self, seat: SeatSummary) -> None:
        if result := seat.summary["result"]:
            self._streak = self._streak + 1 if result == "wins" else 0
            self._longest_streak = max(self._longest_streak, self._streak)
        insort(self._bests, seat, key=lambda each: -each.summary["score"])
        del self._bests[MOST_BESTS:]
        for place, points in enumerate(seat.summary["boxes"]):
            self._boxes[place][points] += 1

    def as_json(self, game: Game[Any]) -> HighlightsView:
        now, most = self._streak, self._longest_streak
        sentence = msg("Wins in a row: {now} now, and {most} at best.", now=now, most=most)
        return {
            "streak": now,
            "longest_streak": most,
            "streak_sentence": sentence if most > 1 else "",
            "bests": [
                {"id": best.id, "score": best.summary["score"], "started": best.started}
                for best in self._bests
            ],
            "boxes": self._box_stats(game) if isinstance(game, Yacht) else [],
        }

    def _box_stats(self, game: Yacht) -> list[BoxStats]:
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
            if (held := self._boxes.get(place))
        ]
