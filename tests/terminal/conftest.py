import io
import sys
import threading
from contextlib import suppress

import pexpect
import pytest

from rollwise.terminal import app, console, streams
from tests.terminal.running import ROLLWISE, Result, environment


@pytest.fixture
def screen(monkeypatch):
    """Sets the width and the characters of the screen that this process draws on."""

    def set_up(columns=80, drawn=True):
        monkeypatch.setenv("COLUMNS", str(columns))
        monkeypatch.setattr("locale.getencoding", lambda: "UTF-8" if drawn else "ascii")
        console.console.cache_clear()
        streams.supports_unicode.cache_clear()

    for name in ("PYTHONIOENCODING", "PYTHONUTF8", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    set_up()
    yield set_up
    console.console.cache_clear()
    streams.supports_unicode.cache_clear()


@pytest.fixture
def rollwise(screen, capsys, monkeypatch):
    """Runs a command line in this process, with `lines` piped to it."""
    threads = set(threading.enumerate())

    def run(*arguments, lines=()):
        data = lines if isinstance(lines, bytes) else "".join(f"{x}\n" for x in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        code = app.run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    yield run
    for solver in set(threading.enumerate()) - threads:
        solver.join()


@pytest.fixture
def terminal():
    """Starts a command at a real pseudo-terminal."""
    children = []

    def start(*arguments, **variables):
        child = pexpect.spawn(
            ROLLWISE[0],
            [*ROLLWISE[1:], *map(str, arguments)],
            env=environment(**{"TERM": "xterm", "NO_COLOR": "1", **variables}),
            encoding="utf-8",
            dimensions=(24, 80),
            timeout=60,
        )
        child.delaybeforesend = None
        child.logfile_read = io.StringIO()
        children.append(child)
        return child

    yield start
    for child in children:
        with suppress(pexpect.ExceptionPexpect):
            child.close(force=True)
