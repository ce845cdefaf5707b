"""One pad on two phones."""

import pytest

from rollwise.match.stamps import stamp_after
from tests.club.phones import Phone, settle, sqlite_only
from tests.server.clients import eventually
from tests.transfer.merging import contents


def next_stamp():
    """Wait until the clock is past every stamp so far. Quick entries run a few ahead of it."""
    latest = stamp_after() + 10
    eventually(lambda: stamp_after() > latest)


@pytest.mark.parametrize("is_in_flight", [False, True])
def test_both_phones_are_told_of_a_cell_that_they_entered_differently(ana, ben, is_in_flight):
    pad = ana.start("yatzy", "Ana", "Ben")
    settle(ana, ben)
    waiting = ben.send()
    ana.play(pad, (0, "threes 9"), (1, "ones 2"), (0, "twos 2"), (0, "mend twos 4"))
    next_stamp()
    ben.play(pad, (0, "threes 12"), (1, "11345 ones"), (1, "sixes 6"))
    ana.sync()
    if is_in_flight:
        ben.hear(waiting, waiting.answered())
    settle(ana, ben)
    assert ana.table(pad)["scores"] == ben.table(pad)["scores"] == (16, 8)
    told = ["Ana, Threes: 12 stands, and 9 was entered on another device."]
    assert ana.told == ben.told == told
    late = Phone(ana.clubs).follow(ana.link())
    late.sync()
    assert late.told == []


@sqlite_only
def test_a_latecomer_whom_both_phones_added_has_one_column(clubs, ana, ben):
    pad = ana.start("yatzy", "Ana", "Ben")
    settle(ana, ben)
    for phone, entries in ((ana, ["ones 1", "twos 4"]), (ben, ["ones 3", "sixes 6"])):
        next_stamp()
        phone.add_player(pad, 0, "Opa")
        phone.play(pad, *((2, entry) for entry in entries))
    settle(ana, ben)
    ana.play(pad, (2, "fives 5"))
    settle(ana, ben, late := Phone(clubs).follow(ana.link()))
    for phone in (ana, ben, late):
        assert [(e["seats"], e["scores"]) for e in phone.history()] == [
            (["Ana", "Ben", "Opa"], [0, 0, 18])
        ]
    assert ana.told == ben.told == ["Opa, Ones: 3 stands, and 1 was entered on another device."]


@sqlite_only
def test_two_changes_that_seat_one_name_twice_still_sync(ana, ben):
    id = ana.add(Ana=200, Ben=100)
    settle(ana, ben)
    ana.edit(id, names={"Ana": "Cy"}), ben.edit(id, names={"Ben": "Cy"})
    settle(ana, ben)
    ana.edit(id, note="Which Cy?")
    settle(ana, ben)
    assert contents(ana) == contents(ben)
    assert (ben.names(), ben.own_club()["club"]["problem"]) == ([["Cy", "Cy 2"]], None)


@sqlite_only
def test_a_cell_that_one_phone_emptied_is_told_in_words(ana, ben):
    pad = ana.play(ana.start("yatzy", "Ana", "Ben"), (0, "twos 2"))
    settle(ana, ben)
    ana.play(pad, (0, "mend twos 4")), next_stamp(), ben.play(pad, (0, "clear twos"))
    settle(ana, ben)
    assert ana.told == ["Ana, Twos: one device had 4, and another emptied it. It is empty now."]


@sqlite_only
def test_a_mend_of_anothers_entry_is_no_clash(ana, ben):
    pad = ana.play(ana.start("pig", "Ana", "Ben"), (0, "12"))
    settle(ana, ben)
    ben.play(pad, (0, "mend 1 14")), ana.play(pad, (1, "5"))
    settle(ana, ben)
    assert (ana.table(pad)["scores"], ana.told, ben.told) == ((14, 5), [], [])
