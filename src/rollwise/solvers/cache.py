"""Solved values, kept in memory and on disk under a key made of the rules and the solver's version.

Nothing depends on the disk: a damaged file is solved again, and values that cannot be written are
kept in memory only.
"""

import hashlib
import io
import json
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
from rollwise.solvers.files import exists, read_checked, write_checked
from rollwise.text.messages import msg

if TYPE_CHECKING:
    from numpy.typing import NDArray

#: Once the cache has more bytes than this, the least recently used files are deleted.
SIZE_LIMIT = 256 * 2**20
#: How long to wait for another process that is solving the same values. It may be suspended.
PATIENCE_SECONDS = 60
_MEMORY_LIMIT = 128 * 2**20
#: The cache's two folders.
_VALUES, _LONG_SOLVES = "values", "long-solves"
#: Anything that is named by a `key`, in any folder of the cache.
_EVERY_ENTRY = "*/*-" + "[0-9a-f]" * 16 + "*"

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
    #: Whether it comes from a long solve. That took minutes, so the size limit spares it.
    is_long_solve: bool
    path: Path


def key(title: str, rules: object, version: object) -> str:
    """A name to store under: a title for people, and a digest of all three arguments.

    `rules` is everything that the values depend on. It and `version` must be fit for JSON.
    """
    text = json.dumps([title, rules, version], sort_keys=True)
    digest = hashlib.sha256(text.encode()).hexdigest()[:16]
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
    """Whether `values` can probably answer without solving. It does not read the file."""
    _asked.get([]).append(name)
    path = _path(name)
    with suppress(OSError):
        return path in _loaded or path.is_file()
    return False


@contextmanager
def names_asked() -> Iterator[list[str]]:
    """Collect the names that `is_stored` is asked about, so that the offline app can fetch them."""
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
            room -= 0 if entry.is_long_solve else entry.size
            if room < 0 and not entry.is_long_solve:
                _delete(entry)


def long_solve_folder(name: str) -> Path:
    """Where a `StagedSolve` keeps its values. Only `remove` deletes it. It may not exist yet."""
    return cache_folder() / _LONG_SOLVES / name


def is_finished(name: str) -> bool:
    """Whether the long solve with this `key` has been run to its end."""
    return exists(long_solve_folder(name) / "finished")


def entries() -> list[CacheEntry]:
    """Everything in the cache, the most recently used first.

    That includes what another release left in folders of its own, so the size limit clears it.
    """
    found = []
    with suppress(OSError):
        for path in cache_folder().glob(_EVERY_ENTRY):
            if path.suffix == ".lock":
                continue
            with suppress(OSError):  # Somebody else may have just removed it.
                size = sum(f.stat().st_size for f in (path.iterdir() if path.is_dir() else [path]))
                is_long = path.parent.name == _LONG_SOLVES
                found.append(CacheEntry(path.stem, size, path.stat().st_mtime, is_long, path))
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
    return cache_folder() / _VALUES / f"{name}.values"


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
    """Hold a file's lock if that is possible. It only saves work: writes are atomic without it."""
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
