"""One queue for all that can happen at an online table: its events, and lines that are typed."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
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
from rollwise.terminal.online.client import News
from rollwise.terminal.streams import person_watches


class Inbox:
    """Lines are read on a thread, and only when asked for, so that news can be shown meanwhile."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[object, News]] = SimpleQueue()
        self._source: object = None
        #: The prompt of the line that is being typed, and whether it stands on the screen.
        self._prompt: Text | None = None
        self._prompt_shown = False
        self._terminal_modes: Any = None

    def __enter__(self) -> Self:
        if sys.platform != "win32" and person_watches():
            import termios

            self._terminal_modes = termios.tcgetattr(sys.stdin)
        return self

    def __exit__(self, *_: object) -> None:
        self.make_room()
        # The line editor may be stopped in mid-line, with echo off.
        if sys.platform != "win32" and self._terminal_modes:
            import termios

            with suppress(termios.error):
                termios.tcsetattr(sys.stdin, termios.TCSANOW, self._terminal_modes)

    def listen(self, follow: Callable[[Callable[[News], None]], None]) -> None:
        """Take news from a source that runs on its own thread, and no more from the last one."""
        self._source = follow

        def tell(news: News) -> None:
            if self._source is not follow:
                raise SystemExit  # which ends this thread alone
            self._queue.put((follow, news))

        Thread(target=follow, args=(tell,), daemon=True).start()

    def ask(self, prompt: Text, completions: Completions) -> None:
        """See that a line is being read, and that its prompt is on the screen."""
        if self._prompt is None:
            self._prompt = prompt
            Thread(target=self._read, args=(prompt, completions), daemon=True).start()
            self._prompt_shown = person_watches()
            if self._prompt_shown:
                time.sleep(0.05)  # for the editor to write the prompt before anything clears it
        elif prompt != self._prompt:
            self.make_room()
            self._prompt = prompt
        self._show_prompt()

    def _show_prompt(self) -> None:
        if self._prompt is not None and not self._prompt_shown:
            half_typed = typed_so_far() if person_watches() else ""
            print(rendered(self._prompt) + half_typed, end="", flush=True)
            self._prompt_shown = True

    def _read(self, prompt: Text, completions: Completions) -> None:
        typed = None
        with suppress(OSError):
            typed = read_edited(prompt, completions) if person_watches() else read_plain()
        self._queue.put((self, News("line", typed)))

    def make_room(self) -> None:
        """Take the prompt off the screen, so that something else can be shown."""
        if self._prompt is not None and self._prompt_shown:
            print(line_eraser() if person_watches() else "\n", end="", flush=True)
        self._prompt_shown = False

    def next(self) -> News | None:
        """What happens next, or None after a quiet second."""
        with suppress(Empty):
            source, news = self._queue.get(timeout=1)
            if source is self:
                if not person_watches():
                    self._show_prompt()
                    echo(news.data)
                self._prompt = None
            if source is self or source is self._source:
                return news
        return None
