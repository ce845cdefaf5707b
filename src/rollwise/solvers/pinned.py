"""The folder of a long solve, which the cache's size limit spares: room for it, and its lock."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rollwise.games.errors import RollwiseError
from rollwise.solvers.files import write_checked
from rollwise.text.messages import msg

#: For Python, NumPy and Numba themselves.
BASE_MEMORY = 300 * 10**6


@contextmanager
def solving(folder: Path) -> Iterator[None]:
    """Hold the folder for one run of a solve, and mark it as finished if that ends well.

    Raises RollwiseError if the same solve is already running, or the folder cannot be written.
    """
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock", timeout=0):
            yield
            write_checked(folder / "finished")
    except Timeout:
        raise RollwiseError(msg("This game is already being solved. Wait for that run.")) from None
    except OSError as error:
        raise RollwiseError(
            msg(
                "Cannot write the values in {folder}: {reason}. "
                "Mend that and run this again: the finished layers are kept.",
                folder=str(folder),
                reason=error.strerror or str(error),
            )
        ) from error


def is_finished(folder: Path) -> bool:
    return exists(folder / "finished")


def mark_unfinished(folder: Path) -> None:
    with suppress(OSError):
        (folder / "finished").unlink()


def damaged(folder: Path) -> RollwiseError:
    """Set a folder's values aside, and give the error that says so."""
    mark_unfinished(folder)
    return RollwiseError(
        msg(
            "The solved values of these rules are damaged, so estimates take their place. "
            "Ask again, or run rollwise solve to mend them."
        )
    )


def require_memory(values: int) -> int:
    """The memory that a solve of so many bytes needs. Raises RollwiseError if it is not free."""
    memory = BASE_MEMORY + values
    if (free := free_memory()) is not None and free < memory:
        raise RollwiseError(
            msg(
                "This needs {needed:.1f} GB of memory and {free:.1f} GB is free. "
                "Close some programs and try again.",
                needed=memory / 1e9,
                free=free / 1e9,
            )
        )
    return memory


def require_disk(folder: Path, disk: int) -> int:
    """So many bytes, if the folder has room for them. Raises RollwiseError."""
    nearest = next(filter(exists, folder.parents))
    if (free := shutil.disk_usage(nearest).free) < disk:
        raise RollwiseError(
            msg(
                "This needs {needed:.1f} GB of disk and {folder} has {free:.1f} GB free. "
                "Make room, or set ROLLWISE_HOME to a folder on a larger disk.",
                needed=disk / 1e9,
                folder=str(nearest),
                free=free / 1e9,
            )
        )
    return disk


def free_memory() -> int | None:
    """The bytes of memory that a solve could take, as nearly as the system says."""
    limits = []
    with suppress(OSError, ValueError, AttributeError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(OSError, IndexError):
        kilobytes = Path("/proc/meminfo").read_text().split("MemAvailable:")[1].split()[0]
        limits.append(int(kilobytes) * 1024)
    with suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits, default=None)


def exists(path: Path) -> bool:
    with suppress(OSError):
        return path.exists()
    return False
