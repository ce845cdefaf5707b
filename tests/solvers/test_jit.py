"""What only a new process shows: machine code from the cache, and life without Numba."""

import os
import subprocess
import sys
from importlib.util import find_spec

import pytest

from rollwise.solvers import cache

needs_numba = pytest.mark.skipif(not find_spec("numba"), reason="Numba is not installed")

KERNEL = """
import numpy as np
from numba.core import event
from rollwise.solvers.jit import kernel, worth_compiling

@kernel
def second(counts):
    return counts[1]

@kernel
def total(counts):
    return second(counts) * {factor}

assert worth_compiling(60) and not worth_compiling(0.01, "total")
with event.install_recorder("numba:compile") as compiles:
    print(total(np.array([1.0, 4.0])), "compiled" if compiles.buffer else "loaded")
assert worth_compiling(0.01, "total") and not worth_compiling(0.01, "second")
"""
HINTS = """
import sys
from rollwise import Yacht, advise
print(advise(Yacht(), dice="33355", rolls_left=2).best)
ending = dict(dice="45556", rolls_left=1, open="choice yacht", against="ones yacht", lead=-20)
print(advise(Yacht(), **ending).exact)
"""


def run(*arguments, **variables):
    done = subprocess.run(
        [sys.executable, *arguments],
        capture_output=True,
        text=True,
        timeout=120,
        env=os.environ | variables,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.fixture
def empty_cache(home):
    (home / "cache").unlink()
    return home / "cache"


@pytest.fixture
def script(tmp_path):
    (tmp_path / "script.py").write_text(KERNEL.format(factor=2))
    return tmp_path / "script.py"


@needs_numba
@pytest.mark.slow
def test_machine_code_is_kept_until_it_is_damaged_or_its_source_changes(empty_cache, script):
    temporary = script.with_name("temporary")
    temporary.mkdir()
    assert [run(script, TMPDIR=str(temporary)) for _ in range(2)] == ["8.0 compiled", "8.0 loaded"]
    assert not any(temporary.iterdir())
    (entry,) = cache.entries()
    entry.path.write_bytes(entry.path.read_bytes().replace(b"\0\0", b"\1\0", 500))
    assert run(script) == "8.0 compiled"
    script.write_text(KERNEL.format(factor=3))
    assert run(script) == "12.0 compiled"
    assert not script.with_name("__pycache__").exists()


@needs_numba
def test_an_edit_in_another_folder_of_the_package_is_compiled_in(empty_cache, tmp_path):
    for folder in ("dice", "dice/turn", "dice/bulk"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "__init__.py").touch()
    imports = "from dice.turn.numbers import FACTOR"
    (tmp_path / "dice/bulk/kernels.py").write_text(imports + KERNEL.format(factor="FACTOR"))
    program = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import dice.bulk.kernels"
    for factor, result in [(2, "8.0 compiled"), (3, "12.0 compiled"), (3, "12.0 loaded")]:
        (tmp_path / "dice/turn/numbers.py").write_text(f"FACTOR = {factor}")
        assert run("-B", "-c", program) == result
    assert len(cache.entries()) == 1


@needs_numba
def test_a_kernel_runs_where_nothing_can_be_written(empty_cache, script):
    empty_cache.write_text("a file where the folder should be")
    assert run(script) == "8.0 compiled"
    no_temporary_folder = f"import tempfile; tempfile.tempdir = {str(empty_cache)!r}"
    script.write_text(no_temporary_folder + script.read_text())
    assert run(script) == "8.0 compiled"
    assert not script.with_name("__pycache__").exists()


def test_small_solves_never_load_numba(empty_cache):
    program = HINTS + "import threading; print('numba' in sys.modules, threading.active_count())"
    assert run("-c", program).splitlines() == ["keep 3 3 3", "True", "False 1"]


@needs_numba
def test_a_game_in_play_loads_the_kernel_before_its_endgame():
    program = """
import threading
from rollwise import Yacht
from rollwise.solvers.jit import worth_compiling
from rollwise.solvers.yacht.winning import win_turn
rules = Yacht().ruleset
for _ in range(3):
    win_turn(rules, [rules.blank_card()] * 2, 0)
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()
    print(worth_compiling(0, "solve_rows"))
"""
    assert run("-c", program).split() == ["False", "False", "True"]


def test_everything_is_solved_without_numba_threads_or_file_locks(empty_cache):
    """A browser has none of these, nor psutil. The last two solves would use Numba."""
    program = f"""
import sys, threading
sys.modules.update(numba=None, llvmlite=None, filelock=None, psutil=None)
def refuse(_):
    raise RuntimeError("can't start new thread")
threading.Thread.start = refuse
{HINTS}
from rollwise.solvers.yacht.solitaire import solitaire
five = "full-house little-straight big-straight choice yacht"
print(advise(Yacht(), dice="12345", rolls_left=1, open=five, against=five).exact)
print(round(solitaire(Yacht("clubhouse").ruleset).value, 3))
from rollwise.solvers.yacht.sizes import has_distribution
assert not has_distribution(Yacht("yatzy").ruleset)
"""
    assert run("-c", program).splitlines() == ["keep 3 3 3", "True", "True", "191.774"]


@pytest.mark.slow
def test_a_process_can_leave_while_a_background_thread_solves():
    program = """
import threading
from rollwise import Yacht
from rollwise.solvers.yacht.solitaire import solitaire
busy = threading.Event()
def solve():
    while True:
        solitaire(Yacht("yatzy").ruleset, True, lambda done: done > 0.1 and busy.set())
threading.Thread(target=solve, daemon=True).start()
print(busy.wait(100))
"""
    assert run("-c", program) == "True"
