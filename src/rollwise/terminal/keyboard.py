"""Reading what a person types, or what a pipe sends, a line at a time."""

import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from rich.text import Text

from rollwise.games.parsing import tidy
from rollwise.terminal.console import colour, console, fit, line, widest, width
from rollwise.terminal.streams import input_is_terminal, is_interactive, print_error, printable
from rollwise.text.files import text_of
from rollwise.text.messages import in_words, msg

LONGEST_LINE = 1024
_TOO_LONG = msg("A line is at most 1 KB, and that one was longer. It was ignored.")

#: Gives the words that Tab may complete. It is called at each Tab, as the position may change.
Completions = Callable[[], Iterable[str]]


def read_line(prompt: Text, completions: Completions = tuple) -> str | None:
    """The next line, or None at the end of input. A line over the limit is refused and skipped."""
    if is_interactive():
        return read_edited(prompt, completions)
    print(rendered(prompt), end="", flush=True)
    echo(typed := read_plain())
    return typed


def read_edited(prompt: Text, completions: Completions) -> str | None:
    """A line from a real terminal, with its history, and Tab to complete."""
    shown = prompt.plain
    if editor := _editor():

        def complete(start: str, at: int) -> str | None:
            return [*(word for word in completions() if word.startswith(start)), None][at]

        editor.set_completer(complete)
        if "libedit" not in (editor.__doc__ or ""):
            # Mark the colour codes, or Readline would count them in the width of the prompt.
            shown = re.sub(r"\x1b\[[\d;]*m", "\x01\\g<0>\x02", rendered(prompt))
    try:
        while len((typed := input(shown)).encode(errors="replace")) > LONGEST_LINE:
            print_error(_TOO_LONG)
    except EOFError:
        print()
        return None
    except KeyboardInterrupt:
        print()  # Otherwise the shell's prompt would follow ours on its line.
        raise
    return typed.strip()


def read_plain() -> str | None:
    """A line from a pipe or a file. It writes no prompt."""
    while data := sys.stdin.buffer.readline(LONGEST_LINE + 2):
        if len(data.rstrip(b"\r\n")) <= LONGEST_LINE:
            return text_of(data).strip()
        print_error(_TOO_LONG)
        while data and not data.endswith(b"\n"):
            data = sys.stdin.buffer.readline(64 * LONGEST_LINE)
    return None


def echo(typed: str | None) -> None:
    """Finish a prompt's line with what a pipe sent, so that the output reads like a game."""
    if typed is None or not input_is_terminal():
        print(printable(typed or ""), flush=True)


def seat_prompt(name: str, seat: int) -> Text:
    short = fit(name, min(widest([name]), width() // 2))
    return line(short, " > ", style=f"bold {colour(seat)}")


def yes_or_no(question: str) -> Text:
    """The prompt for a question whose answer is no, unless it is `y` or `yes`."""
    return line(question, " ", msg("[y/N]"), " ", style="bold")


def confirm(question: str) -> bool:
    return is_yes(read_line(yes_or_no(question)))


def is_yes(answer: str | None) -> bool:
    return _is_among(answer, msg("y, yes"))


def is_no(answer: str | None) -> bool:
    return _is_among(answer, msg("n, no"))


def _is_among(answer: str | None, words: str) -> bool:
    """English is understood in every language."""
    return tidy(answer or "") in f"{words}, {in_words(words)}".split(", ")


def rendered(prompt: Text) -> str:
    """A prompt as a string, with escape codes for its colours."""
    if console().legacy_windows:
        # An old Windows console would print the escape codes as text.
        return prompt.plain
    with console().capture() as captured:
        console().print(prompt, end="", soft_wrap=True)
    return captured.get()


def typed_so_far() -> str:
    """The part of the line that has been typed, before Enter is pressed."""
    editor = _editor()
    return "" if not editor or (text := editor.get_line_buffer()).endswith("\n") else str(text)


@cache
def _editor() -> Any:
    """GNU Readline or libedit, where Python has one. The Windows console edits lines itself."""
    with suppress(ImportError):
        import readline

        libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")
        readline.set_completer_delims("")
        return readline
    return None
