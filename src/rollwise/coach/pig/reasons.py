"""Why a choice in Pig was wrong. Totals are in the order of play, the mover's first."""

import math
from typing import TYPE_CHECKING

from rollwise.coach.advice import percent
from rollwise.games.parsing import FACES, counted
from rollwise.games.pig import Pig
from rollwise.messages import listed

if TYPE_CHECKING:
    from rollwise.solvers.pig.odds import Turn

#: What one more roll adds on average, if it is not a 1.
AVERAGE_GAIN = 4
#: The turn score at which one more roll neither gains nor loses points on average.
BREAK_EVEN = AVERAGE_GAIN * (len(FACES) - 1)
#: An opponent this likely to go out in one turn is the reason for everything.
THREAT = 0.25


def why_hold(game: Pig, totals: tuple[int, ...], in_hand: int, turn: "Turn") -> str:
    """For somebody who rolled and should have held."""
    me, leader = totals[0], max(totals[1:])
    if me + in_hand >= game.goal:
        return (
            f"Holding would have banked {me + in_hand} and won the game. "
            "Another roll could gain nothing, and one roll in six is a 1."
        )
    stakes = (
        f"Holding would have made it {_standing(me + in_hand, totals)}, and "
        f"{percent(turn.hold[0][in_hand], 0)} to win; a 1 drops that to "
        f"{percent(turn.hold[0][0], 0)}."
    )
    if in_hand > BREAK_EVEN:
        return (
            f"One roll in six loses all {in_hand} in hand, and the other five add only "
            f"{AVERAGE_GAIN} on average. {stakes}"
        )
    if me + in_hand > leader:
        return f"With the lead it pays to bank early. {stakes}"
    return f"The {in_hand} in hand were worth more than one more roll could add. {stakes}"


def why_roll(game: Pig, totals: tuple[int, ...], in_hand: int, turn: "Turn") -> str:
    """For somebody who held and should have rolled."""
    from rollwise.solvers.pig.odds import chance_to_gather

    me, leader = totals[0], max(totals[1:])
    short = game.goal - me - in_hand
    going_out = percent(chance_to_gather(short), 0)
    if game.wipeout:
        return (
            f"Under wipeout nothing is safe: a 1 takes the {me + in_hand} banked too. The last "
            f"{short} must still come with no 1, a chance of {going_out}, so holding only lets "
            "others try first."
        )

    target = turn.holds.index(True, in_hand)
    plan = f"Best play rolls on to {target} here."
    if me + target >= game.goal:
        away = f"The goal was {counted(short, 'point')} away"
        plan = f"{away}: rolling on gets there {going_out} of the time."
    threat = 1 - math.prod(1 - chance_to_gather(game.goal - total) for total in totals[1:])
    if threat >= THREAT:
        who = (
            f"The opponent is on {leader}, and goes out next turn"
            if len(totals) == 2
            else f"The leading opponent is on {leader}, and somebody goes out this round"
        )
        return f"{who} {percent(threat, 0)} of the time if they try. {plan}"
    if in_hand < BREAK_EVEN:
        gain = (BREAK_EVEN - in_hand) / len(FACES)
        return (
            f"With only {in_hand} at stake, another roll gains {gain:.1f} points on average, "
            f"even counting the 1s. {plan}"
        )
    if me + target >= game.goal:
        return f"{plan} Holding gives the die away with the goal in reach."
    if me + in_hand < leader:
        behind = leader - me - in_hand
        return f"Holding still trails by {behind}, and catching up takes bigger turns. {plan}"
    if me < leader:
        return f"The turn began {leader - me} behind, which calls for a bigger turn. {plan}"
    cost = (in_hand - BREAK_EVEN) / len(FACES)
    on_points = f"loses {cost:.1f}" if cost else "breaks even"
    return f"On points another roll {on_points}, but with {short} to go it may save a turn. {plan}"


def _standing(mine: int, totals: tuple[int, ...]) -> str:
    return f"{mine} against {listed(totals[1:])}"
