"""Sorting more than fits in memory: sorted runs go to a temporary file, and are then merged."""

import heapq
import marshal
from collections.abc import Iterable, Iterator
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

#: The items in one run, which is sorted in memory.
_RUN = 4096
#: The items of a run that are written, and read back, together.
_PAGE = 8
#: The most runs that are merged at once.
_FAN = 64

_Record = tuple[Any, ...]


def sorted_on_disk(items: Iterable[_Record]) -> Iterator[_Record]:
    """Plain tuples in order. It reads them all before it yields the first."""
    items = iter(items)
    with TemporaryFile() as file:
        runs = []
        while run := sorted(islice(items, _RUN)):
            runs.append(_write(file, iter(run)))
        while len(runs) > _FAN:
            runs = [*runs[_FAN:], _write(file, heapq.merge(*runs[:_FAN]))]
        yield from heapq.merge(*runs)


def _write(file: IO[bytes], items: Iterator[_Record]) -> Iterator[_Record]:
    """Add some items to the end of the file, and return an iterator that reads them back."""
    start = end = file.seek(0, 2)
    while page := list(islice(items, _PAGE)):
        data = marshal.dumps(page)
        file.seek(end)
        end += file.write(len(data).to_bytes(4) + data)
    return _read(file, start, end)


def _read(file: IO[bytes], at: int, end: int) -> Iterator[_Record]:
    while at < end:
        file.seek(at)
        size = int.from_bytes(file.read(4))
        at += 4 + size
        yield from marshal.loads(file.read(size))
