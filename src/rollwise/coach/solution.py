"""What solving a game tells: its value at the start, and the spread of perfect play's totals."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from rollwise.coach.wording import percent
from rollwise.text.messages import listed, msg


class Distribution(NamedTuple):
    """How a card's total is spread when it is played for the best average."""

    #: The chance of each total, from 0 up.
    chances: Sequence[float]
    exact: bool

    def percentile(self, total: int) -> float:
        """The share of perfect games that score less, from 0 to 100."""
        return min(100 * math.fsum(self.chances[:total]), 100.0)

    def sentence(self, total: int, name: str | None = None) -> str:
        """How good a total is: about the named player, or to "you" if there is no name."""
        percentile = self.percentile(total)
        if percentile < 1 and name is None:
            return msg("A perfect player almost always scores more.")
        if percentile < 1:
            return msg(
                "A perfect player almost always scores more than {player}'s {total}.",
                player=name,
                total=total,
            )
        if percentile > 99 and name is None:
            return msg("That is better than almost all perfect games.")
        if percentile > 99:
            return msg(
                "{player}'s {total} is better than almost all perfect games.",
                player=name,
                total=total,
            )
        share = percent(percentile / 100, decimals=0)
        share = share if self.exact else msg("an estimated {share}", share=share)
        if name is None:
            return msg("That is better than {share} of perfect games.", share=share)
        return msg(
            "{player}'s {total} is better than {share} of perfect games.",
            share=share,
            player=name,
            total=total,
        )

    def as_json(self) -> dict[str, float]:
        return {str(total): chance for total, chance in enumerate(self.chances) if chance > 0}


class SolutionDetails(TypedDict, total=False):
    """The figures that only some games give."""

    #: Each seat's chance of winning.
    chances: list[float]
    #: In the race: the averages of one pawn that runs to the end.
    turns: float
    hole_hits: float
    #: In Yacht, if it was asked for: the chance of each total.
    distribution: dict[str, float]
    distribution_exact: bool


class SolutionView(SolutionDetails):
    value: float
    seconds: float
    exact: bool


class SolveResult(NamedTuple):
    """A game's value at the start, with perfect play."""

    value: float
    exact: bool
    sentence: str
    details: SolutionDetails
    #: How long the solve took, or the load if the values were stored.
    seconds: float = 0.0

    def as_json(self) -> SolutionView:
        return {"value": self.value, "seconds": self.seconds, "exact": self.exact, **self.details}


def chances_at_the_start(chances: Sequence[float], exact: bool) -> SolveResult:
    """The result of a solve that gives each seat's chance of winning."""
    shown = listed(percent(chance, decimals=2) for chance in chances)
    if exact:
        said = msg("In order of play, the seats win {chances} of games.", chances=shown)
    else:
        said = msg(
            "In order of play, the seats win an estimated {chances} of games.", chances=shown
        )
    return SolveResult(chances[0], exact, said, {"chances": list(chances)})
