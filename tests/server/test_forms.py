"""What the page's forms need of the server: their fields, and errors that name a field."""

import re
from importlib.resources import files
from itertools import groupby

import pytest

from rollwise.api.catalogue import describe_rules, list_games, prepare_advice
from rollwise.games import GAMES
from rollwise.games.options import Option
from rollwise.text.messages import Message
from tests.server.clients import http, ok, refused

NOT_FOR_A_SCREEN = re.compile(r"--|None|[a-z]-[a-z]|_|\([XO]\)")
YAHTZEE = {"rules": "yahtzee"}
DICE = {"dice": [3, 3, 3, 5, 5]}


def test_the_catalogue_says_what_each_rule_set_is_called(server):
    games = {game["name"]: game["rule_sets"] for game in ok(http.get(f"{server.url}/api/games"))}
    titles = {each["name"]: each["title"] for each in games["yacht"]}
    assert [titles[name] for name in ("classic", "clubhouse", "yatzy")] == [
        "Yacht",
        "Yacht",
        "Yatzy",
    ]
    assert games["pig"] == []


def test_the_catalogue_names_each_games_module_and_whether_it_has_choices():
    games = list_games()
    assert all((files("rollwise") / "page" / game["page"]).is_file() for game in games)
    assert [game["name"] for game in games if not game["has_choices"]] == ["race"]


def as_sent(fields):
    """What the page sends for a form that nobody has changed."""

    def value(field):
        match field["kind"]:
            case "group":
                return as_sent(field["fields"])
            case "several":
                return ",".join(name for name, _ in field["choices"])
            case "dice":
                return [3] * field["dice"]
            case "flag":
                return bool(field["value"])
        return "" if field["value"] is None else field["value"]

    return {field["name"]: value(field) for field in fields}


EVERY_RULE_SET = [
    (name, {"rules": rule_set} if rule_set else {})
    for name, game in GAMES.items()
    for rule_set in game.rule_sets or [None]
]
HOUSE_RULES = [
    ("pig", {"goal": 30, "wipeout": True}),
    ("race", {"length": 9, "holes": "none"}),
    ("yacht", {**YAHTZEE, "joker": "free", "five_alike_house": True, "points": {"yahtzee": 0}}),
]


@pytest.mark.parametrize(("name", "rules"), EVERY_RULE_SET + HOUSE_RULES)
def test_forms_start_at_the_rules_in_force_and_at_a_position_that_can_arise(name, rules):
    checked = describe_rules(name, rules)
    assert describe_rules(name, as_sent(checked["rule_fields"]))["rules"] == checked["rules"]
    fields = checked["position_fields"]
    for switch in [switch for switch, _ in groupby(field["switch"] for field in fields)]:
        shown = [field for field in fields if field["switch"] in (None, switch)]
        prepare_advice(name, rules, as_sent(shown))
    for field in checked["rule_fields"] + checked["position_fields"]:
        assert isinstance(field["label"], Message), field["name"]


def test_a_field_is_offered_only_where_its_rule_applies():
    def offered(rule_set):
        checked = describe_rules("yacht", {"rules": rule_set})
        return as_sent(checked["rule_fields"] + checked["position_fields"])

    classic, yahtzee = offered("classic"), offered("yahtzee")
    assert classic["points"] == {"little-straight": 30, "big-straight": 30, "yacht": 50}
    joker = next(f for f in describe_rules("yacht", {})["rule_fields"] if f["name"] == "joker")
    assert [kind for kind, _ in joker["choices"]] == ["any", "none"]
    assert yahtzee.keys() - classic.keys() == {
        "bonus_at",
        "upper",
        "against_upper",
        "yahtzee_scored",
        "against_yahtzee_scored",
    }


def test_an_option_with_no_label_is_shown_by_its_name_and_help():
    field = Option("two_dice", "flag", "Throw two dice.").field(None)
    assert (field.label, field.hint) == ("Two dice", "Throw two dice.")


@pytest.mark.parametrize(
    ("game", "rules", "position", "field", "words"),
    [
        ("race", {"length": ""}, {}, "length", "number of blocks"),
        ("race", {"length": 10, "holes": "7, 14"}, {}, "holes", "black hole"),
        ("race", {"holes": "2,3,4"}, {}, "holes", "cannot be finished"),
        ("yacht", {"points": {"big-straight": ""}}, {}, "points.big-straight", "Big straight"),
        ("yacht", {"points": {"yacht": None}}, {}, "points.yacht", "not empty"),
        ("yacht", {"points": {"sixes": 3}}, {}, "points", "Sixes always holds"),
        ("yacht", {"joker": "free"}, {}, "joker", "no joker"),
        ("pig", {}, {"me": "", "them": "3"}, "me", "your total score"),
        ("pig", {}, {"me": "3", "them": ""}, "them", "their total score"),
        ("pig", {}, {"me": "3", "them": "4, 1"}, "them", "cannot be 1"),
        ("pig", {}, {"me": "3", "them": [0] * 8}, "them", "2 to 8"),
        ("pig", {}, {"me": "3", "them": "3", "turn": ""}, "turn", "turn score"),
        ("race", {}, {"me": "", "them": "out"}, "me", "your block"),
        ("race", {}, {"me": "out", "them": "7"}, "them", "hole"),
        ("yacht", {}, {"dice": []}, "dice", "five dice"),
        ("yacht", {}, {**DICE, "open": "none"}, "open", "no open box"),
        ("yacht", YAHTZEE, {**DICE, "upper": "5"}, "upper", "your open boxes"),
        (
            "yacht",
            YAHTZEE,
            {**DICE, "against": "all", "against_upper": ""},
            "against_upper",
            "Their",
        ),
        (
            "yacht",
            YAHTZEE,
            {**DICE, "open": "all", "yahtzee_scored": True},
            "yahtzee_scored",
            "both",
        ),
        ("yacht", {}, {**DICE, "against": "none"}, "against", "12 open boxes"),
        ("yacht", {}, {**DICE, "against": "all", "lead": ""}, "lead", "your lead"),
    ],
)
def test_an_error_names_its_field_in_a_players_words(server, game, rules, position, field, words):
    body = {"rules": rules, "position": position}
    error = refused(
        http.post(f"{server.url}/api/games/{game}/advice", json=body), 422, words
    ).json()
    assert error["field"] == field
    assert not NOT_FOR_A_SCREEN.search(error["detail"])


def test_an_error_about_no_field_has_only_its_detail(server):
    response = http.post(f"{server.url}/api/games/chess/rules", json={})
    assert list(refused(response, 422, "no game").json()) == ["detail"]


def test_how_to_play_the_race_speaks_of_no_terminal_marks(server):
    lines = ok(http.post(f"{server.url}/api/games/race/rules", json={}))["how_to_play"]
    assert "black hole" in lines[-1]
    assert not NOT_FOR_A_SCREEN.search(" ".join(lines))
