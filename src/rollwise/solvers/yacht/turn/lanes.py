"""A vector of sixteen float32s, called its lanes, as one value inside a kernel.

load(array, at)                 array[at : at + LANES] of a float32 array
store(array, at, lanes)         writes them there
every(number)                   the number in every lane
plus, minus, times, larger      of two vectors, lane by lane
where_equal(one, other, value)  the value in the lanes where the two agree, and 0 elsewhere
"""

from typing import TYPE_CHECKING

from rollwise.solvers.jit import has_numba
from rollwise.solvers.yacht.sizes import LANES

__all__ = ["LANES", "every", "larger", "load", "minus", "plus", "store", "times", "where_equal"]

if TYPE_CHECKING or has_numba():
    from rollwise.solvers.yacht.turn.vectors import (
        every,
        larger,
        load,
        minus,
        plus,
        store,
        times,
        where_equal,
    )
else:
    # The app imports the kernels' modules, but runs code that was compiled beforehand.
    every = larger = load = minus = plus = store = times = where_equal = None
