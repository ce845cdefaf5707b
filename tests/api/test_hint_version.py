"""A hint names the version that it was worked out for."""

from rollwise import Pig
from rollwise.api.local import LocalCaller, run
from rollwise.api.operations.coaching import hint
from rollwise.match import Seat
from rollwise.match.dice import ListedDice
from rollwise.store.memory import MemoryStore
from rollwise.tables.room import Room


def test_a_move_made_during_a_hint_does_not_become_its_version():
    store = MemoryStore()
    table = Room(store).open(Pig(), [Seat("Ana"), Seat("Ben")], ListedDice((4, 1)))
    table.move("roll")

    class Overtaken(LocalCaller):
        async def at_table(self, id, action):
            table.move("roll")
            return await super().at_table(id, action)

    assert run(hint(Overtaken(store), table.id))["version"] == 1
    assert table.row.version == 2
