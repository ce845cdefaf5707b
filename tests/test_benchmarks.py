"""Every benchmark still runs, at a size too small for its figures to mean anything."""

import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent.parent / "benchmarks"
#: These are parts of the others.
PARTS = {"bare_route", "greedy", "home", "released", "report"}
BENCHMARKS = sorted({path.stem for path in FOLDER.glob("*.py")} - PARTS)


@pytest.mark.slow
@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_runs_at_a_tiny_size(name):
    command = [sys.executable, FOLDER / f"{name}.py", "--tiny"]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900)
    assert ran.returncode == 0, ran.stderr
    assert any(map(str.isdigit, ran.stdout)), "it printed no figure"
