"""Why one move in Yacht earns more points than another. Every figure comes from the position."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rollwise.coach.advice import percent
from rollwise.coach.yacht.endings import PAR, Endings, endings
from rollwise.games.game import Move, replaced
from rollwise.games.parsing import counted, spaced
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.boxes import Box
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import UPPER, Card
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.solvers.yacht.turn_values import TurnValues

#: Two chances closer than this do not explain anything.
NOTABLE = 0.02


def why_better(solved: Solitaire, turn: TurnValues, state: YachtState, move: Move, best: Move) -> str:
    """Why `best` averages more than `move`."""
    if isinstance(move, Score) and isinstance(best, Score):
        return _other_box(solved, state, move, best)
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
    """A move as the subject of a sentence: "keeping 3 3 3"."""
    if isinstance(move, Keep):
        return f"keeping {spaced(move.faces)}" if move.faces else "rerolling all five"
    return move.words.replace("score", "scoring")


def _other_box(solved: Solitaire, state: YachtState, move: Score, best: Score) -> str:
    rules, card = solved.ruleset, state.card
    places = rules.places[move.box], rules.places[best.box]
    used, right = (_name(rules.boxes[place]) for place in places)
    got, offered = (rules.offers(card, state.dice)[place] for place in places)
    after, after_best = (rules.scored(card, state.dice, place) for place in places)
    if rules.bonus_earned(after_best) > rules.bonus_earned(after):
        return f"The {offered} in {right} would have secured the bonus of {rules.bonus}."

    # What the rest of the game gains by the best move: from the box left open, and otherwise.
    later = _worth(solved, after_best) - offered - _worth(solved, after) + got
    kept_open = solved.to_come(_zeroed(card, places[1])) - solved.to_come(_zeroed(card, places[0]))
    now = f"{counted(got, 'point')} in {used} against {offered} in {right}"
    if later - kept_open > max(kept_open, offered - got, 0) and later >= 0.05:
        helps = "count towards the bonus" if places[1] < len(UPPER) else "unlock extra five alike"
        return (
            f"It is {now}{':' if offered >= got else ', but'} those {offered} {helps}, "
            f"and leave a card worth {later:.1f} more in later turns."
        )
    if offered > got:
        if later >= 0.05:
            return f"It is {now}, and that also leaves a card worth {later:.1f} more later on."
        if later > -0.05:
            return f"It is {now}, and the turns to come are worth the same either way."
        return f"It is {now}. Saving {right} wins back only {-later:.1f} of that in later turns."
    if not got:
        return (
            f"A 0 has to go somewhere, and {right} is the cheaper box to give up: "
            f"{used} is worth {_figure(later)} more in later turns."
        )
    short = rules.bonus and places[0] < len(UPPER) and got < PAR * (places[0] + 1)
    par = " for a better try at the bonus" if short and not rules.bonus_earned(after) else ""
    if got == offered:
        return f"Both score {got}, but {used} is the better box to keep open, by {_figure(later)}."
    return (
        f"{used.capitalize()} scores {got - offered} more than {right} now, but keeping it open"
        f"{par} is worth {later:.1f} more in later turns."
    )


def _passed_up_points(move: Move, made: Endings, best: Endings) -> str:
    box, sure = best.rules.boxes[best.places.item()], best.points.item()
    again, mean = made.chance(made.points >= sure), made.mean
    offer = f"{_name(box).capitalize()} was there for a sure {sure}."
    if mean < sure - 0.05:
        back = f"scores as much only {percent(again, 0)} of the time"
        back = back if again else "cannot score as much"
        return f"{offer} {doing(move).capitalize()} {back}, and averages {mean:.1f}."
    return f"{offer} {doing(move).capitalize()} averages {mean:.1f}, but leaves a worse card."


def _stopped_early(
    solved: Solitaire, state: YachtState, made: Endings, best: Move, better: Endings
) -> str:
    rolls = "Two rolls were" if state.rolls_left == 2 else "A roll was"
    start = f"{rolls} still left. {doing(best).capitalize()}"
    boxes, place, took = made.rules.boxes, made.places.item(), made.points.item()
    mean, aim = better.mean, _aim(better, made)
    hope = ""
    if aim is not None:
        hope = (
            f" makes {_goal(made.rules.boxes[aim])} {percent(better.makes()[aim], 0)} of the time"
        )
    also = hope and f"{hope}, and"
    usual = _open_worth(solved, state.card, place)
    box = f"{_name(boxes[place])}, a box worth {usual:.1f} while it is open"
    spared = 1 - better.uses()[place]
    if not took:
        return f"{start}{also} averages {mean:.1f}. The 0 throws away {box}."
    if better.points.min() >= took:
        safe = f"cannot score less than the {took} taken"
        return f"{start}{hope and hope + ','} {safe}, and averages {mean:.1f}."
    if mean >= took or spared < NOTABLE:
        return f"{start}{also} averages {mean:.1f} against the {took} taken."
    saves = "it saves" if spared > 0.995 else f"{percent(spared, 0)} of the time it saves"
    return (
        f"{start}{hope and hope + '. It'} averages {mean:.1f} this turn against {took}, "
        f"but {saves} {box}."
    )


def _other_keep(
    solved: Solitaire,
    state: YachtState,
    move: Move,
    made: Endings,
    best: Move,
    better: Endings,
) -> str:
    assert isinstance(move, Keep)
    assert isinstance(best, Keep)
    start, other = doing(best).capitalize(), doing(move)
    said = ""
    if len(set(move.faces)) == 1 and (face := move.faces[0]) not in best.faces:
        filled = state.card.boxes[face - 1] is not None
        said = f"The {UPPER[face - 1].name} box is already filled. " if filled else ""

    if outcome := likelier(better, made):
        said, start = f"{said}{start} {outcome} for {other}. ", "It"

    mean, other_mean = better.mean, made.mean
    if mean >= other_mean + 0.1:
        rival = (
            f"rather than {other_mean:.1f}" if outcome else f"against {other_mean:.1f} for {other}"
        )
        return f"{said}{start} averages {mean:.1f} this turn, {rival}."
    scores = f"{other_mean - mean:.1f} less" if mean < other_mean - 0.1 else "about the same"
    if (spent := _spent(solved, state.card, made, better)) is not None:
        uses = _versus(better.uses()[spent], made.uses()[spent])
        card = f"leaves a better card: it uses up {_name(made.rules.boxes[spent])} {uses}"
        return f"{said}{start} scores {scores} this turn, but {card}."
    return said.strip() if outcome else f"{said}{start} scores {scores}, but leaves a better card."


def likelier(better: Endings, worse: Endings) -> str:
    """What one move brings about more often than another, if anything stands out."""
    if (aim := _aim(better, worse)) is not None:
        goal = _goal(better.rules.boxes[aim])
        return f"makes {goal} {_versus(better.makes()[aim], worse.makes()[aim])}"
    zeros = [ends.chance(ends.points == 0) for ends in (better, worse)]
    return f"scores nothing {_versus(*zeros)}" if zeros[0] + NOTABLE < zeros[1] else ""


def _versus(one: float, other: float) -> str:
    return f"{percent(one, 0)} of the time, against {percent(other, 0)}"


def _aim(better: Endings, worse: Endings) -> int | None:
    """The place whose success earns one move the most points over another, if it is more likely."""
    earns, rival = better.earnings(), worse.earnings()
    ahead = (better.makes() > 1.15 * worse.makes() + NOTABLE) & (earns + rival > 0)
    return _most(ahead, lambda place: earns[place] - rival[place])


def _spent(solved: Solitaire, card: Card, worse: Endings, better: Endings) -> int | None:
    """The dearest place that one move uses up more often than another."""
    more = worse.uses() - better.uses()
    return _most(more > NOTABLE, lambda place: more[place] * _open_worth(solved, card, place))


def _most(places: NDArray[np.bool_], size: Callable[[int], float]) -> int | None:
    return max(np.flatnonzero(places).tolist(), key=size, default=None)


def _goal(box: Box) -> str:
    if box.face:
        return f"{PAR * box.face} or more in {box.name}"
    return _name(box) if box.name.endswith(("kind", "pair", "pairs")) else f"a {_name(box)}"


def _name(box: Box) -> str:
    return box.title.lower()


def _figure(points: float) -> str:
    return f"{points:.1f}" if points >= 0.095 else f"{points:.2f}" if points >= 0.005 else "a hair"


def _worth(solved: Solitaire, card: Card) -> float:
    return solved.ruleset.total(card) + solved.to_come(card)


def _open_worth(solved: Solitaire, card: Card, place: int) -> float:
    """What a card would lose if the box were struck out."""
    return solved.to_come(card) - solved.to_come(_zeroed(card, place))


def _zeroed(card: Card, place: int) -> Card:
    return card._replace(boxes=replaced(card.boxes, place, 0))
