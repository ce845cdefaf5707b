"""The habits that errors are classed under, and the words for a move that scores 0."""

from random import Random

import pytest

from rollwise import Pig, Yacht
from rollwise.coach import coach_for
from rollwise.coach.grades import ERRORS
from rollwise.coach.training.assessment import BOTS
from rollwise.coach.training.new_puzzles import positions_for
from rollwise.coach.training.trainer import trainer_for
from rollwise.coach.verdict import judge, runner_up
from rollwise.coach.yacht.error_kinds import KINDS
from tests.coach.leaks import CATCH_ALLS, shares_of_the_cost
from tests.coach.playing import position


@pytest.mark.parametrize("level", BOTS)
@pytest.mark.parametrize("game", [Yacht("yahtzee"), Yacht("yatzy"), Yacht(), Pig()], ids=repr)
def test_the_catch_alls_hold_under_a_quarter_of_a_bots_cost(game, level):
    shares = shares_of_the_cost(game, level, 12)
    assert sum(shares.get(leak, 0) for leak in CATCH_ALLS) < 0.25


@pytest.mark.parametrize(
    ("rules", "open", "dice", "rolls_left", "move", "best", "kind"),
    [
        ("yahtzee", "all", "22566", 2, "keep 2 2", "keep 6 6", "lower-pair"),
        ("yahtzee", "all", "11345", 2, "keep 1 3 4 5", "keep 3 4 5", "straight-end"),
        ("yahtzee", "twos,fours,yahtzee", "23566", 2, "keep 6 6", "keep 2", "filled-number"),
        ("yahtzee", "fh,yahtzee", "14466", 1, "keep 4 4", "keep 4 4 6 6", "breaking-pairs"),
        ("classic", "all", "35555", 0, "score fives", "score four-of-a-kind", "missing-hard-box"),
        ("yatzy", "three-of-a-kind", "11235", 2, "keep 1 1", "keep 5", "low-dice"),
        ("classic", "big-straight", "23446", 1, "keep 2 3 4", "keep 2 3 4 6", "breaking-straight"),
        ("classic", "sixes,yacht", "12266", 2, "keep 2 2 6 6", "keep 6 6", "holding-pairs"),
        ("classic", "sixes,yacht", "12566", 2, "keep 5 6 6", "keep 6 6", "spare-die"),
        ("classic", "sixes,yacht", "12666", 2, "keep 6 6", "keep 6 6 6", "breaking-set"),
        ("classic", "choice", "12556", 1, "keep 5 5", "keep 5 5 6", "dropping-high-die"),
        ("classic", "ones,sixes", "12346", 0, "score sixes", "score ones", "grabbing-points"),
        ("classic", "ones,sixes", "16666", 0, "score ones", "score sixes", "leaving-points"),
        ("classic", "ones,twos", "11234", 0, "score twos", "score ones", "equal-points"),
        (
            "yahtzee",
            "ones,large-straight",
            "23456",
            0,
            "score ones",
            "score large-straight",
            "missing-straight",
        ),
        ("classic", "sixes", "12355", 2, "keep 5 5", "keep", "filled-number"),
        ("classic", "choice", "12445", 2, "keep 4 4 5", "keep 5", "wrong-keep"),
    ],
)
def test_an_error_is_classed_under_its_habit(rules, open, dice, rolls_left, move, best, kind):
    verdict = judge(*position(Yacht(rules), open=open, dice=dice, rolls_left=rolls_left), move)
    assert (verdict.best, verdict.kind) == (best, kind)


def test_where_rolls_are_saved_rolling_on_spends_them():
    game = Yacht(saved_rolls=True, drop=["ones", "twos", "threes", "fours", "yacht"])
    verdict = judge(*position(game, dice="23456", rolls_left=2), "keep 6")
    assert verdict.kind == "missing-straight"
    assert judge(*position(game, dice="55666", rolls_left=2), "keep 5 5").kind == "spending-rolls"


@pytest.mark.parametrize(
    ("game", "leak"),
    [
        *((Pig(), leak) for leak in trainer_for(Pig()).kinds),
        *(
            (Yacht("yahtzee" if leak == "straight-end" else "yatzy"), leak)
            for leak in KINDS
            if leak != "spending-rolls"
        ),
    ],
    ids=str,
)
def test_every_habit_has_fresh_puzzles_in_which_it_is_an_error(game, leak):
    [state] = positions_for(coach_for(game), 1, leak, Random(1))
    verdicts = [judge(game, state, move) for move in game.legal_moves(state)]
    assert leak in {each.kind for each in verdicts}
    assert sum(each.grade not in ERRORS for each in verdicts) == 1


def test_a_move_that_scores_0_says_so_and_can_be_typed_that_way():
    game, state = position(Yacht(), open="full-house,choice", dice="11234", rolls_left=0)
    advice = coach_for(game).advise(state).as_json()
    assert [(each["move"], each["words"]) for each in advice["moves"]] == [
        ("score full-house", "score 0 in full house"),
        ("score choice", "score choice"),
    ]
    assert advice["sentence"].startswith("Best is score 0 in full house: ")
    assert "score 0 in full house was better" in judge(game, state, "choice").comment
    assert judge(game, state, "score 0 in full house").as_json()["words"] == "score 0 in full house"


def test_a_move_that_ties_with_the_best_is_not_the_runner_up():
    game, state = position(Yacht(), open="yacht", dice="11223", rolls_left=1)
    assert {each.move for each in coach_for(game).advise(state).moves[:2]} == {
        "keep 1 1",
        "keep 2 2",
    }
    assert runner_up(game, state)["move"] not in ("keep 1 1", "keep 2 2")
    assert runner_up(*position(Yacht(), open="yacht", dice="11223", rolls_left=0)) is None
