"""A long run of Yacht between `best` bots, many games at once. Each goes as it would alone."""

import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import Any

import numpy as np

from rollwise.lab.dice import BYTES_A_BLOCK, random_bytes
from rollwise.lab.games import adapter_for
from rollwise.lab.games.yacht import YachtAdapter
from rollwise.lab.run import Simulation
from rollwise.solvers.arrays import Ints
from rollwise.solvers.jit import worth_compiling
from rollwise.solvers.yacht.bulk import TURN_SECONDS, PerfectGames, whole_values

#: The random bytes of one batch. The more games it has, the more of them share a card.
_BYTES_A_BATCH = 24 * 2**20
#: Each game gets this share of the most dice that it could throw. The few that run out are played
#: again one by one.
_DICE_THROWN = 0.82


def totals_in_bulk(
    run: Simulation[Any], games: int, cores: int
) -> Iterator[tuple[range, Ints]] | None:
    """Batches of games in order, with each seat's total. None if the run must go game by game."""
    adapter = adapter_for(run.game)
    if not (
        isinstance(adapter, YachtAdapter) and run.has_only_levels and adapter.fast_path(run.levels)
    ):
        return None
    rules, seats, solitaire = adapter.game.ruleset, run.game.seats, adapter.coach.solver.solved
    turns = seats * len(rules.boxes)
    solved = whole_values(solitaire) if set(run.levels) == {"best"} else None
    if not solved or not worth_compiling(games * turns * TURN_SECONDS / 4, "play_turns"):
        return None
    blocks = range(math.ceil(turns * rules.rolls * rules.dice * _DICE_THROWN / BYTES_A_BLOCK))
    perfect, size = PerfectGames(solitaire, solved), _BYTES_A_BATCH // (len(blocks) * BYTES_A_BLOCK)
    size = min(size, math.ceil(games / cores))

    def play(numbers: range) -> tuple[range, Ints]:
        dice = np.frombuffer(random_bytes(run.seed, numbers, blocks), np.uint8)
        totals, ran_out = perfect.totals(dice.reshape(len(numbers), -1), seats)
        for at in np.flatnonzero(ran_out).tolist():
            totals[at] = run.play(numbers[at])[1]
        return numbers, totals

    def in_order() -> Iterator[tuple[range, Ints]]:
        batches = (range(first, min(first + size, games)) for first in range(0, games, size))
        with ThreadPoolExecutor(cores) as pool:
            playing = deque(pool.submit(play, batch) for batch in islice(batches, cores))
            while playing:
                yield playing.popleft().result()
                playing.extend(pool.submit(play, batch) for batch in islice(batches, 1))

    return in_order()
