"""Solitaire Yacht beside yatzy-solver, in one run. Both use every core; ratios are of CPU seconds.

Each job runs in a process of its own, under an empty ROLLWISE_HOME. Needs Linux or macOS.
"""

import os
import re
import resource
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

from home import empty_home
from report import TINY, report, sized

PEER_RULES = {"yahtzee": "american+forced-joker", "yatzy": "yatzy-scandinavian"}

PEER = """
import time, yatzy_solver as peer
began = time.process_time()
solver = peer.Solver.build(peer.Variant({rules!r}))
print(solver.state_value("upper 0 | filled -"), time.process_time() - began)
"""
FIRST_RUN = """
from rollwise import Yacht
from rollwise.solvers.yacht.solitaire import solitaire
rules = Yacht({rules!r}).ruleset
solved = solitaire(rules)
solved.turn(rules.blank_card()).moves((3, 3, 3, 5, 5), 2)
print(solved.value, 0)
"""
SOLVE = """
import gc, time
from rollwise import Yacht
from rollwise.solvers.yacht.solitaire import Solitaire, solitaire
from rollwise.solvers.yacht.points.backwards import warm_up
rules = Yacht({rules!r}).ruleset
warm_up(Solitaire(Yacht("yatzy" if rules.bonus else "classic").ruleset).layout)
gc.collect()  # Or the garbage of loading Numba may be collected during the solve.
began = time.process_time()
value = solitaire(rules, fresh=True).value
print(value, time.process_time() - began)
"""
TOTALS = """
import time
from rollwise import Yacht
from rollwise.solvers.yacht.totals.distribution import exact_totals
exact_totals(Yacht("clubhouse").ruleset, fresh=True)  # This loads the kernels.
began = time.process_time()
chances = exact_totals(Yacht({rules!r}).ruleset, fresh=True)
print(chances @ range(len(chances)), time.process_time() - began)
"""


class Run(NamedTuple):
    value: float
    #: CPU seconds of the solve alone, and of the whole process.
    solve: float
    process: float
    megabytes: float


def run(program: str, rules: str) -> Run:
    command = [sys.executable, "-c", program.format(rules=rules)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        value, seconds = map(float, child.stdout.read().split())
        usage: resource.struct_rusage = os.wait4(child.pid, 0)[2]
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(value, seconds, usage.ru_utime + usage.ru_stime, peak / 1e6)


def peer_run(rules: str) -> Run:
    """The peer has no small solve, so in a tiny run Rollwise stands in for it."""
    return run(SOLVE, rules) if TINY else run(PEER, PEER_RULES[rules])


def beside_the_peer() -> None:
    first = run(FIRST_RUN, "yahtzee")
    report("Yahtzee, first run ever, whole process", first.process, "CPU s")
    report("First hint, values stored, whole process", run(FIRST_RUN, "yahtzee").process, "CPU s")
    peaks = [first.megabytes]
    for rules in sized(PEER_RULES, ["classic"]):
        peer, ours = peer_run(rules), [run(SOLVE, rules) for _ in range(sized(3, 1))]
        assert abs(ours[0].value - peer.value) < 2e-3, (ours[0].value, peer.value)
        seconds = median(each.solve for each in ours)
        peaks += [each.megabytes for each in ours]
        report(f"{rules}: yatzy-solver", peer.solve, "CPU s")
        report(f"{rules}: Rollwise, with building and storing its values", seconds, "CPU s")
        report(f"{rules}: times less CPU", peer.solve / seconds, "x", at_least=25)
        totals = run(TOTALS, rules)
        assert abs(totals.value - peer.value) < 2e-3, (totals.value, peer.value)
        report(f"{rules}: the distribution of totals", totals.solve, "CPU s")
        report(f"{rules}: that over the peer's solve", totals.solve / peer.solve, "x", at_most=2)
        report(f"{rules}: its memory", totals.megabytes, "MB", at_most=1000)
        if rules == "yahtzee":
            ratio = peer.process / first.process
            report("yahtzee, first run ever: times less CPU", ratio, "x", at_least=3)
    report("Memory, the most of any solve", max(peaks), "MB", at_most=500)


def without_numba() -> None:
    report("Classic, first run ever, whole process", run(FIRST_RUN, "classic").process, "CPU s")
    for rules in sized(("classic", "yahtzee"), ["classic"]):
        seconds = run("import sys; sys.modules['numba'] = None" + SOLVE, rules).solve
        report(f"{rules}: without Numba", seconds, "CPU s")


def one_turn() -> None:
    from rollwise import Yacht
    from rollwise.solvers.yacht.solitaire import solitaire

    rules = Yacht("yahtzee").ruleset
    began = time.process_time()
    for _ in range(1000):
        solitaire(rules).turn(rules.blank_card()).moves((1, 2, 3, 5, 6), 2)
    report("Every move's value, values loaded", time.process_time() - began, "ms", at_most=2)


def vector_arithmetic() -> None:
    """Count the turn's float instructions that work on whole vectors, on x86-64 and ARM."""
    import numba
    import numpy as np

    from rollwise import Yacht
    from rollwise.solvers.yacht.turn import kernels
    from rollwise.solvers.yacht.turn.outcomes import outcomes_of

    # Machine code that comes from the cache cannot be read back, so compile it afresh.
    outcomes, floats = outcomes_of(Yacht().ruleset), np.empty(0, np.float32)
    arguments = kernels.workspace(outcomes, 2), 0, outcomes.arrays, floats, 0, 2, 0
    turn = numba.njit([tuple(map(numba.typeof, arguments))])(kernels.play_turn)
    assembly = "".join(turn.inspect_asm().values())
    vector = len(
        re.findall(r"(?:add|sub|mul|max)ps\b|f(?:add|sub|mul|maxnm)\S*\s*v?\S*\.4s", assembly)
    )
    scalar = len(
        re.findall(r"(?:add|sub|mul|max)s[sd]\b|f(?:add|sub|mul|maxnm)\s+[sd]\d", assembly)
    )
    share = 100 * vector / (vector + scalar)
    report("The turn kernel's arithmetic that is vectorised", share, "%", at_least=100)


if __name__ == "__main__":
    with empty_home():
        beside_the_peer()
        without_numba()
        one_turn()
        vector_arithmetic()
