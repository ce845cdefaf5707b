"""Races, crashes and slow clients, with one server and with two."""

import socket
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest

from rollwise import Pig
from rollwise.match import Event, Match, Seat
from rollwise.match.dice import SeededDice
from rollwise.store.sql import SqlStore
from rollwise.tables import bots
from rollwise.tables.room import Room, new_row
from rollwise.tables.store import NewTable
from tests.server.clients import FRIENDS, Player, eventually, http, ok, play_on
from tests.server.serving import SHARED, Server


@pytest.fixture
def pair(database_url):
    """Two servers, started at the same moment on one empty database."""
    servers = [Server(database_url), Server(database_url)]
    with ExitStack() as stack:
        for server in servers:
            server.launch()
            stack.push(server)
        yield [server.wait_until_ready() for server in servers]


def at_once(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return Counter(pool.map(lambda request: request().status_code, requests))


@pytest.mark.slow
def test_two_servers_share_a_table(pair):
    one, other = pair
    ana = Player.opening(one, FRIENDS, rules={"goal": 20})
    joins = [lambda n=n: ana.watcher(pair[n % 2]).post("/join", name=f"P{n}") for n in range(6)]
    assert at_once(*joins) == {200: 1, 409: 5}
    rolls = [lambda s=s: ana.through(s).post("/moves", version=1, move="roll") for s in pair * 10]
    assert at_once(*rolls) == {200: 1, 409: 19}
    assert ana.table["version"] == 2

    ana = Player.opening(one, FRIENDS, rules={"goal": 20})
    ben = ana.friend(server=other)
    with ana.events() as stream, ben.events():
        assert stream.next()["version"] == 1
        eventually(lambda: stream.next("presence") == {"connected": [0, 1]})
        last = play_on(ana, ben)["version"]
        assert [stream.next()["version"] for _ in range(1, last)] == list(range(2, last + 1))


@pytest.mark.slow
def test_a_kill_loses_and_repeats_nothing(pair):
    one, other = pair
    ana = Player.opening(one, [{"name": "Ana"}, {"bot": "hold-at-20"}], rules={"goal": 200})
    acknowledged = []

    def play_until_cut_off():
        with suppress(httpx.TransportError):
            while not (table := ana.settled())["over"]:
                answer = ok(ana.post("/moves", version=table["version"], move=table["legal"][-1]))
                acknowledged.append({"version": answer["version"], **answer["event"]})

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play_until_cut_off)
        eventually(lambda: len(acknowledged) >= 5)
        one.kill()
        playing.result()
    play_on(ana.through(other), moves=3)
    other.kill()
    one.start()
    table = play_on(ana)
    log = ok(ana.get("/log"))
    assert table["over"]
    assert [line["version"] for line in log] == list(range(1, table["version"] + 1))
    assert all(log[line["version"] - 1] == line for line in acknowledged)


@pytest.mark.slow
def test_a_dead_servers_bot_moves_are_made_exactly_once(pair, sql_room):
    seats = [Seat(bot="hold-at-20"), Seat(bot="hold-at-10")]
    orphan = sql_room.open(Pig(), seats, SeededDice(3), tokens=["of a server that died"])
    at_a_terminal = sql_room.open(Pig(), seats, SeededDice(3))
    eventually(lambda: orphan.refresh() and orphan.row.over)
    assert not at_a_terminal.refresh()
    while bots.move(at_a_terminal):
        pass
    assert orphan.match.events == at_a_terminal.match.events


@pytest.mark.slow
def test_play_goes_on_after_the_database_restarts(postgres):
    url = postgres.new_database()
    with Server(url) as one, Server(url) as other:
        ana = Player.opening(one, FRIENDS, rules={"goal": 30})
        ben = ana.friend(server=other)
        with ben.events() as stream:
            before = play_on(ana, ben, moves=4)
            postgres.stop()
            try:
                assert http.get(f"{one.url}/healthz").status_code == 503
                assert ana.post("/moves", version=5, move="roll").status_code == 503
            finally:
                postgres.start()
            assert (ana.table["version"], ana.table["scene"]) == (5, before["scene"])
            last = play_on(ana, ben)["version"]
            assert [stream.next()["version"] for _ in range(last)] == list(range(1, last + 1))


@pytest.mark.slow
def test_a_watcher_that_stops_reading_is_dropped_and_holds_up_nobody():
    # Far more events than any socket's buffers hold.
    room, match = Room(SqlStore()), Match(Pig(), [Seat("Ana"), Seat("Ben")])
    for number in range(20_000):
        match.apply(Event("move", number % 2, "roll", (1,)))
    room.store.save(NewTable(row := new_row(match), match.events))
    limits = {"unread": 0.5, "streams": 1}
    with Server(public_url=SHARED, limits=limits) as server, socket.socket() as deaf:
        ana = Player(server, row.id)
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(f"GET /api/tables/{row.id}/events?after=0 HTTP/1.1\r\n".encode())
        deaf.sendall(b"Host: localhost\r\n\r\n")
        assert deaf.recv(12) == b"HTTP/1.1 200"
        room.table(row.id).move("roll")
        assert ana.table["version"] == 20_001

        def its_place_is_free():
            with http.stream("GET", f"{ana.url}/events") as response:
                return response.status_code == 200

        eventually(its_place_is_free)


def test_a_long_solve_holds_up_no_other_table(home):
    with Server() as server:
        # No other test uses this goal, so its values are not in the cache.
        slow = Player.opening(server, [{"bot": "best"}, {"name": "Ana"}], rules={"goal": 991})
        quick = Player.opening(server, [{"name": "Ben"}, {"bot": "best"}], "race")
        assert play_on(quick, moves=3)["version"] == 6
        assert slow.table["chances"] is None
