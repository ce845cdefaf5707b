import asyncio

from rollwise import Pig
from rollwise.server import cache
from rollwise.server.address import Addresses
from rollwise.server.limits import Limits
from rollwise.server.services import Services
from rollwise.store.sql import SqlStore
from tests.playing import people


def test_a_table_leaves_memory_only_when_nothing_uses_it(monkeypatch):
    monkeypatch.setattr(cache, "MOST_EVENTS", cache.EVENTS_A_TABLE + 1)
    services = Services(SqlStore(), Addresses(), Limits())
    used, unused, latest = (services.room.open(Pig(), people(2)).id for _ in range(3))

    async def play():
        tables = services.tables
        subscription = (await tables.refresh(used)).subscribe(0, [])
        for id in (unused, latest):
            await tables.refresh(id)
        held = set(tables.streams)
        await tables.act(used, lambda table: table.move("roll"))
        return held, (await anext(subscription)).splitlines()[0]

    assert asyncio.run(play()) == ({used, latest}, b"id: 1")
