"""A store in memory that is bounded by bytes and safe between threads."""

from collections import OrderedDict
from threading import Lock
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Forgets what was used longest ago once past its limit, but never the newest value."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: OrderedDict[K, tuple[V, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: K) -> V | None:
        with self._lock:
            if key not in self._held:
                return None
            self._held.move_to_end(key)
            return self._held[key][0]

    def put(self, key: K, value: V, size: int) -> None:
        with self._lock:
            self._held[key] = value, size
            self._held.move_to_end(key)
            total = sum(size for _, size in self._held.values())
            while total > self._limit and len(self._held) > 1:
                total -= self._held.popitem(last=False)[1][1]

    def drop(self, key: K) -> None:
        with self._lock:
            self._held.pop(key, None)

    def newest_first(self) -> list[K]:
        """The keys held now, in the order of their last use."""
        with self._lock:
            return list(reversed(self._held))
