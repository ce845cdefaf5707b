"""Players and watchers, as scripts would be."""

import json
import time
from contextlib import contextmanager

import httpx

# One pool for all: making a client loads the certificate store, which is slow.
http = httpx.Client(timeout=60, trust_env=False, limits=httpx.Limits(keepalive_expiry=1))

FRIENDS = [{"name": "Ana"}, {"open": True}]
TWO = [{"name": "Ana"}, {"name": "Ben"}]


def ok(response):
    assert response.is_success, (response.status_code, response.text)
    return response.json()


def refused(response, status, cause=""):
    assert (response.status_code, response.headers["content-type"]) == (status, "application/json")
    assert cause in response.json()["detail"]
    return response


def eventually(look, seconds=30):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Player:
    def __init__(self, server, id, token=None):
        self.server, self.id, self.token = server, id, token
        self.url = f"{server.url}/api/tables/{id}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def opening(cls, server, seats=TWO, game="pig", **body):
        body = {"game": game, "seats": seats, **body}
        table = ok(http.post(f"{server.url}/api/tables", json=body))
        return cls(server, table["id"], table["token"])

    def friend(self, name="Ben", server=None, **body):
        watcher = self.watcher(server)
        token = ok(watcher.post("/join", name=name, **body))["token"]
        return Player(watcher.server, self.id, token)

    def watcher(self, server=None):
        return Player(server or self.server, self.id)

    def through(self, server):
        return Player(server, self.id, self.token)

    def get(self, path="", **query):
        return http.get(self.url + path, params=query, headers=self.headers)

    def post(self, path, **body):
        return http.post(self.url + path, json=body or None, headers=self.headers)

    @property
    def table(self):
        return ok(self.get())

    def move(self, move, **body):
        return self.post("/moves", **{"version": self.table["version"], "move": move, **body})

    def settled(self):
        """The table once its bots have moved."""
        return eventually(lambda: (table := self.table)["status"] != "bot" and table)

    @contextmanager
    def events(self, **headers):
        with http.stream("GET", f"{self.url}/events", headers=self.headers | headers) as response:
            assert response.status_code == 200
            yield Stream(response)


class Stream:
    def __init__(self, response):
        self._lines = response.iter_lines()

    def next(self, kind="message"):
        """The data of the next event of this kind."""
        fields = {}
        for line in self._lines:
            if line:
                name, _, value = line.partition(": ")
                fields[name] = value
            elif "data" in fields and fields.get("event", "message") == kind:
                data = json.loads(fields["data"])
                assert fields.get("id") == (str(data["version"]) if kind == "message" else None)
                return data
            else:
                fields = {}
        raise AssertionError("the stream ended")


def play_on(*players, moves=10_000):
    """Each player makes their last legal move in turn, to the end or for so many moves."""
    seats = {seat: player for player in players for seat in player.table["yours"]}
    table = players[0].settled()
    for _ in range(moves):
        if table["over"]:
            break
        mover = seats[table["to_move"]]
        table = ok(mover.post("/moves", version=table["version"], move=table["legal"][-1]))
        if table["status"] == "bot":
            table = mover.settled()
    return table
