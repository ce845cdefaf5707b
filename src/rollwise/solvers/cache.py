"""Solved values, kept in memory and on disk under a key made of the rules and the solver's version.

The disk is a convenience: what is damaged is solved again, and what cannot be written is not kept.
"""

import hashlib
import io
import re
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from cachetools import LRUCache

from rollwise.folders import cache_folder
from rollwise.games.errors import RollwiseError
from rollwise.solvers import Progress
from rollwise.solvers.files import read_checked, write_checked
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from numpy.typing import NDArray

#: Past this many bytes on disk, the files that were used longest ago go.
SIZE_LIMIT = 256 * 2**20
#: How long to wait for somebody else who is solving the same values. They may be suspended.
PATIENCE_SECONDS = 60
_MEMORY_LIMIT = 128 * 2**20

_loaded: "LRUCache[Path, NDArray[Any]]" = LRUCache(
    _MEMORY_LIMIT, getsizeof=lambda array: min(array.nbytes, _MEMORY_LIMIT)
)
_loaded_lock = Lock()
_asked: ContextVar[list[str]] = ContextVar("asked")


class CacheEntry(NamedTuple):
    """Something on disk that could be computed again."""

    name: str
    size: int
    #: When it was last used, in seconds since the epoch.
    used: float
    #: Whether the size limit spares it: a whole two-player game takes minutes to solve.
    pinned: bool
    path: Path


def key(title: str, rules: object, version: object) -> str:
    """A name to store under: a title for people, and a digest of the `repr` of the rest."""
    digest = hashlib.sha256(repr((title, rules, version)).encode()).hexdigest()[:16]
    return f"{re.sub(r'[^a-z0-9]+', '-', title.lower())[:40]}-{digest}"


def values(
    name: str,
    solve: "Callable[[], NDArray[Any]]",
    *,
    fresh: bool = False,
    progress: Progress | None = None,
) -> "NDArray[Any]":
    """The read-only array stored under a `key`, solved first if need be or if `fresh`.

    Of several threads or processes that ask at once, one solves. The others wait, and meanwhile
    call `progress` with 0 so that they can be stopped.
    """
    path = _path(name)
    with _loaded_lock:
        if not fresh and (found := _loaded.get(path)) is not None:
            return found
    found = None if fresh else _read(path)
    if found is None:
        with _one_at_a_time(path, progress):
            found = None if fresh else _read(path)
            if found is None:
                found = solve()
                found.flags.writeable = False
                _write(name, found)
    with _loaded_lock:
        _loaded[path] = found
    return found


def is_stored(name: str) -> bool:
    """Whether `values` can expect to answer without solving. Reads no file."""
    _asked.get([]).append(name)
    path = _path(name)
    with suppress(OSError):
        return path in _loaded or path.is_file()
    return False


@contextmanager
def names_asked() -> Iterator[list[str]]:
    """The names that `is_stored` is asked about meanwhile, so that they can be fetched."""
    token = _asked.set([])
    try:
        yield _asked.get()
    finally:
        _asked.reset(token)


def load(name: str) -> memoryview | None:
    """The bytes saved under a `key`, unless they are missing or damaged."""
    return read_checked(_path(name))


def save(name: str, *parts: bytes | memoryview) -> None:
    """Keep some bytes under a `key`, if the cache can be written."""
    with suppress(OSError):
        write_checked(_path(name), *parts)
        room = SIZE_LIMIT
        for entry in entries():
            room -= 0 if entry.pinned else entry.size
            if room < 0 and not entry.pinned:
                _delete(entry)


def pinned_folder(name: str) -> Path:
    """A folder for one large set of values, which only `remove` deletes. It may not exist yet."""
    return cache_folder() / "pinned" / name


def entries() -> list[CacheEntry]:
    """Everything in the cache, the most recently used first."""
    found = []
    for pattern in ("tables/*.table", "tables/*.draft", "pinned/*/"):
        with suppress(OSError):
            for path in cache_folder().glob(pattern):
                with suppress(OSError):  # Somebody else may have just removed it.
                    pinned = path.parent.name == "pinned"
                    size = sum(f.stat().st_size for f in (path.iterdir() if pinned else [path]))
                    found.append(CacheEntry(path.stem, size, path.stat().st_mtime, pinned, path))
    return sorted(found, key=lambda entry: -entry.used)


def remove(entry: CacheEntry) -> None:
    """Delete one of the `entries`. Raises RollwiseError if it cannot be deleted."""
    try:
        _delete(entry)
    except OSError as error:
        raise RollwiseError(
            msg("Cannot remove {path}: {reason}.", path=str(entry.path), reason=error.strerror)
        ) from error
    with _loaded_lock:
        _loaded.pop(entry.path, None)


def _path(name: str) -> Path:
    # These names stay as they are, so that what earlier versions stored is listed and cleared.
    return cache_folder() / "tables" / f"{name}.table"


def _delete(entry: CacheEntry) -> None:
    with suppress(FileNotFoundError):
        if entry.path.is_dir():
            shutil.rmtree(entry.path)
        else:
            entry.path.unlink()
            entry.path.with_suffix(".lock").unlink()


def _read(path: Path) -> "NDArray[Any] | None":
    import numpy as np

    if (content := read_checked(path)) is None:
        return None
    header = io.BytesIO(content[:4096])
    np.lib.format.read_magic(header)
    shape, _, dtype = np.lib.format.read_array_header_1_0(header)
    return np.frombuffer(content, dtype, offset=header.tell()).reshape(shape)


def _write(name: str, array: "NDArray[Any]") -> None:
    import numpy as np

    array, header = np.asarray(array, order="C"), io.BytesIO()
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(array))
    save(name, header.getvalue(), array.reshape(-1).view(np.uint8).data)


@contextmanager
def _one_at_a_time(path: Path, progress: Progress | None) -> Iterator[None]:
    """Hold a file's lock if it can be had. It only saves work: writes are atomic without it."""
    give_up = time.monotonic() + PATIENCE_SECONDS
    with ExitStack() as held:
        while time.monotonic() < give_up:
            try:
                from filelock import FileLock

                held.enter_context(FileLock(path.with_suffix(".lock"), timeout=0.1))
                break
            except TimeoutError:
                if progress:
                    progress(0.0)
            except (ImportError, NotImplementedError, OSError):
                break  # A browser has no file locks, and an unwritable folder can hold none.
        yield
