from rollwise.store import presence
from rollwise.store.database import Database
from rollwise.store.presence import Presence


def test_servers_see_each_others_seats_until_one_falls_silent(room, database_url, monkeypatch):
    one, other = Presence(room.store.database), Presence(Database(database_url))
    now = [1e9]
    monkeypatch.setattr(presence.time, "time", lambda: now[0])
    one.declare({("t", 0), ("t", 1)})
    assert (other.elsewhere(["t"]), one.elsewhere(["t"])) == ({"t": {0, 1}}, {})
    one.declare({("t", 1)})
    assert other.elsewhere(["t"]) == {"t": {1}}
    now[0] += presence.EXPIRY + 1
    assert other.elsewhere(["t"]) == {}
    one.declare({("t", 1)})
    assert other.elsewhere(["t"]) == {"t": {1}}
