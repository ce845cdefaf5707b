"""Exact values for each game. Importing this package alone loads neither NumPy nor Numba."""

from collections.abc import Callable
from typing import NamedTuple

#: A function that a solve calls with the fraction done, on the thread that started the solve. It
#: may raise to stop the work.
Progress = Callable[[float], None]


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
