"""Showing on standard error that long work is going on. Short work shows nothing."""

import sys
import threading
import time
from contextvars import copy_context
from typing import Self

from rollwise.terminal.streams import glyph, printable, styled, supports_unicode
from rollwise.terminal.units import duration
from rollwise.text.messages import figure, msg

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LOG_LINES = 15


class ProgressBar:
    """A progress bar, seen while in a `with` block. Call it with the fraction that is done.

    It is a solver's `progress`, and may be called from any thread, in or out of the block.
    """

    def __init__(self, label: str) -> None:
        self.label = printable(label)
        self._fraction = 0.0
        #: The time and value of the first fraction reported. Resumed work does not start at 0.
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
            return figure(self._fraction, ".0%")
        left = duration(seconds * (1 - self._fraction) / gained)
        return msg("{done:.0%}, {time} left", done=self._fraction, time=left)

    def __enter__(self) -> Self:
        self._over = threading.Event()
        show = self._draw if sys.stderr.isatty() else self._log
        # The context carries the reader's language to the thread.
        self._thread = threading.Thread(target=copy_context().run, args=(show,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._thread.join()

    def _log(self) -> None:
        while not self._over.wait(_SECONDS_BETWEEN_LOG_LINES):
            status = printable(self.status or msg("working"))
            print(f"{self.label}: {status}", file=sys.stderr, flush=True)

    def _draw(self) -> None:
        if self._over.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

        class ConsoleWithCursor(Console):
            """Never hides the cursor, because a killed program could not show it again."""

            def show_cursor(self, show: bool = True) -> bool:
                return False

        with Progress(
            SpinnerColumn(glyph("dots", "line")),
            TextColumn("{task.description}", markup=False),
            *[BarColumn(bar_width=24)] * supports_unicode(),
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
                bar.update(
                    task, total=total, completed=self._fraction, status=printable(self.status)
                )
                bar.refresh()
