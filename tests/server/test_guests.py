"""Devices that are let in to a seat, and seats that go to bots and come back."""

import pytest

from tests.server.clients import FRIENDS, Player, eventually, http, ok, play_on, refused

FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"
THREE = [*FRIENDS, {"open": True}]


def let_in(by, seat=1):
    asked = ok(http.post(f"{by.url}/seats/{seat}/ask", headers={"User-Agent": FIREFOX}))
    ok(by.post(f"/requests/{asked['requests'][0]['id']}/grant"))
    return Player(by.server, by.id, asked["token"])


def another_device(player):
    return Player(player.server, player.id, ok(player.post("/tokens"))["token"])


def answer(player, verb, which=0):
    return ok(player.post(f"/guests/{player.table['guests'][which]['id']}/{verb}"))


def listed(player):
    games = ok(http.get(f"{player.server.url}/api/tables", headers=player.headers))
    return next(game for game in games if game["id"] == player.id)


def holding(*players):
    return [bool(player.table["yours"]) for player in players]


@pytest.fixture
def ana(server):
    return Player.opening(server, FRIENDS, rules={"goal": 10})


@pytest.fixture
def ben(ana):
    return ana.friend()


def test_the_holder_alone_is_told_who_let_which_device_in(ana, ben):
    window = let_in(ana)
    (guest,) = ben.table["guests"]
    assert guest.keys() == {"id", "seat", "by", "device", "time", "new"}
    assert (guest["by"], guest["device"], guest["new"]) == ("Ana", "Firefox (Android)", True)
    assert listed(ben)["guests"] == [guest]
    assert ben.table["event"]["text"] == "Ana let another device play as Ben."
    for other in (ana, window, ana.watcher()):
        assert other.table["guests"] == []
    for other in (ana, window):
        for verb in ("put-out", "let-stay"):
            refused(other.post(f"/guests/{guest['id']}/{verb}"), 403, "No such device")
    assert not answer(ben, "let-stay")["guests"][0]["new"]
    assert holding(window) == [True]


def test_a_guest_goes_with_every_token_that_it_made_and_the_holders_own_stay(ana, ben):
    window = let_in(ana)
    linked, granted, tablet = another_device(window), let_in(window), another_device(ben)
    browser = window.headers | {"Origin": ana.server.url}
    cookie = http.post(f"{ana.url}/claim", headers=browser).cookies["rollwise"]
    http.cookies.clear()
    claimed = Player(ana.server, ana.id, cookie)
    assert holding(window, linked, granted, claimed) == [True] * 4
    assert answer(tablet, "put-out")["guests"] == []
    assert holding(window, linked, granted, claimed) == [False] * 4
    assert holding(ben, tablet) == [True] * 2
    refused(window.post("/tokens"), 403, "no seat")


def test_a_guest_puts_out_only_those_who_came_after_it(ana, ben):
    laptop, window = let_in(ana), let_in(ana)
    assert [len(each.table["guests"]) for each in (ben, laptop, window)] == [2, 1, 0]
    answer(laptop, "let-stay")
    assert ben.table["guests"][1]["new"]
    answer(laptop, "put-out")
    assert holding(ben, laptop, window) == [True, True, False]


def test_a_guest_that_leaves_the_lobby_takes_only_itself_away(server):
    ana = Player.opening(server, THREE)
    ben = ana.friend()
    window = let_in(ana)
    assert ok(window.post("/leave"))["seats"][1]["name"] == "Ben"
    assert holding(ben, window) == [True, False]
    window = let_in(ana)
    ok(ben.post("/leave"))
    assert holding(ben, window) == [False, False]
    cy = ana.friend("Cy")
    assert ok(cy.post("/leave"))["seats"][1]["open"]


def test_a_seat_that_was_granted_is_no_right_to_delete_the_game(ana, ben):
    window = let_in(ana)
    body = {"name": "Ben", "token": window.token}
    browser = {"Origin": ana.server.url, "Cookie": f"rollwise={ana.token}"}
    ok(http.post(f"{ana.url}/join", json=body, headers=browser))
    http.cookies.clear()
    assert ana.table["yours"] == [0, 1]
    refused(http.delete(ana.url, headers=ana.headers), 403, "Other people")
    answer(ben, "put-out")
    assert ana.table["yours"] == [0]


def test_a_guest_is_still_one_in_the_rematch_and_cannot_give_the_seat_up(ana, ben):
    window = let_in(ana)
    ok(window.post("/leave"))
    play_on(ana)
    id = ok(ana.post("/rematch"))["id"]
    answer(ben, "put-out")
    ben, window = (Player(ana.server, id, each.token) for each in (ben, window))
    assert (ben.table["yours"], ben.table["guests"][0]["seat"]) == ([0], 0)
    answer(ben, "put-out")
    assert holding(ben, window) == [True, False]


def test_a_guest_that_is_put_out_no_longer_counts_as_connected(ana, ben):
    with let_in(ana).events() as stream:
        assert stream.next("presence") == {"connected": [1]}
        answer(ben, "put-out")
        eventually(lambda: not ana.table["seats"][1]["connected"])


def test_the_history_says_that_a_bot_has_the_seat(ana, ben):
    ok(ben.post("/leave"))
    assert listed(ben)["away"] == [False, True]


def test_a_seat_given_to_a_bot_opens_again_until_the_first_throw(ana):
    assert ok(ana.post("/seats/1/bot"))["reopenable"] == [1]
    refused(ana.watcher().post("/seats/1/open"), 401)
    refused(ana.post("/seats/0/open"), 403, "given to a bot")
    for _ in range(2):
        table = ok(ana.post("/seats/1/open"))
        assert (table["status"], table["seats"][1]["open"], table["version"]) == ("lobby", True, 2)
    ok(ana.post("/seats/1/bot"))
    assert ok(ana.move("roll"))["reopenable"] == []
    refused(ana.post("/seats/1/open"), 403, "before the first throw")


def test_a_bot_that_would_start_leaves_time_to_open_its_seat(server):
    ana = Player.opening(server, FRIENDS[::-1])
    ok(ana.post("/entropy", entropy="ana"))
    ok(ana.post("/seats/0/bot"))
    with http.stream("GET", f"{ana.url}/events?pulse=true") as response:
        assert "event: pulse" in response.iter_lines()
    ok(ana.post("/seats/0/open"))
    assert ana.friend().table["yours"] == [0]
