"""Finding new puzzles: positions where a weak bot's tempting move was an error."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from random import Random
from typing import Any

from rollwise.coach.advice import Advice
from rollwise.coach.base import Coach
from rollwise.coach.grades import ERRORS, grade
from rollwise.coach.training.trainer import after_move, is_slip, trainer_for
from rollwise.games.game import Json, Move, S

#: The bots play at least this many games, to give the wanted kinds of error a chance to turn up.
SEARCHED = 8
#: They play on while there are too few puzzles, up to this many games.
MOST_GAMES = 200
#: A position tests a leak if one of this many runners-up to the best move is an error of that kind.
_TEMPTING = 4


def fresh_positions(
    coach: Coach[S, Any], count: int, weakest: Sequence[str], dice: Random
) -> list[tuple[S, str]]:
    """Up to `count` positions, each with its kind of error.

    The `weakest` kinds come first, alternating so that a session has some of each.
    """
    trainer, found = trainer_for(coach.game), defaultdict[str, list[S]](list)
    # Two positions can be one puzzle, as when the seats are swapped.
    puzzles: list[Json] = []

    def alternating(kinds: Sequence[str]) -> list[tuple[S, str]]:
        lists = ([(state, kind) for state in found[kind]] for kind in kinds)
        return list(filter(None, chain.from_iterable(zip_longest(*lists))))

    searched = 1 if _is_slow(coach) else SEARCHED
    for number in range(MOST_GAMES if count else 0):
        errors = list(_clear_errors(coach, ("medium", "easy")[number % 2], dice))
        dice.shuffle(errors)
        # Take one of each kind from a game, or a single turn could fill the session.
        for kind, state in {trainer.kind_of(*error): error[0] for error in errors}.items():
            if kind and (puzzle := trainer.write(state)) not in puzzles:
                puzzles.append(puzzle)
                found[kind].append(state)
        if number + 1 >= searched and len(puzzles) >= count:
            break
    others = [kind for kind in found if kind not in weakest]
    dice.shuffle(others)
    return [*alternating(weakest), *alternating(others)][:count]


def positions_for(coach: Coach[S, Any], count: int, leak: str, dice: Random) -> list[S]:
    """Up to `count` positions that test one leak, each from a game of its own."""
    found, write = dict[str, S](), trainer_for(coach.game).write
    for number in range(SEARCHED if _is_slow(coach) else MOST_GAMES // 2):
        if len(found) >= count:
            break
        choices = _choices(coach, ("medium", "easy")[number % 2], dice)
        if fitting := [each[0] for each in choices if _tests(coach, leak, *each)]:
            state = dice.choice(fitting)
            found[str(write(state))] = state
    return list(found.values())


def _is_slow(coach: Coach[S, Any]) -> bool:
    """Under large rules each game is slow, since its last boxes must be solved."""
    return coach.solver.costs.end > 0


def _tests(coach: Coach[S, Any], leak: str, state: S, move: Move, advice: Advice) -> bool:
    """Whether the leak would show here. A bot has only some habits, so the runners-up count too."""
    trainer, others = trainer_for(coach.game), [each.move for each in advice.moves[1:]]
    if is_slip(leak):
        is_close = grade(advice.unit, advice.moves[1].loss) == "good"
        return is_close and trainer.slip_of(others[0]) == leak
    return _has_one_answer(coach, state, advice) and any(
        _is_error(coach, state, each, advice) and trainer.kind_of(state, each, advice.best) == leak
        for each in (move, *others[:_TEMPTING])
    )


def _clear_errors(coach: Coach[S, Any], level: str, dice: Random) -> Iterator[tuple[S, Move, Move]]:
    """A bot's errors in one game, as (position, move, best), where only one move is right."""
    for state, move, advice in _choices(coach, level, dice):
        if _is_error(coach, state, move, advice) and _has_one_answer(coach, state, advice):
            yield state, move, advice.best


def _is_error(coach: Coach[S, Any], state: S, move: Move, advice: Advice) -> bool:
    return coach.grader.grade(state, move, advice) in ERRORS


def _has_one_answer(coach: Coach[S, Any], state: S, advice: Advice) -> bool:
    is_clear = grade(advice.unit, advice.moves[1].loss) in ERRORS
    return is_clear and not trainer_for(coach.game).is_obvious(state)


def _choices(coach: Coach[S, Any], level: str, dice: Random) -> Iterator[tuple[S, Move, Advice]]:
    """Each position with a choice in one game of a bot's, with its move and the advice."""
    game, bot = coach.game, coach.bots.at_level(level)
    state = game.start()
    while state.to_move is not None:
        move, advice = bot(state), coach.advise(state)
        if len(advice.moves) > 1:
            yield state, move, advice
        state = after_move(game, state, move, dice)
