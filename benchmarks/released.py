"""The last release, installed apart, so that a benchmark can run it beside today's code."""

import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

from report import TINY

COMMIT = "8d19d3e"
#: It stays inside the environment that runs the benchmarks, so it is installed only once.
SOURCE = Path(sys.prefix) / f"rollwise-{COMMIT}"


def released_python() -> list[str]:
    """The command that runs Python with the release as its `rollwise`."""
    if TINY:  # Today's code stands in, so that the checks need no history and no old packages.
        return [sys.executable]
    python, finished = SOURCE / ".venv/bin/python", SOURCE / "installed"
    if not finished.exists():
        archive = subprocess.check_output(
            ["git", "archive", COMMIT], cwd=Path(__file__).parent.parent
        )
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(SOURCE, filter="data")
        subprocess.run([sys.executable, "-m", "venv", SOURCE / ".venv"], check=True)
        install = [python, "-m", "pip", "install", "--quiet", "--constraint=constraints.txt"]
        subprocess.run([*install, "--editable", ".[postgres,rl]"], cwd=SOURCE, check=True)
        finished.touch()
    # -E ignores PYTHONPATH, which could put today's code in the release's place.
    return [str(python), "-E"]
