"""A whole two-player game, from two blank cards. It is solved only when somebody asks for it."""

import time
from functools import lru_cache
from itertools import pairwise

import numpy as np

from rollwise.games.errors import UnreadableError
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.solvers import Progress, cache, part_of
from rollwise.solvers.arrays import Floats
from rollwise.solvers.staged import DamagedValuesError, StagedSolve
from rollwise.solvers.yacht.duel.layers import WIN, Chances16, code_of
from rollwise.solvers.yacht.duel.rest_of_game import RestOfGame, backend_for
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from rollwise.text.messages import msg

VERSION = 1
#: Each further box takes four times the values.
_MOST_BOXES = 13
#: The trial solves the last turns of the game, until one of them has this many values.
_TRIAL_SIZE = 10**6


class WholeGame(StagedSolve[np.uint16]):
    """A stage is one turn's layer of win chances. Stage 0 is the end of the game."""

    def __init__(self, game: RestOfGame) -> None:
        self._game, self._last_turn = game, len(game.layers) - 1
        sizes = [layer.size for layer in reversed(game.layers)]
        memory = 2 * max(map(sum, pairwise(sizes)))  # Two layers at once, in 16 bits.
        super().__init__(_key(game.outcomes.ruleset), np.uint16, sizes, memory)

    def solve_stage(self, stage: int, before: Chances16 | None, progress: Progress) -> Chances16:
        game = self._game
        if before is None:
            return game.final()
        return game.solve(self._last_turn - stage, before, backend_for(game.size), progress)

    def seconds(self) -> float:
        chances = None
        for stage in range(self._last_turn + 1):
            began = time.perf_counter()
            chances = self.solve_stage(stage, chances, part_of(None, 0, 1))
            if (size := len(chances)) >= _TRIAL_SIZE:
                break
        return (time.perf_counter() - began) / size * self._game.size

    def first_players_chance(self) -> float:
        """At the start of the game. Raises DamagedValuesError unless the solve is finished."""
        level_score = self._game.layers[0].waiters.most[0] + 1
        return 1 - self.read(self._last_turn).item(level_score) / WIN

    def covers(self, mine: int, theirs: int) -> bool:
        """Whether there are stored values for the mover's and the waiter's card codes."""
        return self.is_finished and self._game.find(mine, theirs) is not None

    def worth(self, mine: int, theirs: int, lead: int) -> Floats | None:
        """The mover's win chance after each outcome, if that is stored and undamaged."""
        if not self.is_finished or (pair := self._game.find(mine, theirs)) is None:
            return None
        turn = pair.turn + 1
        try:
            rows = self.read(self._last_turn - turn, self._game.layers[turn].rows(pair.waiter))
        except DamagedValuesError:
            return None
        return self._game.worth(pair, lead, rows)


@lru_cache(maxsize=4)
def whole_game(ruleset: RuleSet) -> WholeGame:
    """The rule set's whole game. Solves nothing. Raises UnreadableError if it is too large."""
    outcomes = outcomes_of(ruleset)
    if outcomes.bonus:
        raise UnreadableError(
            msg(
                "The {name} rules are too large to solve whole for two players: with a bonus each "
                "card's upper subtotal matters too, which takes terabytes. Only classic can be. "
                "Endgames are solved exactly under any rules, when a game reaches them.",
                name=ruleset.name,
            )
        )
    if not can_be_solved(ruleset):
        raise UnreadableError(
            msg(
                "These rules are too large to solve whole for two players, which takes a card of "
                "at most {most} boxes and no saved rolls.",
                most=_MOST_BOXES,
            )
        )
    blank = code_of(outcomes, ruleset.blank_card())
    return WholeGame(RestOfGame(outcomes, blank, blank))


def can_be_solved(ruleset: RuleSet) -> bool:
    small = len(ruleset.boxes) <= _MOST_BOXES or ruleset.in_order
    return small and not ruleset.saved_rolls and not outcomes_of(ruleset).bonus


def is_solved(ruleset: RuleSet) -> bool:
    """Whether the rule set's whole game is stored. Costs one look at the disk."""
    return cache.is_finished(_key(ruleset))


@lru_cache(maxsize=128)
def _key(ruleset: RuleSet) -> str:
    return cache.key(f"yacht {ruleset.name} two players", ruleset.key, VERSION)
