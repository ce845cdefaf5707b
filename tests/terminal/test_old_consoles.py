"""A console that knows no escape codes is sent none."""

import io

import pytest
from rich.console import Console

from rollwise.terminal import console, keyboard
from rollwise.terminal.online import inbox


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
    monkeypatch.setattr(inbox, "person_watches", lambda: True)
    monkeypatch.setattr(inbox, "read_edited", lambda *_: None)
    monkeypatch.setattr(inbox, "typed_so_far", lambda: "")
    box, prompt = inbox.Inbox(), console.line(("Ana > ", "cyan"))
    for _ in range(2):
        box.ask(prompt, tuple)
        box.make_room()
    shown = capsys.readouterr().out
    assert "Ana > " in shown
    assert ("\x1b" not in shown) == old
    assert shown.endswith("      \r" if old else "\r\x1b[K")
