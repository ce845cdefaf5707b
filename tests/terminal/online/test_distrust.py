"""A server that is broken or dishonest, played by a stand-in on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from rollwise.folders import data_folder
from rollwise.games import Pig
from rollwise.match import Seat, export
from rollwise.match.dice import CheckableDice
from rollwise.store.memory import MemoryStore
from rollwise.tables import replay, views
from rollwise.tables.player import Player
from rollwise.tables.room import Room
from rollwise.terminal.online.client import Client
from rollwise.terminal.online.link import Link
from rollwise.terminal.online.saved_seat import SavedSeat, dice_evidence, saved_seats

ID = "abcdefgh2345"


def finished_table():
    """Each route's answer for an honest game that is over."""
    room, seats = Room(MemoryStore()), [Seat("Ana"), Seat("Ben")]
    table = room.open(Pig(goal=10), seats, CheckableDice.fresh(2))
    while not table.match.over:
        table.move(table.match.game.legal_moves(table.match.state)[-1])
    view = views.table_now(table, 0, 0) | Player(room, None).own_view(table)
    record = json.loads(export.dumps(table.match, ID))
    return json.loads(json.dumps({"": view, "/log": replay.log(table), "/record": record}))


def asking(**changes):
    return [{"id": "a", "kind": "seat", "seat": 0, "seconds": 9} | changes]


def guest(**changes):
    return [{"id": "a", "seat": 0, "by": "Ben", "device": "", "time": 2e9, "new": True} | changes]


@pytest.fixture
def stand_in():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.tokens.append(self.headers["Authorization"])
            body = server.routes.get(self.path.removeprefix(f"/api/tables/{ID}"))
            self.send_response(200 if body is not None else 404)
            self.end_headers()
            body = {"detail": "Gone\x1b[2J\n\n" + "x" * 900} if body is None else body
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.tokens = finished_table(), []
        server.link = Link(f"http://127.0.0.1:{server.server_port}", ID)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_an_honest_game_passes(stand_in, rollwise):
    stand_in.routes[""].update(requests=asking(), guests=guest(), a_newer_key=1)
    result = rollwise("join", stand_in.link)
    assert (result.code, "The dice are verified" in result.out) == (0, True)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda routes: routes.update({"": b"<html>"}),
        lambda routes: routes.update({"": []}),
        lambda routes: routes.update({"": b"[" * 100_000}),
        lambda routes: routes.update({"": b" " * 11_000_000}),
        lambda routes: routes.update({"/log": []}),
        lambda routes: routes.update({"/record": {}}),
        lambda routes: routes[""].update(game="chess"),
        lambda routes: routes[""].update(rematch="../../etc"),
        lambda routes: routes[""]["seats"][0].update(name="\x1b]0;title\x07"),
        lambda routes: routes["/log"][0].update(move="hold"),
        lambda routes: routes["/log"][0].update(seat=9),
        lambda routes: routes.pop(""),
        lambda routes: routes[""].update(version="7"),
        lambda routes: routes[""].update(yours=[-1]),
        lambda routes: routes[""].update(lapses=1e300),
        lambda routes: routes[""].update(rules={"goal": [{}]}),
        lambda routes: routes[""].update(requests=asking(id="../leave")),
        lambda routes: routes[""].update(requests=asking(seat=2)),
        lambda routes: routes[""].update(requests=asking(device="\x1b[2J")),
        lambda routes: routes[""].update(guests=guest(time=-1e18)),
        lambda routes: routes[""].update(guests=guest(by="\x1b[2J")),
        lambda routes: routes["/log"][0].update(kind="\x1b[2J"),
    ],
)
def test_nonsense_is_refused_briefly_and_as_plain_text(stand_in, rollwise, spoil):
    spoil(stand_in.routes)
    result = rollwise("join", stand_in.link)
    assert result.code in (1, 2)
    assert 1 <= len(result.err.splitlines()) <= 2
    assert len(result.err) < 400
    assert "\x1b" not in result.out + result.err


def test_a_swapped_seed_fails_against_the_commitment_first_seen(stand_in, rollwise):
    assert rollwise("join", stand_in.link).code == 0
    stand_in.routes = finished_table()
    result = rollwise("join", stand_in.link)
    assert (result.code, "does not match the commitment" in result.out) == (1, True)


def test_randomness_changed_after_the_first_throw_fails(stand_in, rollwise):
    stand_in.routes[""]["dice"]["entropy"] = ["", "earlier"]
    result = rollwise("join", stand_in.link)
    assert (result.code, "changed after the first throw" in result.out) == (1, True)


def test_the_dice_that_were_shown_are_the_ones_checked(stand_in, rollwise):
    honest = stand_in.routes["/record"]
    while (other := finished_table())["/log"] == stand_in.routes["/log"]:
        pass
    other[""]["dice"], other["/record"] = honest["dice"], honest
    stand_in.routes = other
    result = rollwise("join", stand_in.link)
    assert (result.code, "but the seed gives" in result.out) == (1, True)


@pytest.mark.parametrize("dice", [{"source": "secure"}, {"seed": None}])
def test_a_withheld_seed_fails(stand_in, rollwise, dice):
    stand_in.routes["/record"]["dice"].update(dice)
    assert "FAIL" in rollwise("join", stand_in.link).out


def test_a_token_goes_to_no_other_server(stand_in, rollwise):
    SavedSeat("http://127.0.0.1:1", ID, name="Ana", token="secret-token").save()
    assert rollwise("join", stand_in.link, "Ana").code == 0
    assert set(stand_in.tokens) == {None}


def test_a_server_that_is_not_there(stand_in, rollwise):
    stand_in.shutdown()
    stand_in.server_close()
    result = rollwise("join", stand_in.link)
    assert (result.code, "Cannot reach" in result.err) == (1, True)


def test_an_event_without_an_end_is_not_held(stand_in):
    endless = f"data: {json.dumps(stand_in.routes[''])}\n\ndata: ".encode() + b" " * 11_000_000
    stand_in.routes["/events?after=0&pulse=true"] = endless
    updates = []
    Client(stand_in.link).follow(0, updates.append)
    assert [update.kind for update in updates] == ["table", "failed"]
    assert "too large" in updates[1].data.message


def test_a_seat_that_the_first_release_saved_is_still_read():
    stored = {"server": "http://127.0.0.1:1", "id": ID, "commitment": "c", "entropy": "e"}
    stored |= {"name": "Ana", "token": "secret-token", "everybodys": "e,f"}
    (folder := data_folder() / "seats").mkdir(parents=True)
    (folder / f"{ID}-0.json").write_text(json.dumps(stored))
    for at, damaged in enumerate(["[]", "{}", "{"], start=1):
        (folder / f"{ID}-{at}.json").write_text(damaged)
    assert saved_seats(ID) == [tuple(stored.values())]
    assert dice_evidence(ID).all_entropy == ["e", "f"]
