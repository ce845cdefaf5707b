"""Showing on standard error that long work is going on. Short work shows nothing."""

import sys
import threading
import time
from typing import Self

from rollwise.games.parsing import counted
from rollwise.terminal.streams import can_draw, glyph, printable, styled

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LOG_LINES = 15


class Work:
    """A progress bar, seen while in a `with` block. Call it with the fraction that is done.

    It is a solver's `progress`, and may be called from any thread, in or out of the block.
    """

    def __init__(self, label: str) -> None:
        self.label = printable(label)
        self._fraction = 0.0
        #: When the first fraction came, and what it was: resumed work does not start at 0.
        self._first: tuple[float, float] | None = None

    def __call__(self, fraction: float) -> None:
        if self._first is None or fraction < self._fraction or not self._fraction:
            self._first = time.monotonic(), fraction
        self._fraction = fraction

    @property
    def status(self) -> str:
        """How much is done, and how long the rest will take at this pace."""
        if not self._first or not 0 < self._fraction < 1:
            return ""
        seconds, gained = time.monotonic() - self._first[0], self._fraction - self._first[1]
        if seconds < 2 or gained < 0.002:
            return f"{self._fraction:.0%}"
        return f"{self._fraction:.0%}, {duration(seconds * (1 - self._fraction) / gained)} left"

    def __enter__(self) -> Self:
        self._over = threading.Event()
        at_a_terminal = sys.stderr.isatty()
        self._painter = threading.Thread(
            target=self._draw if at_a_terminal else self._log, daemon=True
        )
        self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._painter.join()

    def _log(self) -> None:
        while not self._over.wait(_SECONDS_BETWEEN_LOG_LINES):
            print(f"{self.label}: {self.status or 'working'}", file=sys.stderr, flush=True)

    def _draw(self) -> None:
        if self._over.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

        class ConsoleWithCursor(Console):
            """A cursor that is never hidden cannot be left so, however the program is stopped."""

            def show_cursor(self, show: bool = True) -> bool:
                return False

        with Progress(
            SpinnerColumn(glyph("dots", "line")),
            TextColumn("{task.description}", markup=False),
            *[BarColumn(bar_width=24)] * can_draw(),
            TextColumn("{task.fields[status]}", style="dim"),
            console=ConsoleWithCursor(stderr=True, color_system="auto" if styled() else None),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as bar:
            task = bar.add_task(self.label, total=None, status="")
            while not self._over.wait(0.1):
                total = 1 if self._fraction else None
                bar.update(task, total=total, completed=self._fraction, status=self.status)
                bar.refresh()


def duration(seconds: float) -> str:
    """A time as people say it.

    >>> duration(0.0123), duration(41.6), duration(700)
    ('12 ms', '42 seconds', '12 minutes')
    """
    if seconds < 1:
        return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"
    if seconds < 10:
        return f"{seconds:.1f} seconds"
    if seconds < 100:
        return counted(round(seconds), "second")
    return counted(round(seconds / 60), "minute")


def size(count: int) -> str:
    """Bytes as people say them.

    >>> size(900), size(41_600), size(3_140_000_000)
    ('1 kB', '42 kB', '3.1 GB')
    """
    for unit, scale in (("GB", 10**9), ("MB", 10**6)):
        if count >= scale:
            return f"{count / scale:.1f} {unit}"
    return f"{-(-count // 1000)} kB"
