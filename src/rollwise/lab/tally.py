"""Adding up results, in memory that does not grow with the number of games."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import NormalDist

from rollwise.lab.report import BotResult, Interval, Regret

_Z = NormalDist().inv_cdf(0.975)


def wilson(rate: float, games: float) -> Interval:
    """Wilson's interval for a rate, which is sound even for few games and near 0 or 1.

    >>> [round(end, 4) for end in wilson(0.0, 10)]
    [0.0, 0.2775]
    """
    pull = _Z**2 / games
    middle, reach = rate + pull / 2, math.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = (middle - reach) / (1 + pull), (middle + reach) / (1 + pull)
    return min(max(low, 0.0), rate), max(min(high, 1.0), rate)


class Tally:
    """One bot's results. In an exact match-up, each result is weighted by its chance."""

    def __init__(self, seats: int) -> None:
        self._played = [0.0] * seats
        self._won = [0.0] * seats
        self._scores: defaultdict[int, float] = defaultdict(float)

    def add(self, seat: int, score: int, win: float, weight: float) -> None:
        self._played[seat] += weight
        self._won[seat] += win * weight
        self._scores[score] += weight

    def add_many(self, seat: int, games_by_score: Sequence[int], wins: float) -> None:
        self._played[seat] += sum(games_by_score)
        self._won[seat] += float(wins)
        for score, games in enumerate(games_by_score):
            if games:
                self._scores[score] += games

    def result(self, bot: str, regret: Regret | None, exact: bool) -> BotResult:
        games = sum(self._played)
        shares = {score: self._scores[score] / games for score in sorted(self._scores)}
        mean = math.fsum(score * times for score, times in self._scores.items()) / games
        variance = math.fsum((score - mean) ** 2 * share for score, share in shares.items())
        around: Interval | None = (mean, mean) if exact else None
        if not exact and games > 1:
            variance *= games / (games - 1)
            reach = _Z * math.sqrt(variance / games)
            around = mean - reach, mean + reach
        scoring = mean, around, math.sqrt(variance), shares
        if len(self._played) == 1:
            return BotResult(bot, None, None, None, *scoring, regret)
        rate = sum(self._won) / games
        by_seat = zip(self._won, self._played, strict=True)
        rates = tuple(won / played if played else None for won, played in by_seat)
        interval = (rate, rate) if exact else wilson(rate, games)
        return BotResult(bot, rate, interval, rates, *scoring, regret)
