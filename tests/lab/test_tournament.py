import csv
import io
import os
from pathlib import Path

import pytest

from rollwise import Pig, UnreadableError, simulate
from rollwise.lab.games import adapter_for
from rollwise.lab.games.pig import PigAdapter
from rollwise.lab.tournament import process, referee, tournament
from rollwise.lab.tournament.entrants import entrants

HOLDS = 'return "hold" if state.turn_score >= 10 else "roll"'


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """Writes a file whose function `play` has these lines."""
    monkeypatch.chdir(tmp_path)

    def write(name, *lines):
        path = Path(f"{name}.py")
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n    ".join(["import os, sys\ndef play(state):", *lines]))
        return str(path)

    return write


def by_name(results):
    return {each.bot: each for each in results.standings}


def test_equal_bots_split_the_same_dice_and_the_best_loses_nothing(bot):
    bots = [bot("ana", HOLDS), bot("ben", "print('thinking')", HOLDS), "best"]
    results = tournament("pig", bots, games=399, seed=1, goal=30, time_limit=30)
    best, ana, ben = results.standings
    assert (best.bot, best.games, best.forfeits) == ("best", 800, 0)
    assert ana.win_rate == ben.win_rate == pytest.approx((1.5 - best.win_rate) / 2)
    assert best.loss_per_game == pytest.approx(0, abs=1e-9)
    exact = simulate(Pig(goal=30), ["best", "hold-at-10"], exact=True).seats[0].win_rate
    assert best.win_rate == pytest.approx(exact, abs=0.08)
    # Exact match-ups give 0.178 against best, and 0.468 against itself.
    assert ana.loss_per_game == ben.loss_per_game == pytest.approx(0.323, abs=0.03)


def test_the_plain_rules_give_the_same_tournament(monkeypatch):
    fast = tournament("pig", ["random", "easy"], 20, 1, goal=20, two_dice=True)
    monkeypatch.setattr(PigAdapter, "batch", lambda *_: None)
    assert tournament("pig", ["random", "easy"], 20, 1, goal=20, two_dice=True) == fast


def test_a_mistake_forfeits_only_its_game(bot):
    raises = bot("raises", "1 / (state.turn_score - 4)", HOLDS)
    illegal = bot("=illegal", 'return "hold"')
    results = tournament("pig", [raises, illegal, "easy"], 20, 1, goal=20, time_limit=30)
    found = by_name(results)
    assert 0 < found["raises"].forfeits < 20
    [fault] = found["raises"].faults
    assert fault.cause == "It raised ZeroDivisionError: division by zero (raises.py, line 3)."
    assert fault.position.endswith("turn score 4")
    assert "nothing to hold" in found["=illegal"].faults[0].cause
    assert found["easy"].forfeits == 0
    results.write_csv(file := io.StringIO())
    assert list(csv.DictReader(io.StringIO(file.getvalue())))[-1]["bot"] == "'=illegal"
    assert "<td>raises</td>" in results._repr_html_()


@pytest.mark.parametrize(
    ("line", "limit", "cause"),
    [
        ("while state.turn_score == 6: pass", 0.5, "It overran the time limit of 0.5 s."),
        ("state.turn_score == 6 and sys.exit(7)", 30, "It exited, with the code 7."),
    ],
)
def test_a_bot_that_hangs_or_exits_is_started_again_and_then_taken_out(
    bot, monkeypatch, line, limit, cause
):
    monkeypatch.setattr(process, "MOST_STOPS", 2)
    stops = bot("stops", "open(f'{os.getpid()}.pid', 'w').close()", line, HOLDS)
    easy, stops = tournament("pig", [stops, "easy"], 40, 1, limit).standings
    assert (easy.win_rate, stops.forfeits) == (1, 40)
    first, rest = stops.faults
    assert (first.cause, first.games, rest.games) == (cause, 2, 38)
    assert first.position.endswith("turn score 6")
    started = [int(path.stem) for path in Path().glob("*.pid")]
    assert len(started) == 2
    for each in started if os.name == "posix" else ():
        with pytest.raises(ProcessLookupError):
            os.kill(each, 0)


def test_one_crash_costs_one_game(bot):
    once = bot("once", "if not os.path.exists('x'): open('x', 'w'); os._exit(3)", HOLDS)
    found = by_name(tournament("pig", [once, "easy"], 20, 1, goal=20, time_limit=30))
    assert (found["once"].forfeits, found["easy"].forfeits) == (1, 0)
    assert found["once"].win_rate > 0


def test_a_file_that_does_not_load_forfeits_all_and_endless_games_are_given_up(bot, monkeypatch):
    monkeypatch.setattr(referee, "_LONGEST_STALL", 20)
    monkeypatch.setattr(referee, "MOST_EVENTS", 20)
    rolls = bot("rolls", 'return "roll"')
    found = by_name(tournament("pig", [bot("typo", "return ("), rolls, rolls], 4, 1, 30))
    assert found["typo"].forfeits == 8
    assert "SyntaxError" in found["typo"].faults[0].cause
    assert (found["rolls (2)"].win_rate, found["rolls (2)"].forfeits) == (0.5, 4)
    assert "would not end" in found["rolls (3)"].faults[0].cause


def test_a_bot_that_never_makes_a_move_wins_nothing_from_one_that_does_not_load(bot):
    bots = [bot("typo", "return ("), bot("silent", "return None"), "easy"]
    found = by_name(tournament("pig", bots, 4, 1, 30, goal=20))
    assert [found[name].win_rate for name in ("typo", "silent", "easy")] == [0, 0, 1]
    assert found["silent"].faults[0].cause.startswith("It returned None. Is a return missing?")


def test_yacht_is_measured_in_points():
    results = tournament("yacht", ["random", "best"], 2, 1)
    best, random = results.standings
    assert (results.unit, best.bot, best.win_rate) == ("points", "best", 1)
    assert best.loss_per_game < 0.01 < 60 < random.loss_per_game


def test_bots_take_the_shortest_name_that_tells_them_apart(bot):
    words = [
        bot("ana"),
        bot("a/ben"),
        bot("b/ben") + ":play",
        bot("eve") + ":x",
        "eve:y",
        "bot:best",
    ]
    names = [each.name for each in entrants(adapter_for(Pig()), words)]
    assert names == ["ana", str(Path("a/ben")), str(Path("b/ben")), "eve:x", "eve:y", "best"]


@pytest.mark.parametrize(
    ("bots", "options", "words"),
    [
        (["best"], {}, "2 to 200 bots"),
        (["best", "gone.py"], {}, "no file 'gone.py'"),
        (["best", "gone:play"], {}, "no module 'gone'"),
        (["best", "bets"], {}, "Did you mean best"),
        (["best", print], {}, "own process"),
        (["best", "easy"], {"time_limit": "nan"}, "above 0"),
        (["best", "easy"], {"games": 0}, "number of games"),
    ],
)
def test_bad_input_is_refused_before_any_game(bots, options, words):
    with pytest.raises(UnreadableError, match=words):
        tournament("pig", bots, **options)


def test_a_wrong_signature_is_told_the_right_one(bot):
    Path("cy.py").write_text("def play():\n    return 'roll'\n")
    cy = by_name(tournament("pig", ["cy.py", "easy"], 4, 1, goal=20))["cy"]
    [fault] = cy.faults
    assert cy.forfeits == 4
    assert fault.cause.endswith("Write def play(state): in place of play().")


def test_the_starter_bot_plays_as_its_comments_say():
    starter = Path(__file__).parents[2] / "examples/starter_bot.py"
    results = tournament("pig", [str(starter), "hold-at-10"], 20, 1, time_limit=30)
    assert [(each.win_rate, each.forfeits) for each in results.standings] == [(0.5, 0)] * 2
