"""Kniffel's joker, the printed order of the boxes, sums with points on top, and own names."""

import pickle

import pytest

import rollwise
from rollwise import IllegalMoveError, Race, UnreadableError, Yacht
from rollwise.games import new_game
from rollwise.games.yacht.rulesets import Card
from rollwise.lab.games import adapter_for
from tests.playing import padded, played

LOWER = {
    "yahtzee": "three-of-a-kind four-of-a-kind full-house small-straight large-straight "
    "yahtzee chance",
    "kniffel": "three-of-a-kind four-of-a-kind full-house small-straight large-straight "
    "kniffel chance",
    "yatzy": "one-pair two-pairs three-of-a-kind four-of-a-kind small-straight large-straight "
    "full-house chance yatzy",
    "clubhouse": "choice four-of-a-kind full-house small-straight large-straight yacht",
}


def offers_after(game, first):
    """What five twos are offered, once `first` has gone in the kniffel box."""
    return game.offers(played(game, ("roll", first), "score kniffel", ("roll", "22222")).state)


def test_a_further_kniffel_takes_any_boxs_top_score_and_50_more():
    game = Yacht("kniffel")
    assert list(offers_after(game, "66666").values()) == [
        *(5, 10, 15, 20, 25, 30),
        *(30, 30, 25, 30, 40, 30),
    ]
    turns = ("roll", "66666"), "score kniffel", ("roll", "22222"), "score sixes"
    assert played(game, *turns).scores == (50 + 30 + 50,)
    assert padded(game, "kniffel", "22222 sixes").scores == (130,)


def test_after_a_struck_kniffel_five_alike_score_as_other_dice_do():
    game = Yacht("kniffel")
    assert list(offers_after(game, "12345").values()) == [0, 10, 0, 0, 0, 0, 10, 10, 0, 0, 0, 10]
    turns = ("roll", "12345"), "score kniffel", ("roll", "22222"), "score twos"
    assert played(game, *turns).scores == (10,)


def test_that_joker_fits_any_card_with_a_box_for_five_alike():
    rules = Yacht("yatzy", joker="any", points={"full-house": "all+30"}).ruleset
    offers = rules.offers(Card((None,) * 14 + (50,)), (1,) * 5)
    assert [offers[rules.places[box]] for box in ("two-pairs", "full-house")] == [22, 58]
    with pytest.raises(UnreadableError, match="needs a box for five alike"):
        Yacht("yatzy", joker="any", drop=["yatzy"])


@pytest.mark.parametrize("name", LOWER)
def test_a_card_is_drawn_and_filled_in_order_as_it_is_printed(name):
    game, lower = Yacht(name, in_order=True, drop=["upper"]), LOWER[name].split()
    assert [box["name"] for box in game.scene(game.start())["boxes"]] == lower
    titles = [line.partition(":")[0] for line in game.how_to_play()[2 : 2 + len(lower)]]
    assert titles == [box.replace("-", " ").capitalize() for box in lower]
    match = played(game, *(move for box in lower for move in (("roll", "12345"), f"score {box}")))
    assert [title for title, _ in game.figures(match.steps, 0)][: len(lower)] == titles
    assert padded(game, *(f"12345 {box}" for box in lower)).scores == match.scores
    with pytest.raises(IllegalMoveError, match="in order"):
        played(game, ("roll", "12345"), f"score {lower[-1]}")


def test_the_environments_keep_their_numbers():
    adapter = adapter_for(Yacht("yahtzee"))
    assert adapter.actions()[-2:] == ("score chance", "score yahtzee")
    assert adapter.observed()[18:20] == ("open_chance", "open_yahtzee")


def test_an_order_of_ones_own_puts_its_boxes_first_and_a_new_box_last():
    game = Yacht("clubhouse", order=["yacht", "fh"], boxes={"own": {"points": 1}})
    assert game.rules["order"] == [
        *("yacht", "full-house", "choice", "four-of-a-kind"),
        *("small-straight", "large-straight", "own"),
    ]
    assert Yacht.from_rule_file(game.rule_file) == game
    for order, cause in [(["ones"], "only lower boxes"), (["fh", "full house"], "twice")]:
        with pytest.raises(UnreadableError, match=cause) as refusal:
            Yacht(order=order)
        assert refusal.value.field == "order"


@pytest.mark.parametrize(
    ("worth", "dice", "box", "points"),
    [
        ("all+30", "22666", "full-house", 52),
        ("all+30", "23666", "full-house", 0),
        ("Matched + 40", "36666", "four-of-a-kind", 64),
        ("all+0", "36666", "four-of-a-kind", 27),
    ],
)
def test_a_sum_with_points_on_top(worth, dice, box, points):
    game = Yacht(points=[f"{box}={worth}"])
    assert rollwise.score(dice, box, points={box: worth}) == points
    assert Yacht.from_rule_file(game.rule_file) == game


def test_a_sum_with_points_on_top_is_told_in_words():
    game = Yacht(points={"full-house": "all+30"})
    assert game.rule_notes[-1] == "full house for all the dice plus 30"
    assert any(line.endswith("the sum of all five plus 30.") for line in game.how_to_play())


@pytest.mark.parametrize("worth", ["all+", "all+201", "all+-1", "all-3", "30+all", "all+1+1"])
def test_points_on_top_that_mean_nothing_are_refused(worth):
    with pytest.raises(UnreadableError, match="0 to 200") as refusal:
        Yacht(points={"choice": worth})
    assert refusal.value.field == "points.choice"


@pytest.mark.parametrize(
    "name", ["Große Straße", "1-2-3", "421", "Mum & Dad", 'St. Paul\'s "🎲"', "Hi-Lo", "सीधा"]
)
def test_a_box_of_ones_own_is_called_what_it_was_called(name):
    # A card with the same ids, so that a spelling which is cached for it would show.
    Yacht(boxes={name.lower(): {"points": 7}}).parse_move(f"score {name}")
    game = Yacht(boxes={name: {"points": 7}})
    again = Yacht.from_rule_file(game.rule_file), new_game("yacht", game.rules)
    for each in (game, *again, pickle.loads(pickle.dumps(game))):
        assert each == game
        assert each.scene(each.start())["boxes"][-1]["title"] == name
        assert each.move_words(f"score {name.lower()}") == f"score {name}"
    step = played(game, ("roll", "12345"), f"score {name}").steps[-1]
    assert game.narrate(step, "Ana") == f"Ana scored 7 points in {name}, total 7."
    for entry in (f"{name} 7", f"7 {name}", f"12345 {name}"):
        assert padded(game, entry).scores == (7,)


def test_digits_alone_are_still_dice_to_keep():
    assert Yacht(boxes={"1-2-3": {"points": 7}}).parse_move("1-2-3") == "keep 1 2 3"


@pytest.mark.parametrize(
    ("rules", "field", "value"),
    [
        ({"rules": "maxi-swedish", "rolls": 1}, "saved_rolls", False),
        ({"rules": "yatzy", "drop": ["fives", "sixes"]}, "bonus_at", 30),
        ({"rules": "yatzy", "drop": ["ones"]}, "bonus_at", 63),
        ({"rules": "yahtzee", "drop": ["yahtzee"]}, "joker", None),
        ({"rules": "kniffel", "drop": ["kniffel"]}, "extra", 0),
    ],
)
def test_a_default_gives_way_to_a_change_and_is_no_change_itself(rules, field, value):
    game = new_game("yacht", rules)
    assert (getattr(game.ruleset, field), game.rules) == (value, rules)


def test_a_race_is_shortened_past_a_hole_that_nobody_chose():
    for game in ("race", Race()):
        report = rollwise.simulate(game, ["best", "best"], games=1, length=10)
        assert report.game.holes == (7,)
    assert Race(holes=[3]).chosen_rules == {"length": 20, "holes": [3]}


@pytest.mark.parametrize("text", ["", " \n", "\ufeff", "# Our rules\n"])
def test_a_rule_file_with_no_rules_is_refused(text):
    with pytest.raises(UnreadableError, match="no rules in it"):
        Yacht.from_rule_file(text)
