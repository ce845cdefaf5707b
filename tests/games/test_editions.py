"""A named rule set may change, and a game that was stored under it does not."""

import hashlib
import json
from itertools import combinations_with_replacement

import pytest

from rollwise import UnreadableError, Yacht
from rollwise.games import new_game, stored_game
from rollwise.games.yacht.editions import edition_rules, todays_edition
from tests.playing import EVERY_GAME, played

#: What each edition of each set was when it was released. Add to these, and never change one.
RELEASED = {
    "classic": ["ff74eab457"],
    "clubhouse": ["fa8bc89446", "2323f1f3af"],
    "yatzy": ["e092632831", "b88f291758"],
    "yahtzee": ["102b2314df", "0bfd892e6e"],
    "kniffel": ["eee518b583", "1b0733b090"],
    "maxi": ["681b51f8b2"],
    "maxi-swedish": ["f8513e4ce8"],
}


def fingerprint(rules):
    """A digest of all that bears on play, and of nothing in how the source spells it."""
    rolls = combinations_with_replacement(range(1, 7), rules.dice)
    facts = [
        list(rules.places),
        [rules.points(dice) for dice in rolls],
        [rules.bonus, rules.bonus_at, rules.joker, rules.extra, rules.rolls],
        [rules.saved_rolls, rules.in_order],
        [box.name for box in rules.printed],
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:10]


@pytest.mark.parametrize("name", Yacht.rule_sets)
def test_a_rule_set_changes_only_by_a_new_edition(name):
    editions = range(1, todays_edition(name) + 1)
    assert [fingerprint(edition_rules(name, each)) for each in editions] == RELEASED[name], (
        "To change a set, undo the change in a file in sets/earlier: see docs/reference/formats.md."
    )


@pytest.mark.parametrize("game", EVERY_GAME, ids=repr)
def test_stored_rules_give_the_game_back(game):
    assert stored_game(game.name, json.loads(json.dumps(game.stored_rules)), game.seats) == game


@pytest.mark.parametrize(
    ("rules", "edition"),
    [
        ({"rules": "kniffel"}, 2),
        ({"rules": "kniffel", "joker": "none"}, 2),
        ({"rules": "kniffel", "joker": "none", "extra": 0}, None),
        ({"rules": "kniffel", "drop": ["kniffel"]}, None),
        ({"rules": "yatzy", "bonus": 25}, None),
        ({"rules": "yatzy", "in_order": True}, 2),
        ({"rules": "classic", "in_order": True}, None),
    ],
)
def test_an_edition_is_stored_only_where_the_first_would_play_differently(rules, edition):
    assert new_game("yacht", rules).stored_rules.get("edition") == edition


def test_a_kniffel_game_of_the_first_edition_keeps_its_score():
    turns = [("roll", "44444"), "score kniffel", ("roll", "44444"), "score large straight"]
    old = stored_game("yacht", {"rules": "kniffel"})
    assert (played(old, *turns).scores, played(Yacht("kniffel"), *turns).scores) == ((50,), (140,))
    assert old.rule_notes == ["no joker", "no extra"]
    assert old == Yacht.from_rule_file('based-on = "kniffel"\nedition = 1')


@pytest.mark.parametrize("name", ["clubhouse", "yatzy", "yahtzee", "kniffel"])
def test_a_game_in_order_keeps_the_order_of_its_edition(name):
    house = {"rules": name, "in_order": True, "drop": ["upper"], "boxes": {"own": {"points": 1}}}
    old = stored_game("yacht", house)
    turns = [move for box in old.ruleset.places for move in (("roll", "12345"), f"score {box}")]
    assert played(old, *turns).over
    assert old.ruleset.printed != new_game("yacht", house).ruleset.printed
    assert stored_game("yacht", old.stored_rules) == new_game("yacht", old.rules) == old


def test_any_other_game_is_drawn_in_todays_order():
    assert stored_game("yacht", {"rules": "yatzy", "bonus": 25}) == Yacht("yatzy", bonus=25)


def test_an_edition_to_come_asks_for_an_upgrade():
    with pytest.raises(UnreadableError, match=r"edition 3 of kniffel.* Upgrade"):
        stored_game("yacht", {"rules": "kniffel", "edition": 3})
