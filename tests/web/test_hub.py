import asyncio

from rollwise import Pig
from rollwise.tables.room import Room
from rollwise.web import hub as module
from rollwise.web.limits import Limits
from rollwise.web.site import Site
from tests.playing import people


def test_a_table_leaves_memory_only_when_nothing_uses_it(monkeypatch):
    monkeypatch.setattr(module, "WARM_TABLES", 0)
    room = Room()
    used, unused = (room.open(Pig(), people(2)).id for _ in range(2))

    async def play():
        hub = module.Hub(room, Site(), Limits())
        await hub.look(unused)
        stream = (await hub.look(used)).events(0, [])
        hub.cool()
        await hub.act(used, lambda table: table.move("roll"))
        return list(hub.lives), (await anext(stream)).splitlines()[0]

    assert asyncio.run(play()) == ([used], b"id: 1")
