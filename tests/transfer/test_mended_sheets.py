"""Importing a sheet again after it was mended, and taking an import back."""

import io

import pytest

from rollwise import UnreadableError
from rollwise.games.pad.yacht import card_entry
from rollwise.tables import pads
from rollwise.transfer.import_file import import_file
from rollwise.transfer.importer import Importer
from tests.book import Device
from tests.transfer.samples import BOXES, HIGH, LOW, by_card, games_of, paper, take

MARCH, LATER = "2024-03-17", "2024-03-24"
MID = [2, 6, 9, 12, 10, 18, 8, 18, 12, 0, 0, 15, 0, 26, 0]
ONE = {"Ana": 300, "Ben": 134}
COUNTS = "added", "updated", "known"


def sheet(date=MARCH, name="Ben", chance=18, *more):
    card = [*LOW[:-2], chance, 0]
    return by_card([(1, date, "Ana", HIGH), (1, date, name, card), *more])


def counts(report):
    return tuple(map(report.get, COUNTS))


@pytest.fixture
def device(room):
    device = Device(room.store)
    take(device, sheet())
    return device


def only(device):
    [game] = device.history()
    return game["id"]


@pytest.mark.parametrize(
    ("mended", "game"),
    [
        (sheet(chance=20), (MARCH, {"Ana": 300, "Ben": 136})),
        (sheet(name="Benny"), (MARCH, {"Ana": 300, "Benny": 134})),
        (sheet(date=LATER), (LATER, ONE)),
    ],
    ids=["box", "name", "date"],
)
def test_a_mended_sheet_mends_its_game_and_can_be_mended_back(device, mended, game):
    id = only(device)
    assert counts(take(device, mended, dry_run=True)) == (0, 1, 0)
    assert games_of(device) == [(MARCH, ONE)]
    assert counts(take(device, mended)) == (0, 1, 0)
    assert (games_of(device), only(device)) == ([game], id)
    assert counts(take(device, mended)) == (0, 0, 1)
    assert counts(take(device, sheet())) == (0, 1, 0)
    assert games_of(device) == [(MARCH, ONE)]


def test_a_forgotten_game_is_put_in_its_place_although_the_numbers_move(device):
    rows = [(1, MARCH, "Cy", MID), (2, MARCH, "Ana", HIGH), (2, MARCH, "Ben", LOW)]
    assert counts(take(device, by_card(rows))) == (1, 0, 1)
    assert games_of(device) == [(MARCH, {"Cy": 136}), (MARCH, ONE)]


def test_a_second_game_with_the_same_cards_is_kept(device):
    twice = sheet(MARCH, "Ben", 18, (2, MARCH, "Ana", HIGH), (2, MARCH, "Ben", LOW))
    assert counts(take(device, twice)) == (1, 0, 1)
    assert counts(take(device, twice)) == (0, 0, 2)
    assert counts(take(Device(), paper({"Ana": HIGH}) * 3)) == (3, 0, 0)


def test_a_forgotten_player_gets_a_column_of_the_same_pad_on_every_device(device):
    id, more = only(device), sheet(MARCH, "Ben", 18, (1, MARCH, "Cy", MID))
    (other := Device()).take(device.backup())
    other.play(id, (1, "mend chance 25"))
    assert counts(take(device, more)) == (0, 1, 0)
    device.take(other.backup())
    assert (games_of(device), only(device)) == ([(MARCH, {"Ana": 300, "Ben": 141, "Cy": 136})], id)
    assert counts(take(device, more)) == (0, 0, 1)


def test_a_sheet_with_fewer_players_asks_and_one_who_joined_by_hand_stays(device):
    with pytest.raises(UnreadableError, match="much like"):
        take(device, by_card([(1, MARCH, "Ana", HIGH)]))
    table = device.caller.table(only(device))
    pads.enter(table, pads.add_player(table, "Cy"), card_entry(MID))
    assert counts(take(device, sheet(chance=20))) == (0, 1, 0)
    assert games_of(device) == [(MARCH, {"Ana": 300, "Ben": 136, "Cy": 136})]


def test_other_rules_replace_the_game_and_keep_its_note(device):
    device.edit(only(device), note="At the cabin")
    for expected in ((0, 1, 0), (0, 0, 1)):
        assert counts(take(device, sheet(), '{"rules": "yatzy", "bonus": 25}')) == expected
    assert counts(take(device, sheet())) == (0, 0, 1)
    assert [(e["note"], e["scores"]) for e in device.history()] == [("At the cabin", [275, 134])]
    device.delete_table(device.history(deleted=True)[0]["id"], for_good=True)
    assert counts(take(device, sheet(), "yatzy")) == (0, 1, 0)
    assert games_of(device) == [(MARCH, ONE)]


def test_the_same_cards_on_quite_another_day_are_asked_about(device):
    with pytest.raises(UnreadableError, match="much like"):
        take(device, sheet("2025-01-01"))
    assert counts(take(device, sheet("2025-01-01"), answers={"assume": ["new"]})) == (1, 0, 0)


def test_a_mended_game_that_has_left_the_bin_does_not_come_back(device):
    take(device, sheet(chance=20))
    device.delete_table(only(device), for_good=True)
    assert (take(device, sheet(chance=20))["deleted"], device.history()) == (1, [])


def test_a_rename_outlives_taking_an_import_back(device):
    take(device, sheet(MARCH, "Ben", 18, (1, MARCH, "Cy", MID)))
    device.rename("Ben", "Benedict")
    device.undo_import()
    assert games_of(device) == [(MARCH, {"Ana": 300, "Benedict": 134})]


def test_one_visitors_sheet_never_mends_anothers_game(device):
    for visitor in ("a" * 64, "b" * 64):
        importer = Importer(device.store, [visitor], visitor)
        assert import_file(importer, io.BytesIO(sheet(chance=20).encode()))["added"] == 1
    assert counts(take(device, sheet(chance=21))) == (0, 1, 0)
    assert sorted(scores["Ben"] for _, scores in games_of(device)) == [136, 136, 137]


def test_a_mend_made_here_stays_and_is_named_only_if_the_sheet_has_changed(device):
    id = device.play(only(device), (1, "mend chance 25"))
    device.edit(id, date=LATER, names={"Ana": "Anna"})
    mended = [(LATER, {"Anna": 300, "Ben": 141})]
    report = take(device, sheet())
    assert (counts(report), report["problems"], games_of(device)) == ((0, 0, 1), [], mended)
    report = take(device, sheet(chance=20))
    assert (counts(report), games_of(device)) == ((0, 0, 1), mended)
    assert "Ben, chance: the sheet has 20, but 25 was entered" in str(report["problems"])
    take(device, sheet(chance=20), answers={"assume": ["sheet-is-right"]})
    assert games_of(device) == [(MARCH, {"Ana": 300, "Ben": 136})]


def test_a_mend_here_and_another_in_the_sheet_both_count_on_every_device(device):
    (other := Device()).take(device.backup())
    other.play(only(other), (1, "mend ones 2"), (1, "mend chance 25"))
    take(device, sheet(chance=20))
    device.take(other.backup()), other.take(device.backup())
    assert games_of(device) == games_of(other) == [(MARCH, {"Ana": 300, "Ben": 142})]


def test_a_renamed_person_keeps_the_games_of_their_old_name(device):
    device.rename("Ben", "Benedict")
    report = take(device, sheet(MARCH, "Ben", 20, (2, LATER, "ben", MID)))
    assert games_of(device) == [(MARCH, {"Ana": 300, "Benedict": 136}), (LATER, {"Benedict": 136})]
    assert all(person["known"] for person in report["people"])


def test_a_near_name_is_pointed_out_and_can_be_given_to_its_person(device):
    new = by_card([(5, LATER, "Anna", MID)])
    [person] = take(device, new, dry_run=True)["people"]
    assert (person["known"], person["near"]) == (False, "Ana")
    take(device, new, answers={"people": {"Anna": "Ana"}})
    assert counts(take(device, new)) == (0, 0, 1)
    assert games_of(device)[-1] == (LATER, {"Ana": 136})


def test_a_deleted_game_stays_deleted_although_the_sheet_mends_it(device):
    device.delete_table(only(device))
    assert (take(device, sheet(chance=20))["deleted"], device.history()) == (1, [])
    take(device, sheet(chance=20), restore=True)
    assert games_of(device) == [(MARCH, {"Ana": 300, "Ben": 136})]


def totals(*games):
    return [("date", "Ana", "Ben"), *games]


def test_totals_are_mended_only_with_the_rest_of_their_sheet():
    first = [(MARCH, 251, 198), (LATER, 204, 233), ("2024-04-01", 199, 200)]
    take(device := Device(), totals(*first), "yatzy")
    assert counts(take(device, totals((MARCH, 251, 189), *first[1:]), "yatzy")) == (0, 1, 2)
    next_year = [("2025-01-01", 204, 233), ("2025-01-02", 150, 160), ("2025-01-03", 170, 180)]
    assert counts(take(device, totals(*next_year), "yatzy")) == (3, 0, 0)
    alike = totals(("2025-01-01", 204, 240))
    with pytest.raises(UnreadableError, match=r"Row 2 is much like .* Ana 204, Ben 233"):
        take(device, alike, "yatzy")
    assert counts(take(device, alike, "yatzy", {"assume": ["mended"]}, dry_run=True)) == (0, 1, 0)
    assert counts(take(device, alike, "yatzy", {"assume": ["new"]})) == (1, 0, 0)


def test_totals_never_replace_cards_but_cards_replace_totals(device):
    assert counts(take(device, totals((MARCH, 300, 134)), "yatzy")) == (0, 0, 1)
    assert not device.history()[0]["totals_only"]
    take(other := Device(), totals((MARCH, 300, 134)), "yatzy")
    assert counts(take(other, sheet())) == (0, 1, 0)
    assert [game["totals_only"] for game in other.history()] == [False]


def test_rollwises_own_sheet_can_be_mended_but_a_played_game_cannot(device):
    card = " ".join(map(str, MID))
    device.play(device.start("yatzy", "Cy"), (0, f"card {card} 0"))
    with device.export_cards().content as file:
        text = (
            file.read()
            .decode()
            .replace(",18,0,0,0,134", ",20,0,0,0,136")
            .replace(",26,0,0", ",27,0,0")
        )
    report = take(device, text)
    assert counts(report) == (0, 1, 1)
    assert "played in Rollwise" in str(report["problems"])
    assert [scores for _, scores in games_of(device)] == [{"Ana": 300, "Ben": 136}, {"Cy": 136}]


def test_an_import_is_taken_back_whole_and_can_be_made_again(device):
    before, more = device.backup(), sheet(LATER, "Ben", 18, (2, LATER, "Cy", MID))
    for _ in range(2):
        assert counts(take(device, more)) == (1, 1, 0)
        take(device, more)  # It changes nothing, so it is not the one to take back.
        assert device.last_import()["last"]["added"] == 1
        outcome = device.undo_import()
        assert (outcome["removed"], outcome["restored"], device.backup()) == (1, 1, before)
    with pytest.raises(UnreadableError, match="no import to take back"):
        device.undo_import()


def test_a_game_that_was_changed_since_is_not_taken_back(device):
    take(device, [("Name", *BOXES), ("Cy", *MID), ("Cy", *HIGH)])
    device.edit(device.history()[-1]["id"], note="Her first")
    assert "1 game has been changed since" in device.undo_import()["sentence"]
    assert games_of(device) == [(None, {"Cy": 136}), (MARCH, ONE)]


def test_a_backup_is_taken_back_with_its_renames_mends_and_deletions(device):
    gone = device.add(Di=200, Ben=100)
    (other := Device()).take(before := device.backup())
    other.play(other.history()[-1]["id"], (1, "mend chance 25"))
    other.rename("Ben", "Benedict"), other.delete_table(gone), other.add(Cy=150)
    device.take(other.backup())
    assert device.backup() != before
    device.undo_import()
    assert device.backup() == before
