"""Command lines as people type them without reading the help."""

import json
import os
import subprocess
import sys

import pytest


def best_value(rollwise, line):
    result = rollwise("advise", *line.split(), "--json")
    assert result.code == 0, result
    return json.loads(result.out)["moves"][0]["value"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("yacht 33355 --open choice --open yacht", "yacht 33355 --open choice,yacht"),
        ("race --me 1 --them 2 --them 3 --holes 5 --holes 9", "race --me 1 --them 2,3 --holes 5,9"),
        (
            "yacht 33333 --rules yahtzee --yahtzee-scored",
            "yacht 33333 --rules yahtzee --yahtzee-scored --open 1,2,3,4,5,6,3k,4k,fh,ss,ls,chance",
        ),
    ],
)
def test_a_position_loses_nothing_that_was_typed(rollwise, typed, meant):
    assert best_value(rollwise, typed) == best_value(rollwise, meant)


def test_advice_before_the_first_roll(rollwise):
    line = "yacht --rolls-left 3 --open choice,yacht --against choice,yacht"
    assert best_value(rollwise, line) == pytest.approx(0.483528, abs=1e-4)


def test_help_is_also_a_command(rollwise):
    assert rollwise("help", "play").out == rollwise("play", "--help").out != ""


def test_rows_go_to_a_file_of_any_kind(rollwise, tmp_path):
    path = tmp_path / "rows.txt"
    assert rollwise("simulate", "pig", "easy", "easy", "--games", "3", "--csv", path).code == 0
    assert len(path.read_text().splitlines()) == 4


def test_lang_c_alone_gets_ascii():
    plain = {name: os.environ[name] for name in ("PATH", "ROLLWISE_HOME")} | {"LANG": "C"}
    command = [sys.executable, "-m", "rollwise", "play", "pig"]
    printed = subprocess.run(command, env=plain, input=b"", capture_output=True).stdout
    assert printed.isascii()
    assert b"Computer" in printed


@pytest.mark.parametrize(
    ("game", "typo", "ending"),
    [
        ("pig", "hnit", "Or did you mean hint?"),
        ("pig", "hodl", "is not a move. Did you mean hold?"),
        ("yacht", "thres", "is not a move. Did you mean score threes?"),
    ],
)
def test_a_typo_gets_the_nearest_move_or_command(rollwise, game, typo, ending):
    result = rollwise("play", game, "Ana", "Ben", "--dice", "33355", lines=["roll", typo])
    assert result.err.strip().endswith(ending)
