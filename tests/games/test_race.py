import pytest

from rollwise import Race, UnreadableError
from rollwise.transfer.records import record_text
from tests.playing import played


def race(*dice, **rules):
    return played(Race(**rules), *(("roll", [die]) for die in dice))


def test_only_a_six_lets_a_pawn_in_and_it_moves_no_further():
    assert [Race().moved(None, die) for die in range(1, 7)] == [None] * 5 + [0]


def test_a_pawn_moves_half_the_die():
    assert [Race().moved(1, die) - 1 for die in range(1, 7)] == [0, 1, 1, 2, 2, 3]


def test_landing_on_a_hole_goes_back_and_passing_is_safe():
    assert [Race().moved(block, 4) for block in (5, 6, 12, 13)] == [1, 8, 1, 15]
    match = race(6, 1, 6, 1, 6, 1, 2)
    assert match.tell(7) == "Ana rolled 2: moved 1 block into the black hole on 7, back to block 1."


def test_passing_the_last_block_wins_at_once():
    match = race(6, 6, 6, 6, 6, length=5)
    assert (match.over, match.winners, match.scores) == (True, (0,), (5, 3))


def test_the_record_counts_rolls_after_the_entering_six():
    match = race(2, 6, 6, 1, 1, 4, 6, 1, 6, length=5, holes=[2])
    assert record_text(match) == (
        "Ana\nTotal moves 3\nBlack hole hits 0\nWon the game\n\n"
        "Ben\nTotal moves 3\nBlack hole hits 1\nLost the game\n"
    )


def test_average_turns():
    assert Race().average_turns() == pytest.approx(41.911502, abs=1e-6)


@pytest.mark.parametrize(
    ("rules", "holes"),
    [
        ({"holes": "14, 7,7"}, (7, 14)),
        ({"holes": ["3,5", "9"]}, (3, 5, 9)),
        ({"holes": "None"}, ()),
        ({"holes": "［３，５］"}, (3, 5)),
        ({"length": 14}, (7,)),
        ({"length": 5}, ()),
    ],
)
def test_holes_as_people_give_them(rules, holes):
    assert Race(**rules).holes == holes


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"length": 4}, "5 to 100"),
        ({"length": 101}, "5 to 100"),
        ({"holes": "1"}, "2 to 19, not 1"),
        ({"holes": "20"}, "2 to 19, not 20"),
        ({"holes": "25"}, "2 to 19, not 25"),
        ({"holes": "seven"}, "not 'seven'"),
        ({"holes": 7}, "such as 7,14"),
        ({"holes": "2,3,4"}, "cannot be finished"),
        ({"holes": "17,18,19"}, "cannot be finished"),
        ({"holes": "3,4,6,7,9,10,12,13"}, "on average"),
    ],
)
def test_impossible_boards_are_refused(rules, cause):
    with pytest.raises(UnreadableError, match=cause):
        Race(**rules)
