"""Why a choice in Pig was wrong. Totals are in the order of play, the mover's first."""

import math
from typing import TYPE_CHECKING

from rollwise.coach.advice import percent
from rollwise.messages import joined, listed, msg, plural
from rollwise.solvers.pig.model import TurnModel

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import PigOdds

#: An opponent this likely to go out in one turn matters more than any other reason.
THREAT = 0.25


def why_hold(odds: "PigOdds", totals: tuple[int, ...], in_hand: int) -> str:
    """For somebody who rolled and should have held."""
    model, banked, chances = odds.model, totals[0] + in_hand, odds.turn(totals).hold[0]
    if banked >= model.goal:
        return joined(
            [
                msg("Holding would have banked {banked} and won the game.", banked=banked),
                msg("Another roll could gain nothing, and one roll in six is a 1.")
                if _only_a_one_loses(model)
                else msg("Another roll could only risk that."),
            ]
        )
    if in_hand > model.break_even and _only_a_one_loses(model):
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
    stakes = msg(
        "Holding would have made it {banked} against {others}, and {chance} to win; "
        "{bust} drops that to {after_bust}.",
        banked=banked,
        others=listed(totals[1:]),
        chance=percent(chances[in_hand], 0),
        bust=msg("a 1") if _only_a_one_loses(model) else msg("a bust"),
        after_bust=percent(chances[0], 0),
    )
    return joined([reason, stakes])


def why_roll(odds: "PigOdds", totals: tuple[int, ...], in_hand: int) -> str:
    """For somebody who held and should have rolled."""
    model, banked = odds.model, totals[0] + in_hand
    short = model.goal - banked
    going_out = percent(odds.chance_to_gather(short), 0)
    if model.wipeouts and _only_a_one_loses(model):
        return msg(
            "Under wipeout nothing is safe: a 1 takes the {banked} banked too. The last {short} "
            "must still come with no 1, a chance of {chance}, so holding only lets others try "
            "first.",
            banked=banked,
            short=short,
            chance=going_out,
        )

    target = odds.turn(totals).holds.index(True, in_hand)
    plan = msg("Best play rolls on to {target} here.", target=target)
    if to_the_goal := totals[0] + target >= model.goal:
        plan = plural(
            "The goal was {count} point away: rolling on gets there {chance} of the time.",
            "The goal was {count} points away: rolling on gets there {chance} of the time.",
            short,
            chance=going_out,
        )
    if reason := _threat(odds, totals) or _little_at_stake(model, in_hand):
        return joined([reason, plan])
    if to_the_goal:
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


def _little_at_stake(model: TurnModel, in_hand: int) -> str | None:
    if in_hand >= model.break_even or model.wipeouts:
        return None
    return msg(
        "With only {in_hand} at stake, another roll gains {gain:.1f} points on average, "
        "even counting {busts}.",
        in_hand=in_hand,
        gain=_average_gain(model, in_hand),
        busts=msg("the 1s") if _only_a_one_loses(model) else msg("the busts"),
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
    if cost := -_average_gain(model, in_hand):
        return msg(
            "On points another roll loses {cost:.1f}, but with {short} to go it may save a turn.",
            cost=cost,
            short=short,
        )
    return msg(
        "On points another roll breaks even, but with {short} to go it may save a turn.",
        short=short,
    )


def _average_gain(model: TurnModel, in_hand: int) -> float:
    return (sum(model.gains) - model.busts * in_hand) / len(model.effects)


def _only_a_one_loses(model: TurnModel) -> bool:
    return [throw for throw, effect in model.throws.items() if effect <= 0] == [(1,)]
