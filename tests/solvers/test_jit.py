"""What only a new process shows: machine code from the cache, and leaving in mid-solve."""

import subprocess
import sys

from rollwise import Yacht
from rollwise.solvers import cache
from rollwise.solvers.yacht.solitaire import solitaire, warm_up

KERNEL = """
import numpy as np
from rollwise.solvers.jit import kernel

@kernel
def total(counts):
    return counts[1] * {factor}

print(total(np.array([1.0, 4.0])), "loaded" if total.stats.cache_hits else "compiled")
"""


def run(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_machine_code_is_kept_until_it_is_damaged_or_its_source_changes(home, tmp_path):
    (home / "cache").unlink()
    script = tmp_path / "script.py"
    script.write_text(KERNEL.format(factor=2))
    assert [run(script), run(script)] == ["8.0 compiled", "8.0 loaded"]
    (entry,) = cache.entries()
    entry.path.write_bytes(entry.path.read_bytes().replace(b"\0\0", b"\1\0", 500))
    assert run(script) == "8.0 compiled"
    script.write_text(KERNEL.format(factor=3))
    assert run(script) == "12.0 compiled"
    assert not (tmp_path / "__pycache__").exists()


def test_a_stored_table_gives_a_hint_without_numba():
    solitaire(Yacht().ruleset)
    program = """
import sys
from rollwise import Yacht
from rollwise.solvers.yacht.solitaire import solitaire
rules = Yacht().ruleset
print(solitaire(rules).turn(rules.blank_card()).best((3, 3, 3, 5, 5), 2), "numba" in sys.modules)
"""
    assert run("-c", program) == "keep 3 3 3 False"


def test_a_process_can_leave_while_a_background_thread_solves():
    warm_up()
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
