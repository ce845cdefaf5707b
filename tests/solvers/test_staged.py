"""What every long solve guarantees, shown on a small game for each of the three."""

import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from filelock import FileLock

from rollwise import RollwiseError, Yacht
from rollwise.solvers import cache, staged
from rollwise.solvers.yacht.duel.whole_game import whole_game
from rollwise.solvers.yacht.solitaire import long_solve
from rollwise.solvers.yacht.totals.targets import StoredTargets

FEW = ["ones", "twos", "threes", "fours", "3k", "4k", "ss"]
SOLVES = {
    "points": lambda: long_solve(Yacht("yahtzee", drop=FEW, bonus_at=33).ruleset),
    "target": lambda: StoredTargets(Yacht("yahtzee", drop=[*FEW, "fh"], bonus_at=33).ruleset, 64),
    "duel": lambda: whole_game(Yacht(drop=["upper", "4k", "fh", "little"]).ruleset),
}


@pytest.fixture(params=SOLVES)
def kind(request, home):
    (home / "cache").unlink()
    return request.param


@pytest.fixture
def solve(kind):
    return SOLVES[kind]()


def contents(solve):
    return {path.name: path.read_bytes() for path in solve.folder.iterdir() if path.name != "lock"}


def stop_late(fraction):
    if fraction > 0.9:
        raise KeyboardInterrupt


def test_stopping_and_resuming_gives_the_same_values(solve, kind):
    solve.solve()
    right = contents(solve)
    with pytest.raises(KeyboardInterrupt):
        solve.solve(fresh=True, progress=stop_late)
    assert not solve.is_finished
    needs = solve.needs()
    assert 0.3 < needs.done < 1
    assert needs.disk == pytest.approx(len(right["values"]) * (1 - needs.done))

    first, told = solve.folder / "00.sums", []
    written = first.stat().st_ino
    SOLVES[kind]().solve(progress=told.append)
    assert contents(solve) == right
    assert first.stat().st_ino == written
    assert told == sorted(told)
    assert (told[0], told[-1]) == (0, 1)
    assert (solve.needs().seconds, solve.needs().done, solve.needs(fresh=True).done) == (0, 1, 0)


def test_a_process_that_dies_leaves_its_finished_stages(solve, kind):
    program = f"""
import os
from {__name__} import SOLVES
SOLVES[{kind!r}]().solve(progress=lambda done: done > 0.9 and os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    assert not solve.is_finished
    assert solve.needs().done > 0.3
    solve.solve()
    resumed = contents(solve)
    solve.solve(fresh=True)
    assert contents(solve) == resumed


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def test_damage_is_never_trusted_and_is_mended(solve, kind):
    solve.solve()
    right = contents(solve)
    stages = range(sum(name.endswith(".sums") for name in right))
    for name in ("values", "02.sums"):
        for damage in (
            lambda path: path.unlink(),
            lambda path: path.write_bytes(b""),
            lambda path: path.write_bytes(path.read_bytes()[:-2]),
            flip_a_bit,
        ):
            damage(solve.folder / name)
            with pytest.raises(staged.DamagedValuesError):
                list(map(solve.read, stages))
            assert not solve.is_finished
            SOLVES[kind]().solve()
            assert contents(solve) == right


def test_it_can_be_seen_and_removed(solve):
    solve.solve()
    (entry,) = (entry for entry in cache.entries() if entry.is_long_solve)
    assert entry.size == sum(map(len, contents(solve).values()))
    cache.remove(entry)
    assert not solve.is_finished


@pytest.mark.parametrize("ask", ["needs", "solve"])
def test_too_little_memory_or_disk_is_refused(solve, monkeypatch, ask):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(RollwiseError, match="GB of disk"):
        getattr(solve, ask)()
    monkeypatch.setattr(staged, "free_memory", lambda: 1000)
    with pytest.raises(RollwiseError, match="GB of memory"):
        getattr(solve, ask)()
    assert not solve.folder.exists()


def test_a_folder_that_cannot_be_written_is_refused(solve, home):
    (home / "cache").write_text("a file where the folder should be")
    with pytest.raises(RollwiseError, match="Cannot write the values"):
        solve.solve()


def test_a_second_solve_at_once_is_refused(solve):
    solve.folder.mkdir(parents=True)
    with FileLock(solve.folder / "lock"), pytest.raises(RollwiseError, match="already being"):
        solve.solve()


class Counting(staged.StagedSolve):
    """Three stages, of which the last has several pages and the one before is empty."""

    SIZES = (5, 0, 100_000)

    def __init__(self, title):
        super().__init__(cache.key(title, None, 1), np.int32, self.SIZES, 0)

    def solve_stage(self, stage, before, progress):
        return np.arange(self.SIZES[stage], dtype=np.int32)

    def seconds(self):
        return 1.0


def test_reading_a_part_checks_only_its_pages(home):
    (home / "cache").unlink()
    (solve := Counting("counting")).solve()
    flip_a_bit(solve.folder / "values")
    for part in (slice(3, 9), slice(70_000, 99_000), slice(99_990, None)):
        assert solve.read(2, part).tolist() == list(range(100_000))[part]
    with pytest.raises(staged.DamagedValuesError):
        solve.read(2, slice(32_000, 33_000))


def test_another_solves_files_are_not_trusted(home):
    (home / "cache").unlink()
    (solve := Counting("counting")).solve()
    shutil.copytree(solve.folder, (other := Counting("other")).folder)
    with pytest.raises(staged.DamagedValuesError):
        other.read(0)
