import threading

from rollwise import Pig
from rollwise.match import Seat
from rollwise.store.listening import listen
from rollwise.store.sql import SqlStore
from rollwise.tables.room import Room
from tests.server.clients import eventually


def test_a_move_is_announced_to_other_servers(postgres):
    url, heard, stop = postgres.new_database(), [], threading.Event()
    here, there = Room(SqlStore(url)), Room(SqlStore(url))
    listener = threading.Thread(
        target=listen, args=(there.store.database, lambda *n: heard.append(n), stop)
    )
    listener.start()
    try:
        own, table = (each.open(Pig(), [Seat("Ana"), Seat("Ben")]) for each in (there, here))
        eventually(lambda: own.move("roll") and table.move("roll") and heard)
    finally:
        stop.set()
        listener.join()
    assert {id for id, _ in heard} == {table.id}
