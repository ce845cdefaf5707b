"""Exact values for each game. Importing this package alone loads neither NumPy nor Numba."""

from collections.abc import Callable

#: Told the fraction done, on the thread that asked for the work. Raising from it stops the work.
Progress = Callable[[float], None]
