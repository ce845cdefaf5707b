"""Sheets of the same Yatzy cards in each layout, and ways to import them."""

import io
import json
from datetime import date

from openpyxl import Workbook

from rollwise import Yacht
from tests.book import Device

BOXES = [box.replace("-", " ") for box in Yacht("yatzy").ruleset.places]
#: 63 above, so with the bonus: 300.
HIGH = [3, 6, 9, 12, 15, 18, 12, 22, 18, 0, 28, 15, 20, 22, 50]
#: No bonus: 134.
LOW = [1, 4, 6, 8, 10, 12, 10, 14, 9, 8, 19, 15, 0, 18, 0]
TOTALS = [sum(HIGH) + 50, sum(LOW)]
#: The game, the date, the player and the card.
CARDS = [
    (1, "2024-03-17", "Åsa", HIGH),
    (1, "2024-03-17", "Ben", LOW),
    (2, "2024-03-24", "Åsa", LOW),
    (2, "2024-03-24", "Ben", HIGH),
]
MARCH, NEXT, LATER = "2024-03-17", "2024-03-18", "2024-03-24"
MID = [2, 6, 9, 12, 10, 18, 8, 18, 12, 0, 0, 15, 0, 24, 0]
AB, BA = {"Ana": HIGH, "Ben": LOW}, {"Ana": LOW, "Ben": HIGH}
ONE, TWO = {"Ana": 300, "Ben": 134}, {"Ana": 134, "Ben": 300}
USUAL, SECOND = {"Ana": 292, "Ben": 148}, {"Ana": 120, "Ben": 259}
HIGHEST = [5, 10, 15, 20, 25, 30, 12, 22, 18, 24, 28, 15, 20, 30, 50]
YAHTZEE = [3, 6, 9, 12, 15, 18, 20, 0, 25, 30, 40, 50, 22]


def total(card):
    return sum(card) + 50 * (sum(card[:6]) >= 63)


def text(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def by_box(cards=CARDS):
    rows = [
        (game, date, name, box.replace(" ", "_"), points, total(card))
        for game, date, name, card in cards
        for box, points in zip(BOXES, card, strict=True)
    ]
    return text([("game_seq", "date", "player", "category", "score", "recorded_total"), *rows])


def by_card(cards=CARDS):
    rows = [(game, date, name, *card, total(card)) for game, date, name, card in cards]
    return text([("Game", "Date", "Player", *map(str.title, BOXES), "Total"), *rows])


def on_paper():
    rows = list(zip(BOXES, HIGH, LOW, strict=True))
    sums = [("Sum", 63, 41), ("Bonus", 50, "-")]
    return text([("", "Åsa", "Ben"), *rows[:6], *sums, *rows[6:], ("Total", *TOTALS)])


def paper(cards, corner="", labels=BOXES):
    """The rows of one game on paper, from each name's card."""
    return [(corner, *cards), *zip(labels, *cards.values(), strict=True)]


def workbook(tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def as_file(sheet):
    """A file from text, from rows, or from each tab's rows."""
    if isinstance(sheet, dict):
        return workbook(sheet)
    return (
        sheet
        if isinstance(sheet, bytes)
        else (sheet if isinstance(sheet, str) else text(sheet)).encode()
    )


def take(device, sheet, rules="", answers=None, **options):
    return device.take(as_file(sheet), rules=rules, answers=json.dumps(answers or {}), **options)


def games_of(device):
    """Each game's day and scores, the oldest first."""
    return [
        (
            game["started"] and date.fromtimestamp(game["started"]).isoformat(),
            dict(zip(game["seats"], game["scores"], strict=True)),
        )
        for game in reversed(device.history(1000))
    ]


def read(sheet, rules="", answers=None, **options):
    report = take(device := Device(), sheet, rules, answers, **options)
    assert report["left_out"] == 0, report["problems"]
    return games_of(device)


def question(sheet, rules=""):
    report = take(device := Device(), sheet, rules, ask=True)
    assert device.history() == []
    return report["question"]


def undated(*games):
    return [(None, game) for game in games]


def beside(left, right, gap=1):
    return [(*one, *[""] * gap, *other) for one, other in zip(left, right, strict=True)]


HASBRO = [
    ("YAHTZEE", "", "NAME:", "Ana"),
    ("UPPER SECTION", "HOW TO SCORE", "GAME #1", "GAME #2", "GAME #3"),
    *(
        (box, "Count and add only these", each, each)
        for box, each in zip(
            ("Aces = 1", "Twos = 2", "Threes = 3", "Fours = 4", "Fives = 5", "Sixes = 6"),
            YAHTZEE[:6],
            strict=True,
        )
    ),
    ("TOTAL SCORE", "", 63, 63, 0),
    ("BONUS (if total score is 63 or over)", "SCORE 35", 35, 35, 0),
    ("TOTAL of upper section", "", 98, 98, 0),
    ("LOWER SECTION",),
    ("3 of a kind", "Add total of all dice", 20, 21),
    ("4 of a kind", "Add total of all dice", 0, "x"),
    ("Full House", "SCORE 25", 25, 25),
    ("Sm. Straight", "SCORE 30", 30, 30),
    ("Lg. Straight", "SCORE 40", 40, 40),
    ("YAHTZEE", "SCORE 50", 50, 50),
    ("Chance", "Score total of all 5 dice", 22, 22),
    ("YAHTZEE BONUS", "SCORE 100", "", 100),
    ("GRAND TOTAL", "", 285, 386, 0),
]
