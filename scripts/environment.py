"""The checkout's own virtual environment, made and filled on first use."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra: str = "") -> None:
    """Install Rollwise, with one of its extras if named, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs on whatever Python there is
        sys.exit("Rollwise needs Python 3.11 or later.")
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'game'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up Rollwise in .venv. This happens once, and takes a minute.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
    done = subprocess.run(
        [*install, "--editable", f".[{extra}]" if extra else "."],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{done.stdout}\nRollwise could not be installed: pip's reason is above.")
    stamp.write_text(digest)


def become(*arguments: str) -> None:
    """Hand this process over to the environment's Python, so that signals reach it."""
    command = [str(PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
