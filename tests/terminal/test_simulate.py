import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from rollwise import Pig
from rollwise.lab.simulation import simulate
from tests.server.clients import eventually

MINE = """
print("loading")
LIMIT = 10
def play(state):
    print("thinking")
    return "hold" if state.turn_score >= LIMIT else "roll"
def rash(state):
    return "hold"
def needy(total, turn_score):
    return "roll"
"""


@pytest.fixture
def command(rollwise, screen, tmp_path, monkeypatch):
    """Runs `rollwise simulate` in a folder that has a user's bots in it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("class").mkdir()
    for file in ("mine.py", "bot.py", "class/=ana.py", "json.py"):
        Path(file).write_text(MINE)
    Path("broken.py").write_text("\nimport not_installed\n")

    def simulated(words, columns=80):
        screen(columns)
        return rollwise("simulate", *words.split())

    yield simulated
    for name in ("mine", "bot", "=ana"):
        sys.modules.pop(name, None)


def test_json_is_the_librarys_report_and_nothing_is_kept(command, home):
    code, out, err = command("pig best bot:easy --goal 30 --games 50 --seed 0 --fixed-seats --json")
    assert (code, err) == (0, "")
    assert json.loads(out) == simulate(Pig(goal=30), ["best", "easy"], 50, 0, True).as_json()
    assert [path.name for path in home.iterdir()] == ["cache"]


def test_an_exact_match_up_shows_its_figures(command):
    _, out, _ = command("pig hold-at-20 hold-at-20 --exact --fixed-seats")
    assert "hold-at-20 (1)  53.4698%" in out
    assert "95%" not in out


@pytest.mark.parametrize("columns", [40, 80])
@pytest.mark.parametrize(
    "words", ["yacht best", "yacht best easy", "race" + " bot" * 6, "pig mine:play best"]
)
@pytest.mark.parametrize("games", [1, 20])
def test_the_report_fits_the_screen(command, words, games, columns):
    code, out, _ = command(f"{words} --games {games} --seed 1", columns)
    assert code == 0
    assert max(map(len, out.splitlines())) <= columns
    assert "with seed 1" in out
    assert "Mean score" in out
    assert "Score" in out


def test_the_histogram_holds_every_game(command):
    _, out, _ = command("yacht best --games 50 --seed 1")
    rows = [row.split() for row in out.partition("Score  best\n")[2].splitlines()]
    assert sum(int(row[1].rstrip("%")) for row in rows if row[1:]) == 100


@pytest.mark.parametrize(
    "name", ["mine:play", "mine.py", "mine.py:play", "bot:play", "class/=ana.py:play"]
)
def test_a_users_bot_is_found_and_its_prints_stay_out_of_the_results(command, name):
    code, out, err = command(f"pig {name} best --games 5 --seed 1 --json")
    seat = json.loads(out)["seats"][0]
    assert (code, seat["bot"]) == (0, name)
    assert seat["loss_per_decision"] > 0
    assert (seat["worst"][0]["move"], seat["worst"][0]["best"]) == ("hold", "roll")
    assert err.startswith("loading\nthinking\n")


def test_its_worst_choices_are_shown(command):
    _, out, _ = command("pig mine:play best --games 5 --seed 1")
    assert "win chance per choice against perfect play" in out
    assert "  1. With total " in out


def test_csv_goes_to_the_output_or_to_a_file(command):
    Path("class/=ana.py").rename("=ana.py")
    words = "pig =ana:play easy --games 3 --seed 1 --csv"
    _, out, _ = command(words)
    header, *rows = out.splitlines()
    assert header == "game,first,bot_1,score_1,win_1,bot_2,score_2,win_2"
    assert [row.split(",")[2] for row in rows] == ["'=ana:play"] * 3
    assert json.loads(command(f"{words} games.csv --json")[1])["games"] == 3
    assert Path("games.csv").read_text() == out
    assert command("pig mine:rash easy --csv games.csv")[0] == 2
    assert [file.read_text() for file in Path().glob("games.*")] == [out]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("pig mine:rash best --csv", "mine:rash, at [total 0 against 0, turn score 0]"),
        ("pig mine:paly best", "Did you mean play?"),
        ("pig mine:LIMIT best", "not a function"),
        ("pig mine:needy best", "Write def needy(state): in place of needy(total, turn_score)."),
        ("pig :play best", "module:function"),
        ("pig yours:play best", "no module 'yours'"),
        ("pig .mine:play best", "no module '.mine'"),
        ("pig yours.py:play best", "no file 'yours.py'"),
        ("pig broken:play best", "'not_installed' (broken.py, line 2)"),
        ("pig json:play best", "Rename json.py"),
        ("pig best", "2 to 8 bots"),
        ("pig best best --games many", "number of games"),
        ("pig best best --cores 0", "cores"),
        ("pig best best --csv --json", "cannot both print"),
        ("pig best best --csv nowhere/games.csv", "check its folder"),
        ("race best best --exact", "no exact match-ups"),
        ("race best best --goal 50", "--goal is for pig"),
    ],
)
def test_a_refusal_is_short_and_clear(command, words, said):
    code, out, err = command(words)
    lines = err.removeprefix("loading\n").splitlines()
    assert (code, out) == (2, "")
    assert said in err
    assert len(lines) <= 2


@pytest.mark.skipif(sys.platform != "linux", reason="It looks for the workers in /proc.")
def test_ctrl_c_stops_every_core_quietly():
    words = "-m rollwise simulate race best best --games 1000000000 --cores 2"
    with subprocess.Popen(
        [sys.executable, *words.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        try:
            eventually(lambda: len(children.read_text().split()) == 2)
            workers = [psutil.Process(int(id)) for id in children.read_text().split()]
            eventually(lambda: all(each.cpu_times().user > 0.1 for each in workers))
            os.killpg(process.pid, signal.SIGINT)
            said = process.communicate(timeout=30)[0]
        finally:
            process.kill()
    assert (process.returncode, said.strip(), len(workers)) == (130, b"", 2)
    assert not any(each.is_running() for each in workers)
