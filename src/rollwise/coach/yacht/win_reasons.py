"""Why the move that wins most is not always the one that scores most.

`values` are the seats' final totals on average, as the coach has them.
"""

from rollwise.coach.advice import Advice, Ranked, amount, percent
from rollwise.coach.base import Values
from rollwise.coach.yacht.endings import endings
from rollwise.coach.yacht.reasons import doing, likelier
from rollwise.games.game import Move
from rollwise.games.parsing import counted
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import Keep
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.solvers.yacht.turn_values import TurnValues

#: Giving up fewer points than this needs no explaining.
SMALL = 0.1


def why_wins_more(
    rules: RuleSet, turn: TurnValues, state: YachtState, move: Move, advice: Advice, values: Values
) -> str:
    """For a move that averages at least as many points as the best, but wins less."""
    made, best = advice.of(move), advice.moves[0]
    more = _points(made) - _points(best)
    averages = f"{amount('points', more)} more" if more >= 0.01 else "as many points"
    return (
        f"{doing(move).capitalize()} averages {averages}, but {_course(rules, state, values)}: "
        f"{doing(best.move)} wins {_odds(best, made, advice)}."
        f"{_hope(rules, turn, state, best, made)}"
    )


def why_not_points(
    rules: RuleSet, turn: TurnValues, state: YachtState, move: Move, advice: Advice, values: Values
) -> str:
    """For a move graded best: what it gives up in points, and why that is right."""
    made, richest = advice.of(move), max(advice.moves, key=_points)
    if made.loss:
        return (
            f"This is the hint without the whole table, which prefers {doing(advice.best)} "
            f"by {amount('win', made.loss)}."
        )
    if (fewer := _points(richest) - _points(made)) < SMALL:
        return ""
    if not richest.loss:
        return (
            f"The chance of winning is the same, though {doing(richest.move)} averages "
            f"{amount('points', fewer)} more."
        )
    kind = "A right gamble" if _margin(state, values) <= -1 else "Well judged"
    return (
        f"{kind}. It averages {amount('points', fewer)} less than {doing(richest.move)}, but "
        f"{_course(rules, state, values)}: this wins {_odds(made, richest, advice)}."
        f"{_hope(rules, turn, state, made, richest)}"
    )


def _points(move: Ranked) -> float:
    return move.points or 0.0


def _margin(state: YachtState, values: Values) -> float:
    """How far the mover is on course to finish ahead of the best opponent."""
    assert state.to_move is not None
    others = list(values)
    return others.pop(state.to_move) - max(others)


def _course(rules: RuleSet, state: YachtState, values: Values) -> str:
    if sum(card.boxes.count(None) for card in state.cards) == 1:
        top = max(rules.total(card) for card in state.cards if None not in card.boxes)
        return f"it takes {counted(top + 1 - rules.total(state.card), 'more point')} to win"
    margin = _margin(state, values)
    if abs(margin) < 1:
        return "the game is on a knife edge"
    by = counted(round(abs(margin)), "point")
    return f"the game is heading for a {'win' if margin > 0 else 'loss'} by about {by}"


def _odds(better: Ranked, worse: Ranked, advice: Advice) -> str:
    gap = better.value - worse.value
    decimals = 1 if gap >= 0.002 else 2 if gap >= 0.0002 else 3
    return (
        f"{'' if advice.exact else 'an estimated '}{percent(better.value, decimals)} of the time, "
        f"against {percent(worse.value, decimals)}"
    )


def _hope(rules: RuleSet, turn: TurnValues, state: YachtState, better: Ranked, worse: Ranked) -> str:
    if not isinstance(better.move, Keep):
        return ""
    ends = (
        endings(rules, state.card, turn, state.dice, state.rolls_left, each.move)
        for each in (better, worse)
    )
    outcome = likelier(*ends)
    return outcome and f" It {outcome}."
