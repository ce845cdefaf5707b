"""Solitaire values that are solved only when somebody asks for it, and then kept on disk.

They are one file, which is solved and written a block of shapes at a time. A second file has a
checksum for each finished block. A look-up maps the values and checks the blocks that it reads.
"""

import time
import zlib
from itertools import pairwise
from pathlib import Path

import numpy as np

from rollwise.solvers import Needs, Progress, part_of, pinned
from rollwise.solvers.arrays import Floats, Floats32, Ints
from rollwise.solvers.cores import core_count
from rollwise.solvers.files import read_checked, write_checked
from rollwise.solvers.yacht.points.backwards import backend_for, fill, warm_up
from rollwise.solvers.yacht.points.layout import ExactValues, Layout

_BLOCKS = 64
_SUM_BYTES = 4


class LongSolve:
    def __init__(self, layout: Layout, folder: Path) -> None:
        self.layout, self.folder = layout, folder
        cuts = np.linspace(0, len(layout.open_sets), _BLOCKS + 1).astype(np.intp)
        self._blocks = [range(*ends) for ends in pairwise(cuts.tolist())]
        self._cuts = cuts

    def needs(self, fresh: bool = False) -> Needs:
        """What `solve` would take, from a moment's trial. Raises RollwiseError if it is lacking."""
        done = 0 if fresh else len(self.sums()) / _BLOCKS
        memory, disk = self._check_room()
        warm_up(self.layout)
        # The trial has nothing before it to read but zeros, which take as long as any values.
        values, block, began = self.layout.blank_values(), self._blocks[27], time.perf_counter()
        fill(values, self.layout, block, backend_for(self.layout))
        seconds = (time.perf_counter() - began) * _BLOCKS * (1 - done)
        return Needs(seconds, core_count(), memory, disk, done)

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> None:
        """Solve the blocks from the first that is missing or damaged.

        Raises RollwiseError if memory or disk is lacking, or the same solve is already running.
        """
        self._check_room()
        with pinned.solving(self.folder):
            path, values = self.folder / "values", self.layout.blank_values()
            if fresh:  # Another process may have the file mapped, so it is not written over.
                pinned.mark_unfinished(self.folder)
                path.unlink(missing_ok=True)
            path.touch()
            stored, backend = self.sums(), backend_for(self.layout)
            sums: list[bytes] = []
            with path.open("r+b") as file:
                file.readinto(values.data.cast("B"))
                for done, numbers in enumerate(self._blocks):
                    block = self.block(values, done)
                    if stored[done : done + 1] != [checksum(block)]:
                        tell = part_of(progress, done / _BLOCKS, (done + 1) / _BLOCKS)
                        fill(values, self.layout, numbers, backend, progress=tell)
                        file.seek(values[: self.layout.starts[numbers.start]].nbytes)
                        file.write(block.data)
                        file.flush()
                    sums.append(checksum(block))
                    write_checked(self.folder / "sums", *sums, *stored[done + 1 :])

    def sums(self) -> list[bytes]:
        content = bytes(read_checked(self.folder / "sums") or b"")
        return [content[at : at + _SUM_BYTES] for at in range(0, len(content), _SUM_BYTES)]

    def block(self, values: Floats32, index: int) -> Floats32:
        numbers, starts = self._blocks[index], self.layout.starts
        return values[starts[numbers.start] : starts[numbers.stop]]

    def blocks_of(self, numbers: Ints) -> set[int]:
        return set((self._cuts.searchsorted(numbers, "right") - 1).tolist())

    def _check_room(self) -> tuple[int, int]:
        """The memory and the disk that are needed, if they are there."""
        size = int(self.layout.starts[-1]) * self.layout.width * np.dtype(np.float32).itemsize
        disk = size * (_BLOCKS - len(self.sums())) // _BLOCKS
        return pinned.require_memory(size), pinned.require_disk(self.folder, disk)


class StoredValues(ExactValues):
    """The values of a finished long solve. Raises RollwiseError if it meets damage."""

    def __init__(self, solve: LongSolve) -> None:
        self._solve, self._sums, self._checked = solve, solve.sums(), set[int]()
        layout = solve.layout
        try:
            shape = int(layout.starts[-1]), layout.width
            self._rows = np.asarray(
                np.memmap(solve.folder / "values", np.float32, "r", shape=shape)
            )
        except (OSError, ValueError) as error:
            raise pinned.damaged(solve.folder) from error
        super().__init__(layout, self._rows)

    def to_come(self, open_set: int, upper: int, saved: int) -> float:
        self._check(np.array([self.layout.number(open_set)]))
        return super().to_come(open_set, upper, saved)

    def after(self, open_set: int, upper: int, saved: int | Ints) -> Floats:
        steps = self.layout.steps[self.layout.outcomes.on_offer(open_set)]
        self._check(self.layout.number(open_set) + steps)
        return super().after(open_set, upper, saved)

    def _check(self, numbers: Ints) -> None:
        for index in self._solve.blocks_of(numbers) - self._checked:
            if self._sums[index : index + 1] != [checksum(self._solve.block(self._rows, index))]:
                raise pinned.damaged(self._solve.folder)
            self._checked.add(index)


def checksum(block: Floats32) -> bytes:
    return zlib.crc32(block.data).to_bytes(_SUM_BYTES, "little")
