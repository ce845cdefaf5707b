import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from filelock import FileLock

from rollwise.solvers import cache

NAME = cache.key("Test: a/table", ("rules", 1), 1)


@pytest.fixture(autouse=True)
def folder(home):
    """A cache of this test's own."""
    (home / "cache").unlink()
    return home / "cache"


@pytest.fixture
def restart():
    """Forget what is in memory, as a new process would."""
    return cache._loaded.clear


class Solver:
    def __init__(self):
        self.calls = 0

    def __call__(self):
        self.calls += 1
        time.sleep(0.01)
        return np.arange(600.0).reshape(20, 30).T


def test_values_are_solved_once_unless_fresh(restart):
    solve = Solver()
    assert not cache.is_stored(NAME)
    first = cache.values(NAME, solve)
    restart()
    assert cache.is_stored(NAME)
    again = cache.values(NAME, solve)
    assert solve.calls == 1
    assert np.array_equal(first, again)
    assert not first.flags.writeable
    assert not again.flags.writeable
    cache.values(NAME, solve, fresh=True)
    assert solve.calls == 2


def test_the_key_holds_the_rules_and_the_version():
    assert len({cache.key("t", rules, version) for rules in (1, 2) for version in (1, 2)}) == 4
    assert cache.key("t", {"a": 1, "b": (2,)}, 1) == cache.key("t", {"b": [2], "a": 1}, 1)
    assert NAME.startswith("test-a-table-")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:],
        lambda data: b"something else",
    ],
    ids=["empty", "cut short", "one bit", "other"],
)
def test_damaged_values_are_solved_again(restart, damage):
    solve = Solver()
    right = cache.values(NAME, solve)
    (entry,) = cache.entries()
    entry.path.write_bytes(damage(entry.path.read_bytes()))
    for _ in range(2):
        restart()
        assert np.array_equal(cache.values(NAME, solve), right)
    assert solve.calls == 2


def test_another_file_under_this_name_is_not_trusted():
    cache.save(cache.key("other", None, 1), b"other")
    (entry,) = cache.entries()
    entry.path.rename(entry.path.with_stem(NAME))
    assert cache.load(NAME) is None


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.write_text("a file where the folder should be")
    solve = Solver()
    assert cache.values(NAME, solve) is cache.values(NAME, solve)
    assert solve.calls == 1
    assert cache.is_stored(NAME)
    assert cache.entries() == []


def test_the_size_limit_drops_what_was_used_longest_ago_and_spares_long_solves(monkeypatch):
    monkeypatch.setattr(cache, "SIZE_LIMIT", 3500)
    names = whole, a, b, c, d = [cache.key(title, None, 1) for title in ("whole", *"abcd")]
    cache.long_solve_folder(whole).mkdir(parents=True)
    (cache.long_solve_folder(whole) / "values").write_bytes(bytes(9000))
    for name in (a, b, c):
        cache.save(name, bytes(1000))
    for entry in cache.entries():
        os.utime(entry.path, (0, names.index(entry.name)))
    cache.load(a)
    cache.save(d, bytes(1000))
    assert {entry.name for entry in cache.entries()} == {whole, a, c, d}


def test_what_another_release_left_is_listed_and_cleared_but_nothing_else(folder, monkeypatch):
    old = ["tables/pig-0123456789abcdef.table", "pinned/yacht-62fb56eb900d654e/00.layer"]
    for name in (*old, "photos/dice.png"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_bytes(bytes(2000))
        for path in (folder / name, (folder / name).parent):
            os.utime(path, (0, 0))
    assert [(entry.size, entry.is_long_solve) for entry in cache.entries()] == [(2000, False)] * 2
    monkeypatch.setattr(cache, "SIZE_LIMIT", 1000)
    cache.save(NAME, b"new")
    assert [entry.name for entry in cache.entries()] == [NAME]
    assert (folder / "photos/dice.png").exists()


def test_removed_values_are_gone():
    cache.values(NAME, Solver())
    (entry,) = cache.entries()
    cache.remove(entry)
    cache.remove(entry)
    assert not cache.is_stored(NAME)
    assert not any(entry.path.parent.iterdir())


def test_of_several_threads_one_solves():
    solve = Solver()
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: cache.values(NAME, solve), range(4)))
    assert solve.calls == 1
    assert all(np.array_equal(values, found[0]) for values in found)


def test_of_two_processes_one_solves():
    program = """
import time, numpy
from rollwise.solvers import cache
print(cache.values("shared", lambda: print("solved") or time.sleep(0.5) or numpy.ones(9)).sum())
"""
    command = [sys.executable, "-c", program]
    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert sorted(each.communicate()[0] for each in both) == ["9.0\n", "solved\n9.0\n"]


def test_waiting_for_another_solver_can_be_stopped_and_does_not_last(folder, monkeypatch):
    def stop(_):
        raise KeyboardInterrupt

    with FileLock(folder / "values" / f"{NAME}.lock"):
        with pytest.raises(KeyboardInterrupt):
            cache.values(NAME, Solver(), progress=stop)
        monkeypatch.setattr(cache, "PATIENCE_SECONDS", 0.05)
        assert cache.values(NAME, Solver()).shape == (30, 20)


def test_looking_at_the_cache_loads_nothing_heavy():
    program = "import sys, rollwise.solvers.cache as c; c.entries(); exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
