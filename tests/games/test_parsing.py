import numpy as np
import pytest

from rollwise import Pig, UnreadableError, Yacht, score
from rollwise.games import new_game
from rollwise.games.parsing import parse_dice, parse_number
from rollwise.games.yacht.box_names import parse_box


@pytest.mark.parametrize(
    "typed",
    [
        "33355",
        " 3 3\t3 5 5\r\n",
        "3,3,3,5,5",
        "3-3-3-5-5",
        "3 - 3 - 3 - 5 - 5",
        "[3, 3, 3, 5, 5]",
        "⚂⚂⚂⚄⚄",
        "⚂\ufe0f ⚂ ⚂ ⚄ ⚄",
        "３３３５５",
        "３、３、３、５、５",
        (3, 3, 3, 5, 5),
        np.array([3, 3, 3, 5, 5]),
    ],
)
def test_dice_as_people_type_them(typed):
    assert parse_dice(typed, 5) == (3, 3, 3, 5, 5)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3335", "5 dice, not 4"),
        ("333555", "5 dice, not 6"),
        ("33357", "'7' is not a face"),
        ("3 3 3 five 5", "'five' is not a face"),
        ("03355", "'0' is not a face"),
        ("-3 3 3 5 5", "'-' is not a face"),
        ("3.3 3 5 5", "'.' is not a face"),
        ([3, 3, 3, 5, 5.5], "5.5 is not a face"),
        ([3, 3, 3, 5, True], "True is not a face"),
        (None, "as a list"),
    ],
)
def test_anything_else_is_refused(typed, cause):
    with pytest.raises(UnreadableError, match=cause):
        score(typed, "choice")


@pytest.mark.parametrize(
    ("rules", "typed", "box"),
    [
        ("classic", "Full_House", "full-house"),
        ("classic", "FULL HOUSE", "full-house"),
        ("classic", "fh", "full-house"),
        ("classic", "aces", "ones"),
        ("classic", "1s", "ones"),
        ("classic", "6's", "sixes"),
        ("classic", "4 of a kind", "four-of-a-kind"),
        ("classic", "chance", "choice"),
        ("classic", "small straight", "little-straight"),
        ("classic", "large", "big-straight"),
        ("classic", "five", "fives"),
        ("classic", "y", "yacht"),
        ("classic", "ls", "little-straight"),
        ("yahtzee", "ls", "large-straight"),
        ("yatzy", "yahtzee", "yatzy"),
        ("yatzy", "two pair", "two-pairs"),
        ("yahtzee", "big straight", "large-straight"),
        ("yahtzee", "choice", "chance"),
    ],
)
def test_boxes_as_people_name_them(rules, typed, box):
    assert parse_box(Yacht(rules).ruleset, typed) == box


@pytest.mark.parametrize(
    ("typed", "help"),
    [
        ("four", "fours or four-of-a-kind"),
        ("straight", "little-straight or big-straight"),
        ("ful hose", "Did you mean full-house"),
        ("two pairs", "classic rules have no two-pairs"),
        ("", "Name a box"),
        ("zzz", "The boxes are ones"),
    ],
)
def test_a_doubtful_box_gets_help(typed, help):
    with pytest.raises(UnreadableError, match=help):
        score("33355", typed)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("KEEP 5,3,3", "keep 3 3 5"),
        ("k533", "keep 3 3 5"),
        ("⚂⚂", "keep 3 3"),
        ("keep none", "keep"),
        ("s fh", "score full-house"),
        ("score: 4 of a kind", "score four-of-a-kind"),
        ("Full house", "score full-house"),
        ("3s", "score threes"),
        ("small", "score little-straight"),
        ("cho", "score choice"),
    ],
)
def test_moves_as_people_type_them(typed, move):
    assert Yacht().parse_move(typed) == move


@pytest.mark.parametrize(
    ("typed", "help"),
    [
        ("y", "not a move"),
        ("yes", "not a move"),
        ("four", "fours or four-of-a-kind"),
        ("keep all", "score a box"),
        ("hold", "score a box"),
        ("3", "keep 3 or score threes"),
        ("kepe 3", "Did you mean keep"),
    ],
)
def test_a_stray_word_is_never_a_move(typed, help):
    with pytest.raises(UnreadableError, match=help):
        Yacht().parse_move(typed)


def test_a_number_may_be_typed_as_errors_print_it():
    assert Pig(goal="1,000").goal == 1000
    with pytest.raises(UnreadableError):
        Pig(goal="10,0")


def test_a_rule_set_stands_for_its_game():
    assert new_game("Yahtzee") == new_game("yacht", {"rules": "yahtzee"})
    with pytest.raises(UnreadableError, match="Did you mean yahtzee"):
        new_game("yahtze")


@pytest.mark.parametrize("nothing", [None, "", "  "])
def test_a_missing_number_is_called_empty(nothing):
    with pytest.raises(UnreadableError, match=r"from 1 to 9, not empty\.$"):
        parse_number(nothing, 1, 9, "The goal")
