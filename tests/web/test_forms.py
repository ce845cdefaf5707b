"""What the page's forms need of the server: rule sets by name, and errors that name a field."""

import re

import pytest

from tests.web.clients import http, ok, refused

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


@pytest.mark.parametrize(
    ("game", "rules", "position", "field", "words"),
    [
        ("race", {"length": ""}, {}, "length", "number of blocks"),
        ("race", {"length": 10, "holes": "7, 14"}, {}, "holes", "black hole"),
        ("race", {"holes": "2,3,4"}, {}, "holes", "cannot be finished"),
        ("yacht", {"points": {"big-straight": ""}}, {}, "points.big-straight", "Big straight"),
        ("yacht", {"points": {"yacht": None}}, {}, "points.yacht", "not empty"),
        ("yacht", {"points": {"four-of-a-kind": 3}}, {}, "points", "not Four of a kind"),
        ("yacht", {"joker": "free"}, {}, "joker", "no joker"),
        ("pig", {}, {"me": "", "them": "3"}, "me", "your total score"),
        ("pig", {}, {"me": "3", "them": ""}, "them", "their total score"),
        ("pig", {}, {"me": "3", "them": "4, 1"}, "them", "cannot be 1"),
        ("pig", {}, {"me": "3", "them": [0] * 6}, "them", "2 to 6"),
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
