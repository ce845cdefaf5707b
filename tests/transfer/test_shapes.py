"""Sheets in the shapes that people keep."""

import pytest

from tests.book import Device
from tests.transfer.samples import (
    AB,
    BA,
    BOXES,
    HASBRO,
    HIGH,
    HIGHEST,
    LATER,
    LOW,
    MARCH,
    MID,
    NEXT,
    ONE,
    TWO,
    beside,
    by_card,
    games_of,
    paper,
    read,
    take,
    undated,
)

SUMS = [("Total", 300, 134), ("Place", 1, 2)]
SHAPES = {
    "side by side": (beside(paper(AB), paper(BA)), undated(ONE, TWO)),
    "side by side, each with its date": (
        beside([("Date", MARCH, ""), *paper(AB)], [("Date", LATER, ""), *paper(BA)], gap=0),
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "side by side, with the boxes once": (
        beside(paper(AB), [row[1:] for row in paper({"Cy": LOW, "Di": HIGH})]),
        undated(ONE, {"Cy": 134, "Di": 300}),
    ),
    "games over names": (
        [("", "Game 1", "", "Game 2"), *beside(paper(AB), [row[1:] for row in paper(BA)], 0)],
        undated(ONE, TWO),
    ),
    "names over games": (
        [
            ("", "Ana", "", "Ben"),
            ("", "Game 1", "Game 2", "Game 1", "Game 2"),
            *zip(BOXES, HIGH, LOW, LOW, HIGH, strict=True),
        ],
        undated(ONE, TWO),
    ),
    "a second row of headings on paper": (
        [paper(AB)[0], ("", "Points", "Points"), *paper(AB)[1:]],
        undated(ONE),
    ),
    "an empty column after each player": (
        [(box, one, "", other) for box, one, other in paper(AB)],
        undated(ONE),
    ),
    "stacked, with titles and no gaps": (
        [("Yatzy",), *paper(AB, MARCH), *SUMS, ("Yatzy",), *paper(BA, LATER)],
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "stacked, with dates above": (
        [("Date", MARCH), *paper(AB), *SUMS, (), ("Date", LATER), *paper(BA)],
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "stacked, with dates below": (
        [*paper(AB), ("Date", MARCH), (), *paper(BA), ("Date", "", LATER)],
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "stacked, with only the second dated": (
        [*paper(AB), (), ("Game 2 - 24 March 2024",), *paper(BA)],
        [(None, ONE), (LATER, TWO)],
    ),
    "as Hasbro prints it": (HASBRO, undated({"Ana": 285}, {"Ana": 386})),
    "a card for each player, with a column for each game": (
        [
            ("Name: Ana",),
            *paper({"Game 1": HIGH, "Game 2": LOW}),
            ("Name:", "Ben"),
            *paper({"Game 1": LOW, "Game 2": HIGH}),
        ],
        undated(ONE, TWO),
    ),
    "a column for each date": (
        [("Name", "Ana"), *paper({MARCH: HIGH, LATER: LOW})],
        [(MARCH, {"Ana": 300}), (LATER, {"Ana": 134})],
    ),
    "digits for the upper boxes": (paper(AB, "", [*range(1, 7), *BOXES[6:]]), undated(ONE)),
    "highest points under any heading": (paper({"Möjligt": HIGHEST} | AB), undated(ONE)),
    "players called Final and Max": (
        paper(
            {"Final": HIGH, "Max": LOW, "Total": [a + b for a, b in zip(HIGH, LOW, strict=True)]}
        ),
        undated({"Final": 300, "Max": 134}),
    ),
    "minus one for a struck box": (
        paper({name: [each or "−1" for each in card] for name, card in AB.items()}),
        undated(ONE),
    ),
    "a row for Final": (
        by_card([(1, MARCH, "Final", HIGH), (1, MARCH, "Ben", LOW)]),
        [(MARCH, {"Final": 300, "Ben": 134})],
    ),
    "past midnight, by number": (
        by_card([(1, MARCH, "Ana", HIGH), (1, NEXT, "Ben", LOW)]),
        [(MARCH, ONE)],
    ),
    "past midnight, by the clock": (
        [
            ("Date", "Name", *BOXES),
            (f"{MARCH} 23:58", "Ana", *HIGH),
            (f"{NEXT} 00:03", "Ben", *LOW),
            (f"{NEXT} 19:00", "Cy", *LOW),
        ],
        [(MARCH, ONE), (NEXT, {"Cy": 134})],
    ),
    "past midnight, a row for each box": (
        [
            ("game", "date", "player", "box", "points"),
            *(
                (7, MARCH if at < 9 else NEXT, name, box, card[at])
                for at, box in enumerate(BOXES)
                for name, card in AB.items()
            ),
        ],
        [(MARCH, ONE)],
    ),
    "dates on last rows, with no numbers": (
        [
            ("Date", "Name", *BOXES),
            ("", "Ana", *HIGH),
            (MARCH, "Ben", *LOW),
            ("", "Ben", *HIGH),
            (LATER, "Ana", *LOW),
        ],
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "dates as titles": (
        [
            ("Name", *BOXES),
            (MARCH,),
            *((name, *card) for name, card in AB.items()),
            (LATER,),
            ("Cy", *LOW),
        ],
        [(MARCH, ONE), (LATER, {"Cy": 134})],
    ),
    "sorted by player, and dated once": (
        by_card(
            [
                (1, MARCH, "Ana", HIGH),
                (2, LATER, "Ana", LOW),
                (1, "", "Ben", LOW),
                (2, "", "Ben", HIGH),
            ]
        ),
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "a header in two rows, and a row of highest points": (
        [
            ("Date", "Player", "Upper section"),
            ("", "", *BOXES),
            ("", "", *HIGHEST),
            *((MARCH, name, *card) for name, card in AB.items()),
            ("", "Total", *HIGHEST),
        ],
        [(MARCH, ONE)],
    ),
    "a row for each game, under names": (
        [("", "Ana", *[""] * 14, "Ben"), ("Date", *BOXES, *BOXES), (MARCH, *HIGH, *LOW)],
        [(MARCH, ONE)],
    ),
    "a row for each game, with names in the headings": (
        [("Date", *(f"{name} {box}" for name in AB for box in BOXES)), (MARCH, *HIGH, *LOW)],
        [(MARCH, ONE)],
    ),
    "a row for each game, with a seat to spare": (
        [
            ("Player 1", *BOXES, "Player 2", *BOXES, "Player 3", *BOXES),
            ("Ana", *HIGH, "Ben", *LOW),
            ("Cy", *LOW),
        ],
        undated(ONE, {"Cy": 134}),
    ),
    "games beside each other, with the first date in the corner": (
        [(MARCH, "", "", "", LATER), *beside(paper(AB), [row[1:] for row in paper(BA)])],
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "the names once, and a date beside each box": (
        [
            ("Date", "Category", "Ana", "Ben"),
            *((MARCH, *row) for row in [*paper(AB)[1:], SUMS[0]]),
            *((LATER, *row) for row in paper(BA)[1:]),
        ],
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "six games, as Kniffel numbers them": (
        [("Name: Ana",), *paper({f"{at}. Spiel": LOW for at in range(1, 7)}, "Oben")],
        undated(*[{"Ana": 134}] * 6),
    ),
    "six games, which are not the six faces": (
        [("", "NAME", "Ana"), *paper({f"Game {at}": LOW for at in range(1, 7)}, "Category")],
        undated(*[{"Ana": 134}] * 6),
    ),
    "a name and a number in each heading": (
        paper({"Ana 1": HIGH, "Ben 1": LOW, "Ana 2": LOW, "Ben 2": HIGH}),
        undated(ONE, TWO),
    ),
    "a date that is no game's, and columns that are nobody's": (
        [
            ("Last updated", LATER),
            *paper({"Par": MID, "Ana score": HIGH, "Ben score": LOW}, "17/3 2024"),
        ],
        [(MARCH, ONE)],
    ),
    "labels that explain themselves": (
        paper(AB, "", ["nur Einser zählen", *BOXES[1:-1], "YATZY 5 of a kind"]),
        undated(ONE),
    ),
    "a cross for a further five alike": (
        [("YAHTZEE BONUS", "", "x", "X") if "YAHTZEE BONUS" in row else row for row in HASBRO],
        undated({"Ana": 285}, {"Ana": 386}),
    ),
    "a date over a table that has its own, and whole numbers with a point": (
        [
            ("As of 2016-11-20",),
            ("Game", "Date", "Name", *BOXES),
            (1, "", "Ana", *map(float, HIGH)),
            (1, MARCH, "Ben", *map(float, LOW)),
        ],
        [(MARCH, ONE)],
    ),
    "the year in the title, ditto marks, and a name in capitals": (
        [
            ("Yatzy 2024",),
            ("Date", "Name", *BOXES),
            *(("17.03.", "Ana", *HIGH), ("〃", "Ben", *LOW)),
            *(("24 March", "ANA", *LOW), ("〃", "Ben", *HIGH)),
        ],
        [(MARCH, ONE), (LATER, TWO)],
    ),
    "games in a word that is not known": (
        [("Name: Ana",), *paper({"Kierros 1": HIGH, "Kierros 2": LOW})],
        undated({"Ana": 300}, {"Ana": 134}),
    ),
    "a row for each game, with the names after each box": (
        [
            ("Date", *(f"{box} ({name})" for box in BOXES for name in AB)),
            (MARCH, *(each for pair in zip(HIGH, LOW, strict=True) for each in pair)),
        ],
        [(MARCH, ONE)],
    ),
    "a row for each game, with the names first": (
        [("Player 1", "Player 2", *BOXES, *BOXES), ("Ana", "Ben", *HIGH, *LOW)],
        undated(ONE),
    ),
    "a column that names the game": (
        by_card([("Yatzy", MARCH, name, card) for game in (AB, BA) for name, card in game.items()]),
        [(MARCH, ONE), (MARCH, TWO)],
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape(shape):
    sheet, games = SHAPES[shape]
    report = take(device := Device(), sheet)
    assert (games_of(device), report["problems"]) == (games, [])


@pytest.mark.parametrize(
    "sheet",
    [
        [
            ("Date", "Ana", "Ben", "Winner", "Year"),
            (MARCH, 300, 134, "Ana", 2024),
            (LATER, 134, 300),
        ],
        [("", "Ana", "Ben"), (MARCH, 300, 134), (LATER, 134, 300), ("Total", 434, 434)],
        [
            ("Date", "Ana", "Ben", "Both", "Ana so far", "Leader's"),
            (MARCH, 300, "134 pts", 434, 300, 300),
            (LATER, 134, 300, 434, 434, 300),
            ("", 434, 434),
            ("Topp", 300, 300),
        ],
        [("Date", "Ana", "Ben", "", "Date", "Ana", "Ben"), (MARCH, 300, 134, "", LATER, 134, 300)],
        [
            ("Date", "Player", "Score", "Total"),
            *((MARCH, "Ana", 300, 300), (MARCH, "Ben", 134, 134)),
            *((LATER, "Ana", 134, 434), (LATER, "Ben", 300, 434)),
        ],
        [("Name", MARCH, LATER, "Total"), ("Ana", 300, 134, 434), ("Ben", 134, 300, 434)],
        [
            ("Date", "Player 1", "Score 1", "Player 2", "Score 2"),
            (MARCH, "Ana", 300, "Ben", 134),
            (LATER, "Ana", 134, "Ben", 300),
        ],
    ],
)
def test_totals_alone(sheet):
    assert read(sheet, "yatzy") == [(MARCH, ONE), (LATER, TWO)]
    assert read([("Yatzy at the cabin",), *sheet]) == [(MARCH, ONE), (LATER, TWO)]


def test_an_undated_game_is_in_no_period_and_stays_undated_on_its_way_out_and_in():
    take(device := Device(), paper(AB))
    assert device.table_of() == [("Ana",), ("Ben",)]
    assert device.table_of(until=LATER) == device.table_of(since="1971-01-01") == []
    take(device, by_card([(1, MARCH, "Cy", LOW)]))
    for export in (device.export_history, device.export_cards, device.export_workbook):
        with export().content as file:
            assert read(file.read()) == [(None, ONE), (MARCH, {"Cy": 134})]
    device.edit(device.history()[-1]["id"], date=LATER)
    assert games_of(device)[-1] == (LATER, ONE)
