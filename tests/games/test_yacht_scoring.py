import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from rollwise import UnreadableError, Yacht, score

EXERCISM = Path(__file__).parents[3] / "shared" / "exercism" / "yacht.json"


def plainly(rules, dice):
    """Every box, written out with no thought for sharing."""
    counts, total, faces = Counter(dice), sum(dice), "".join(map(str, sorted(set(dice))))
    shape = sorted(counts.values())
    pairs = sorted((face for face in counts if counts[face] >= 2), reverse=True)
    three = next((face for face in counts if counts[face] >= 3), 0)
    four = next((face for face in counts if counts[face] >= 4), 0)
    run_of_four = any(run in faces for run in ("1234", "2345", "3456"))
    run_of_five = faces in ("12345", "23456")
    names = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    upper = {name: face * counts[face] for face, name in enumerate(names, start=1)}
    lower = {
        "classic": {
            "four-of-a-kind": 4 * four,
            "full-house": total * (shape == [2, 3]),
            "little-straight": 30 * (faces == "12345"),
            "big-straight": 30 * (faces == "23456"),
            "choice": total,
            "yacht": 50 * (shape == [5]),
        },
        "clubhouse": {
            "four-of-a-kind": total * bool(four),
            "full-house": total * (shape in ([2, 3], [5])),
            "small-straight": 15 * run_of_four,
            "large-straight": 30 * run_of_five,
            "choice": total,
            "yacht": 50 * (shape == [5]),
        },
        "yatzy": {
            "one-pair": 2 * sum(pairs[:1]),
            "two-pairs": 2 * sum(pairs) * (len(pairs) == 2),
            "three-of-a-kind": 3 * three,
            "four-of-a-kind": 4 * four,
            "full-house": total * (shape == [2, 3]),
            "small-straight": 15 * (faces == "12345"),
            "large-straight": 20 * (faces == "23456"),
            "chance": total,
            "yatzy": 50 * (shape == [5]),
        },
        "yahtzee": {
            "three-of-a-kind": total * bool(three),
            "four-of-a-kind": total * bool(four),
            "full-house": 25 * (shape == [2, 3]),
            "small-straight": 30 * run_of_four,
            "large-straight": 40 * run_of_five,
            "chance": total,
            "yahtzee": 50 * (shape == [5]),
        },
    }
    return upper | lower[rules]


@pytest.mark.parametrize("rules", ["classic", "clubhouse", "yatzy", "yahtzee"])
def test_every_box_of_every_throw(rules):
    game = Yacht(rules)
    for dice in product(range(1, 7), repeat=5):
        assert game.offers(game.play(game.start(), "roll", dice)) == plainly(rules, dice), dice


@pytest.mark.skipif(not EXERCISM.exists(), reason="Exercism's cases are not beside the checkout")
def test_exercisms_cases():
    cases = json.loads(EXERCISM.read_text())["cases"]
    scores = [score(case["input"]["dice"], case["input"]["category"]) for case in cases]
    assert len(scores) == 29
    assert scores == [case["expected"] for case in cases]


def test_house_rules_change_a_score():
    assert score("12345", "little straight", points={"little-straight": 15}) == 15
    assert score("12345", "little straight", points=["small straight = 0"]) == 0
    assert score("44444", "full house") == 0
    assert score("44444", "full house", five_alike_house=True) == 20
    assert score("44444", "full house", "clubhouse", five_alike_house=False) == 0
    assert score("44444", "full house", "yahtzee", five_alike_house=True) == 25


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"rules": "yatzee"}, "Did you mean yahtzee"),
        ({"joker": "free"}, "have no joker"),
        ({"rules": "yahtzee", "joker": "wild"}, "forced, free, any or none"),
        ({"points": ["sixes=10"]}, "for a lower box"),
        ({"points": ["yacht=201"]}, "0 to 200"),
        ({"points": ["yacht=-1"]}, "0 to 200"),
        ({"points": ["yacht"]}, "BOX=N"),
        ({"points": 5}, "BOX=N"),
        ({"five_alike_house": 1}, "true or false"),
    ],
)
def test_impossible_house_rules_are_refused(rules, cause):
    with pytest.raises(UnreadableError, match=cause):
        Yacht(**rules)


def test_rules_that_change_nothing_are_the_same_game():
    assert Yacht("Yahtzee", joker="forced", points={"fh": 25}) == Yacht("yahtzee")
