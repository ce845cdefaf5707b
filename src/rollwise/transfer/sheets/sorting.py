"""Sorting more than fits in memory."""

import heapq
import marshal
from collections.abc import Iterable, Iterator
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

#: So many items are sorted in memory at a time, and so many of each such run are read back at once.
_RUN, _PAGE = 4096, 8
#: So many runs are merged at once.
_FAN = 64

Item = tuple[Any, ...]


def sorted_on_disk(items: Iterable[Item]) -> Iterator[Item]:
    """Plain tuples in order. All of them are read before the first is given."""
    items = iter(items)
    with TemporaryFile() as file:
        runs = []
        while run := sorted(islice(items, _RUN)):
            runs.append(_write(file, iter(run)))
        while len(runs) > _FAN:
            runs = [*runs[_FAN:], _write(file, heapq.merge(*runs[:_FAN]))]
        yield from heapq.merge(*runs)


def _write(file: IO[bytes], items: Iterator[Item]) -> Iterator[Item]:
    """Add some items to the end of the file, and give what will read them back."""
    start = end = file.seek(0, 2)
    while page := list(islice(items, _PAGE)):
        data = marshal.dumps(page)
        file.seek(end)
        end += file.write(len(data).to_bytes(4) + data)
    return _read(file, start, end)


def _read(file: IO[bytes], at: int, end: int) -> Iterator[Item]:
    while at < end:
        file.seek(at)
        size = int.from_bytes(file.read(4))
        at += 4 + size
        yield from marshal.loads(file.read(size))
