"""Under another language, nothing that a player reads is left in English."""

import re

import pytest

from rollwise.games import GAMES, Yacht
from rollwise.terminal import game_loop, narrator
from rollwise.terminal.console import emphasised
from rollwise.text.messages import language, msg
from tests.templates import Dotted

#: What is typed is the same in every language: commands, moves, games and boxes.
TYPED = {
    *[
        "hint",
        "undo",
        "redo",
        "review",
        "retry",
        "board",
        "rules",
        "help",
        "quit",
        "show",
        "y",
        "n",
    ],
    *["rollwise", "resume", "browser", "pad", "daily", "hlep", "zzz"],
    *GAMES,
    *(word for game in GAMES.values() for move in game.move_help for word in move.split()),
    *(word for box in Yacht("yatzy").ruleset.places for word in box.split("-")),
}
NAMES = {"Ana", "Bo", "Computer", "Rollwise"}
#: The race's pawns and holes.
SIGNS = {"X", "O"}

TOUR = ["help", "rules", "board", "hint", "undo", "redo", "hlep", "zzz"]
YATZY = [
    line
    for box in Yacht("yatzy").ruleset.places
    for line in ("roll", "", "keep", "hint", f"score {box}")
]


def english(rollwise, *results):
    """The lines with a word that is no name, path or id, and nothing that a player types."""
    ids = "".join(f"|{game['id']}" for game in rollwise("history", "--json").json)
    lines = "".join(result.out + result.err for result in results).splitlines()
    return [
        line
        for line in lines
        if set(re.findall("[A-Za-z]+", re.sub(rf"/\S+{ids}", "", line))) - TYPED - NAMES - SIGNS
    ]


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("pig Ana bot --goal 30", ["roll", "hold"] * 40),
        ("race Ana bot --length 9", ["roll"] * 200),
        ("yacht Ana bot:easy --rules yatzy", YATZY),
    ],
    ids=["pig", "race", "yacht"],
)
@pytest.mark.slow
def test_a_whole_game_its_review_and_the_statistics(rollwise, screen, dotted, game, moves):
    screen(100)
    begun = rollwise("play", *game.split(), "--seed", 1, "--coach", lines=[*TOUR, *moves[:5]])
    results = [
        begun,
        rollwise("history"),
        rollwise(lines=["", "help", "zzz"]),
        rollwise("resume", lines=["review", *moves[5:]]),
        rollwise("review", "--moves"),
        rollwise("review", "--retry", lines=["help", "hint", "zzz", "", "show", "show"]),
        rollwise("stats"),
        rollwise("history"),
    ]
    assert rollwise("history", "--json").json[0]["over"]
    assert all(result.code == 0 and "··" in result.out for result in results)
    assert english(rollwise, *results) == []


def test_the_questions_that_only_a_person_is_asked(rollwise, dotted, monkeypatch):
    monkeypatch.setattr(game_loop, "input_is_terminal", lambda: True)
    lines = ["help", "roll", "9", "6", "6", "roll", "n", "hold", "zzz", "n"]
    result = rollwise("play", "pig", "Ana", "Bo", "--goal", 10, "--real-dice", lines=lines)
    assert result.out.count("[·/·]") == 3
    assert english(rollwise, result) == []


def test_a_sentence_that_is_no_message_is_caught(rollwise, dotted, monkeypatch):
    monkeypatch.setattr(narrator, "joined", lambda parts: " ".join(parts))
    lines = ["roll", "roll", "hold"]
    result = rollwise("play", "pig", "Ana", "Bo", "--goal", 10, "--dice", "6,6", lines=lines)
    assert english(rollwise, result) == ["★ Ana wins! ★"]


def test_a_value_keeps_its_style_wherever_a_translation_puts_it(screen):
    class Reordered(Dotted):
        def gettext(self, template):
            return "Anahtar: {name}."

    token = language.set(Reordered())
    try:
        text = emphasised(msg("{name} won.", name="Ana"), ("Ana", "cyan"))
    finally:
        language.reset(token)
    assert text.markup == "Anahtar: [cyan]Ana[/cyan]."


@pytest.mark.parametrize(("game", "moves"), [("pig", ["roll", "hold"] * 9), ("yatzy", YATZY)])
def test_every_number_is_written_the_german_way(rollwise, game, moves):
    seats = ["Ana", "Bo", "--goal", 10] if game == "pig" else ["Ana"]
    commands = [("play", game, *seats, "--seed", 1, "--coach"), ("review", "--moves"), ("stats",)]
    for command in commands:
        result = rollwise(*command, "--lang", "de", lines=moves)
        assert re.search(r"\d,\d", result.out)
        assert re.findall(r".*\d(?:%|\.\d+\b(?!\.\d)(?<!\.\d{4})).*", result.out) == []
