"""A player's level, from what their choices cost in each game.

docs/contributing/coach.md has the method.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean, variance
from typing import Literal, NamedTuple, TypedDict

from rollwise.coach.grades import THRESHOLDS, Unit
from rollwise.coach.training.assessment import Assessment
from rollwise.text.messages import figure, joined, msg, plural

#: The level is worked out from this many of the latest games. The trend looks twice as far back.
RECENT = 40
#: With fewer games there is no interval and no bot to compare with.
FEWEST = 3
_FEWEST_FOR_A_TREND = 10
_TIMELINE_POINTS = 10
#: Losses are adjusted for weak opponents (see `_losses`), by at most this factor.
_LARGEST_ADJUSTMENT = 3
#: Opponents who give away this much win chance in a game count as fully weak.
_WEAK_OPPONENT = 0.03
#: The adjustment is measured on bots. For a person it may be off by these factors, down and up.
_ADJUSTMENT_ERROR = 2.4, 1.75
#: The size of the errors that are rare enough for a few games to miss.
_RARE_ERROR = {"win": 0.04, "points": 2.0}
#: The interval ends within this factor of the mean. One tiny slip could otherwise make it endless.
_WIDEST_FACTOR = 20
_NEAREST_BOT = {
    "easy": msg("That is nearest to the easy bot."),
    "medium": msg("That is nearest to the medium bot."),
    "hard": msg("That is nearest to the hard bot."),
    "best": msg("That is nearest to the best bot."),
}


class TrendView(TypedDict):
    """The newer half of a player's games, compared with the older half."""

    direction: Literal["up", "down", "flat"]
    change: float
    #: How many games each half has.
    games: int
    sentence: str


class LevelPeriodView(TypedDict):
    """The level over a run of games, as one point of a timeline."""

    #: When the last of them began.
    started: float
    games: int
    value: float


class LevelView(TypedDict):
    """What a player's choices would achieve: a share of wins, or an average total."""

    unit: Unit
    exact: bool
    games: int
    value: float
    shown: str
    #: The 95% interval of `value`.
    interval: list[float] | None
    perfect: float
    #: The bot whose value is nearest, and each bot's value.
    like: str | None
    bots: dict[str, float]
    trend: TrendView | None
    timeline: list[LevelPeriodView]
    #: The level in one plain sentence, with a rounded figure.
    headline: str
    #: All of it, with the decimals and the interval.
    sentence: str


class Sample(NamedTuple):
    """What one game tells of a player's level."""

    started: float
    loss: float
    #: What each weaker bot lost in the same turns.
    bots: Mapping[str, float]
    #: What each bot loses in a game against perfect play. Empty if the opponent does not matter.
    usual: Mapping[str, float] = {}
    #: What the opponent's choices gave away. Unless that is known, the opponent counts as weak.
    gifts: float = _WEAK_OPPONENT


def sample_of(game: Assessment, started: float) -> Sample:
    return Sample(started, game["loss"], game["bots"], game["usual"], game["gifts"])


def level(unit: Unit, perfect: float, exact: bool, games: Sequence[Sample]) -> LevelView:
    """A player's level from their games, the oldest first. `perfect` is perfect play's value."""

    def strength(loss: float) -> float:
        return max(perfect - loss, 0.0)

    recent = games[-RECENT:]
    losses, enough = _losses(recent), len(recent) >= FEWEST
    value = strength(fmean(losses))
    usual = recent[-1].usual
    bounds = _interval(unit, losses, _weakness(recent)) if enough else None
    interval = [strength(loss) for loss in reversed(bounds)] if bounds else None
    bots = {name: strength(loss) for name, loss in (usual or _bots_losses(recent)).items()}
    bots["best"] = perfect
    like = min(reversed(bots), key=lambda name: abs(bots[name] - value)) if enough else None
    trend = _trend(unit, games)
    points = min(_TIMELINE_POINTS, len(games))
    cuts = [len(games) * at // points for at in range(points + 1)]
    periods = [games[first:end] for first, end in pairwise(cuts)]
    sentences = [
        _value_sentence(unit, value, perfect),
        _interval_sentence(unit, interval, len(recent)),
        like and _NEAREST_BOT[like],
        trend and trend["sentence"],
        None if exact else msg("It rests on estimated values."),
    ]
    return {
        "unit": unit,
        "exact": exact,
        "games": len(recent),
        "value": value,
        "shown": _shown(unit, value),
        "interval": interval,
        "perfect": perfect,
        "like": like,
        "bots": bots if enough else {},
        "trend": trend,
        "timeline": [
            {
                "started": period[-1].started,
                "games": len(period),
                "value": strength(fmean(_losses(period))),
            }
            for period in periods
        ],
        "headline": _headline(unit, value, perfect),
        "sentence": joined(sentences),
    }


def _bots_losses(games: Sequence[Sample]) -> dict[str, float]:
    return {name: fmean(game.bots[name] for game in games) for name in games[0].bots}


def _weakness(games: Sequence[Sample]) -> float:
    """How weak the opponents were: from 0 for perfect play, up to 1."""
    if not games[-1].usual:
        return 0.0
    return min(max(fmean(game.gifts for game in games) / _WEAK_OPPONENT, 0.0), 1.0)


def _losses(games: Sequence[Sample]) -> list[float]:
    """Each game's loss, as it would be against perfect play.

    A weak opponent in Pig leads to positions where errors cost more. If the graded bots would lose
    twice as much in these turns as they do against perfect play, the player's losses are halved.
    """
    usual, here = sum(games[-1].usual.values()), sum(_bots_losses(games).values())
    ratio = usual / here if usual and here else 1.0
    scale = min(max(ratio, 1 / _LARGEST_ADJUSTMENT), _LARGEST_ADJUSTMENT) ** _weakness(games)
    return [game.loss * scale for game in games]


def _student(freedom: int) -> float:
    """Student's t for 95%, by its series in 1/n. From 2 degrees of freedom it is within 1%.

    >>> round(_student(19), 3), round(_student(4), 2)
    (2.093, 2.78)
    """
    return sum(term / freedom**at for at, term in enumerate((1.96, 2.372, 2.823, 2.556, 1.59)))


def _interval(unit: Unit, losses: Sequence[float], weakness: float) -> tuple[float, float]:
    """A 95% interval for the mean loss. Losses are skewed, so it is made on the scale of logs."""
    count, mean = len(losses), fmean(losses)
    # By the rule of three, a blunder that was not seen in n games may still come in 3 of n.
    unseen = 3 * THRESHOLDS[unit][-1] / count
    if mean <= 0:
        return 0.0, unseen
    # A few games tend to miss the rare, costly errors, and so look steadier than the player is.
    # The term that is added is the variance of a loss made of such errors, coming at random.
    spread = variance(losses) + _RARE_ERROR[unit] * mean
    by_chance = _student(count - 1) * math.sqrt(spread / count) / mean
    down, up = (
        math.exp(min(math.hypot(by_chance, weakness * math.log(factor)), math.log(_WIDEST_FACTOR)))
        for factor in _ADJUSTMENT_ERROR
    )
    return mean / down, max(mean * up, mean + unseen)


def _trend(unit: Unit, games: Sequence[Sample]) -> TrendView | None:
    """None if there are too few games to tell."""
    if len(games) < _FEWEST_FOR_A_TREND:
        return None
    half = len(games) // 2
    older, newer = _losses(games[-2 * half : -half]), _losses(games[-half:])
    change = fmean(older) - fmean(newer)
    doubt = _student(half - 1) * math.sqrt((variance(older) + variance(newer)) / half)
    size = _rounded(unit, abs(change))
    direction: Literal["up", "down", "flat"]
    if abs(change) <= max(doubt, THRESHOLDS[unit][0]):
        direction, said = "flat", msg("There is no clear trend.")
    elif change > 0:
        direction = "up"
        said = msg("The last {games} games are up {size} on those before.", games=half, size=size)
    else:
        direction = "down"
        said = msg("The last {games} games are down {size} on those before.", games=half, size=size)
    return {"direction": direction, "change": change, "games": half, "sentence": said}


def _shown(unit: Unit, value: float) -> str:
    return figure(value, ".1%") if unit == "win" else figure(value, ".1f")


def _rounded(unit: Unit, change: float) -> str:
    """Without decimals, unless that would show a change as 0."""
    if change < (0.01 if unit == "win" else 1):
        return _shown(unit, change)
    return figure(change, ".0%" if unit == "win" else ".0f")


def _headline(unit: Unit, value: float, perfect: float) -> str:
    if unit == "win" and not round(100 * value):
        return msg("A player at this level seldom beats a perfect one.")
    if unit == "win":
        return plural(
            "A player at this level wins about {count} game in 100 against a perfect one.",
            "A player at this level wins about {count} games in 100 against a perfect one.",
            round(100 * value),
        )
    return msg(
        "A player at this level averages about {points} points, and a perfect one about {perfect}.",
        points=round(value),
        perfect=round(perfect),
    )


def _value_sentence(unit: Unit, value: float, perfect: float) -> str:
    shown, best = _shown(unit, value), _shown(unit, perfect)
    if unit == "win":
        return msg("These choices would win about {share} against perfect play.", share=shown)
    return msg(
        "These choices would average about {points}, where perfect play gets {perfect}.",
        points=shown,
        perfect=best,
    )


def _interval_sentence(unit: Unit, interval: Sequence[float] | None, games: int) -> str:
    if interval is None:
        return plural(
            "That is a rough guess, from {count} game.",
            "That is a rough guess, from {count} games.",
            games,
        )
    low, high = (_shown(unit, value) for value in interval)
    return msg(
        "From {games} games, it is {low} to {high} with 95% confidence.",
        games=games,
        low=low,
        high=high,
    )
