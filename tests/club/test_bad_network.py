"""Three devices end the same, whatever the network, their clocks and the server do."""

import json
import secrets
import time
from contextlib import closing, suppress
from random import Random

import pytest

from rollwise import RollwiseError
from rollwise.store import schema
from rollwise.store.sql import SqlStore
from rollwise.store.sql_clubs import SqlClubStore
from rollwise.tables.errors import StorageError
from tests.club.phones import Phone, settle
from tests.transfer.merging import DAY, Clock, change_something, contents, games_with_every_entry

TABLES = schema.clubs, schema.club_devices, schema.club_entries


class Mortal(SqlClubStore):
    """A server that can be killed after so many more writes, and restored from a backup."""

    writes_left = None

    def _may_die(self):
        if self.writes_left is not None:
            self.writes_left -= 1
            if self.writes_left < 0:
                self.writes_left = None
                raise StorageError("Killed.")

    def save(self, *changes):
        self._may_die()
        return super().save(*changes)

    def change_member(self, *member, **fields):
        self._may_die()
        super().change_member(*member, **fields)

    def backup(self):
        with self.database.reading() as connection:
            return [connection.execute(each.select()).mappings().all() for each in TABLES]

    def restore(self, backup):
        with self.database.writing() as connection:
            connection.execute(schema.clubs.delete())
            for table, rows in zip(TABLES, backup, strict=True):
                if rows:
                    connection.execute(table.insert(), list(map(dict, rows)))


def carry_something(dice, requests, answers):
    """Any message that is on its way is dropped, delivered, or delivered and kept for later."""
    queue = dice.choice([each for each in (requests, answers) if each])
    at = dice.choice([-1, -1, dice.randrange(len(queue))])
    message = queue[at] if dice.random() < 0.2 else queue.pop(at)
    if dice.random() < 0.15:
        return
    if queue is answers:
        message[0].phone.hear(*message)
        return
    with suppress(StorageError):
        answers.append((message, message.answered()))


@pytest.mark.parametrize("seed", range(6))
def test_three_devices_end_the_same_and_lose_or_double_nothing(
    seed, database_url, tmp_path, monkeypatch
):
    monkeypatch.setattr(time, "time", clock := Clock())
    dice, written, made = Random(seed), [], set()
    ids = Random(-seed)  # Ids decide the order of sending, so they are seeded too.
    monkeypatch.setattr(secrets, "choice", ids.choice)
    monkeypatch.setattr(secrets, "randbelow", ids.randrange)
    monkeypatch.setattr(secrets, "token_hex", lambda size: ids.randbytes(size).hex())
    with (
        closing(SqlStore(database_url)) as store,
        closing(SqlStore(f"sqlite:///{tmp_path}/laptop.db")) as laptop,
    ):
        server = Mortal(store.database)
        first = Phone(server).found()
        phones = [
            first,
            Phone(server).follow(first.link()),
            Phone(server, laptop).follow(first.link()),
        ]
        errors, texts, backups = [0, -3 * DAY, 20 * DAY], [{}, {}], [server.backup()]
        requests, answers = [], []
        for _ in range(330):
            at, luck = dice.randrange(3), dice.random()
            clock.wrong_by = errors[at] * (seed % 2)
            if luck < 0.25:
                before = set(phones[at].store.revisions(None))
                with suppress(RollwiseError):
                    change_something(phones[at], dice, written)
                    if dice.random() < 0.15 and (game := next(iter(phones[at].history()), None)):
                        version = phones[at].store.row(game["id"]).version
                        phones[at].add_player(game["id"], version, dice.choice(["Opa", "Oma"]))
                made |= phones[at].store.revisions(None).keys() - before
            elif luck < 0.45:
                requests.append(phones[at].send())
            elif luck < 0.93 and (requests or answers):
                carry_something(dice, requests, answers)
            elif luck < 0.95:
                server.writes_left = dice.randrange(2)
            elif luck < 0.97:
                backups.append(server.backup())
            elif luck < 0.98:
                server.restore(dice.choice(backups))
            elif at < 2:
                phones[at].reopen(texts[at])
        clock.wrong_by, server.writes_left = 0, None
        settle(*phones)
        phones.append(Phone(server).follow(first.link()))
        assert phones[-1].sync()[0] == 0

        merged, *others = map(contents, phones)
        assert all(other == merged for other in others)
        tables = [sorted(each.table_of(None, "games", "wins")) for each in phones]
        assert all(table == tables[0] for table in tables)
        assert not any(each.own_club()["club"]["problem"] for each in phones)

    games = games_with_every_entry(merged, written)
    assert {game["id"] for game in games} == made
    pads = [game for game in games if game["dice"]["source"] != "real"]
    assert len(pads) == len({pad["id"] for pad in pads})
    for pad in pads:
        assert len(pad["events"]) == len(set(map(json.dumps, pad["events"])))


def test_a_restored_server_gets_back_what_it_lost_even_once_it_has_moved_on(database_url):
    with closing(SqlStore(database_url)) as store:
        server = Mortal(store.database)
        ana = Phone(server).found()
        ben = Phone(server).follow(ana.link())
        settle(ana, ben)
        backup = server.backup()
        ana.add(Ana=200), ana.sync()
        server.restore(backup)
        ben.add(Ben=100), ben.add(Ben=110), ben.sync()
        settle(ana, ben)
        assert len(ana.history()) == len(ben.history()) == 3
