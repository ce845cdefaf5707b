"""An import whose process is killed writes no record of itself."""

from rollwise import Pig
from rollwise.people.owners import OWNER
from rollwise.store.memory import MemoryStore
from rollwise.tables.room import new_row
from rollwise.tables.store import NewTable
from rollwise.transfer.undoing import last_import, recorded
from tests.playing import random_match


def game(seed):
    match = random_match(Pig(), seed)
    return NewTable(new_row(match), match.events)


def test_the_import_before_it_cannot_be_taken_back_in_its_place():
    store = MemoryStore()
    with recorded(store, OWNER) as first:
        first.save(game(1), game(2))
    with recorded(store, OWNER) as second:
        assert last_import(store, OWNER)["added"] == 2, "so far, nothing has changed"
        second.save(game(3))
        assert last_import(store, OWNER) is None
    assert last_import(store, OWNER)["added"] == 1
