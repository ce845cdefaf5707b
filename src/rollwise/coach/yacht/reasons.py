"""Why one move in Yacht earns more points than another. Every figure comes from the position."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rollwise.coach.wording import percent
from rollwise.coach.yacht.box_reasons import open_worth, why_other_box
from rollwise.coach.yacht.endings import Endings, endings, par
from rollwise.games.game import Move
from rollwise.games.parsing import spaced
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import Keep, Score, Strike
from rollwise.games.yacht.rulesets import UPPER, Card, RuleSet
from rollwise.games.yacht.titles import box_goal, box_words, number_word
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.solvers.yacht.turn.values import TurnValues
from rollwise.text.messages import joined, msg, plural

#: Two chances closer than this do not explain anything.
NOTABLE = 0.02
#: Stands for the move that the previous sentence named.
IT = msg("It")


def why_better(
    solved: Solitaire, turn: TurnValues, state: YachtState, move: Move, best: Move
) -> str:
    """Why `best` averages more than `move`."""
    if isinstance(move, Score) and isinstance(best, Score):
        return why_other_box(solved, state, move, best)
    made, better = (
        endings(solved.ruleset, state.card, turn, state.dice, state.rolls_left, each)
        for each in (move, best)
    )
    if isinstance(best, Score):
        return _passed_up_points(move, made, better)
    if isinstance(move, Score):
        return _stopped_early(solved, state, made, best, better)
    return _other_keep(solved, state, move, made, best, better)


def doing(move: Move) -> str:
    """A move as a noun inside a sentence: "keeping 3 3 3"."""
    if isinstance(move, Strike):
        return msg("scoring 0 in {box}", box=box_words(move.box))
    if isinstance(move, Score):
        return msg("scoring {box}", box=box_words(move.box))
    assert isinstance(move, Keep)
    if move.faces:
        return msg("keeping {dice}", dice=spaced(move.faces))
    return msg("rerolling all {five}", five=number_word(move.out_of))


def subject(move: Move) -> str:
    """The same at the start of a sentence: "Keeping 3 3 3"."""
    if isinstance(move, Strike):
        return msg("Scoring 0 in {box}", box=box_words(move.box))
    if isinstance(move, Score):
        return msg("Scoring {box}", box=box_words(move.box))
    assert isinstance(move, Keep)
    if move.faces:
        return msg("Keeping {dice}", dice=spaced(move.faces))
    return msg("Rerolling all {five}", five=number_word(move.out_of))


def _passed_up_points(move: Move, made: Endings, best: Endings) -> str:
    box, sure = best.rules.boxes[best.places.item()], best.points.item()
    again, mean, keeping = made.chance(made.points >= sure), made.mean, subject(move)
    if mean >= sure - 0.05 and best.rules.saved_rolls:
        said = msg(
            "{move} averages {mean:.1f}, but uses up rolls that are worth more in later turns.",
            move=keeping,
            mean=mean,
        )
    elif mean >= sure - 0.05:
        said = msg("{move} averages {mean:.1f}, but leaves a worse card.", move=keeping, mean=mean)
    elif again:
        said = msg(
            "{move} scores as much only {chance} of the time, and averages {mean:.1f}.",
            move=keeping,
            chance=percent(again, 0),
            mean=mean,
        )
    else:
        said = msg("{move} cannot score as much, and averages {mean:.1f}.", move=keeping, mean=mean)
    passed_up = msg("{box} was there for a sure {points}.", box=box.title, points=sure)
    return joined([passed_up if sure else "", said])


def _stopped_early(
    solved: Solitaire, state: YachtState, made: Endings, best: Move, better: Endings
) -> str:
    if state.rolls_left == 2:
        left = msg("Two rolls were still left.")
    else:
        left = plural("A roll was still left.", "{count} rolls were still left.", state.rolls_left)
    hope, move = "", subject(best)
    if (aim := _aim(better, made)) is not None:
        goal, chance = _goal(made.rules, aim), percent(better.makes[aim], 0)
        hope = msg("{move} makes {goal} {chance} of the time.", move=move, goal=goal, chance=chance)
        move = IT
    return joined([left, hope, _rolling_on(solved, state.card, made, move, better)])


def _rolling_on(solved: Solitaire, card: Card, made: Endings, move: str, better: Endings) -> str:
    """How the best keep compares with the points that were taken. `move` is its wording."""
    place, took, mean = made.places.item(), made.points.item(), better.mean
    box = msg(
        "{box}, a box worth {points:.1f} while it is open",
        box=box_words(made.rules.boxes[place].name),
        points=open_worth(solved, card, place),
    )
    spared = 1 - better.uses[place]
    if not took:
        return msg(
            "{move} averages {mean:.1f}. The 0 throws away {box}.", move=move, mean=mean, box=box
        )
    if better.points.min() >= took:
        return msg(
            "{move} cannot score less than the {took} taken, and averages {mean:.1f}.",
            move=move,
            took=took,
            mean=mean,
        )
    if mean >= took or spared < NOTABLE:
        return msg(
            "{move} averages {mean:.1f} against the {took} taken.", move=move, mean=mean, took=took
        )
    if spared > 0.995:
        return msg(
            "{move} averages {mean:.1f} this turn against {took}, but it saves {box}.",
            move=move,
            mean=mean,
            took=took,
            box=box,
        )
    return msg(
        "{move} averages {mean:.1f} this turn against {took}, "
        "but {chance} of the time it saves {box}.",
        move=move,
        mean=mean,
        took=took,
        chance=percent(spared, 0),
        box=box,
    )


def _other_keep(
    solved: Solitaire, state: YachtState, move: Move, made: Endings, best: Move, better: Endings
) -> str:
    assert isinstance(move, Keep)
    assert isinstance(best, Keep)
    said: list[str] = []
    if (
        len(set(move.faces)) == 1
        and (face := move.faces[0]) not in best.faces
        and (place := made.rules.upper_places.get(face)) is not None
        and state.card.boxes[place] is not None
    ):
        said.append(msg("The {box} box is already filled.", box=box_words(UPPER[face - 1].name)))
    outcome = likelier(subject(best), better, doing(move), made)
    said.append(outcome)
    keeping, mean, other = IT if outcome else subject(best), better.mean, made.mean
    if mean >= other + 0.1 and outcome:
        said.append(
            msg(
                "It averages {mean:.1f} this turn, rather than {other:.1f}.", mean=mean, other=other
            )
        )
    elif mean >= other + 0.1:
        said.append(
            msg(
                "{best} averages {mean:.1f} this turn, against {other:.1f} for {move}.",
                best=keeping,
                mean=mean,
                other=other,
                move=doing(move),
            )
        )
    elif made.rules.saved_rolls:
        said.append(
            msg(
                "{best} scores {less} this turn, but leaves more in open boxes and saved rolls.",
                best=keeping,
                less=_less(other - mean),
            )
        )
    elif (spent := _spent(solved, state.card, made, better)) is not None:
        said.append(
            msg(
                "{best} scores {less} this turn, but leaves a better card: "
                "it uses up {box} {chance} of the time, against {other}.",
                best=keeping,
                less=_less(other - mean),
                box=box_words(made.rules.boxes[spent].name),
                chance=percent(better.uses[spent], 0),
                other=percent(made.uses[spent], 0),
            )
        )
    elif not outcome:
        said.append(
            msg(
                "{best} scores {less}, but leaves a better card.",
                best=keeping,
                less=_less(other - mean),
            )
        )
    return joined(said)


def _less(points: float) -> str:
    return msg("{points:.1f} less", points=points) if points > 0.1 else msg("about the same")


def likelier(best: str, better: Endings, move: str, worse: Endings) -> str:
    """A sentence on what one move achieves more often than another; empty if nothing stands out.

    `best` and `move` are the two in words, as `subject` and `doing` give them.
    """
    if (aim := _aim(better, worse)) is not None:
        chance, other = (percent(ends.makes[aim], 0) for ends in (better, worse))
        return msg(
            "{best} makes {goal} {chance} of the time, against {other} for {move}.",
            best=best,
            goal=_goal(better.rules, aim),
            chance=chance,
            other=other,
            move=move,
        )
    zero, other_zero = (ends.chance(ends.points == 0) for ends in (better, worse))
    if zero + NOTABLE >= other_zero:
        return ""
    return msg(
        "{best} scores nothing {chance} of the time, against {other} for {move}.",
        best=best,
        chance=percent(zero, 0),
        other=percent(other_zero, 0),
        move=move,
    )


def _aim(better: Endings, worse: Endings) -> int | None:
    """The box that the better move aims at: it makes it more often, and gains most from it."""
    earns, rival = better.earnings, worse.earnings
    ahead = (better.makes > 1.15 * worse.makes + NOTABLE) & (earns + rival > 0)
    return _most(ahead, lambda place: earns[place] - rival[place])


def _spent(solved: Solitaire, card: Card, worse: Endings, better: Endings) -> int | None:
    """The most valuable box that one move uses up more often than another."""
    more = worse.uses - better.uses
    return _most(more > NOTABLE, lambda place: more[place] * open_worth(solved, card, place))


def _most(places: NDArray[np.bool_], size: Callable[[int], float]) -> int | None:
    return max(np.flatnonzero(places).tolist(), key=size, default=None)


def _goal(rules: RuleSet, place: int) -> str:
    box = rules.boxes[place]
    if box.face:
        return msg(
            "{points} or more in {box}", points=par(rules) * box.face, box=box_words(box.name)
        )
    return box_goal(box.name)
