"""The record book as each format first stored it. The samples must never be edited."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rollwise.offline.store import DeviceStore
from rollwise.store.sql import SqlStore
from tests.book import Device

SAMPLES = Path(__file__).parents[1]


def opened(name, home):
    path = SAMPLES / name
    if name.startswith("store"):
        with closing(sqlite3.connect(home / "rollwise.db")) as connection:
            connection.executescript(path.read_text("utf-8"))
        return Device(SqlStore())
    device = Device(DeviceStore())
    if name.startswith("offline"):
        device.store.load(json.loads(path.read_text("utf-8")))
    else:
        device.take(path.read_bytes())
    return device


@pytest.mark.parametrize(
    "name", ["store/revision_0006.sql", "offline/format_3.json", "match/history_3.json"]
)
def test_a_record_book_opens_whole(name, home):
    device = opened(name, home)
    everything = json.loads(device.backup())
    pad, past = device.history()
    assert (pad["seats"], pad["scores"], pad["note"]) == (["Sarah", "Åsa"], [27, 12], "Two phones")
    assert (past["scores"], past["note"], past["totals_only"]) == ([231, 198], "At the cabin", True)
    assert device.tally(pad["id"])["best_of"] == 3
    # Cy's game is in the bin or, once its 30 days are over, beside Di's among the deleted.
    assert len(everything.get("bin", []) + everything["deleted"]) == 2
    assert (everything["named_rules"][0]["forgotten"], device.kept_rules()) == (True, [])
    device.take_back_rename("Sarah")
    assert device.puzzles("pig", {"goal": 20}, "Sara")["progress"]["seen"] == 1
    device.store.close()


def test_an_export_of_version_4_opens_whole(home):
    [pad] = opened("match/format_4.json", home).history()
    assert (pad["seats"], pad["scores"], pad["note"]) == (["Sarah", "Åsa"], [27, 12], "Two phones")


def test_challenges_and_head_starts_open_whole(home):
    app = opened("offline/format_5.json", home)
    pad, second_try, day = app.history()
    assert (pad["scores"], pad["head_starts"], pad["winners"]) == ([9, 30], [0, 12], [1])
    assert (second_try["challenge"], second_try["over"]) == ("2026-12-31", False)
    results = app.challenge("2026-12-31")["results"]
    assert [(each["name"], each["total"]) for each in results] == [("Åsa", 45), ("Ana", 35)]
    for name, game in (("5", day), ("5_head_starts", pad)):
        [imported] = opened(f"match/format_{name}.json", home).history()
        for key in ("seats", "scores", "head_starts", "challenge"):
            assert imported[key] == game[key]


@pytest.mark.parametrize(
    "name",
    [
        *(f"store/revision_000{number}.sql" for number in range(1, 5)),
        *(f"offline/format_{number}.json" for number in (1, 2)),
        *(f"match/history_{number}.json" for number in (1, 2)),
    ],
)
def test_every_older_history_has_its_people_and_standings(name, home):
    device = opened(name, home)
    people, table = device.people(), device.standings()
    assert table["games"] == sum(game["over"] for game in device.history())
    assert {each["name"] for each in table["players"]} <= {each["name"] for each in people}
    practice = json.loads(device.backup()).get("practice", [])
    names = {each["name"] for each in [*people, *practice]}
    assert names
    for name in names:
        device.rename(name, f"{name} II")
    ids = {each["name"]: each["id"] for each in device.people()}
    for person in people:
        assert (ids[f"{person['name']} II"] == person["id"]) != person["unnamed"]
    after = json.loads(device.backup()).get("practice", [])
    assert [each["name"] for each in after] == [f"{each['name']} II" for each in practice]
    device.store.close()
