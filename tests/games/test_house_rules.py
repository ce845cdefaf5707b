"""Yacht's house rules and rule files."""

import codecs
from dataclasses import replace
from pathlib import Path

import pytest

import rollwise
from rollwise import IllegalMoveError, UnreadableError, Yacht
from rollwise.games import new_game
from rollwise.games.yacht import named
from tests.playing import played

GRANDMAS = """name = "Grandma's"
based-on = "yahtzee"          # classic if left out
bonus = 50
joker = "none"
drop = ["three-of-a-kind"]

[boxes.two-pairs]
groups = [2, 2]
points = 15
"""
HERS = {
    "rules": "yahtzee",
    "name": "Grandma's",
    "joker": "none",
    "drop": ["three-of-a-kind"],
    "boxes": [{"name": "two-pairs", "groups": [2, 2], "points": 15}],
    "bonus": 50,
}


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "ours.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    ("dice", "box", "points"),
    [
        ("666655", "full house", 28),
        ("666655", "tower", 34),
        ("666655", "three pairs", 0),
        ("666655", "castle", 0),
        ("222555", "villa", 21),
        ("222555", "fh", 19),
        ("114466", "two pairs", 20),
        ("114466", "3p", 22),
        ("123456", "small straight", 15),
        ("123456", "full straight", 21),
        ("444443", "five of a kind", 20),
        ("444443", "yatzy", 0),
        ("444444", "yatzy", 100),
    ],
)
def test_maxi(dice, box, points):
    assert rollwise.score(dice, box, "maxi") == points


@pytest.mark.parametrize(
    ("definition", "dice", "points"),
    [
        ({"run": 3, "points": "matched"}, "12345", 12),
        ({"run": 3, "points": "all"}, "12356", 17),
        ({"faces": [1, 6], "points": "matched"}, "11663", 7),
        ({"faces": [6, 6], "points": 9}, "12346", 0),
        ({"only": [2, 4, 6], "points": "matched"}, "22466", 20),
        ({"only": [2, 4, 6], "points": 30}, "22465", 0),
        ({"groups": [2, 3], "points": "matched"}, "22555", 19),
        ({"points": "matched"}, "12346", 16),
    ],
)
def test_a_box_of_ones_own(definition, dice, points):
    assert rollwise.score(dice, "Öma_Ö", boxes={"öma ö": definition}) == points


def test_four_alike_as_pairs_and_points_for_any_lower_box():
    assert rollwise.score("44442", "two pairs", "yatzy") == 0
    assert rollwise.score("44442", "two pairs", "yatzy", four_alike_pairs=True) == 16
    assert rollwise.score("44442", "4k", points={"4k": "all"}) == 18
    assert rollwise.score("44422", "fh", points=["full-house=25"]) == 25
    assert rollwise.score("44442", "3k", "yahtzee", points=["3k=Matched"]) == 12


def test_without_a_joker_the_extra_is_still_paid():
    turns = [("roll", "44444"), "score yahtzee", ("roll", "44444"), "score large straight"]
    assert played(Yacht("yahtzee", joker="none"), *turns).scores == (150,)
    assert played(Yacht("yahtzee", joker="none", extra=0), *turns).scores == (50,)


def test_saved_rolls_belong_to_their_player():
    match = played(Yacht(saved_rolls=True, seats=2), ("roll", "12345"), "score little straight")
    assert match.state.rolls_left == 3
    match.play("roll", "11223")
    match.play("keep", "11223")
    match.play("score ones")
    assert (match.state.rolls_left, match.state.cards[1].saved) == (5, 1)


def test_boxes_in_order():
    match = played(Yacht(in_order=True), ("roll", "66666"))
    with pytest.raises(IllegalMoveError, match="in order, and ones is next"):
        match.play("score yacht")


@pytest.mark.parametrize(
    ("rules", "field", "cause"),
    [
        ({"points": ["bonus=25"]}, "points", "--bonus N"),
        ({"points": ["sixes=25"]}, "points", "sum of its face"),
        ({"points": ["choice=most"]}, "points.choice", "all .* or matched"),
        ({"bonus_at": 42}, "bonus_at", "no bonus"),
        ({"bonus": 35, "bonus_at": 106}, "bonus_at", "0 to 105"),
        ({"bonus": 35, "drop": ["upper"]}, "bonus", "needs an upper box"),
        ({"four_alike_pairs": True}, "four_alike_pairs", "no box for two pairs"),
        ({"rolls": 6}, "rolls", "1 to 5"),
        ({"rolls": 1, "saved_rolls": True}, "saved_rolls", "none to save"),
        ({"extra": 50, "drop": ["yacht"]}, "extra", "needs a box for five alike"),
        ({"joker": "free"}, "joker", "no joker"),
        ({"rules": "maxi", "dice": 5}, "dice", "Three pairs needs 6 dice"),
        ({"rules": "maxi", "boxes": {"more": {"points": 1}}}, "boxes", "at most 20 boxes"),
        ({"drop": ["upper", "lower"]}, "drop", "every box"),
        ({"boxes": {"total": {"points": 1}}}, "boxes", "another name"),
        ({"boxes": {"a=b": {"points": 1}}}, "boxes", "cannot have .=. in it"),
        ({"boxes": {"Big": {"points": 1}, "big": {"points": 2}}}, "boxes", "twice"),
        ({"name": "\x1b[2J"}, "name", "plain text"),
    ],
)
def test_what_has_no_meaning_is_refused_with_the_reason(rules, field, cause):
    with pytest.raises(UnreadableError, match=cause) as refusal:
        new_game("yacht", rules)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    "content",
    [
        GRANDMAS,
        codecs.BOM_UTF8 + GRANDMAS.replace("\n", "\r\n").encode(),
        GRANDMAS.encode("utf-16"),
        GRANDMAS.replace("-", "_").replace('"none"', '"NONE"').replace("bonus", "Bonus"),
        "In_Order = False\n" + GRANDMAS.replace("boxes.two", "Boxes.Two").replace("yah", "Yah"),
        GRANDMAS.replace(" = ", "\xa0=\xa0"),
    ],
    ids=range(6),
)
def test_a_file_is_read_as_meant_and_the_game_holds_all_of_it(file, content):
    game = Yacht(file(content))
    assert (game.rules, game.heading) == (HERS, "Grandma's")
    assert game == new_game("yacht", HERS) == Yacht.from_rule_file(game.rule_file)


def test_a_name_may_be_in_any_script():
    game = Yacht(name='Zoe\u0308 "👩\u200d🎨"')
    assert Yacht.from_rule_file(game.rule_file).heading == 'Zoë "👩\u200d🎨"'


def test_keywords_come_on_top_of_a_file(file):
    game = Yacht(
        str(file("bonus = 9\n[points]\nyacht = 1\nchoice = 2")), bonus=8, points={"yacht": 3}
    )
    assert game.rules == {"rules": "classic", "points": {"choice": 2, "yacht": 3}, "bonus": 8}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("bonnus = 5", "no key called 'bonnus'. Did you mean bonus?"),
        ("bonus-at = 1\nbonus_at = 2", "bonus-at: It is given twice"),
        ('based-on = "yahzee"', "based-on: .* Did you mean yahtzee?"),
        ('based-on = "other.toml"', "based-on: There is no rule set"),
        ("\njoker = none", "Line 2, 'joker = none', is not TOML.* in quotes"),
        ("[boxes.a]\ngroups = [4, 4]\npoints = 1", "boxes.a: A needs 8 dice"),
        ("[boxes.a]\nrun = 4", "boxes.a.points: The points for A must be"),
        ("[boxes.a]\nrun = 4\nonly = [1]\npoints = 1", "boxes.a: A has run and only"),
        ("[boxes.a]\nfaces = [7]\npoints = 1", "boxes.a.faces: 7 is not a face"),
        ("[boxes.a]\npoints = 1\nbonus = 3", "boxes.a: There is no key called 'bonus'"),
        ("a = " + "[" * 5000, "is not TOML"),
        ("a." * 9000 + "a = 1", "too many dots"),
        ("#" * 70_000, "at most 64 KB"),
    ],
    ids=range(13),
)
def test_a_mistake_is_named_with_its_file_its_key_and_the_fix(file, content, cause):
    with pytest.raises(UnreadableError, match=f"ours.toml: .*{cause}"):
        Yacht(file(content))


def test_only_the_library_and_the_command_line_read_a_file(file):
    path = str(file(GRANDMAS))
    with pytest.raises(UnreadableError, match="no rule set called"):
        new_game("yacht", {"rules": path})
    assert rollwise.score("22334", "two pairs", path) == 15
    assert rollwise.advise("yacht", rules=path, dice="22334", open="2p").moves[0].value == 15


@pytest.mark.parametrize("name", Yacht.rule_sets)
def test_a_named_rule_set_is_a_rule_file_and_stands_for_the_game(name):
    copied = Yacht(Path(named.__file__).with_name("sets") / f"{name}.toml")
    assert replace(copied.ruleset, name=name) == Yacht(name).ruleset
    assert new_game(name.upper()) == Yacht(name)


def test_the_key_of_a_rule_set_changes_with_the_scoring_and_not_with_the_printing():
    def key(**house):
        return Yacht(**house).ruleset.key

    assert key() == key(name="Ours") == key(order=["yacht"])
    houses = (
        {},
        {"five_alike_house": True},
        {"points": {"yacht": 40}},
        {"bonus": 35},
        {"bonus": 35, "bonus_at": 60},
        {"joker": "any"},
        {"extra": 50},
        {"rolls": 2},
        {"dice": 6},
        {"saved_rolls": True},
        {"in_order": True},
        {"in_order": True, "order": ["yacht"]},
        {"boxes": {"odd": {"only": [1, 3], "points": 9}}},
        {"boxes": {"odd": {"faces": [1, 3], "points": 9}}},
    )
    assert len({key(**house) for house in houses}) == len(houses)
