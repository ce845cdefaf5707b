"""`daily`, `play --challenge` and `scoreboard`."""

import json
import re
from datetime import date

import pytest

from rollwise.games import new_game

BOXES = [box.name for box in new_game("yahtzee").ruleset.boxes]


def card(boxes=BOXES):
    return [move for box in boxes for move in ("roll", f"score {box}")]


def test_the_days_game_has_the_date_as_its_code(rollwise):
    played = rollwise("daily", "yahtzee", "Ana", lines=["hint", "undo", *card()])
    assert "hints and the review open when the game ends" in played.err
    assert "every move stands" in played.err
    assert re.search(r"Perfect play scored \d+ with these dice", played.out)
    exported = json.loads(rollwise("export", "last").out)
    assert exported["dice"] == {"source": "challenge", "code": date.today().isoformat()}
    assert "1 day in a row" in rollwise("daily", "--calendar").out
    assert "does not count" in rollwise("daily", lines=card(BOXES[::-1])).out
    [result] = json.loads(rollwise("scoreboard", "--json").out)["results"]
    assert result["key"] == exported["id"]


def test_an_unfinished_day_is_resumed(rollwise):
    rollwise("daily", "pig", "Ana", "--date", "2024-03-17", lines=["roll"])
    rollwise("daily", "pig", "Ana", "--date", "2024-03-17")
    assert [game["challenge"] for game in json.loads(rollwise("history", "--json").out)] == [
        "2024-03-17"
    ]


def test_a_link_is_played_and_both_cards_are_shown(rollwise):
    rollwise("play", "yahtzee", "Ana", "--challenge", "cabin", lines=card())
    shared = rollwise("scoreboard", "yahtzee", "cabin", "--share", "https://dice.example/").out
    link = shared.splitlines()[-1]
    assert link.startswith("https://dice.example/#/challenge?link=rw_")
    rollwise("delete", "last")
    wrong = rollwise("play", "yatzy", "Ben", "--challenge", link)
    assert (wrong.code, "That link is to a game of Yahtzee" in wrong.err) == (2, True)
    played = rollwise("play", "yacht", "Ben", "--challenge", link, lines=card(BOXES[::-1])).out
    before, after = played.split("Ben finished with")
    assert before.count("Ana") == 1
    assert re.search(r"Ben +Ana\n", after)
    assert "The games parted in turn 1" in after
    again = rollwise("scoreboard", "yahtzee", "cabin", "--name", "Ben", "--against", "ana").out
    assert again in after


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("play pig Ana Ben --challenge a", "one name at most"),
        ("play pig bot --challenge a", "one name at most"),
        ("play pig --challenge a --seed 1", "its own dice"),
        ("play pig --challenge a --coach", "no coach"),
        ("play pig Ana --challenge a --head-start Ana=5", "no coach or head start"),
        ("play pig --challenge a_b", "A code is 1 to 64"),
        ("play pig --challenge rw_abc", "cut short or damaged"),
        ("play yacht --challenge a --target 200", "no target"),
        ("daily --date 2999-01-01", "still to come"),
        ("daily --date soon", "not a date"),
        ("daily chess", "chess"),
        ("scoreboard --against Ben", "has not finished it yet"),
    ],
)
def test_a_mistake_is_named_and_starts_nothing(rollwise, arguments, said):
    result = rollwise(*arguments.split())
    assert (result.code, said in result.err) == (2, True), result.err
    assert json.loads(rollwise("history", "--json").out) == []
