"""A console that knows no escape codes is sent none."""

import io

import pytest
from rich.console import Console

from rollwise.terminal import console, keyboard
from rollwise.terminal.online import update_queue


@pytest.mark.parametrize("old", [True, False])
def test_a_prompt_is_shown_and_cleared_in_a_way_that_the_console_knows(monkeypatch, capsys, old):
    screen = Console(
        file=io.StringIO(),
        force_terminal=True,
        legacy_windows=old,
        color_system="windows",
        width=40,
        _environ={},
    )
    for module in (console, keyboard):
        monkeypatch.setattr(module, "console", lambda: screen)
    monkeypatch.setattr(update_queue, "is_interactive", lambda: True)
    monkeypatch.setattr(update_queue, "read_edited", lambda *_: None)
    monkeypatch.setattr(update_queue, "typed_so_far", lambda: "")
    box, prompt = update_queue.UpdateQueue(), console.line(("Ana > ", "cyan"))
    for _ in range(2):
        box.ask(prompt, tuple)
        box.hide_prompt()
    shown = capsys.readouterr().out
    assert "Ana > " in shown
    assert ("\x1b" not in shown) == old
    assert shown.endswith("      \r" if old else "\r\x1b[K")
