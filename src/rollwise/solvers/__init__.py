"""Exact values for each game. Importing this package alone loads neither NumPy nor Numba."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import NamedTuple

#: A function that a solve calls with the fraction done, on the thread that started the solve. It
#: may raise to stop the work.
Progress = Callable[[float], None]
#: One piece of a solve, which takes some milliseconds.
Job = Callable[[], None]

#: Set by a caller that has one thread, and other work that must not wait for an endgame's solve.
may_put_off: ContextVar[bool] = ContextVar("may_put_off", default=False)


class PutOff(Exception):
    """Raised in place of a solve, if it `may_put_off`. Do its jobs in order, and then ask again."""

    def __init__(self, jobs: Iterator[Job]) -> None:
        self.jobs = jobs


class Needs(NamedTuple):
    """The time, cores, memory and disk that the rest of a long solve takes. Sizes are in bytes."""

    seconds: float
    cores: int
    memory: int
    disk: int
    #: The fraction that earlier runs have finished.
    done: float
    #: Whether a run that is stopped goes on from there the next time.
    resumes: bool = True


def part_of(progress: Progress | None, start: float, end: float) -> Progress:
    """The Progress for one step of a longer job, which takes that job from `start` to `end`."""
    return lambda done: progress(min(start + done * (end - start), end)) if progress else None


def rounded_up(number: int, step: int) -> int:
    """The first multiple of `step` that is at least the number."""
    return number + -number % step
