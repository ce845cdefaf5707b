"""What every command shares: help, refusals, completion, streams and start-up."""

import json
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest
import typer

from rollwise.games import GAMES
from rollwise.games.errors import UnreadableError
from rollwise.games.options import Option
from rollwise.terminal.app import COMMANDS
from rollwise.terminal.flags import with_options
from rollwise.text.messages import listed
from tests.terminal.running import QUICK_PIG, QUICK_WIN, ROLLWISE, environment, run

HEAVY = {"sqlalchemy", "numpy", "numba", "starlette", "uvicorn", "httpx", "alembic"}
HEAVY |= {"msgspec", "polib", "chardet", "psutil"}


def test_the_main_help_lists_every_command(rollwise):
    result = rollwise("--help")
    assert result.code == 0
    assert all(f"{command.name} {command.summary}" in result.words for command in COMMANDS)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_help_has_examples_that_the_command_accepts(rollwise, command):
    result = rollwise(command.name, "--help")
    examples = result.out.partition("Examples:\n")[2].splitlines()
    assert result.code == 0
    assert examples
    assert "-h, --help" in result.out
    for example in examples:
        program, name, *arguments = shlex.split(example.partition(" > ")[0])
        assert (program, name) == ("rollwise", command.name)
        command.load().make_context(name, arguments)


def test_an_option_becomes_a_flag_of_its_own_game_alone():
    given = []
    options = {"pig": [Option("last_turn", "flag", "One more turn each.")], "race": []}

    @with_options("rules", options, "Rules")
    def command(game: str, *, rules):
        given.append(rules)

    app = typer.Typer()
    app.command()(command)
    for line in ("pig --last-turn", "pig --no-last-turn", "pig"):
        app(line.split(), standalone_mode=False)
    assert given == [{"last_turn": True}, {"last_turn": False}, {}]
    with pytest.raises(UnreadableError, match="--last-turn is for pig, not race"):
        app(["race", "--last-turn"], standalone_mode=False)


def test_version(rollwise):
    assert rollwise("--version").out == f"rollwise {version('rollwise')}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plya", "Did you mean rollwise play?"),
        ("pig", "rollwise play pig"),
        ("--bogus", "No such option"),
        ("play", listed(GAMES, "or")),
        ("play chess", "no game called 'chess'"),
        ("play pig Ana", "Add another name"),
        ("play pig a b c d e f g h i", "2 to 8 seats"),
        ("play pig Ana ana", "Two seats"),
        ("play pig Ana bot:grand", "Choose easy"),
        ("play pig Ana \udcff", "Remove it"),
        ("play pig --goal", "requires an argument"),
        ("play pig --goal 5", "from 10 to 1,000"),
        ("play pig --holes 7", "--holes is for race, not pig"),
        ("play pig --seed x", "The seed"),
        ("play pig --seed 1 --real-dice", "one source"),
        ("play pig --dice 7", "1 to 6"),
        ("play pig --dice two", "not a number of dice"),
        ("play pig --records \udcff", "not valid text"),
        ("play race --holes 5,6,7", "cannot be finished"),
        ("resume", "no unfinished game"),
        ("score 3335", "5 dice, not 4"),
        ("score 3 3 3 5 5 3", "5 dice, not 6"),
        ("score 33355 f", "fours, fives"),
        ("score 33355 chocie", "Did you mean choice?"),
        ("history extra", "extra"),
        ("export last", "no games yet"),
        ("delete zzz", "no game 'zzz'"),
        ("rename Ana Ben", "Nobody"),
        ("import missing.json", "Cannot read"),
        ("review last --retry --json", "hides the answers"),
        ("advise pig 33 --me 1 --them 2", "--turn, --me, --them and --seat"),
        ("advise pig --me 100 --them 2", "from 0 to 99"),
        ("advise yacht 33355 --turn 3", "--turn is for pig"),
        ("solve yacht --players 3", "1 or 2 players"),
        ("solve yacht --players 2 --rules yatzy", "too large"),
        ("cache --remove nothing", "no table"),
        ("serve --port x", "The port"),
        ("join nowhere", "not a table's link"),
        ("join ftp://127.0.0.1/t/abcdefgh", "not a table's link"),
        ("join http://127.0.0.1:99999/t/abcdefgh", "not a table's link"),
        ("verify last --commitment 12", "64 hexadecimal"),
    ],
)
def test_bad_input_is_refused_in_two_lines_and_changes_nothing(rollwise, line, cause):
    result = rollwise(*line.split())
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
    assert len(result.err.splitlines()) <= 2
    assert rollwise("history", "--json").json == []


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("33355 full-house", 19),
        ("3 3 3 5 5 Full House", 19),
        ("[3, 3, 3, 5, 5] fh --json", 19),
        ("⚂⚂⚂⚄⚄ 3", 9),
        ("full house 33355", 19),
        ("4 4 4 4 6 4 of a kind", 16),
        ("33355 fh --rules yahtzee", 25),
        ("12345 little --points little-straight=15", 15),
        ("66666 fh --five-alike-house", 30),
        ("66666 fh --rules clubhouse --no-five-alike-house", 0),
    ],
)
def test_score_with_a_box_prints_just_the_number(rollwise, line, points):
    assert rollwise("score", *line.split()) == (0, f"{points}\n", "")


def test_score_without_a_box_gives_every_box(rollwise):
    boxes = rollwise("score", "33355", "--json").json
    assert (len(boxes), boxes["threes"], boxes["full-house"], boxes["yacht"]) == (12, 9, 19, 0)
    assert rollwise("score", "33355").words == " ".join(f"{b} {n}" for b, n in boxes.items())


def test_rules_follow_the_rules_in_force(rollwise):
    assert "bank 50 points" in rollwise("rules", "pig", "--goal", 50).words
    assert "for 44 points" in rollwise("rules", "yacht", "--points", "yacht=44").words
    assert rollwise("rules", "race", "--holes", "none", "--json").json["rules"]["holes"] == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("rollwise pl", ["play"]),
        ("rollwise play r", ["race"]),
        ("rollwise play yacht --rules ya", ["yatzy", "yahtzee"]),
        ("rollwise play pig Ana bot:b", ["bot:best"]),
        ("rollwise score --rules yatzy 33355 tw", ["twos", "two-pairs"]),
        ("rollwise export la", ["last"]),
    ],
)
def test_shell_completion(rollwise, monkeypatch, typed, offered):
    monkeypatch.setenv("_ROLLWISE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    assert rollwise().out.split() == offered


def test_the_shell_completes_ids(rollwise, monkeypatch):
    rollwise(*QUICK_PIG)
    id = rollwise("history", "--json").json[0]["id"]
    monkeypatch.setenv("_ROLLWISE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"rollwise resume {id[:3]}")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert rollwise().out.split() == [id]


def loaded_by(script, *arguments):
    result = run("-c", script, *arguments, command=[sys.executable])
    return {name.partition(".")[0] for name in result.err.split()}


def test_the_quick_commands_load_nothing_heavy():
    loaded = loaded_by(
        "import sys; from rollwise.terminal.app import run\n"
        "for line in sys.argv[1:]: assert run(line.split()) == 0\n"
        "print(*sys.modules, file=sys.stderr)",
        *("score 33355 fh", "score 33355", "--help", "play --help", "rules yacht"),
    )
    assert "typer" in loaded
    assert not loaded & HEAVY


@pytest.mark.parametrize("game", ["pig", "race", "yacht"])
def test_the_first_screen_comes_before_any_solving(game):
    loaded = loaded_by(
        "import os, sys; from rollwise.terminal import app, background_coach as bg\n"
        "def start(self): print(*sys.modules, file=sys.stderr, flush=True); os._exit(0)\n"
        "bg.BackgroundCoach.start = start; app.run(['play', sys.argv[1]])",
        game,
    )
    assert "rich" in loaded
    assert not loaded & HEAVY - {"sqlalchemy", "alembic"}
    assert not loaded & {"rollwise.api", "rollwise.coach.review"}


def test_an_ascii_locale_gets_only_ascii_and_whole_json():
    seats = ("play", "pig", "Zoë", "李明", *QUICK_PIG[4:])
    game = run(*seats, lines=QUICK_WIN, LC_ALL="C", PYTHONIOENCODING="ascii")
    assert (game.code, game.err) == (0, "")
    assert game.out.isascii()
    assert "Zoe wins!" in game.out
    history = run("history", "--json", LC_ALL="C", PYTHONIOENCODING="ascii")
    assert json.loads(history.out)[0]["seats"] == ["Zoë", "李明"]


@pytest.mark.parametrize("line", ["score 33355", "rules pig", "play race"])
def test_a_closed_pipe_ends_it_quietly(line):
    with subprocess.Popen(
        [*ROLLWISE, *line.split()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=environment(),
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
