"""A solve that takes minutes: it runs only when asked for, and goes on where it was stopped.

The work is a list of stages, each of which gives an array and may use those before it. The solve
has a folder in the cache:

    values     every stage's array, one after another
    07.sums    a checksum for each page of stage 7, written once that stage is in `values`
    finished   there while every stage is written and no damage has been seen
"""

import shutil
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from rollwise.games.errors import RollwiseError
from rollwise.solvers import Needs, Progress, cache, part_of, rounded_up
from rollwise.solvers.cores import core_count, free_memory
from rollwise.solvers.files import exists, read_checked, write_checked
from rollwise.text.messages import msg

T = TypeVar("T", bound=np.generic)

#: The bytes that Python, NumPy and Numba themselves take.
_BASE_MEMORY = 300 * 10**6
#: A page is this many values. Reading part of a stage checks only the pages that it touches.
_PAGE = 2**15


class DamagedValuesError(RollwiseError):
    """Stored values do not match their checksums. The solve no longer counts as finished."""


class StagedSolve(ABC, Generic[T]):
    """Making one starts nothing, and touches no file."""

    def __init__(self, name: str, kind: type[T], sizes: Sequence[int], memory: int) -> None:
        """`name` is a `cache.key`, and `sizes` has each stage's number of values.

        `memory` is the most bytes that the solve holds at once.
        """
        self._name, self._kind, self._memory = name, np.dtype(kind), memory
        self._sizes, self._starts = sizes, [0, *accumulate(sizes)]

    @abstractmethod
    def solve_stage(self, stage: int, before: NDArray[T] | None, progress: Progress) -> NDArray[T]:
        """One stage's values, as a flat array. `before` has the previous stage's, if any."""

    @abstractmethod
    def seconds(self) -> float:
        """About how long all the stages take on this machine. It may time a short trial."""

    @property
    def folder(self) -> Path:
        return cache.long_solve_folder(self._name)

    @property
    def is_finished(self) -> bool:
        return cache.is_finished(self._name)

    def needs(self, fresh: bool = False) -> Needs:
        """What `solve` would take. Raises RollwiseError if there is too little memory or disk."""
        left = self._share_left(fresh)
        memory, disk = self._require_room(left)
        return Needs(left and left * self.seconds(), core_count(), memory, disk, 1 - left)

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> None:
        """Solve the stages that are missing or damaged, or all of them if `fresh`.

        `progress` is told the fraction done of this run's work. Raises RollwiseError if there is
        too little memory or disk, or if the same solve is already running.
        """
        self._require_room(self._share_left(fresh))
        path, progress = self.folder / "values", part_of(progress, 0, 1)
        with self._locked():
            if fresh:
                # The values are deleted and not written over, since another process may map them.
                for old in [self.folder / "finished", *self.folder.glob("*.sums"), path]:
                    old.unlink(missing_ok=True)
            path.touch()
            to_do = [at for at in range(len(self._sizes)) if not self._is_sound(at, progress)]
            done, work, values = 0, sum(self._sizes[stage] for stage in to_do) or 1, None
            for stage in to_do:
                if stage - 1 not in to_do:
                    values = self.read(stage - 1) if stage else None
                start, done = done, done + self._sizes[stage]
                part = part_of(progress, start / work, done / work)
                values = self.solve_stage(stage, values, part)
                with path.open("r+b") as file:
                    file.seek(self._starts[stage] * self._kind.itemsize)
                    file.write(values.data)
                write_checked(self._sums_path(stage), self._checksums(values))
            (self.folder / "finished").touch()
        progress(1.0)

    def read(self, stage: int, part: slice = slice(None)) -> NDArray[T]:
        """A stage's stored values, or a slice of them. Raises DamagedValuesError."""
        start, stop, _ = part.indices(self._sizes[stage])
        first, end = start - start % _PAGE, min(rounded_up(stop, _PAGE), self._sizes[stage])
        pages = np.empty(end - first, self._kind)
        try:
            with (self.folder / "values").open("rb") as file:
                file.seek((self._starts[stage] + first) * self._kind.itemsize)
                is_whole = file.readinto(pages.data) == pages.nbytes
        except OSError as error:
            raise self._damaged() from error
        if not is_whole:
            raise self._damaged()
        self.check(stage, pages, first // _PAGE)
        return pages[start - first : stop - first]

    def mapped(self) -> NDArray[T]:
        """All the values, mapped into memory and not yet checked. Raises DamagedValuesError."""
        try:
            whole = np.memmap(self.folder / "values", self._kind, "r", shape=self._starts[-1])
        except (OSError, ValueError) as error:
            raise self._damaged() from error
        return np.asarray(whole)

    def span(self, stage: int) -> slice:
        """Where one stage is among all the values."""
        return slice(self._starts[stage], self._starts[stage + 1])

    def check(self, stage: int, pages: NDArray[T], first_page: int = 0) -> None:
        """Raises DamagedValuesError unless these pages of a stage are the ones that were solved."""
        stored, found = read_checked(self._sums_path(stage)), self._checksums(pages)
        if stored is None or stored[4 * first_page :][: len(found)] != found:
            raise self._damaged()

    def _is_sound(self, stage: int, progress: Progress) -> bool:
        progress(0.0)  # Checking gigabytes takes seconds, and this lets the caller stop it.
        try:
            self.check(stage, np.empty(0, self._kind))  # With no checksums, nothing need be read.
            self.read(stage)
        except DamagedValuesError:
            return False
        return True

    def _sums_path(self, stage: int) -> Path:
        return self.folder / f"{stage:02}.sums"

    def _checksums(self, values: NDArray[T]) -> bytes:
        # The name counts too, so that files copied from another solve's folder are caught.
        seed = zlib.crc32(self._name.encode())
        pages = (values[at : at + _PAGE].data for at in range(0, len(values), _PAGE))
        return b"".join(zlib.crc32(page, seed).to_bytes(4, "little") for page in pages)

    def _damaged(self) -> DamagedValuesError:
        with suppress(OSError):
            (self.folder / "finished").unlink()
        return DamagedValuesError(
            msg(
                "The solved values of these rules are damaged, so estimates take their place. "
                "Ask again, or run rollwise solve to mend them."
            )
        )

    def _share_left(self, fresh: bool) -> float:
        """The fraction of the values that is not written yet."""
        missing = (n for at, n in enumerate(self._sizes) if not exists(self._sums_path(at)))
        return 1.0 if fresh else sum(missing) / self._starts[-1]

    def _require_room(self, share_left: float) -> tuple[int, int]:
        """The bytes of memory and of disk that the rest of the solve takes."""
        memory = _BASE_MEMORY + self._memory if share_left else 0
        if (free := free_memory()) < memory:
            raise RollwiseError(
                msg(
                    "This needs {needed:.1f} GB of memory and {free:.1f} GB is free. "
                    "Close some programs and try again.",
                    needed=memory / 1e9,
                    free=free / 1e9,
                )
            )
        path = self.folder / "values"
        written = path.stat().st_size if exists(path) else 0
        disk = max(self._starts[-1] * self._kind.itemsize - written, 0)
        nearest = next(filter(exists, path.parents))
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
        return memory, disk

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Lock the folder for one run, and turn any failure to write into a RollwiseError."""
        from filelock import FileLock, Timeout

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "lock", timeout=0):
                yield
        except Timeout:
            raise RollwiseError(
                msg("This game is already being solved. Wait for that run.")
            ) from None
        except OSError as error:
            raise RollwiseError(
                msg(
                    "Cannot write the values in {folder}: {reason}. "
                    "Mend that and run this again: the finished layers are kept.",
                    folder=str(self.folder),
                    reason=error.strerror or str(error),
                )
            ) from error
