"""Keeping and sorting more than fits in memory, in a temporary file."""

import heapq
import pickle
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import IO, Any, Generic, TypeVar

#: The items in one batch, which is sorted in memory.
_BATCH = 256
#: The items that are written, and read back, together.
_PAGE = 8
#: The most batches that are merged at once.
_FAN = 64

T = TypeVar("T")


class OnDisk(Generic[T]):
    """Items at the end of a file, which can be read back any number of times."""

    def __init__(self, file: IO[bytes], items: Iterable[T]) -> None:
        """Nothing else may add to the file until the items are written."""
        self._file, self._count, items = file, 0, iter(items)
        self._start = self._end = file.seek(0, 2)
        while page := list(islice(items, _PAGE)):
            file.seek(self._end)
            self._end += file.write(pickle.dumps(page))
            self._count += len(page)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        at = self._start
        while at < self._end:
            self._file.seek(at)
            page = pickle.load(self._file)
            at = self._file.tell()
            yield from page


def sorted_on_disk(file: IO[bytes], items: Iterable[T], key: Callable[[T], Any]) -> OnDisk[T]:
    items, batches = iter(items), []
    while batch := sorted(islice(items, _BATCH), key=key):
        batches.append(OnDisk(file, batch))
    while len(batches) > 1:
        batches = [*batches[_FAN:], OnDisk(file, heapq.merge(*batches[:_FAN], key=key))]
    return batches[0] if batches else OnDisk(file, [])
