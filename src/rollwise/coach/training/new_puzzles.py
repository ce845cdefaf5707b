"""Finding new puzzles: positions where a weak bot's tempting move was an error."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from random import Random
from typing import Any

from rollwise.coach.base import Coach
from rollwise.coach.grades import ERRORS, grade
from rollwise.coach.training.trainer import after_move, trainer_for
from rollwise.games.game import Move, S

#: The bots play at least this many games, to give the wanted kinds of error a chance to turn up.
SEARCHED = 8
#: They play on while there are too few puzzles, up to this many games.
MOST_GAMES = 200


def fresh_positions(
    coach: Coach[S, Any], count: int, weakest: Sequence[str], dice: Random
) -> list[tuple[S, str]]:
    """Up to `count` positions, each with its kind of error.

    The `weakest` kinds come first, alternating so that a session has some of each.
    """
    trainer, found = trainer_for(coach.game), defaultdict[str, list[S]](list)

    def alternating(kinds: Sequence[str]) -> list[tuple[S, str]]:
        lists = ([(state, kind) for state in found[kind]] for kind in kinds)
        return list(filter(None, chain.from_iterable(zip_longest(*lists))))

    # Under large rules each game is slow, since its last boxes must be solved.
    searched = SEARCHED if coach.solver.costs.turn < 0.005 else 1
    for number in range(MOST_GAMES if count else 0):
        errors = list(_clear_errors(coach, ("medium", "easy")[number % 2], dice))
        dice.shuffle(errors)
        # Take one of each kind from a game, or a single turn could fill the session.
        for kind, state in {trainer.kind_of(*error): error[0] for error in errors}.items():
            if kind and state not in found[kind]:
                found[kind].append(state)
        if number + 1 >= searched and sum(map(len, found.values())) >= count:
            break
    others = [kind for kind in found if kind not in weakest]
    dice.shuffle(others)
    return [*alternating(weakest), *alternating(others)][:count]


def _clear_errors(coach: Coach[S, Any], level: str, dice: Random) -> Iterator[tuple[S, Move, Move]]:
    """A bot's errors in one game, as (position, move, best), where only one move is right."""
    game, bot, trainer = coach.game, coach.bots.at_level(level), trainer_for(coach.game)
    state = game.start()
    while state.to_move is not None:
        move, advice = bot(state), coach.advise(state)
        if (
            coach.grader.grade(state, move, advice) in ERRORS
            and grade(advice.unit, advice.moves[1].loss) in ERRORS
            and not trainer.is_obvious(state)
        ):
            yield state, move, advice.best
        state = after_move(game, state, move, dice)
