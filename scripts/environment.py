"""The checkout's own virtual environment, made and filled on first use.

This file runs on whatever Python there is, if only to say that it is too old.
"""

import contextlib
import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
#: Says which Python the environment was last set up by, and where it stood.
_ORIGIN = VENV / "made-by"
#: Stands in the environment while it is changed, as a package cut short may look installed.
_UNFINISHED = VENV / "unfinished"
_LOCK = VENV / "setting-up.lock"


def prepare(extra: str = "") -> None:
    """Install Rollwise, with one of its extras if named, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rollwise needs Python 3.11 or later.")
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted).hexdigest()
    stamp = VENV / f"installed-{extra or 'game'}"

    def ready() -> bool:
        whole = PYTHON.exists() and not _UNFINISHED.exists()
        return whole and _read(_ORIGIN) == _origin() and _read(stamp) == digest

    if ready():
        return
    try:
        print(
            "Setting up Rollwise in .venv. This happens once, and takes a minute.", file=sys.stderr
        )
        VENV.mkdir(exist_ok=True)
        with _LOCK.open("a") as lock:
            _wait_for(lock.fileno())
            if ready():
                return  # another terminal did it meanwhile
            if not _can_be_kept():
                _create()
            _ORIGIN.write_text(_origin())
            _install(extra)
            stamp.write_text(digest)
    except KeyboardInterrupt:
        print("\nSetting up was stopped. Run the same command to start again.", file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Rollwise could not be set up in {VENV}: {error.strerror or error}.")


def become(*arguments: str) -> None:
    """Hand this process over to the environment's Python, so that signals reach it."""
    command = [str(PYTHON), *arguments]
    if WINDOWS:
        # Windows has no exec, and gives Ctrl-C to both processes. It is the child's to answer.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def requirements(musl: bool) -> "list[str]":
    """What a game needs. Numba has no wheel for musl, which no marker can tell from glibc."""
    import tomllib

    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return [each for each in needed if not (musl and re.match(r"numba\b", each))]


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8")
    except (OSError, ValueError):
        return ""


def _origin() -> str:
    """The same from within a virtual environment as from the Python that it was made by."""
    return ascii((sys.version, os.path.realpath(sys.base_prefix), str(ROOT)))


def _wait_for(lock: int) -> None:
    """Lock an open file, until it is closed or this process ends."""
    if not WINDOWS:
        import fcntl

        with contextlib.suppress(OSError):  # some network disks have no locks
            fcntl.flock(lock, fcntl.LOCK_EX)
        return
    import msvcrt

    while True:
        with contextlib.suppress(PermissionError):
            msvcrt.locking(lock, msvcrt.LK_NBLCK, 1)
            return
        time.sleep(0.2)


def _can_be_kept() -> bool:
    """Whether the environment is whole, has not moved, and runs the Python that runs this."""
    if _UNFINISHED.exists() or _read(_ORIGIN) not in ("", _origin()):
        return False
    # It may have been made by hand, so ask it.
    same = f"import pip, sys; sys.exit(sys.version != {sys.version!a})"
    try:
        return _run(PYTHON, "-c", same).returncode == 0
    except OSError:
        return False


def _create() -> None:
    if VENV.is_symlink():
        sys.exit("Rollwise must make .venv again, but it is a link to another folder. Remove it.")
    if WINDOWS and Path(sys.prefix).resolve() == VENV:
        sys.exit("Rollwise must make .venv again. Run `deactivate`, and then the same command.")
    # Run from the environment itself, its own Python is about to go.
    python = getattr(sys, "_base_executable", sys.executable)
    _UNFINISHED.touch()
    for old in set(VENV.iterdir()) - {_UNFINISHED, _LOCK}:
        if old.is_dir() and not old.is_symlink():
            shutil.rmtree(old)
        else:
            old.unlink()
    made = _run(python, "-m", "venv", VENV)
    if made.returncode:
        sys.exit(f"{made.stdout}\nPython could not make .venv: its reason is above.")


def _install(extra: str) -> None:
    if _is_musl() and not extra:
        steps = [requirements(musl=True), ["--no-deps", "--editable", "."]]
    else:
        steps = [["--editable", f".[{extra}]" if extra else "."]]
    pip = [PYTHON, "-m", "pip", "install", "--only-binary=:all:", "--constraint=constraints.txt"]
    _UNFINISHED.touch()
    for step in steps:
        done = _run(*pip, *step)
        if done.returncode:
            # Pip changes nothing until it has every file: with no network, what worked still does.
            if done.returncode == 1 and "Installing collected packages" not in done.stdout:
                _UNFINISHED.unlink()
            sys.exit(_failure(done.stdout))
    _UNFINISHED.unlink()


def _is_musl() -> bool:
    return "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")


def _run(*command: object) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        list(map(str, command)),
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def _failure(output: str) -> str:
    """The end of what pip said, and what that means."""
    said = "\n".join(output.splitlines()[-25:])
    # Pip tells of a pin that has no wheel as a conflict with the constraint.
    missing = re.search(r"(?:No matching distribution found for|\(constraint\)) ([\w.-]+)", output)
    if re.search(r"Retrying \(|Could not fetch URL", output):
        return f"{said}\n\nRollwise could not be installed: pip could not reach its index."
    if not missing:
        return f"{said}\n\nRollwise could not be installed: pip's reason is above."
    python = f"{platform.python_implementation()} {platform.python_version()}"
    return (
        f"{said}\n\nRollwise could not be installed: pip found no ready-built {missing[1]} for "
        f"{python} on {sysconfig.get_platform()}, and Rollwise compiles nothing. "
        "README.md lists the Pythons and systems that it installs on."
    )
