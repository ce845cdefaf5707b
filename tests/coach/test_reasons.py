import re

import pytest

from rollwise import Pig, Yacht
from rollwise.coach import coach_for
from rollwise.coach.review import judge
from rollwise.coach.yacht.endings import endings
from rollwise.solvers.yacht.turn.multisets import multisets_of
from tests.coach.playing import played, position

LAST_ROLL = {"rolls_left": 0}


@pytest.mark.parametrize(
    ("game", "described", "move", "words"),
    [
        (Pig(), {"me": 60, "them": 95, "turn": 20}, "hold", "on 95, and goes out next turn 75%"),
        (Pig(), {"me": 60, "them": "10,95", "turn": 20}, "hold", "leading opponent is on 95"),
        (Pig(), {"me": 0, "them": 0, "turn": 8}, "hold", "gains 2.0 points .* on to 21"),
        (Pig(), {"me": 0, "them": 60, "turn": 21}, "hold", "trails by 39"),
        (Pig(), {"me": 0, "them": 0, "turn": 30}, "roll", "loses all 30 .* 30 against 0"),
        (Pig(), {"me": 50, "them": 0, "turn": 18}, "roll", "With the lead"),
        (Pig(), {"me": 90, "them": 0, "turn": 12}, "roll", "banked 102 and won"),
        (Pig(wipeout=True), {"me": 0, "them": 0, "turn": 98}, "hold", "the 98 banked .* 83%"),
        # A 1 or a 6 in two tries makes one straight or the other: 1 - (4 / 6) ** 2.
        (Yacht(), {"dice": "23456"}, "keep 2345", "sure 30.* only 56% of the time"),
        (Yacht(), {"dice": "33355"}, "score fh", "Two rolls were still left.* saves full house"),
        (Yacht(), {"dice": "66661"}, "score sixes", "yacht 31% .* cannot score less than the 24"),
        (Yacht(), {"dice": "23455", "rolls_left": 1}, "keep 55", "straight 17% .* against 0%"),
        (Yacht(), {"dice": "22255", **LAST_ROLL}, "score fives", "10 points in fives against 16"),
        (
            Yacht(),
            {"dice": "11246", **LAST_ROLL},
            "score choice",
            "Choice scores 12 more than ones",
        ),
        (Yacht(), {"dice": "12346", "open": "yacht,fh", **LAST_ROLL}, "score fh", "A 0 has to go"),
        (Yacht(), {"dice": "44136", "open": "sixes"}, "keep 44", "fours box is already filled"),
        (
            Yacht("yahtzee"),
            {"dice": "66655", "open": "sixes,fh", "upper": 45, **LAST_ROLL},
            *("score fh", "18 in sixes would have secured the bonus of 35"),
        ),
        (Yacht("yahtzee"), {"dice": "44442", **LAST_ROLL}, "score 4k", "count towards the bonus"),
    ],
)
def test_the_reason_is_about_the_position(game, described, move, words):
    verdict = judge(*position(game, **described), move)
    assert verdict.grade != "best"
    assert re.search(words, verdict.reason), verdict.reason
    assert verdict.best.words in verdict.comment
    assert verdict.cost in verdict.comment


def test_equally_good_moves_are_all_best():
    game, state = position(Yacht(), dice="11226", open="yacht")
    verdicts = [judge(game, state, move) for move in ("keep 1 1", "keep 2 2")]
    assert [(verdict.grade, verdict.reason) for verdict in verdicts] == [("best", "")] * 2


@pytest.mark.parametrize("game", [Yacht(), Yacht("yahtzee")], ids=repr)
def test_a_turns_endings_add_up_to_the_moves_value(game):
    coach, rules = coach_for(game), game.ruleset
    for step in played(game, [None], 5).steps[1::7]:
        card, (_, dice, rolls_left, _) = step.before.card, step.before
        if dice:
            ends = endings(rules, card, coach.solver.solved.turn(card), dice, rolls_left, step.move)
            cards = [
                rules.scored(card, multisets_of(5).rolls[roll], place)
                for roll, place in zip(ends.rolls, ends.places, strict=True)
            ]
            worth = [rules.total(after) + coach.solver.solved.to_come(after) for after in cards]
            value = ends.chances.dot(worth)
            assert value == pytest.approx(coach.move_values(step.before)[step.move][0], abs=1e-3)
