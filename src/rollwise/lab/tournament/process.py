"""The referee's side of a bot's process: asking for moves, timing them, and restarting it."""

import math
import mmap
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO, Any, Self

from rollwise.lab.games.adapter import Adapter
from rollwise.lab.tournament import worker
from rollwise.lab.tournament.entrants import Entrant
from rollwise.lab.tournament.worker import BUSY, CALLS, NO_ACTION, BotSetup, Reply
from rollwise.lab.workers import start_worker

#: A bot's file may take this long to load, or as long as a move if that is more.
SECONDS_TO_LOAD = 20
#: Exits and overruns are slow, so a bot is out after this many. Otherwise one could stall the run.
MOST_STOPS = 3
_SECONDS_A_LOOK = 0.05

Fields = Sequence[Sequence[Any]]


class _StoppedError(Exception):
    """The process has exited or overrun, for the reason given."""


class BotProcess:
    def __init__(self, adapter: Adapter[Any], bot: Entrant, seed: int, time_limit: float) -> None:
        # A level may have a game to solve, and can be trusted to come back.
        limit = math.inf if bot.is_level else time_limit
        self._setup = BotSetup(adapter.game, bot.source, bot.is_level, seed, limit, shared_file="")
        self._resources, self._running = ExitStack(), ExitStack()
        self._stops = 0
        #: Why it forfeits every game from here on, if it does.
        self.out: str | None = None

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            path = Path(stack.enter_context(TemporaryDirectory(prefix="rollwise-")), "calls")
            path.write_bytes(bytes(16))
            with path.open("r+b") as file:
                mapped = stack.enter_context(mmap.mmap(file.fileno(), 0))
            self._shared = stack.enter_context(memoryview(mapped).cast("q"))
            self._setup = self._setup._replace(shared_file=str(path))
            stack.callback(self._running.close)
            self._start()
            self._resources = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def ask(self, fields: Fields) -> None:
        """Send some positions, without waiting. `answers` collects the moves."""
        self._asked, self._calls_before = fields, self._shared[CALLS]
        if not self.out:
            self._send(fields)

    def answers(self) -> Reply:
        """An action for each position that was asked, or else NO_ACTION and a fault."""
        asked = self._asked
        places = list(range(len(asked[0])))
        faults: dict[int, str] = {}
        while not self.out:
            try:
                reply: Reply = self._receive(self._setup.time_limit)
                if reply.overran:
                    raise _overrun(self._setup.time_limit)
            except _StoppedError as stop:
                self._running.close()
                if places:
                    at = max(self._shared[CALLS] - self._calls_before - 1, 0)
                    faults[places.pop(at)] = str(stop)
                self._restart()
                self.ask([[field[place] for place in places] for field in asked])
                continue
            if not faults:
                return reply
            actions = dict(zip(places, reply.actions, strict=True))
            faults |= {places[at]: fault for at, fault in reply.faults.items()}
            return Reply([actions.get(at, NO_ACTION) for at in range(len(asked[0]))], faults)
        return Reply([NO_ACTION] * len(asked[0]), faults | dict.fromkeys(places, self.out))

    def _restart(self) -> None:
        self._stops += 1
        if self._stops < MOST_STOPS:
            self._start()
        else:
            self.out = f"It was taken out after {MOST_STOPS} exits or overruns."

    def _start(self) -> None:
        self._shared[BUSY] = 0
        self._process = process = start_worker(
            worker.__name__, new_session=True, PYTHONHASHSEED="0"
        )
        self._running.callback(_end, process)
        self._replies: SimpleQueue[Any] = SimpleQueue()
        Thread(target=_read, args=[process.stdout, self._replies], daemon=True).start()
        self._send(self._setup)
        try:
            fault = self._receive(max(SECONDS_TO_LOAD, self._setup.time_limit))
        except _StoppedError as stop:
            fault = str(stop)
        if fault:
            self.out = f"It did not load. {' '.join(fault.split())}"
            self._running.close()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # If it has gone, the wait for its reply will say so.
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def _receive(self, limit: float) -> Any:
        """Its next message. Raises _StoppedError if it exits, or stays too long in one call."""
        call, since = -1, 0.0
        while True:
            try:
                if (message := self._replies.get(timeout=_SECONDS_A_LOOK)) is not EOFError:
                    return message
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(1)
                raise _StoppedError(f"It exited, with the code {self._process.returncode}.")
            except Empty:
                if call != self._shared[CALLS] or not self._shared[BUSY]:
                    call, since = self._shared[CALLS], time.monotonic()
                elif time.monotonic() - since > limit:
                    raise _overrun(limit) from None


def _overrun(limit: float) -> _StoppedError:
    return _StoppedError(f"It overran the time limit of {limit:g} s.")


def _read(pipe: IO[bytes], messages: SimpleQueue[Any]) -> None:
    """Queue a pipe's messages. A thread does this, as not every system can time out on a pipe."""
    with pipe, suppress(Exception):
        while True:
            messages.put(pickle.load(pipe))
    messages.put(EOFError)


def _end(process: subprocess.Popen[bytes]) -> None:
    """End a bot, and whatever it has started."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
