"""What a club's devices share, and what its server refuses."""

import json
import time
from itertools import accumulate

import msgspec
import pytest

from rollwise.club.host import members, syncing, writing
from rollwise.club.protocol import FORMAT, MOST_FETCHED, MOST_SENT, OutOfStepError
from rollwise.games.errors import RollwiseError
from rollwise.people.summaries import METHOD
from rollwise.store import sql_clubs
from rollwise.tables.room import EVERY_TABLE
from tests.club.phones import Phone, settle, sqlite_only
from tests.transfer.merging import DAY, WIN, contents
from tests.transfer.samples import CARDS, by_card


def days_later(monkeypatch, days):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + days * DAY)


def test_a_new_phone_gets_the_games_people_rules_and_standings(clubs, ana):
    ana.add(Sara=200, Ben=190), ana.rename("Sara", "Sarah")
    ana.keep_rules("yacht", {"name": "Cabin", "rolls": 2})
    won = ana.play(ana.start("pig", "Ana", "Ben", pad=False, goal=10), *WIN)
    ana.play(ana.start("yatzy", "Ana", "Ben"), (1, "sixes 18"))
    puzzle = ana.puzzles("pig", {"goal": 20}, seed=1)["puzzles"][0]["puzzle"]
    ana.answer_puzzle("pig", puzzle=puzzle, move="roll", rules={"goal": 20}, name="Ana")
    ana.sync()
    assert members.preview(clubs, ana.link())["people"] == ["Ana", "Ben", "Sarah"]
    new = Phone(clubs).follow(ana.link(), "Ben")
    assert new.sync() == (0, 6)
    assert contents(new) == contents(ana)
    assert new.standings()["players"] == ana.standings()["players"]
    assert new.store.unsummarised(EVERY_TABLE, METHOD) == [won]
    assert new.stats()["games"] == 2
    assert new.table(won)["result"] == ana.table(won)["result"]
    assert [each["name"] for each in new.people() if each["you"]] == ["Ben"]


def test_a_long_history_comes_in_pages_and_nothing_goes_back(ana, ben):
    count = MOST_FETCHED + MOST_SENT // 2
    for total in range(count):
        ana.add(Ana=100 + total % 200)
    assert ana.sync() == (count, 0)
    assert ben.sync() == (0, count)
    answer = (sent := ben.send()).answered()
    assert len(msgspec.json.encode([sent.request, answer])) < 300
    assert len(ben.history(limit=1000)) == count


@sqlite_only
def test_a_rename_sends_one_entry_however_many_games_have_the_name(ana, ben):
    for total in range(5):
        ana.add(Sara=100 + total)
    settle(ana, ben)
    ana.rename("Sara", "Sarah")
    assert (ana.sync()[0], ben.sync()) == (1, (0, 1))
    assert ben.names() == [["Sarah"]] * 5


@sqlite_only
def test_a_page_that_changes_while_it_is_read_skips_nothing(clubs, ana, ben, monkeypatch):
    ids = [ana.add(Ana=100 + at) for at in range(8)]
    ana.sync()
    monkeypatch.setattr(syncing, "PAGE_BYTES", 2000)

    def edit_meanwhile(sizes):
        monkeypatch.setattr(sql_clubs, "accumulate", accumulate)
        ana.edit(min(ids), note="Changed"), ana.sync()
        return accumulate(sizes)

    monkeypatch.setattr(sql_clubs, "accumulate", edit_meanwhile)
    ben.sync()
    assert contents(ben) == contents(ana)


@sqlite_only
def test_a_slow_request_does_not_make_the_server_forget_a_later_head(clubs, ana):
    ana.add(Ana=200)
    slow, member = ana.send(), members.member_with(clubs, ana.token)
    ana.sync()
    other = Phone(clubs).follow(ana.link())
    other.add(Ben=100), other.sync()
    syncing.sync(clubs, member, slow.request, lambda _: None)
    assert not ana.send().answered()["lost"]


@sqlite_only
def test_deleting_games_makes_room_for_persons_and_not_for_more_games(clubs, ana, monkeypatch):
    monkeypatch.setattr(writing, "MOST_PERSONS", 1), monkeypatch.setattr(writing, "MOST_GAMES", 2)
    first = ana.add(Zed=200)
    ana.sync(), ana.delete_table(first), ana.sync(), ana.add(Cy=100), ana.sync()
    assert members.preview(clubs, ana.link())["people"] == ["Ana", "Cy"]
    ana.delete_table(third := ana.add(Cy=110))
    gone = {"kind": "deleted", "value": {"id": third, "deleted": 1, "moves": 1}}
    (sent := ana.send()).request.entries.insert(0, gone)
    assert [each["at"] for each in sent.answered()["refused"]] == [1]


@pytest.mark.parametrize("for_good", [False, True])
def test_a_deletion_goes_to_everybodys_bin_and_anybody_can_restore_it(ana, ben, for_good):
    id = ana.add(Ana=200)
    settle(ana, ben)
    ana.delete_table(id, for_good)
    settle(ana, ben)
    assert (ben.history(), [each["id"] for each in ben.history(deleted=True)]) == ([], [id])
    ben.restore(id)
    settle(ana, ben)
    assert ana.names() == [["Ana"]]


def test_the_server_keeps_only_the_id_after_the_bins_30_days(clubs, ana, ben, monkeypatch):
    id, club = ana.add(Ana=200, note="Private"), ana.own_club()["club"]["id"]
    settle(ana, ben)
    ana.delete_table(id), ana.sync()
    for days, kinds in ((29, ["game"]), (2, ["deleted"])):
        days_later(monkeypatch, days)
        writing.empty_old(clubs)
        [record] = clubs.records(club, [f"game:{id}"]).values()
        assert [each["kind"] for each in record.value] == kinds
    assert not clubs.club(club).counts.get("game")
    ben.sync()
    assert (ben.history(), len(ben.history(deleted=True))) == ([], 1)


@sqlite_only
def test_an_import_that_is_taken_back_leaves_every_device(ana, ben):
    ana.take(by_card(CARDS).encode(), rules="yatzy")
    settle(ana, ben)
    assert (count := len(ben.history()))
    assert ana.undo_import()["removed"] == count
    settle(ana, ben)
    assert (ana.history(), ben.history(), len(ben.history(deleted=True))) == ([], [], count)


@sqlite_only
def test_a_game_is_not_sent_while_a_bot_is_to_move(ana, ben):
    id = ana.play(ana.start("pig", "Ana", "bot", pad=False), ("roll", "1"))
    assert (ana.store.row(id).status, ana.sync()[0]) == ("bot", 0)


@sqlite_only
def test_a_damaged_game_that_is_dropped_comes_back_from_the_club(ana):
    id = ana.add(Ana=200)
    ana.sync()
    ana.store.load({id: "{"})
    ana.delete_table(id), ana.sync()
    assert ana.names() == [["Ana"]]


def test_no_club_sees_or_changes_another(clubs, ana):
    id = ana.add(Ana=200)
    ana.sync()
    other = Phone(clubs).found("Work", "Cy")
    assert other.sync() == (0, 0)
    other.take(ana.backup()), other.edit(id, note="Theirs"), other.sync()
    ana.sync()
    assert ana.history()[0]["note"] == ""


@sqlite_only
@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda entry: entry["value"]["events"][0].update(move="sixes 19"), "event 1"),
        (lambda entry: entry["value"].update(id=["x"]), "must be text"),
        (lambda entry: entry["value"].update(id=None), "needs an id"),
        (lambda entry: entry.update(kind="chess"), "nothing called 'chess'"),
        (lambda entry: entry.update(kind="clash"), "damaged"),
    ],
)
def test_what_the_rules_refuse_stays_on_its_device_until_a_retry(ana, ben, spoil, reason):
    ana.play(ana.start("yatzy", "Ana", "Ben"), (0, "sixes 18"))
    spoil((sent := ana.send()).request.entries[0])
    assert reason in ana.hear(sent, sent.answered())["problem"]
    assert (ana.sync(), ben.sync()) == ((0, 0), (0, 0))
    ana.sync(retry=True), ben.sync()
    assert (ana.own_club()["club"]["problem"], ben.history()[0]["scores"]) == (None, [18, 0])


@sqlite_only
def test_the_server_works_the_result_out_itself(ana, ben):
    ana.add(Ana=200, Ben=100)
    (sent := ana.send()).request.entries[0]["final"].update(scores=[1, 300], winners=[1])
    sent.answered(), ben.sync()
    assert ben.history()[0]["scores"] == [200, 100]


@sqlite_only
def test_a_game_that_this_release_cannot_read_comes_after_an_update(ana, ben):
    ana.add(Ana=200), ana.add(Ana=210), ana.sync()
    answer = (sent := ben.send()).answered()
    answer["entries"][0]["value"]["rules"]["novelty"] = 1
    assert ben.hear(sent, answer)["problem"].count("Try updating Rollwise on this device")
    assert (ben.sync(), len(ben.history())) == ((0, 0), 1)
    ben.sync(retry=True)
    assert (len(ben.history()), ben.own_club()["club"]["problem"]) == (2, None)


@sqlite_only
@pytest.mark.parametrize(("by", "told"), [(1, "Ask the club's host"), (-1, "on this device")])
def test_a_device_that_is_out_of_step_is_told_what_to_update(ana, by, told):
    ana.add(Ana=200)
    (sent := ana.send()).request.format = FORMAT + by
    with pytest.raises(OutOfStepError, match=told):
        sent.answered()
    assert ana.sync()[0] == 1


@sqlite_only
@pytest.mark.parametrize("limit", ["MOST_GAMES", "MOST_PERSONS", "MOST_BYTES"])
def test_a_full_club_refuses_more_and_still_takes_a_deletion(clubs, ana, ben, limit, monkeypatch):
    first = ana.add(Ana=200)
    ana.sync()
    used = clubs.club(ana.own_club()["club"]["id"]).counts["bytes"]
    monkeypatch.setattr(writing, limit, used if limit == "MOST_BYTES" else 1)
    ana.add(Cy=100), ana.sync(), ana.delete_table(first)
    settle(ana, ben)
    assert "club" in ana.own_club()["club"]["problem"]
    assert (ana.names(), ben.names(), len(ben.history(deleted=True))) == ([["Cy"]], [], 1)


@sqlite_only
def test_a_club_takes_only_so_many_devices(clubs, ana, ben, monkeypatch):
    monkeypatch.setattr(members, "MOST_DEVICES", 2)
    ben.follow(ana.link())
    with pytest.raises(RollwiseError, match="at most 2 devices"):
        Phone(clubs).follow(ana.link())


def test_both_stores_give_a_table_the_same_revision(room):
    phone = Phone(None, room.store)
    id, seen = phone.start("pig", "Ana", "Ben"), []
    changes = [
        lambda: phone.play(id, (0, "12")),
        lambda: phone.edit(id, note="x"),
        lambda: phone.edit(id, names={"Ben": "Cy"}),
        lambda: phone.delete_table(id),
        lambda: phone.restore(id),
    ]
    for change in changes:
        change()
        assert room.store.revisions(None) == {id: room.store.row(id).revision}
        seen.append(json.dumps(room.store.revisions(None)))
    assert len(set(seen)) == len(changes)
