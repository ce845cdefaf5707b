"""Running the real command, in a process of its own."""

import json
import os
import re
import subprocess
import sys
from typing import NamedTuple

import pexpect
import psutil

from tests.server.clients import eventually

ROLLWISE = [sys.executable, "-m", "rollwise"]
#: Ana rolls 6 and 6, and holds to win.
QUICK_PIG = ("play", "pig", "Ana", "Ben", "--goal", "10", "--dice", "6,6,5,5")
QUICK_WIN = ("roll", "roll", "hold")


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        """Standard output as one line, however it was wrapped or aligned."""
        return " ".join(self.out.split())


def environment(**variables):
    settled = ("COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR", "PYTHONIOENCODING", "PYTHONUTF8")
    kept = {name: value for name, value in os.environ.items() if name not in settled}
    return kept | {"LC_ALL": "C.UTF-8"} | {name: str(value) for name, value in variables.items()}


def run(*arguments, lines=(), command=ROLLWISE, **variables):
    done = subprocess.run(
        [*command, *arguments],
        input="".join(f"{line}\n" for line in lines).encode(),
        capture_output=True,
        env=environment(**variables),
        timeout=120,
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def answer(child, prompt, *lines):
    """Type each line at a pseudo-terminal once the prompt has come."""
    for line in lines:
        child.expect_exact(prompt)
        child.sendline(line)


def interrupt(child):
    """Ctrl-C at a prompt, once readline waits there. It would miss one that came sooner."""
    # Just after its prompt, readline may wait for Python's lock. An echo shows that it has got it.
    child.send("#")
    child.expect_exact("#")
    eventually(lambda: psutil.Process(child.pid).status() == psutil.STATUS_SLEEPING)
    child.sendintr()


def finish(child):
    """Wait for the end, and give the exit code and all that was shown, without its colours."""
    child.expect(pexpect.EOF)
    child.close()
    shown = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]|\r", "", child.logfile_read.getvalue())
    assert "Traceback" not in shown
    return Result(child.exitstatus, shown, "")
