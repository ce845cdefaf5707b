import json

import pytest

from rollwise.match import export
from rollwise.match.verify import verify
from tests.server.clients import FRIENDS, Player, eventually, http, ok, play_on, refused
from tests.server.serving import Server

SHORT = {"goal": 10}


def test_friends_join_until_the_table_is_full(server):
    ana = Player.opening(server, FRIENDS)
    assert (ana.table["status"], ana.table["legal"]) == ("lobby", [])
    refused(ana.watcher().post("/join", name="ANA"), 422, "Two seats")
    ben = ana.friend("<b>Ben")
    assert [seat["name"] for seat in ben.table["seats"]] == ["Ana", "<b>Ben"]
    assert [each.table["yours"] for each in (ana, ben, ana.watcher())] == [[0], [1], []]
    refused(ana.watcher().post("/join", name="Cy"), 409, "taken")
    refused(ana.watcher().post("/claim"), 401)
    refused(http.delete(ana.url, headers=ana.headers), 403, "Other people")


def test_leaving_the_lobby_frees_the_seat_and_a_bot_can_fill_one(server):
    ana = Player.opening(server, [*FRIENDS, {"open": True}])
    ben = ana.friend(entropy="ben")
    table = ok(ben.post("/leave"))
    assert (table["yours"], table["dice"]["entropy"]) == ([], [""] * 3)
    assert ana.friend("Cy").table["yours"] == [1]
    refused(ben.move("roll"), 403, "no seat")
    refused(ana.post("/seats/7/bot"), 422, "0 to 2")
    table = ok(ana.post("/seats/2/bot"))
    assert (table["status"], table["seats"][2]["name"]) == ("person", "Computer")


def test_secrets_appear_nowhere_before_their_time(server):
    ana = Player.opening(server, FRIENDS, rules=SHORT, coaching=True)
    commitment = ok(ana.post("/entropy", entropy="from-ana"))["dice"]["commitment"]
    refused(ana.post("/entropy", entropy="again"), 403, "once")
    ben = ana.friend(entropy="from-ben")
    play_on(ana, ben, moves=1)
    paths = ("", "/record", "/log", "/positions", "/review", "/invitation", "/advice")
    seen = "".join(ana.get(path).text for path in paths) + http.get(f"{server.url}/api/tables").text
    with ana.events(**{"Last-Event-ID": "0"}) as stream:
        seen += json.dumps([stream.next() for _ in range(3)])
    seed = play_on(ana, ben)["dice"]["seed"]
    assert len(seed) == 64
    assert seed not in seen
    stored = b"".join(path.read_bytes() for path in server.home.glob("rollwise.db*"))
    assert ana.id.encode() in stored
    for token in (ana.token, ben.token):
        assert token not in seen + ana.get("/record").text + server.log
        assert token.encode() not in stored
    assert verify(export.parse(ana.get("/record").text), commitment, ["from-ana", "from-ben"]).fair


@pytest.mark.parametrize("coaching", [False, True])
def test_the_coach_is_closed_between_friends_until_the_end(server, coaching):
    ana = Player.opening(server, FRIENDS, rules=SHORT, coaching=coaching)
    ben = ana.friend()
    play_on(ana, ben, moves=1)
    for player in (ana, ben, ana.watcher()):
        for path in ("/advice", "/review", "/chances", "/verdict"):
            assert player.get(path, step=0).status_code == (200 if coaching else 403)
        assert bool(player.table["chances"]) == player.table["coaching"] == coaching
    play_on(ana, ben)
    assert ok(ana.watcher().get("/review"))["over"]


def test_only_the_mover_takes_a_move_back(server):
    ana = Player.opening(server, FRIENDS, "yacht")
    ben = ana.friend()
    play_on(ana, ben, moves=2)
    refused(ben.post("/undo"), 403, "Only the player")
    assert ok(ana.post("/undo"))["to_move"] == 0


def test_a_seat_moves_to_another_device_and_along_to_the_rematch(server):
    ana = Player.opening(server, FRIENDS, rules=SHORT)
    ben = ana.friend()
    phone = Player(server, ana.id, ok(ben.post("/tokens"))["token"])
    refused(ana.watcher().post("/tokens"), 401)
    play_on(ana, phone)
    id = ok(ana.post("/rematch"))["id"]
    assert [Player(server, id, each.token).table["yours"] for each in (ana, phone)] == [[1], [0]]


def test_the_table_shows_who_is_connected(server):
    ana = Player.opening(server, FRIENDS)
    ben = ana.friend()
    with ana.events() as stream:
        assert stream.next("presence") == {"connected": [0]}
        with ben.events():
            assert stream.next("presence") == {"connected": [0, 1]}
        assert stream.next("presence") == {"connected": [0]}


def test_a_seat_in_time_cannot_be_taken(server):
    ben = Player.opening(server, FRIENDS).friend()
    refused(ben.post("/seats/0/bot"), 403, "idle seconds")


def test_an_idle_seat_goes_to_a_bot_and_can_be_taken_back():
    with Server(limits={"patience": 0.2}) as server:
        ana = Player.opening(server, FRIENDS)
        ben = ana.friend()
        eventually(lambda: ben.table["idle_in"] == 0)
        refused(ana.watcher().post("/seats/0/bot"), 401)
        refused(ana.post("/seats/1/bot"), 403, "own turn")
        assert ok(ben.post("/seats/0/bot"))["seats"][0]["away"]
        assert ben.settled()["to_move"] == 1
        assert not ok(ana.post("/back"))["seats"][0]["away"]
        play_on(ana, ben, moves=4)
        ok(ana.post("/leave"))
        assert play_on(ben)["over"]
