import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from rollwise import IllegalMoveError, Pig, Race, UnreadableError, Yacht
from rollwise.coach import advise, coach_for, position_options
from rollwise.games.pig import PigState
from rollwise.terminal.app import run


def test_a_first_screen_loads_nothing_heavy():
    script = """
import sys
from rollwise import Pig, Race, Yacht
from rollwise.coach import coach_for, review
from rollwise.coach.bots import LEVELS
for game in (Pig(), Race(), Yacht(), Yacht(seats=2)):
    coach = coach_for(game)
    assert [coach.bots.at_level(level)(game.start()) for level in LEVELS] == ["roll"] * 4
    assert coach.chances(game.start(), quick=True) is None and not coach.solver.ready
assert not {"numpy", "numba"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_threads_share_one_coach_and_one_solve():
    def solved(_):
        return coach_for(Race(length=31)).solver.solved

    with ThreadPoolExecutor(4) as pool:
        assert len(set(map(id, pool.map(solved, range(8))))) == 1
    coach = coach_for(Race(length=31))
    assert coach.chances(coach.game.start(), quick=True).exact


def test_solutions():
    assert coach_for(Pig()).solver.solve(fresh=True).value == pytest.approx(0.5305927253, abs=1e-9)
    assert coach_for(Yacht()).solver.solve().value == pytest.approx(166.955068, abs=2e-3)
    race = coach_for(Race()).solver.solve()
    assert "41.91 turns and 4.08 hole hits" in race.sentence
    assert set(race.as_json()) == {"value", "seconds", "exact", "chances", "turns", "hole_hits"}
    three = coach_for(Pig(seats=3)).solver.solve()
    assert not three.exact
    assert "estimated" in three.sentence


@pytest.mark.parametrize(
    ("name", "position", "best", "value", "unit", "exact"),
    [
        ("pig", {"me": 41, "them": "49", "turn": "22"}, "hold", 0.602305, "win", True),
        ("pig", {"me": 41, "them": 49, "turn": 27}, "roll", 0.655582, "win", True),
        ("pig", {"me": 90, "them": "3,99", "turn": 500}, "hold", 1, "win", False),
        ("race", {"me": "13", "them": 15}, "roll", 0.2330758127, "win", True),
        ("race", {"me": "out", "them": ["OUT"]}, "roll", 0.5079844404, "win", True),
        ("yacht", {"dice": "33355", "open": None}, "keep 3 3 3", 167.681023, "points", True),
        (
            "yacht",
            {"dice": "45556", "rolls-left": 1, "open": "chance", "against": "none", "lead": -27},
            *("keep 5 5 5 6", 0.083333, "win", True),
        ),
    ],
)
def test_advice_for_a_typed_position(name, position, best, value, unit, exact):
    advice = json.loads(json.dumps(advise(name, **position).as_json()))
    assert (advice["unit"], advice["exact"], advice["moves"][0]["move"]) == (unit, exact, best)
    assert advice["moves"][0]["value"] == pytest.approx(value, rel=1e-5)
    values = [move["value"] for move in advice["moves"]]
    assert values == sorted(values, reverse=True)
    assert ("estimate" in advice["note"]) != exact
    known = {option.name for option in position_options(name)}
    assert {key.replace("-", "_") for key in position} <= known


def test_the_bonus_counts_on_the_move_that_reaches_it():
    def sixes(upper):
        typed = {"dice": "66612", "rolls_left": 0, "open": "sixes", "upper": upper}
        return advise(Yacht("clubhouse"), **typed).moves[0].value

    assert [sixes(upper) for upper in (44, 45, 62, 63, 70)] == pytest.approx([18, 53, 53, 18, 18])


def test_a_scored_yahtzee_makes_the_next_one_pay():
    typed = {"dice": "44444", "rolls_left": 0, "open": "large straight"}
    assert advise(Yacht("yahtzee"), **typed).moves[0].value == 40
    assert advise(Yacht("yahtzee"), **typed, yahtzee_scored=True).moves[0].value == 140


@pytest.mark.parametrize("boxes", ["ones,full house", "1s fh", ["ones", "full-house"]])
def test_open_boxes_as_people_list_them(boxes):
    advice = advise("yacht", dice="11222", rolls_left=0, open=boxes)
    assert {each.move for each in advice.moves} == {"score ones", "score full-house"}


@pytest.mark.parametrize(
    ("game", "position", "reason"),
    [
        (Pig(), {"me": 100, "them": 0}, "0 to 99, not 100"),
        (Pig(), {"me": 5, "them": "3,-1"}, "from 0 to 99"),
        (Pig(), {"me": 5, "them": 3, "turn": 1}, "cannot be 1"),
        (Pig(), {"me": 5}, "Give their total score"),
        (Pig(), {"me": 1, "them": 0}, "your total score cannot be 1"),
        (Pig(), {"me": 5, "them": [0] * 8}, "2 to 8 seats"),
        (Pig(), {"me": 5, "them": 3, "dice": "1"}, "has no 'dice'"),
        (Race(), {"me": 7, "them": 3}, "hole"),
        (Race(), {"me": 3, "them": 20}, "from 0 to 19"),
        (Yacht(), {}, "five dice"),
        (Yacht(), {"dice": "3335"}, "five dice on the table, not 4"),
        (Yacht(), {"dice": "33355", "rolls_left": 3}, "from 0 to 2"),
        (Yacht(), {"dice": "33355", "open": "none"}, "no open box"),
        (Yacht(), {"dice": "33355", "open": "onse"}, "Did you mean ones"),
        (Yacht(), {"dice": "33355", "upper": 5}, "all open"),
        (Yacht(), {"dice": "33355", "open": "1,2,3,4,5", "upper": 7}, "sixes cannot add up"),
        (Yacht(), {"dice": "33355", "yahtzee_scored": True}, "nothing for extra"),
        (
            Yacht("yahtzee"),
            {"dice": "33355", "open": "all", "yahtzee_scored": True},
            "both open and scored",
        ),
        (Yacht(), {"dice": "33355", "lead": 4}, "your lead, give their open boxes"),
        (Yacht(), {"dice": "33355", "against": "ones"}, "12 open boxes"),
        (Yacht(), {"dice": "33355", "open": "1", "against": "1", "lead": 293}, "-292 to 292"),
        ("yacht", {"dice": "33355", "against": "all", "need": 0}, "target or against somebody"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(game, position, reason):
    with pytest.raises(UnreadableError, match=reason):
        advise(game, **position)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("pig --me 5", "--them: Give their total score."),
        ("yacht 33355 --lead 4", "--against: To count your lead"),
        ("yacht 33355 --against all --against-upper 5", "--against-upper: Their upper subtotal"),
        ("yacht 33355 --points yacht=900", "--points: The points for Yacht"),
        ("yacht", "or give --rolls-left 3"),
    ],
)
def test_the_terminal_says_which_flag_to_mend(line, told, capsys):
    assert run(["advise", *line.split()]) == 2
    assert told in " ".join(capsys.readouterr().err.split())


def test_advice_for_a_state():
    assert advise(Pig(), PigState((49, 41), 22, 1)) == advise(Pig(), me=41, them=49, turn=22)
    with pytest.raises(IllegalMoveError, match="over"):
        advise(Pig(), PigState((100, 0), 0, None))
    for state in (Race().start(), Pig(seats=3).start(), "41"):
        with pytest.raises(UnreadableError):
            advise(Pig(), state)
