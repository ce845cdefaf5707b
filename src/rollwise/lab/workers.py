"""Playing a long run on several cores.

A worker is a new Python that runs this module. Unlike multiprocessing it neither forks nor imports
the caller's script, so it is as safe without a `__main__` guard, in a notebook and on Windows. Only
built-in bots go to workers: a user's function stays where its closures and side effects are.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle, islice
from typing import IO, Any

from rollwise.lab.games.adapter import is_built_in
from rollwise.lab.run import Result, Simulation

#: The first games are timed for TRIAL_SECONDS. Workers are started if the rest would take longer
#: than WORTH_SHARING seconds.
TRIAL_SECONDS, WORTH_SHARING = 0.3, 2.0
_SECONDS_A_BATCH, _LARGEST_BATCH = 0.1, 2000

#: Each worker has one core, so NumPy's own threads would only get in the way.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def results(run: Simulation[Any], games: int, cores: int) -> Generator[Result, None, None]:
    """Every game's result, in order. Closing the generator stops the workers."""
    yield run.play(0)  # Untimed, since it may have a game to solve.
    done, began = 1, time.perf_counter()
    while done < games and (done == 1 or time.perf_counter() - began < TRIAL_SECONDS):
        yield run.play(done)
        done += 1
    pace = max(time.perf_counter() - began, 1e-6) / done
    can_share = cores > 1 and run.has_only_levels and is_built_in(run.game)
    if can_share and pace * (games - done) > WORTH_SHARING:
        size = min(int(_SECONDS_A_BATCH / pace) + 1, _LARGEST_BATCH)
        with closing(shared_out(run, range(done, games), cores, size)) as shared:
            for result in shared:
                yield result
                done += 1
    # Whatever the workers left is played here. A game that failed there raises its error here.
    yield from map(run.play, range(done, games))


def shared_out(
    run: Simulation[Any], numbers: range, cores: int, size: int
) -> Generator[Result, None, None]:
    """Deal batches of games round the workers, and give their results until one fails.

    A worker that gets ahead waits on its full pipe, so results never pile up.
    """
    starts = numbers[::size]
    arguments = run.game, run.bots, run.seed, run.fixed_seats
    with ExitStack() as stack, suppress(OSError, EOFError, pickle.UnpicklingError):
        pipes = [
            stack.enter_context(_worker((arguments, starts[core::cores], size, numbers.stop)))
            for core in range(min(cores, len(starts)))
        ]
        for pipe in islice(cycle(pipes), len(starts)):
            yield from pickle.load(pipe)


def start_worker(module: str, new_session: bool = False, **env: str) -> subprocess.Popen[bytes]:
    """A new Python that runs a module's `work`, with pipes for its input and its output."""
    code = f"import sys; sys.path[:] = sys.argv[1:]; from {module} import work; work()"
    return subprocess.Popen(
        [sys.executable or "python", "-c", code, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Ctrl-C may reach the workers too, and they have nothing to say about it.
        stderr=subprocess.DEVNULL,
        env={**os.environ, **_ONE_THREAD, **env},
        start_new_session=new_session,
    )


@contextmanager
def _worker(job: object) -> Iterator[IO[bytes]]:
    with start_worker(__name__) as process:
        assert process.stdin
        assert process.stdout
        try:
            with process.stdin:
                pickle.dump(job, process.stdin)
            yield process.stdout
        finally:
            process.kill()


def work() -> None:
    """A worker's main function. If the caller is gone, the next write fails and ends it."""
    arguments, starts, size, stop = pickle.load(sys.stdin.buffer)
    run = Simulation(*arguments)
    for start in starts:
        numbers = range(start, min(start + size, stop))
        pickle.dump(list(map(run.play, numbers)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
