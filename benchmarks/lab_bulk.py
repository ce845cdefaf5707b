"""The lab in bulk: batched environments, valued positions and a class tournament.

`--positions` runs only the second. Even `--tiny` must wait for both solvers to solve Yahtzee.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gymnasium
import numpy as np
import yatzy_solver
from report import TINY, report
from yacht_solitaire import PEER_RULES

import rollwise
from rollwise.lab.envs import vector_env
from rollwise.lab.solution import Solution
from rollwise.lab.tournament import tournament

ENVS, STEPS = (16, 5) if TINY else (1024, 100)
BOT = """
def play(state):
    need = 100 - state.totals[state.to_move]
    return "hold" if state.turn_score >= min({target}, need) else "roll"
"""


def at_random(envs: gymnasium.vector.VectorEnv, steps: int) -> tuple[float, np.ndarray]:
    """Steps in a CPU second, the choice of actions aside, and the last steps' observations."""
    random, seconds, kept = np.random.default_rng(1), 0.0, []
    _, info = envs.reset(seed=1)
    for _ in range(steps):
        masks = info["action_mask"]
        actions = (masks * (1 + random.random(masks.shape, np.float32))).argmax(axis=1)
        began = time.process_time()
        seen, *_, info = envs.step(actions)
        seconds += time.process_time() - began
        kept.append(seen)
    return steps * ENVS / seconds, np.array(kept[-STEPS:])


def environments(name: str) -> None:
    env_id = f"rollwise/{name}-v0"
    generic, _ = at_random(gymnasium.make_vec(env_id, ENVS, "sync"), STEPS // 2)
    ours, _ = at_random(gymnasium.make_vec(env_id, ENVS), 6 * STEPS)
    report(f"{name}: {ENVS} environments, generic wrapper", generic, "steps/s")
    report(f"{name}: {ENVS} environments, batched", ours, "steps/s")
    report(f"{name}: batched over generic", ours / generic, "times", at_least=20)


def peer_arrays(seen: np.ndarray) -> list[np.ndarray]:
    """The observations that have dice, as yatzy-solver takes them. It values no first roll."""
    numbers = seen[seen[:, :6].any(axis=1)].astype(int)
    boxes = np.array([*range(11), 12, 11])  # It lists chance last.
    filled = (1 - numbers[:, 7:20]) @ (1 << boxes)
    dice = np.repeat(np.tile(np.arange(1, 7), len(numbers)), numbers[:, :6].ravel()).reshape(-1, 5)
    columns = filled, numbers[:, 20], numbers[:, 21], dice, numbers[:, 6]
    kinds = np.uint32, np.uint16, np.bool_, np.uint8, np.uint8
    return [each.astype(kind) for each, kind in zip(columns, kinds, strict=True)]


def one_round(ours: Solution[Any], peer: Any, batches: np.ndarray) -> tuple[float, float, float]:
    """The seconds that each takes, in turn, and how far apart their best values are.

    Only Rollwise's time includes reading the observations, and valuing those that have no dice.
    """
    seconds = peers_seconds = apart = 0.0
    for seen in batches:
        arrays, began = peer_arrays(seen), time.process_time()
        values = ours.move_values(seen)
        between = time.process_time()
        peers_values = peer.option_values_batch(*arrays)[1]
        peers_seconds += time.process_time() - between
        seconds += between - began
        best = np.fmax.reduce(values, axis=1)[seen[:, :6].any(axis=1)]
        apart = max(apart, abs(best - np.fmax.reduce(peers_values, axis=1)).max(initial=0))
    return seconds, peers_seconds, apart


def positions(skip_forced: bool, peer: Any) -> None:
    solution = rollwise.solve("yahtzee")
    _, steps = at_random(vector_env("yahtzee", ENVS, skip_forced=skip_forced), STEPS)
    together = steps.reshape(1, ENVS * STEPS, -1)
    solution.move_values(together)
    for how, batches in (("a step a call", steps), ("one call", together)):
        seconds, peers, apart = np.array([one_round(solution, peer, batches) for _ in range(3)]).T
        job = f"yahtzee{', skip_forced' * skip_forced}, {how}"
        report(f"{job}: move_values", ENVS * STEPS / np.median(seconds), "obs./s")
        report(f"{job}: over yatzy-solver's", np.median(peers / seconds), "times", at_least=5)
        report(f"{job}: best values differ by", apart.max(), "points", at_most=2e-3)


def class_tournament(bots: int, games: int) -> None:
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"pupil{number}.py") for number in range(bots)]
        for target, file in enumerate(files, 8):
            file.write_text(BOT.format(target=target))
        began = time.perf_counter()
        results = tournament("pig", map(str, files), games=games, seed=1)
    seconds = time.perf_counter() - began
    assert not any(each.forfeits for each in results.standings)
    report(f"pig: a tournament of {bots}, {games:,} games a pair", seconds, "s", at_most=300)


def main() -> None:
    solver = yatzy_solver.Solver.build(yatzy_solver.Variant(PEER_RULES["yahtzee"]))
    for skip_forced in (False, True):
        positions(skip_forced, solver)
    if "--positions" not in sys.argv:
        environments("Pig")
        environments("Yacht")
        class_tournament(*((2, 10) if TINY else (30, 1000)))


if __name__ == "__main__":
    main()
