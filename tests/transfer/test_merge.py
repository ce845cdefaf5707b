"""Two histories become one, whichever way the backups travel."""

import json
import time

import pytest

from rollwise import RollwiseError
from rollwise.tables.store import Change
from tests.book import Device
from tests.transfer.merging import DAY, WIN, Clock, contents


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(time, "time", clock := Clock())
    return clock


@pytest.fixture
def pair(room):
    return Device(room.store), Device()


def exchange(one, other):
    ours, theirs = one.backup(), other.backup()
    one.take(theirs), other.take(ours)
    assert contents(one) == contents(other)


def test_a_rename_reaches_the_other_device_and_its_own_games(pair):
    terminal, phone = pair
    terminal.add(Sara=200, Ben=190)
    phone.take(terminal.backup())
    phone.add(Sara=150, Cy=160)
    terminal.rename("Sara", "Sarah")
    preview = phone.take(terminal.backup(), dry_run=True)
    assert preview["renames"] == [{"was": "Sara", "name": "Sarah"}]
    assert phone.names() == [["Sara", "Ben"], ["Sara", "Cy"]]
    exchange(terminal, phone)
    assert terminal.names() == phone.names() == [["Sarah", "Ben"], ["Sarah", "Cy"]]
    phone.take_back_rename("Sarah")
    exchange(terminal, phone)
    assert terminal.names() == [["Sara", "Ben"], ["Sara", "Cy"]]


def test_a_new_sara_is_not_the_one_who_became_sarah(pair):
    one, other = pair
    one.add(Sara=200)
    one.rename("Sara", "Sarah")
    one.add(Sara=100)
    exchange(one, other)
    assert other.names() == [["Sarah"], ["Sara"]]


@pytest.mark.parametrize("unnamed", ["Player", "Spieler", "Player 2"])
def test_naming_one_devices_player_leaves_anothers_alone(pair, unnamed):
    anas, bens = pair
    anas.add(**{unnamed: 200}), bens.add(**{unnamed: 100})
    anas.rename(unnamed, "Ana")
    exchange(anas, bens)
    assert bens.names() == [["Ana"], [unnamed]]


def test_an_old_backup_does_not_bring_an_old_name_back(pair):
    device, _ = pair
    id = device.add(Player=200, Sara=150)
    old = device.exported(id) | {"version": 2}
    old["seats"] = [{"name": seat["name"]} for seat in old["seats"]]
    device.rename("Player", "Ana"), device.rename("Sara", "Sarah")
    assert device.take(json.dumps(old).encode())["known"] == 1
    assert device.names() == [["Ana", "Sarah"]]


def test_the_later_change_stands_and_a_wrong_clock_does_not_win_for_ever(pair, clock):
    one, other = pair
    id = one.add(Ana=200, Ben=190)
    rules = {"name": "Cabin", "rolls": 2}
    other.take(one.backup())
    clock.wrong_by = 9000 * DAY
    other.edit(id, note="From the future"), other.rename("Ben", "Benny")
    other.keep_rules("yacht", rules)
    future, clock.wrong_by = other.backup(), 0
    one.edit(id, date="2020-05-01")
    one.take(future)
    one.edit(id, note="Put right"), one.rename("Benny", "Ben"), one.forget_rules("yacht", "Cabin")
    one.take(future)
    exchange(one, other)
    [game] = other.history(until="2020-05-01")
    assert (game["note"], game["seats"], other.kept_rules()) == ("Put right", ["Ana", "Ben"], [])


def test_a_pad_gets_every_entry_of_both_and_the_later_stands_in_a_cell(pair):
    one, other = pair
    id = one.play(one.start("yatzy", "Ana", "Ben"), (0, "ones 3"))
    other.take(one.backup())
    one.play(id, (1, "twos 4"), (0, "sixes 12"))
    other.play(id, (0, "sixes 18"), (1, "22234 chance"), (1, "fives 5"))
    other.undo(id)
    one.add_player(id, 3, "Cy"), other.add_player(id, 5, "Di")
    one.play(id, (2, "fours 8")), other.play(id, (2, "fours 16"))
    exchange(one, other)
    for device in pair:
        [game] = device.history()
        assert (game["seats"], game["scores"]) == (["Ana", "Ben", "Cy", "Di"], [21, 17, 8, 16])
        told = [entry["text"] for entry in device.log(id)]
        assert "Ana: 12 in sixes is mended to 18 in sixes, total 21." in told
        assert device.review(id)["moves"][0]["seat"] == 1
    assert one.table(one.play(id, (3, "ones 1")))["scores"][3] == 17


def test_two_people_who_keep_one_game_of_pig_do_not_count_a_turn_twice(pair):
    one, other = pair
    id = one.start("pig", "Ana", "Ben")
    other.take(one.backup())
    one.play(id, (0, "20"), (1, "bust"))
    other.play(id, (0, "20"), (1, "12"), (0, "7"))
    exchange(one, other)
    assert one.history()[0]["scores"] == [27, 12]


@pytest.mark.parametrize(("mend", "total"), [("mend 3 10", 17), ("mend 2 20", 29)])
def test_a_cleared_turn_does_not_shift_the_other_devices_mend(pair, mend, total):
    one, other = pair
    id = one.play(one.start("pig", "Ana", "Ben"), (0, "5"), (0, "7"), (0, "9"))
    other.take(one.backup())
    other.play(id, (0, mend)), one.play(id, (0, "clear 1"))
    exchange(one, other)
    assert one.table(id)["scores"] == (total, 0)


def test_a_pad_still_opens_after_a_merge_that_makes_its_log_no_longer(pair):
    one, other = pair
    id = one.play(one.start("pig", "Ana", "Ben"), (0, "5"))
    other.take(one.backup())
    other.play(id, (0, "9")), one.play(id, (1, "7"), (1, "mend 1 7"))
    exchange(one, other)
    assert one.table(id)["scores"] == (14, 7)


def test_the_totals_of_a_past_game_are_merged_as_one_value(pair):
    one, other = pair
    id = one.add("pig", Ana=100, Ben=20, Cy=30)
    other.take(one.backup())
    one.edit(id, totals={"Ana": 20, "Ben": 100}), other.edit(id, totals={"Ana": 30, "Cy": 100})
    exchange(one, other)
    assert one.details(id)["scores"] == [30, 20, 100]


def test_a_rename_by_an_earlier_release_is_not_undone(pair):
    one, other = pair
    id = one.add(Sara=200, Tom=100, Player=90)
    other.take(one.backup())
    names = {at: {"name": name} for at, name in enumerate(["Sarah", "Thomas", "Ana"])}
    one.store.save(Change(id, None, seats=names))
    one.take(other.backup()), other.take(one.backup())
    assert (one.names(), other.names()) == ([["Sarah", "Thomas", "Ana"]], [["Sara", "Tom", "Ana"]])


def test_the_earliest_date_comes_back_from_a_backup(pair):
    one, other = pair
    one.add(date="1971-01-01T00:30+01:00", Ana=100)
    exchange(one, other)
    assert len(other.history()) == 1


def test_a_thrown_game_that_went_two_ways_counts_once(pair):
    one, other = pair
    id = one.play(one.start("pig", "Ana", "Ben", pad=False, goal=10), ("roll", "2"))
    other.take(one.backup())
    other.play(id, ("roll", "1"), *WIN), one.play(id, *WIN)
    exchange(one, other)
    for device in pair:
        courses = {tuple(game["scores"]): game["other_course"] for game in device.history()}
        assert courses == {(0, 12): False, (14, 0): True}
        assert device.table_of("pig", "games", "wins") == [("Ben", 1, 1), ("Ana", 1, 0)]
        assert device.stats()["games"] == 1
    other.delete_table(id)
    exchange(one, other)
    assert one.table_of("pig", "games", "wins") == [("Ana", 1, 1), ("Ben", 1, 0)]
    with pytest.raises(RollwiseError, match="stays in the bin"):
        other.delete_table(id, for_good=True)


@pytest.mark.parametrize("days", [0, 31])
def test_a_deletion_travels_and_no_old_backup_undoes_it(pair, clock, days):
    one, other = pair
    id, kept = one.add(Ana=200, note="Secret"), one.add(Ana=100)
    other.take(before := one.backup())
    one.delete_table(id)
    clock.now += days * DAY
    assert (b"Secret" in one.backup(), len(one.history(deleted=True))) == (not days, not days)
    report = one.take(before)
    assert (report["deleted"], report["restorable"], report["known"]) == (1, 1, 1)
    preview = other.take(one.backup(), dry_run=True)
    assert [(game["outcome"], game["scores"]) for game in preview["games"]] == [("deleted", [200])]
    assert len(other.history()) == 2
    other.take(one.backup())
    assert [[game["id"] for game in each.history()] for each in pair] == [[kept], [kept]]
    assert [game["id"] for game in other.history(deleted=True)] == [id]
    assert one.take(before, restore=True)["added"] == 1
    exchange(one, other)
    assert len(other.history()) == 2


@pytest.mark.parametrize("change", ["note", "entry"])
def test_a_game_that_was_changed_after_its_deletion_stays(pair, change):
    one, other = pair
    id = one.play(one.start("pig", "Ana", "Ben"), (0, "20"))
    other.take(one.backup())
    one.delete_table(id)
    other.edit(id, note="Keep it") if change == "note" else other.play(id, (1, "9"))
    exchange(one, other)
    assert len(one.history()) == 1


def test_one_games_own_export_restores_it(pair):
    device, _ = pair
    export = json.dumps(device.exported(id := device.add(Ana=200))).encode()
    device.delete_table(id, for_good=True)
    assert device.take(export)["added"] == 1
    assert "deleted" not in contents(device)


def test_one_person_seated_twice_by_two_devices_gets_a_number(pair):
    one, other = pair
    one.add(Sara=100), one.add(Sarah=110)
    other.add(Sara=200, Sarah=190)
    one.rename("Sara", "Sarah")
    exchange(one, other)
    assert sorted(other.names()[-1]) == ["Sarah", "Sarah 2"]
