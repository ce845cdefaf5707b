"""Calling the kernels that come with the app as WebAssembly. `site/webassembly.py` builds them.

They share Python's memory, so an array is passed as its address and its shape, with no copy.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from rollwise.solvers import jit


def use(name: str, function: Callable[..., object]) -> None:
    """Run this WebAssembly function whenever the kernel of that name is called."""
    jit.prebuilt[name] = partial(_call, function)


def parts_of(args: Iterable[Any]) -> Iterator[Any]:
    """The arrays and whole numbers in a kernel's arguments, in order, as a browser has them."""
    for each in args:
        if isinstance(each, tuple):
            yield from parts_of(each)
        elif isinstance(each, np.ndarray):
            # An index has 32 bits in WebAssembly, whatever it had where the kernel was built.
            yield np.ascontiguousarray(each, np.int32 if each.dtype == np.int64 else None)
        else:
            yield int(each)


def _call(function: Callable[..., object], *args: object) -> None:
    parts = list(parts_of(args))  # Any copies must live until the kernel returns.
    numbers: list[int] = []
    for part in parts:
        is_number = isinstance(part, int)
        numbers += [part] if is_number else [part.__array_interface__["data"][0], *part.shape]
    function(*numbers)
