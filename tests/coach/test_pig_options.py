"""Advice, reasons and bots under two dice and equal turns."""

import pytest

from rollwise import Pig, RollwiseError, UnreadableError, advise, simulate
from rollwise.coach import coach_for, read_position
from rollwise.games.pig import PigState
from rollwise.lab.games import adapter_for

EQUAL, TWO = Pig(goal=50, equal_turns=True), Pig(goal=50, two_dice=True)


@pytest.mark.parametrize(
    ("position", "state"),
    [
        ({"me": 4, "them": [6, 8]}, PigState((4, 6, 8))),
        ({"me": 4, "them": [6, 8], "seat": 3}, PigState((6, 8, 4), 0, 2)),
        ({"me": 4, "them": [6, 58], "seat": ""}, PigState((58, 4, 6), 0, 1)),
        ({"me": 4, "them": [58, 6]}, PigState((58, 6, 4), 0, 2)),
    ],
)
def test_a_described_position_gets_its_seat(position, state):
    assert read_position(EQUAL, position)[1] == state


@pytest.mark.parametrize(
    ("game", "position", "words"),
    [
        (EQUAL, {"me": 4, "them": 58, "seat": 1}, "your seat is 2 or later"),
        (EQUAL, {"me": 4, "them": 8, "seat": 3}, "1 to 2"),
        (EQUAL, {"me": 50, "them": 8}, "0 to 49"),
        (TWO, {"me": 4, "them": 8, "seat": 2}, "only with equal turns"),
        (TWO, {"me": 3, "them": 8}, "no rolls add up"),
    ],
)
def test_one_that_cannot_arise_is_refused(game, position, words):
    with pytest.raises(UnreadableError, match=words):
        read_position(game, position)


@pytest.mark.parametrize(
    ("game", "state", "move", "words"),
    [
        (EQUAL, PigState((44, 44), 6), "hold", "1 player still has a turn, and 50 stays ahead"),
        (EQUAL, PigState((44, 0), 30), "roll", "not worth the risk"),
        (EQUAL, PigState((55, 40), 10, 1), "hold", "It took 6 more to lead"),
        (EQUAL, PigState((55, 40), 15, 1), "hold", "only ties"),
        (EQUAL, PigState((55, 40), 16, 1), "roll", "won the game"),
        (TWO, PigState((0, 0), 4), "hold", "gains 4.3 points on average, even counting the 1s"),
        (TWO, PigState((8, 0), 25), "roll", "One roll in 36 takes the 8 banked"),
    ],
)
def test_a_wrong_choice_gets_its_reason(game, state, move, words):
    coach = coach_for(game)
    advice = coach.advise(state)
    assert advice.best != move
    assert words in coach.grader.explain(state, move, advice)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "best", "keep-pace", "hold-at-5"])
def test_no_bot_holds_behind_in_the_last_round_or_risks_a_win(level):
    bot = coach_for(EQUAL).bots.at_level(level)
    moves = [bot(PigState((70, 10), score, 1)) for score in range(2, 70)]
    assert moves == ["roll"] * 59 + ["hold"] * 9


@pytest.mark.parametrize("game", [EQUAL, TWO], ids=str)
def test_the_levels_are_in_order(game):
    levels = ("easy", "medium", "hard", "best")
    rates = [simulate(game, [level, "best"], exact=True).seats[0].win_rate for level in levels]
    assert rates == sorted(rates)
    assert rates[-1] == pytest.approx(0.5)


def test_a_long_solve_waits_to_be_asked_for(monkeypatch):
    monkeypatch.setattr("rollwise.coach.pig.solver.LONGEST_UNASKED", 0)
    game = Pig(goal=23, two_dice=True)
    coach = coach_for(game)
    assert (coach.has_solver, coach.solver.long_solve.resumes) == (False, False)
    with pytest.raises(RollwiseError, match="rollwise solve pig"):
        advise(game, game.start())
    assert "best plays as hard" in adapter_for(game).notes(["best"])[0]
    assert coach.bots.at_level("best")(PigState((0, 0), 4)) == "roll"
    assert not coach.solver.ready
    coach.solver.solve()
    assert (coach.has_solver, coach.solver.needs()) == (True, None)
    assert advise(game, game.start()).exact


def test_only_the_new_options_can_make_a_solve_long():
    assert coach_for(Pig(goal=1000)).has_solver
    assert not coach_for(Pig(goal=1000, two_dice=True)).has_solver


def test_an_observation_under_equal_turns_has_the_lead_and_the_seats_to_come():
    adapter = adapter_for(EQUAL)
    assert adapter.observe(PigState((57, 40), 12, 1), 1) == (40, 57, 12, 0, True)
    assert adapter.observe(PigState((999, 40), 12, 1), 0) == (250, 40, 12, 1, False)
    assert adapter.highest() == (250, 250, 250, 1, 1)
