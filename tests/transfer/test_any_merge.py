"""Random changes on three devices, merged in any order."""

import time
from contextlib import suppress
from itertools import permutations
from random import Random

import pytest

from rollwise import RollwiseError
from rollwise.offline.store import DeviceStore
from tests.book import Device
from tests.transfer.merging import DAY, Clock, change_something, contents, games_with_every_entry


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(time, "time", clock := Clock())
    return clock


def three_devices(seed, clock):
    dice, written = Random(seed), []
    devices, errors = [Device(DeviceStore()) for _ in range(3)], [0, -3 * DAY, 20 * DAY]
    for _ in range(90):
        at = dice.randrange(3)
        clock.wrong_by = errors[at] * (seed % 2)
        if dice.random() < 0.25:
            assert not devices[at].take(dice.choice(devices).backup())["problems"]
            continue
        with suppress(RollwiseError):
            change_something(devices[at], dice, written)
    clock.wrong_by = 0
    return devices, written


@pytest.mark.parametrize("seed", range(24))
def test_any_changes_merged_in_any_order_end_the_same_and_lose_no_entry(seed, clock):
    devices, written = three_devices(seed, clock)
    backups, dice = [each.backup() for each in devices], Random(seed)
    for order in dice.sample(list(permutations(backups)), 2):
        devices.append(Device())
        for backup in order:
            devices[-1].take(backup)
    for device in devices:
        for backup in dice.sample(backups, 3) + dice.choices(backups, k=2):
            assert not device.take(backup)["problems"]
    merged, *others = map(contents, devices)
    for other in others:
        assert other == merged
    again = devices[0].take(devices[1].backup())
    assert (again["games"], again["renames"], contents(devices[0])) == ([], [], merged)
    tables = [sorted(each.table_of(None, "games", "wins")) for each in devices]
    assert all(table == tables[0] for table in tables)

    games_with_every_entry(merged, written)
