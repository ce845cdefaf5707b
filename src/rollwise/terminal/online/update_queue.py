"""One queue for the server's events and the typed lines, so that one loop can wait for both."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Self

from rich.text import Text

from rollwise.terminal.console import line_eraser
from rollwise.terminal.keyboard import (
    Completions,
    echo,
    read_edited,
    read_plain,
    rendered,
    typed_so_far,
)
from rollwise.terminal.online.client import Update
from rollwise.terminal.streams import is_interactive


class UpdateQueue:
    """Lines are read on a thread, and only when asked for, so that updates show meanwhile."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[object, Update]] = SimpleQueue()
        self._source: object = None
        #: The prompt of the line that is being typed, and whether it is on the screen.
        self._prompt: Text | None = None
        self._prompt_shown = False
        self._terminal_modes: Any = None

    def __enter__(self) -> Self:
        if sys.platform != "win32" and is_interactive():
            import termios

            self._terminal_modes = termios.tcgetattr(sys.stdin)
        return self

    def __exit__(self, *_: object) -> None:
        self.hide_prompt()
        # The line editor may be stopped in mid-line, with echo off.
        if sys.platform != "win32" and self._terminal_modes:
            import termios

            with suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSANOW, self._terminal_modes)

    def listen(self, follow: Callable[[Callable[[Update], None]], None]) -> None:
        """Run a source of updates on its own thread, and ignore the previous source."""
        self._source = follow

        def report(update: Update) -> None:
            if self._source is not follow:
                raise SystemExit  # This ends only the old source's thread.
            self._queue.put((follow, update))

        Thread(target=follow, args=(report,), daemon=True).start()

    def ask(self, prompt: Text, completions: Completions) -> None:
        """Start reading a line unless one is being read, and show its prompt."""
        if self._prompt is None:
            self._prompt = prompt
            # The context carries the reader's language to the thread.
            read = (self._read, prompt, completions)
            Thread(target=copy_context().run, args=read, daemon=True).start()
            self._prompt_shown = is_interactive()
            if self._prompt_shown:
                # Give the line editor time to write the prompt before anything clears it.
                time.sleep(0.05)
        elif prompt != self._prompt:
            self.hide_prompt()
            self._prompt = prompt
        self._show_prompt()

    def _show_prompt(self) -> None:
        if self._prompt is not None and not self._prompt_shown:
            half_typed = typed_so_far() if is_interactive() else ""
            print(rendered(self._prompt) + half_typed, end="", flush=True)
            self._prompt_shown = True

    def _read(self, prompt: Text, completions: Completions) -> None:
        typed = None
        with suppress(OSError):
            typed = read_edited(prompt, completions) if is_interactive() else read_plain()
        self._queue.put((self, Update("line", typed)))

    def hide_prompt(self) -> None:
        """Take the prompt off the screen, so that something else can be shown."""
        if self._prompt is not None and self._prompt_shown:
            print(line_eraser() if is_interactive() else "\n", end="", flush=True)
        self._prompt_shown = False

    def next(self) -> Update | None:
        """What happens next, or None after a quiet second."""
        with suppress(Empty):
            source, update = self._queue.get(timeout=1)
            if source is self:
                if not is_interactive():
                    self._show_prompt()
                    echo(update.data)
                self._prompt = None
            if source is self or source is self._source:
                return update
        return None
