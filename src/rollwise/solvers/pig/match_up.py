"""Who wins Pig between players who keep to fixed plans, from every start at once."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle, product
from random import Random

import numpy as np

from rollwise.solvers.arrays import Floats
from rollwise.solvers.pig.model import TurnModel
from rollwise.solvers.pig.turns import TurnAt

_SETTLED = 1e-11
#: Games are followed for at most this many turns of each player.
MOST_TURNS = 4000
_TURNS_SAMPLED = 120_000


def first_seat_wins(model: TurnModel, turns: Sequence[TurnAt]) -> tuple[Floats, bool]:
    """For two: the first seat's chance by both totals as it starts its turn. A tie is half a win.

    Also whether that is exact, which it is unless the players hardly ever finish.
    """
    goal = model.goal

    @cache
    def last_turn(mine: int, to_beat: int) -> float:
        """Under equal turns, the second seat's chance once the first has banked the goal."""
        after = turns[1](mine, to_beat, 1).totals(model, mine)
        return sum(chance * ((total > to_beat) + (total == to_beat) / 2) for total, chance in after)

    def links(seat: int) -> tuple[Floats, ...]:
        """Each turn's chance to win at once, and the other seat's turns that it may lead to."""
        at_once, found = np.zeros(goal**2), list[float]()
        for at, (mine, theirs) in enumerate(product(range(goal), repeat=2)):
            for total, chance in turns[seat](mine, theirs, seat).totals(model, mine):
                if total < goal:
                    found += at, theirs * goal + total, chance
                elif model.equal_turns and not seat:
                    at_once[at] += chance * (1 - last_turn(theirs, total))
                else:
                    at_once[at] += chance
        sources, targets, chances = np.array(found).reshape(-1, 3).T
        return at_once, sources.astype(np.intp), targets.astype(np.intp), chances.copy()

    both, wins, change = [links(1), links(0)], np.full(goal**2, 0.5), 1.0
    for _ in range(MOST_TURNS):
        before = wins
        for at_once, sources, targets, chances in both:
            wins = at_once + np.bincount(sources, chances * (1 - wins)[targets], goal**2)
        if (change := np.abs(wins - before).max()) < _SETTLED:
            break
    return wins.reshape(goal, goal), bool(change < _SETTLED)


def still_going(model: TurnModel, turn_at: TurnAt, count: int) -> Floats:
    """By a player's total: their chance to be short of the goal after 0, 1, 2... turns.

    Their opponents are not followed, but taken to be about level with them. There are `count`
    columns, or fewer if the rest would be as good as 0.
    """
    goal, leads = model.goal, (-8, 0, 8, 16)
    onward = np.zeros((goal, goal))
    for mine, lead in product(range(goal), leads):
        turn = turn_at(mine, min(max(mine + lead, 0), goal - 1), 0)
        for total, chance in turn.totals(model, mine):
            if total < goal:
                onward[mine, total] += chance / len(leads)
    going = [np.ones(goal)]
    while len(going) < count and going[-1].max() > 1e-5:
        going.append(onward @ going[-1])
    return np.column_stack(going)


def sampled_wins(
    model: TurnModel, turns: Sequence[TurnAt], start: Sequence[int], firsts: Sequence[int]
) -> list[int]:
    """How often each seat wins some seeded games. Each of `firsts` starts them in turn."""
    draw, starters, wins = Random(0).random, cycle(firsts), [0] * len(turns)
    totals, seat, wiped = list(start), next(starters), model.wipeout_share
    for _ in range(_TURNS_SAMPLED):
        mine, totals[seat] = totals[seat], 0
        left = draw()
        for score, chance in turns[seat](mine, max(totals), 0).banks:
            if (left := left - chance) < 0:
                totals[seat] = mine + score
                break
        else:
            totals[seat] = 0 if draw() < wiped else mine
        if totals[seat] < model.goal:
            seat = (seat + 1) % len(turns)
        else:
            wins[seat] += 1
            totals, seat = list(start), next(starters)
    return wins
