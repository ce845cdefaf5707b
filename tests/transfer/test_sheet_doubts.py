"""What an import asks about, passes over, or lets a person correct."""

import pytest

from rollwise import UnreadableError
from tests.book import Device
from tests.transfer.samples import (
    AB,
    BOXES,
    HIGH,
    LATER,
    LOW,
    MARCH,
    ONE,
    TWO,
    beside,
    by_card,
    games_of,
    paper,
    question,
    read,
    take,
    undated,
)


@pytest.mark.parametrize(
    ("sheet", "field", "answers", "games"),
    [
        (by_card([(1, "24.03.17", "Ana", HIGH)]), "dates", None, None),
        (paper({"Game 1": HIGH}), "people", {"people": {"?": "Ana"}}, undated({"Ana": 300})),
        (
            beside(paper({"Ana": HIGH}), paper({"Ben": LOW})),
            "assume",
            {"assume": ["one-game"]},
            undated(ONE),
        ),
        (
            [("Name", *BOXES), ("Ana", *HIGH), ("Ben", *LOW), (), ("Cy", *LOW)],
            "assume",
            {"assume": ["separate-games"]},
            undated(ONE, {"Cy": 134}),
        ),
        (
            [
                ("Date", "Name", *BOXES),
                ("", "Ana", *HIGH),
                (MARCH, "Ben", *LOW),
                ("", "Cy", *LOW),
                (LATER, "Ana", *HIGH),
            ],
            "assume",
            {"assume": ["separate-games"]},
            [(MARCH, ONE), (LATER, {"Cy": 134, "Ana": 300})],
        ),
        (
            [
                ("Date", "Name", *BOXES),
                *((MARCH, "Ana", *HIGH), (LATER, "Ana", *LOW)),
                *((MARCH, "Ben", *LOW), (LATER, "Ben", *HIGH)),
            ],
            "assume",
            {"assume": ["one-game"]},
            [(MARCH, ONE), (LATER, TWO)],
        ),
        (
            [("id", "Name", *BOXES), (1, "Ana", *HIGH), (2, "Ben", *LOW)],
            "columns",
            {"columns": {"id": "ignore"}},
            undated(ONE),
        ),
        (
            paper(AB | {"Best": list(map(max, HIGH, LOW))}),
            "columns",
            {"columns": {"Best": "ignore"}},
            undated(ONE),
        ),
        (
            paper(AB, "", ["Uno", *BOXES[1:]]),
            "rules",
            {"columns": {"uno": "ones"}},
            undated(ONE),
        ),
    ],
)
def test_two_readings_are_asked_about(sheet, field, answers, games):
    assert question(sheet)["field"] == field
    assert not answers or read(sheet, answers=answers) == games


def test_an_error_names_the_headings_that_were_not_understood():
    for sheet in (by_card().replace("Ones", "Uno"), paper(AB, "", ["Uno", *BOXES[1:]])):
        with pytest.raises(UnreadableError, match="Not understood: 'Uno'"):
            take(Device(), sheet)
    with pytest.raises(UnreadableError, match=r"no header.*Not understood: 'Kto', 'Ile'"):
        take(Device(), sheet := [("Kto", "Ile"), ("Ana", 300), ("Ben", 134)])
    assert read(sheet, "yatzy", {"columns": {"Kto": "player", "Ile": "total"}}) == undated(ONE)


def test_all_that_is_not_used_is_named():
    rows = [("Our games",), ("Name", *BOXES, "Mood", "Rank"), ("Ana", *HIGH, "glad", 1, "?")]
    report = take(Device(), [*rows, ("Di",), ("Average", *LOW)])
    assert set(report["passed_over"]) == {"Our games", "Mood", "Rank", "Column S", "Di", "Average"}


def test_a_total_that_cannot_be_read_does_not_drop_its_player():
    report = take(device := Device(), [("Date", "Ana", "Ben"), (MARCH, "300?", 134)], "yatzy")
    assert ([each["cell"] for each in report["problems"]], device.history()) == (["B2"], [])
    rows = [("Date", "Name", "Total"), (MARCH, "Ana", "about 300"), (MARCH, "Ben", 134)]
    assert [each["cell"] for each in take(device, rows, "yatzy")["problems"]] == ["C2"]


def test_an_impossible_cell_is_corrected_or_accepted():
    sheet = paper({"Ana": [7, *HIGH[1:]], "Ben": [*LOW[:-1], ""]})
    report = take(Device(), sheet)
    assert [(each["cell"], each["written"]) for each in report["problems"]] == [
        ("B2", "7"),
        ("C16", ""),
    ]
    assert read(sheet, answers={"cells": {"B2": "3", "c16": "0"}}) == undated(ONE)
    report = take(
        device := Device(), sheet, "", {"cells": {"B2": "accept"}, "assume": ["empty-is-zero"]}
    )
    assert games_of(device) == undated({"Ana": 304, "Ben": 134})
    assert (device.history()[0]["totals_only"], report["problems"][0]["kind"]) == (True, "accepted")
    with pytest.raises(UnreadableError, match="Row 99 is empty"):
        take(Device(), sheet, answers={"cells": {"B99": "3"}})
