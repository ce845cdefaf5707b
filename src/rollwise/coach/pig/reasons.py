"""Why a choice in Pig was wrong. Totals are in the order of play, the mover's first."""

import math
from typing import TYPE_CHECKING

from rollwise.coach.advice import Advice
from rollwise.coach.grader import Grader
from rollwise.coach.pig.last_round import why_in_the_last_round
from rollwise.coach.pig.solver import PigSolver
from rollwise.coach.wording import percent
from rollwise.games.game import Move, replaced, rotated
from rollwise.games.pig import HOLD, PigState
from rollwise.solvers.pig.model import TurnModel
from rollwise.text.messages import joined, listed, msg, plural

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds

#: If an opponent is this likely to reach the goal in one turn, that is given as the reason.
THREAT = 0.25


class PigGrader(Grader[PigState]):
    def __init__(self, solver: PigSolver) -> None:
        self._solver = solver

    def explain(self, state: PigState, move: Move, advice: Advice) -> str:
        game, odds = self._solver.game, self._solver.solved
        if reason := why_in_the_last_round(game, odds, state, advice):
            return reason
        return _why_hold(odds, state) if advice.best == HOLD else _why_roll(odds, state)


def _why_hold(odds: "PigOdds", state: PigState) -> str:
    """For somebody who rolled and should have held."""
    totals, in_hand, seat = _from_the_movers_side(state)
    model, banked, chances = odds.model, totals[0] + in_hand, odds.at(state)[0].hold[0]
    if banked >= model.goal:
        return joined(
            [
                msg("Holding would have banked {banked} and won the game.", banked=banked),
                msg("Another roll could gain nothing, and one roll in six is a 1.")
                if _only_a_one_loses(model)
                else msg("Another roll could only risk that."),
            ]
        )
    if model.wipeouts and totals[0] and (gain := _average_gain(model, totals[0], in_hand)) < 0:
        reason = msg(
            "One roll in {rolls:.2g} takes the {total} banked as well as the {in_hand} in hand, "
            "so another roll loses {cost:.1f} points on average.",
            rolls=len(model.effects) / model.wipeouts,
            total=totals[0],
            in_hand=in_hand,
            cost=-gain,
        )
    elif in_hand > model.break_even and _only_a_one_loses(model):
        reason = msg(
            "One roll in six loses all {in_hand} in hand, and the other five add only "
            "{gain:g} on average.",
            in_hand=in_hand,
            gain=sum(model.gains) / len(model.gains),
        )
    elif banked > max(totals[1:]) and in_hand <= model.break_even:
        reason = msg("With the lead it pays to bank early.")
    else:
        reason = msg(
            "The {in_hand} in hand were worth more than one more roll could add.", in_hand=in_hand
        )
    if not model.busts:
        wiped = state._replace(totals=replaced(state.totals, seat, 0))
        chances = [odds.at(wiped)[0].hold[0][0], *chances[1:]]
    stakes = msg(
        "Holding would have made it {banked} against {others}, and {chance} to win; "
        "{bust} drops that to {after_bust}.",
        banked=banked,
        others=listed(totals[1:]),
        chance=percent(chances[in_hand], 0),
        bust=_a_bust(model),
        after_bust=percent(chances[0], 0),
    )
    return joined([reason, stakes])


def _why_roll(odds: "PigOdds", state: PigState) -> str:
    """For somebody who held and should have rolled."""
    totals, in_hand, _ = _from_the_movers_side(state)
    model, banked = odds.model, totals[0] + in_hand
    short = model.goal - banked
    going_out = percent(odds.chance_to_gather(short), 0)
    if model.all_or_nothing and _any_one_loses(model):
        return msg(
            "Under wipeout nothing is safe: a 1 takes the {banked} banked too. The last {short} "
            "must still come with no 1, a chance of {chance}, so holding only lets others try "
            "first.",
            banked=banked,
            short=short,
            chance=going_out,
        )

    target = odds.at(state)[0].holds.index(True, in_hand)
    plan = msg("Best play rolls on to {target} here.", target=target)
    if to_the_goal := totals[0] + target >= model.goal:
        plan = plural(
            "The goal was {count} point away: rolling on gets there {chance} of the time.",
            "The goal was {count} points away: rolling on gets there {chance} of the time.",
            short,
            chance=going_out,
        )
    if reason := _threat(odds, totals) or _little_at_stake(model, totals[0], in_hand):
        return joined([reason, plan])
    if to_the_goal:
        if model.dice > 1:
            return joined([plan, msg("Holding gives the dice away with the goal in reach.")])
        return joined([plan, msg("Holding gives the die away with the goal in reach.")])
    return joined([_need_for_a_bigger_turn(model, totals, in_hand), plan])


def _threat(odds: "PigOdds", totals: tuple[int, ...]) -> str | None:
    others, goal = totals[1:], odds.model.goal
    threat = 1 - math.prod(1 - odds.chance_to_gather(goal - total) for total in others)
    if threat < THREAT:
        return None
    values = {"leader": max(others), "chance": percent(threat, 0)}
    if len(others) == 1:
        return msg(
            "The opponent is on {leader}, and goes out next turn {chance} of the time if they try.",
            **values,
        )
    return msg(
        "The leading opponent is on {leader}, and somebody goes out this round {chance} of the "
        "time if they try.",
        **values,
    )


def _little_at_stake(model: TurnModel, total: int, in_hand: int) -> str | None:
    if (gain := _average_gain(model, total, in_hand)) <= 0 or not model.busts:
        return None
    return msg(
        "With only {in_hand} at stake, another roll gains {gain:.1f} points on average, "
        "even counting {busts}.",
        in_hand=in_hand,
        gain=gain,
        busts=msg("the 1s") if _any_one_loses(model) else msg("the busts"),
    )


def _need_for_a_bigger_turn(model: TurnModel, totals: tuple[int, ...], in_hand: int) -> str:
    behind, short = max(totals[1:]) - totals[0], model.goal - totals[0] - in_hand
    if behind > in_hand:
        return msg(
            "Holding still trails by {behind}, and catching up takes bigger turns.",
            behind=behind - in_hand,
        )
    if behind > 0:
        return msg("The turn began {behind} behind, which calls for a bigger turn.", behind=behind)
    if (cost := -_average_gain(model, totals[0], in_hand)) < 0:
        return msg("On points another roll gains {gain:.1f} on average.", gain=-cost)
    if cost:
        return msg(
            "On points another roll loses {cost:.1f}, but with {short} to go it may save a turn.",
            cost=cost,
            short=short,
        )
    return msg(
        "On points another roll breaks even, but with {short} to go it may save a turn.",
        short=short,
    )


def _average_gain(model: TurnModel, total: int, in_hand: int) -> float:
    lost = model.busts * in_hand + model.wipeouts * (total + in_hand)
    return (sum(model.gains) - lost) / len(model.effects)


def _from_the_movers_side(state: PigState) -> tuple[tuple[int, ...], int, int]:
    totals, in_hand, seat = state
    assert seat is not None
    return rotated(totals, seat), in_hand, seat


def _a_bust(model: TurnModel) -> str:
    if not _any_one_loses(model):
        return msg("a bust")
    return msg("a single 1") if model.busts and model.wipeouts else msg("a 1")


def _any_one_loses(model: TurnModel) -> bool:
    return all((1 in throw) == (effect <= 0) for throw, effect in model.throws.items())


def _only_a_one_loses(model: TurnModel) -> bool:
    return [throw for throw, effect in model.throws.items() if effect <= 0] == [(1,)]
