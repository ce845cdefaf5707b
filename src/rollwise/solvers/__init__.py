"""Exact values for each game. Importing this package alone loads neither NumPy nor Numba."""

from collections.abc import Callable

#: Told the fraction done, on the thread that asked for the work. Raising from it stops the work.
Progress = Callable[[float], None]


def part_of(progress: Progress | None, start: float, end: float) -> Progress:
    """The progress of a step that takes a longer job from one fraction to another."""
    return lambda done: progress(min(start + done * (end - start), end)) if progress else None
