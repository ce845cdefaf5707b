"""Why the move that wins most is not always the one that scores most.

`values` are the seats' final totals on average.
"""

from rollwise.coach.advice import Advice, Ranked, SeatValues
from rollwise.coach.wording import amount, bare_percent
from rollwise.coach.yacht.endings import endings
from rollwise.coach.yacht.reasons import IT, doing, likelier, subject
from rollwise.games.game import Move
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.moves import Keep
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.solvers.yacht.turn.values import TurnValues
from rollwise.text.messages import joined, msg, plural

#: Giving up fewer points than this needs no explaining.
SMALL = 0.1


def why_wins_more(
    game: Yacht,
    turn: TurnValues,
    state: YachtState,
    move: Move,
    advice: Advice,
    values: SeatValues,
) -> str:
    """For a move that averages at least as many points as the best, but wins less."""
    made, best = advice.of(move), advice.moves[0]
    more = _points(made) - _points(best)
    course = _course(game, state, values)
    if more >= 0.01:
        said = msg(
            "{move} averages {points} more, but {course}.",
            move=subject(move),
            points=amount("points", more),
            course=course,
        )
    else:
        said = msg(
            "{move} averages as many points, but {course}.", move=subject(move), course=course
        )
    odds = _odds(subject(best.move), best, made, advice)
    return joined([said, odds, _what_the_keep_aims_at(game.ruleset, turn, state, best, made)])


def why_not_points(
    game: Yacht,
    turn: TurnValues,
    state: YachtState,
    move: Move,
    advice: Advice,
    values: SeatValues,
) -> str:
    """For a move graded best: what it gives up in points, and why that is right."""
    made, richest = advice.of(move), max(advice.moves, key=_points)
    if made.loss:
        return msg(
            "This is the hint until the whole game is solved. "
            "The exact values prefer {best} by {cost}.",
            best=doing(advice.best),
            cost=amount("win", made.loss),
        )
    if (fewer := _points(richest) - _points(made)) < SMALL:
        return ""
    other, points = doing(richest.move), amount("points", fewer)
    if not richest.loss:
        return msg(
            "The chance of winning is the same, though {move} averages {points} more.",
            move=other,
            points=points,
        )
    course = _course(game, state, values)
    return joined(
        [
            msg("A right gamble.") if _margin(state, values) <= -1 else msg("Well judged."),
            msg(
                "It averages {points} less than {move}, but {course}.",
                points=points,
                move=other,
                course=course,
            ),
            _odds(subject(move), made, richest, advice),
            _what_the_keep_aims_at(game.ruleset, turn, state, made, richest),
        ]
    )


def _points(move: Ranked) -> float:
    return move.points or 0.0


def _margin(state: YachtState, values: SeatValues) -> float:
    """How far the mover is on course to finish ahead of the best opponent."""
    assert state.to_move is not None
    others = list(values)
    return others.pop(state.to_move) - max(others)


def _course(game: Yacht, state: YachtState, values: SeatValues) -> str:
    """A clause on how the game stands, such as "the game is on a knife edge"."""
    if sum(card.boxes.count(None) for card in state.cards) == 1:
        needed = 1 - round(_margin(state, game.scores(state)))
        return plural(
            "it takes {count} more point to win", "it takes {count} more points to win", needed
        )
    margin = _margin(state, values)
    if abs(margin) < 1:
        return msg("the game is on a knife edge")
    if margin > 0:
        return plural(
            "the game is heading for a win by about {count} point",
            "the game is heading for a win by about {count} points",
            round(margin),
        )
    return plural(
        "the game is heading for a loss by about {count} point",
        "the game is heading for a loss by about {count} points",
        round(-margin),
    )


def _odds(move: str, better: Ranked, worse: Ranked, advice: Advice) -> str:
    gap = better.value - worse.value
    decimals = 1 if gap >= 0.002 else 2 if gap >= 0.0002 else 3
    chance, other = (bare_percent(each.value, advice.exact, decimals) for each in (better, worse))
    if advice.exact:
        return msg(
            "{move} wins {chance} of the time, against {other}.",
            move=move,
            chance=chance,
            other=other,
        )
    return msg(
        "{move} wins an estimated {chance} of the time, against {other}.",
        move=move,
        chance=chance,
        other=other,
    )


def _what_the_keep_aims_at(
    rules: RuleSet, turn: TurnValues, state: YachtState, better: Ranked, worse: Ranked
) -> str:
    if not isinstance(better.move, Keep):
        return ""
    ends, other_ends = (
        endings(rules, state.card, turn, state.dice, state.rolls_left, each.move)
        for each in (better, worse)
    )
    return likelier(IT, ends, doing(worse.move), other_ends)
