"""Whole games through a real pseudo-terminal, and every way of cutting one short."""

import re
import signal
import subprocess
import sys
import time

import pytest

from tests.terminal.running import QUICK_PIG, QUICK_WIN, answer, finish, interrupt
from tests.terminal.test_playing import CLASSIC, games, moves


def test_pig_in_colour_with_line_editing(terminal, rollwise):
    child = terminal(*QUICK_PIG, NO_COLOR="")
    answer(child, "Ana > ", "rxx\x7f\x7foll", "\x1b[A", "ho\t")
    answer(child, "Another game?", "")
    assert finish(child).code == 0
    assert "\x1b[36m" in child.logfile_read.getvalue()
    assert games(rollwise)[0]["winners"] == [0]


def test_the_race_against_the_computer_and_a_rematch_that_you_start(terminal, rollwise):
    child = terminal("play", "race", "--length", 5, "--dice", "6,1,6,1,6")
    answer(child, "Player > ", "", "", "")
    answer(child, "Another game?", "y")
    answer(child, "Player > ", "quit")
    result = finish(child)
    assert (result.code, "Player wins!" in result.out) == (0, True)
    assert not re.search(r"\x1b\[[\d;]*m", child.logfile_read.getvalue())
    assert games(rollwise)[0]["seats"] == ["Player", "Computer"]


def test_yacht_asks_before_a_needless_zero(terminal, rollwise):
    child = terminal("play", "yacht", "Ana", "--dice", "33355" * 12)
    answer(child, "Ana > ", "", "yacht")
    answer(child, "anyway?", "help", "")
    answer(child, "Ana > ", "choice", "undo", "choice", "", "fh", "", "threes", "", "yacht")
    answer(child, "anyway?", "y")
    answer(child, "Ana > ", "", "fives")
    for box in CLASSIC:
        if box not in ("choice", "fh", "threes", "yacht", "fives"):
            answer(child, "Ana > ", "", box)
    answer(child, "Another game?", "n")
    assert "Ana finished with 57." in finish(child).out
    assert moves(rollwise)[1:3] == [("score choice",), ("undo",)]


@pytest.mark.parametrize(
    ("stop", "code"),
    [
        (interrupt, 130),
        (lambda child: child.sendeof(), 0),
        (lambda child: child.kill(signal.SIGKILL), None),
    ],
    ids=["ctrl-c", "ctrl-d", "kill"],
)
def test_whatever_was_shown_is_kept_even_in_mid_solve(
    terminal, rollwise, monkeypatch, tmp_path, stop, code
):
    monkeypatch.setenv("ROLLWISE_HOME", str(tmp_path / "first-run"))
    child = terminal("play", "pig", "Ana", "Ben", "--goal", 1000, "--dice", "6,5")
    answer(child, "Ana > ", "", "")
    child.expect_exact("Ana > ")
    stop(child)
    result = finish(child)
    assert "turn score 11" in result.out
    assert result.code == code
    assert ("rollwise resume" in result.out) == (code is not None)
    assert moves(rollwise) == [("roll", 6), ("roll", 5)]


def test_ctrl_c_at_a_question_ends_its_line(terminal):
    child = terminal("pad", "yatzy", "Ana", "Mia", "--even")
    child.expect_exact("> ")
    interrupt(child)
    result = finish(child)
    assert (result.code, result.out[-1]) == (130, "\n")


@pytest.mark.parametrize("presses", [1, 3])
def test_ctrl_c_stops_a_solve_and_its_bar(terminal, presses):
    child = terminal("solve", "pig", "--goal", 1000, "--fresh")
    child.expect(r"Solving the game[^%]*%")
    for _ in range(presses):
        child.sendintr()
        time.sleep(0.002)
    assert finish(child).code == 130
    shown = child.logfile_read.getvalue()
    assert "\x1b[?25l" not in shown, "the cursor was hidden"
    if presses == 1:  # At each Ctrl-C the terminal drops the output that it has not yet shown.
        assert "\x1b[2K" in shown.rpartition("Solving the game")[2], "the bar is left on the screen"


@pytest.mark.parametrize(
    ("line", "explained"),
    [
        ("pig --dice 2", "not a number of dice"),
        ("yacht 2", "a name or bot for each"),
        ("yacht Ana Yatzy", "--rules yatzy"),
        ("pig Ana hard", "bot:hard"),
    ],
)
def test_a_game_that_was_probably_not_meant_is_asked_about(terminal, rollwise, line, explained):
    child = terminal("play", *line.split())
    answer(child, "Start it anyway?", "")
    assert explained in finish(child).words
    assert games(rollwise) == []
    piped = rollwise("play", *line.split())
    assert (piped.code, piped.err, "anyway" in piped.out, len(games(rollwise))) == (0, "", False, 1)


def test_a_list_of_one_die_can_be_insisted_on(terminal):
    child = terminal("play", "pig", "--dice", 2)
    answer(child, "Start it anyway?", "y")
    answer(child, "Player > ", "", "")
    assert "Player rolled 2" in finish(child).out


def test_two_terminals_share_one_game_and_one_record(terminal, rollwise, home):
    first = terminal(*QUICK_PIG)
    first.expect_exact("Ana > ")
    second = terminal("resume")
    second.expect_exact("Ana > ")
    first.sendline("roll")
    first.expect_exact("turn score 6")
    second.sendline("roll")
    second.expect_exact("moved on in another terminal")
    second.expect_exact("turn score 6")
    answer(second, "Ana > ", *QUICK_WIN[1:])
    answer(second, "Another game?", "n")
    answer(first, "Ana > ", "hold")
    answer(first, "Another game?", "n")
    assert all("Ana wins!" in finish(child).out for child in (first, second))
    assert moves(rollwise) == [("roll", 6), ("roll", 6), ("hold",)]
    assert len(list((home / "records").iterdir())) == 1


INTERRUPTED_AWKWARDLY = """
import signal, sys, time, weakref
from rollwise.terminal import app

def in_a_finalizer():
    weakref.finalize(set(), signal.raise_signal, signal.SIGINT)
    for _ in range(2000):
        time.sleep(0.01)
    return 0

def in_a_library():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise ImportError from None

def in_a_constructor():
    half_made = set()
    weakref.finalize(half_made, getattr, None, "missing")
    signal.raise_signal(signal.SIGINT)

def in_generated_code():
    exec("signal.raise_signal(signal.SIGINT)")

app.run = globals()[sys.argv[1]]
app.main()
"""


@pytest.mark.parametrize(
    "where", ["in_a_finalizer", "in_a_library", "in_a_constructor", "in_generated_code"]
)
def test_ctrl_c_is_quiet_wherever_it_lands(where, tmp_path):
    (tmp_path / "awkward.py").write_text(INTERRUPTED_AWKWARDLY)
    command = [sys.executable, "-m", "awkward", where]
    ended = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (ended.returncode, ended.stderr) == (130, "")
