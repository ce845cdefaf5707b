"""Whole files: CSV, workbooks and BG Stats. Those in `examples` have invented data."""

import io
import json
import re
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest

from rollwise import UnreadableError
from tests.book import Device
from tests.transfer.samples import (
    AB,
    HASBRO,
    HIGH,
    LATER,
    LOW,
    MARCH,
    MID,
    NEXT,
    ONE,
    SECOND,
    USUAL,
    games_of,
    paper,
    question,
    read,
    take,
    text,
    undated,
    workbook,
)

EXAMPLES = Path(__file__).with_name("examples")


@pytest.mark.parametrize(
    ("name", "rules", "games"),
    [
        ("highest-column.csv", "yatzy", undated({"Ana": 92, "Ben": 136})),
        ("games-across.csv", "yatzy", undated({"Ana": 92}, {"Ana": 136})),
        (
            "empty-row-between-games.csv",
            "yatzy",
            [("2024-06-01", USUAL), ("2024-06-01", {"Cy": 92, "Ana": 148, "Ben": 292})],
        ),
        (
            "date-on-last-row.csv",
            "yatzy",
            [(MARCH, {"Ana": 92, "Ben": 136}), (LATER, {"Ana": 167, "Ben": 172})],
        ),
        ("korean-excel.csv", "yatzy", [(MARCH, {"민수": 292, "지영": 148})]),
        ("short-headings.csv", "yahtzee", undated({"Ana": 285}, {"Ana": 171})),
        ("french.csv", "yatzy", undated(USUAL)),
        ("stacked.csv", "yatzy", undated(USUAL, SECOND)),
        ("tabs.xlsx", "yatzy", undated(USUAL, SECOND)),
        ("absent.csv", "yatzy", undated(USUAL)),
        (
            "wide.csv",
            "kniffel",
            [(MARCH, {"Ana": 285, "Ben": 171}), (NEXT, {"Ana": 173, "Ben": 213})],
        ),
        ("bg-stats.json", "yahtzee", [(MARCH, {"Ana": 285, "Ben": 171})]),
    ],
)
def test_each_example(name, rules, games):
    report = take(device := Device(), data := (EXAMPLES / name).read_bytes())
    assert games_of(device) == games
    assert {game["rules"]["rules"] for game in device.history()} == {rules}
    assert [each["kind"] for each in report["problems"]] == ["absent"] * (name == "absent.csv")
    assert report["passed_over"] == ["Max points"] * (name == "highest-column.csv")
    assert take(device, data)["known"] == len(games)


def test_the_examples_that_need_an_answer():
    years, totals = ((EXAMPLES / name).read_bytes() for name in ("year-first.csv", "totals.csv"))
    assert question(years)["choices"] == [
        {"value": "day-first", "title": "2017-03-24"},
        {"value": "year-first", "title": MARCH},
    ]
    assert read(years, dates="year-first") == [(MARCH, {"Ana": 92}), (NEXT, {"Ben": 136})]
    assert question(totals)["field"] == "rules"
    assert read(totals, "yatzy") == [
        (MARCH, {"Ana": 251, "Ben": 198}),
        (NEXT, {"Ana": 204, "Ben": 233}),
    ]


def test_a_workbook_with_formulas_copies_blank_forms_and_statistics():
    sums = [("Sum", "=SUM(B2:B16)", "=SUM(C2:C16)")]
    tabs = {
        "Overview": [("Date", "Ana", "Ben"), (datetime(2024, 3, 17), 300, 134)],
        "Blank": [*paper({"Ana": [""] * 15, "Ben": [""] * 15}), ("Total", 0, 0)],
        "17.3.2024": [*paper({"Ana": ["=1+2", *HIGH[1:]], "Ben": LOW}), *sums],
        "Copy": paper(AB),
        "Copy of it": paper({"Ana": [2, *HIGH[1:]], "Ben": LOW}, MARCH),
        "Hers": [("Date", "Name", "Total"), (LATER, "Ana", 300)],
        "Later": [("Date", datetime(2024, 3, 24, 20, 5)), *paper(AB)],
        "All": paper({name: [9 * each + 1 for each in card] for name, card in AB.items()}),
        "Stats": paper({"Ana": MID}),
        "Table": [("Name", "Games", "Total"), ("Ana", 2, 600), ("Ben", 2, 268)],
        "Yahtzee": HASBRO,
    }
    report = take(device := Device(), tabs)
    assert games_of(device) == [*undated({"Ana": 285}, {"Ana": 386}), (MARCH, ONE), (LATER, ONE)]
    assert {"Overview", "Blank", "Copy", "Copy of it", "Hers", "All", "Stats", "Table"} <= set(
        report["passed_over"]
    )
    assert report["problems"] == []
    assert (
        len(read(tabs, answers={"columns": {"Copy": "game", "Later": "ignore", "Hers": "ignore"}}))
        == 4
    )


def test_a_formula_gives_the_result_that_was_saved_with_it():
    results = {"Names!A1": ("str", "Ana"), "COUNTIF(Z:Z,1)": ("n", "3"), "LEFT(A1,0)": ("str", "")}
    rows = paper({"=Names!A1": ["=COUNTIF(Z:Z,1)", *HIGH[1:]], "Ben": LOW}, "=LEFT(A1,0)")

    def with_result(found):
        kind, value = results[found["formula"]]
        return f'<c r="{found["at"]}" t="{kind}"><f>{found["formula"]}</f><v>{value}</v></c>'

    # openpyxl saves no results, so they are put in as Excel writes them.
    formula = re.compile(r'<c r="(?P<at>\w+)"><f>(?P<formula>.*?)</f>.*?</c>')
    with (
        ZipFile(io.BytesIO(workbook({"One": rows}))) as old,
        ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, formula.sub(with_result, old.read(name).decode()))
    report = take(device := Device(), file.getvalue())
    assert (games_of(device), report["passed_over"]) == (undated(ONE), [])


def test_bg_stats_gives_only_its_yacht_plays_and_each_once():
    export = json.loads((EXAMPLES / "bg-stats.json").read_text())
    [play] = export["plays"]
    export["games"] += [{"id": 8, "name": "Triple Yahtzee"}, {"id": 9, "name": "Kniffel"}]
    export["plays"] += [
        play | {"uuid": "p2", "gameRefId": 8},
        play | {"uuid": "p3", "gameRefId": 9, "scoresheet": None, "playDate": f"{LATER} 10:00:00"},
    ]
    report = take(device := Device(), json.dumps(export, sort_keys=True))
    assert [(e["rules"], e["totals_only"]) for e in device.history()] == [
        ({"rules": "kniffel"}, True),
        ({"rules": "yahtzee"}, False),
    ]
    assert report["passed_over"] == ["Triple Yahtzee"]
    export["plays"][2]["playerScores"] = [
        {"playerRefId": 1, "score": "200+5"},
        play["playerScores"][1],
    ]
    assert take(device, json.dumps(export))["updated"] == 1
    assert games_of(device)[1] == (LATER, {"Ana": 205, "Ben": 171})


def test_an_encoding_can_be_given():
    sheet = text(paper({"Łucja": HIGH})).encode("cp1250")
    assert read(sheet, encoding="cp1250") == undated({"Łucja": 300})
    with pytest.raises(UnreadableError, match="no encoding called 'hex'"):
        read(sheet, encoding="hex")
