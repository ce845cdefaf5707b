"""A seat is not lost, or taken by surprise, and a slow game is easy to keep up."""

import secrets

from rollwise.store.sql import SqlStore
from tests.server.clients import FRIENDS, Player, eventually, http, ok, play_on, refused
from tests.server.serving import Server


def listed(player, **query):
    return ok(http.get(f"{player.server.url}/api/tables", params=query, headers=player.headers))


def test_joining_is_safe_to_repeat(server):
    ana, token = Player.opening(server, FRIENDS), secrets.token_urlsafe(32)
    answers = [ok(ana.watcher().post("/join", name="Ben", token=token)) for _ in range(2)]
    assert [(each["yours"], each["token"], each["version"]) for each in answers] == [
        ([1], token, 1)
    ] * 2
    refused(ana.watcher().post("/join", name="Ben"), 409, "taken")
    refused(ana.watcher().post("/join", name="Ben", token="guessable"), 422, "token")


def test_a_watcher_is_granted_a_seat_whose_holder_is_not_connected(server):
    ana = Player.opening(server, FRIENDS)
    ben = ana.friend()
    with ben.events():
        refused(ana.watcher().post("/seats/1/ask"), 403, "Ben is connected")
    eventually(lambda: not ana.table["seats"][1]["connected"])
    with ana.events() as stream:
        stream.next("presence")
        asker = Player(server, ana.id, ok(ana.watcher().post("/seats/1/ask"))["token"])
        [request] = stream.next("presence")["requests"]
    assert (request["kind"], request["seat"], asker.table["yours"]) == ("seat", 1, [])
    refused(ana.watcher().post("/seats/1/ask"), 403, "Somebody else")
    refused(asker.post(f"/requests/{request['id']}/grant"), 403, "no seat")
    assert ok(ana.post(f"/requests/{request['id']}/grant"))["requests"] == []
    assert (asker.table["yours"], ben.table["yours"]) == ([1], [1])


def test_a_request_that_was_refused_cannot_be_granted(server):
    ana = Player.opening(server, FRIENDS)
    ana.friend()
    asked = ok(ana.watcher().post("/seats/1/ask"))
    ok(ana.post(f"/requests/{asked['requests'][0]['id']}/refuse"))
    refused(ana.post(f"/requests/{asked['requests'][0]['id']}/grant"), 403, "answered")
    assert Player(server, ana.id, asked["token"]).table["yours"] == []


def test_a_connected_player_is_warned_before_a_bot_takes_over():
    with Server(limits={"patience": 1}) as server:
        ana = Player.opening(server, FRIENDS, "yacht")
        ben = ana.friend()
        with ana.events():
            eventually(lambda: ben.table["idle_in"] == 0)
            table = ok(ben.post("/seats/0/bot"))
            assert (table["seats"][0]["away"], table["requests"][0]["kind"]) == (False, "move")
            assert ok(ana.move("roll"))["requests"] == []
            eventually(lambda: ben.table["idle_in"] == 0)
            assert not ok(ben.post("/seats/0/bot"))["seats"][0]["away"]
            eventually(lambda: ben.table["requests"][0]["seconds"] == 0)
            assert ok(ben.post("/seats/0/bot"))["seats"][0]["away"]
        assert ben.settled()["seats"][0]["stand_in_moves"] > 0


def test_one_of_two_seats_can_be_left(server):
    both = Player.opening(server, [{"name": "Cy"}, *FRIENDS])
    refused(both.post("/leave", seat=2), 403, "not yours")
    assert ok(both.post("/leave", seat=1))["yours"] == [0]


def test_a_rematch_does_not_seat_somebody_who_left(server):
    ana = Player.opening(server, FRIENDS, rules={"goal": 10})
    ben = ana.friend()
    ok(ben.post("/leave"))
    play_on(ana)
    table = ok(ana.post("/rematch"))
    assert (table["status"], [seat["name"] for seat in table["seats"]]) == ("lobby", ["", "Ana"])
    assert Player(server, table["id"], ben.token).table["yours"] == []


def test_a_game_that_waits_for_you_comes_first_whatever_the_limit(server):
    ana = Player.opening(server, FRIENDS)
    ben = ana.friend()
    later = Player.opening(server)
    assert [each["id"] for each in listed(ana, limit=1)] == [later.id]
    first, _ = listed(ana, limit=1, first="waiting")
    assert (first["id"], first["your_turn"], first["to_move"]) == (ana.id, True, 0)
    assert [each["id"] for each in listed(ben, limit=1, first="waiting")] == [later.id]


def test_an_abandoned_game_is_put_away_for_one_player_only(server):
    ana = Player.opening(server, FRIENDS)
    ben = ana.friend()
    assert not listed(ben)[0]["deletable"]
    assert ben.post("/put-away").status_code == 204
    assert [ana.id in [each["id"] for each in listed(who)] for who in (ana, ben)] == [True, False]
    assert ana.table["seats"][1]["away"]
    ok(ben.post("/back"))
    assert listed(ben)[0]["id"] == ana.id


def test_a_lobby_says_when_it_lapses_and_then_that_it_has(home):
    with Server(limits={"lobby": 3600}) as server:
        ana = Player.opening(server, FRIENDS)
        store = SqlStore()
        opened = store.row(ana.id).updated
        assert ana.table["lapses"] == opened + 3600
        store.drop_lobbies(opened + 1)
        refused(ana.get(), 404, "lapsed")
