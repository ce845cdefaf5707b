import asyncio
import json

from rollwise import Pig
from rollwise.api.encoding import encoded
from rollwise.server import cache, stream
from rollwise.server.address import Addresses
from rollwise.server.limits import Limits
from rollwise.server.services import Services
from rollwise.store.sql import SqlStore
from tests.playing import people
from tests.server.long_games import crawl, kept


def test_a_table_leaves_memory_only_when_nothing_uses_it(monkeypatch):
    monkeypatch.setattr(cache, "EVENTS_HELD", cache.EVENTS_A_TABLE + 1)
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


def test_a_table_is_encoded_once_for_all_and_what_is_one_s_own_reaches_no_other(monkeypatch):
    made = []
    monkeypatch.setattr(stream, "encoded", lambda view: made.append(view) or encoded(view))
    services = Services(SqlStore(), Addresses(), Limits())
    id = services.room.open(Pig(), people(2)).id

    async def play():
        acted = await services.tables.act(id, lambda table: table.move("roll"))
        answer = acted.stream.shown(acted.view).plus({"yours": [0]})
        return answer, [await anext(acted.stream.subscribe(0, [])) for _ in range(3)]

    answer, events = asyncio.run(play())
    [sent] = {event.splitlines()[1].removeprefix(b"data: ") for event in events}
    assert len(made) == 1
    assert b"yours" not in sent
    assert json.loads(encoded(answer)) == json.loads(sent) | {"yours": [0]}


def test_a_long_table_is_loaded_in_steps_to_the_same_game():
    services = Services(SqlStore(), Addresses(), Limits())
    id = kept(services.room, match := crawl(Pig(), 700))
    loaded = asyncio.run(services.tables.refresh(id)).table
    assert (loaded.row, loaded.match.steps) == (services.room.row(id), match.steps)
