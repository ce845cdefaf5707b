"""Terminals at a real server's table."""

import json
import re
import stat
import subprocess
import sys

import pytest

from rollwise.terminal.online.client import Client
from rollwise.terminal.online.errors import UnreachableError
from rollwise.terminal.online.joining import join_table
from rollwise.terminal.online.link import Link
from tests.server.cable import Cable
from tests.server.clients import FRIENDS, Player, eventually, http, ok, play_on
from tests.server.serving import Server
from tests.server.test_guests import let_in
from tests.terminal.running import ROLLWISE, answer, environment, finish, interrupt, run


@pytest.fixture(scope="module")
def server(_never_the_real_home):
    with Server(home=_never_the_real_home, limits={"patience": 0.5}) as server:
        yield server


def link(player):
    return f"{player.server.url}/t/{player.id}"


def play_beside(host, still_running, moves=10_000):
    """The host makes its last legal move whenever it is its turn."""
    while moves and still_running():
        table = eventually(
            lambda: ((t := host.table)["to_move"] == 0 or t["over"] or not still_running()) and t
        )
        if table["over"]:
            return
        host.post("/moves", version=table["version"], move=table["legal"][-1])
        moves -= 1


@pytest.mark.slow
def test_a_pipe_plays_through_a_restart_and_verifies_the_dice(
    rollwise, home, tmp_path, shared_cache
):
    (server_home := tmp_path / "server").mkdir()
    (server_home / "cache").symlink_to(shared_cache)
    (script := tmp_path / "moves").write_text("roll\n" * 2000)
    with Server(home=server_home) as server, script.open() as lines:
        host = Player.opening(server, FRIENDS, "race", rules={"length": 20, "holes": "none"})
        with subprocess.Popen(
            [*ROLLWISE, "join", link(host), "Ben"],
            stdin=lines,
            stdout=(out := tmp_path / "out").open("w"),
            stderr=subprocess.STDOUT,
            env=environment(),
        ) as guest:
            try:
                play_beside(host, lambda: guest.poll() is None, moves=3)
                server.kill()
                server.start()
                play_beside(host, lambda: guest.poll() is None)
                assert guest.wait(60) == 0
            finally:
                guest.kill()
        told = [event["text"] for event in ok(host.get("/log")) if event["kind"] == "move"]
    shown = out.read_text()
    assert re.findall(r"^\w+ rolled .*", shown, re.MULTILINE) == told
    assert shown.count("Ben > roll\n") == sum(text.startswith("Ben") for text in told)
    assert "Connected again" in shown
    assert "your own randomness is in the dice" in shown
    assert len(list((home / "records").iterdir())) == 1

    assert rollwise("verify", host.id, "--json").json["fair"]
    assert rollwise("verify", "last", "--commitment", "0" * 64).code == 1
    game = rollwise("export", host.id).json
    game["events"][2]["dice"][0] = game["events"][2]["dice"][0] % 6 + 1
    forged = rollwise("verify", "-", lines=[json.dumps(game)])
    assert (forged.code, "Die 3 (event 3, Ana)" in forged.out) == (1, True)


def test_a_seat_is_remembered_in_private_and_moves_by_its_link(server, home, tmp_path):
    host = Player.opening(server, [{"open": True}, {"name": "Ana"}], "yacht")
    first = run("join", link(host), "Ben", lines=["hint", "review", "", "link"])
    assert first.code == 0
    assert first.err.count("when the game ends") == 2
    assert "Win" not in first.out
    if sys.platform != "win32":
        assert {stat.S_IMODE(path.stat().st_mode) for path in (home / "seats").iterdir()} == {0o600}

    again = run("join", link(host), lines=["keep"])
    assert "Ben kept none" in again.out
    (own_link,) = re.findall(r"\S+#seat=\S+", first.out)
    elsewhere = run("join", own_link, lines=["keep"], ROLLWISE_HOME=tmp_path / "phone")
    assert "No rolls left" in elsewhere.out
    assert host.table["scene"]["rolls_left"] == 0


@pytest.mark.slow
def test_the_lobby_leaving_coming_back_and_standing_in(server, terminal):
    host = Player.opening(
        server, [*FRIENDS, {"open": True}], "race", rules={"length": 100, "holes": "none"}
    )
    child = terminal("join", link(host))
    answer(child, "Your name > ", "ana", "Ben")
    child.expect_exact("the link lapses")
    child.expect_exact("Waiting for 1 more player")
    answer(child, "Ben > ", "bot")
    answer(child, "Give this seat to a bot?", "y")
    child.expect_exact("the game begins")
    answer(child, "Ben > ", "roll")
    child.expect_exact("It is not your turn")
    child.sendline("leave")
    child.expect_exact("A bot is playing for you")
    child.sendline("back")
    child.expect_exact("Ana has not moved for a while")
    child.sendline("bot")
    answer(child, "Let a bot play for Ana?", "y")
    child.expect(r"Ana[^\n]* rolled")
    child.expect_exact("roll (Enter)")
    interrupt(child)
    result = finish(child)
    assert (result.code, "Your seat is kept" in result.out) == (130, True)
    assert [seat["away"] for seat in host.table["seats"]] == [True, False, False]


def test_a_watcher_follows_the_game_and_its_rematch(server, terminal, rollwise):
    host = Player.opening(server, FRIENDS, rules={"goal": 10})
    friend = host.friend()
    child = terminal("join", link(host), "Cy")
    child.expect_exact("you are watching")
    child.expect_exact("Watching > ")
    play_on(host, friend)
    child.expect_exact("The dice are verified")
    ok(friend.post("/rematch"))
    answer(child, "Watch it?", "y")
    child.expect_exact("Waiting for Ben")
    answer(child, "Watching > ", "quit")
    assert finish(child).code == 0
    assert rollwise("history", "--json").json == []


def test_a_join_whose_answer_is_lost_gets_the_same_seat(server, monkeypatch):
    host = Player.opening(server, [*FRIENDS, {"open": True}])
    post, failures = Client.post, [KeyboardInterrupt(), UnreachableError("lost")]

    def deaf(*arguments):
        post(*arguments)
        raise failures.pop()

    monkeypatch.setattr(Client, "post", deaf)
    table = Link.parse(link(host))[0]
    with pytest.raises(KeyboardInterrupt):
        join_table(table, "Ben", None)
    assert Client(table, join_table(table, "Ben", None).token).table()["yours"] == [1]
    assert [seat["name"] for seat in host.table["seats"]] == ["Ana", "Ben", ""]


@pytest.mark.slow
def test_a_lost_seat_is_asked_for_refused_and_granted(server, terminal, tmp_path):
    host = Player.opening(server, FRIENDS)
    ana = terminal("join", ok(host.post("/tokens"))["url"], ROLLWISE_HOME=tmp_path / "ana")
    host.friend()
    ana.expect_exact("roll (Enter)")
    ben = terminal("join", link(host), "Ben")
    ben.expect_exact("If you are Ben, type ask")
    for verb, outcome in (("refuse", "still watching"), ("grant", "you play as Ben")):
        answer(ben, "Watching > ", "ask")
        answer(ana, "A watcher asks for Ben's seat", verb)
        ben.expect_exact(outcome)
    ana.expect_exact("Connected: Ben")
    answer(ana, "Ana > ", "leave")
    ben.expect_exact("roll (Enter)")
    answer(ben, "Ben > ", "")
    ana.expect_exact("Ben rolled")
    interrupt(ben)
    assert "Your seat is kept" in finish(ben).out
    assert "Ben you" in run("join", link(host), lines=["quit"]).words


def test_a_slow_player_is_warned_and_keeps_the_seat_by_moving(server, terminal):
    host = Player.opening(server, [{"open": True}, {"name": "Ana"}], "yacht")
    child = terminal("join", link(host), "Ben")
    child.expect_exact("Ben > ")
    eventually(lambda: (t := host.table)["idle_in"] == 0 and t["seats"][0]["connected"])
    ok(host.post("/seats/0/bot"))
    answer(child, "or a bot may stand in", "")
    child.expect_exact("Ben rolled")
    assert (host.table["requests"], host.table["seats"][0]["away"]) == ([], False)


def test_a_connected_player_goes_to_a_bot_only_after_a_warning(server, terminal, tmp_path):
    host = Player.opening(server, FRIENDS, "yacht")
    ana = terminal("join", ok(host.post("/tokens"))["url"], ROLLWISE_HOME=tmp_path / "ana")
    ben = terminal("join", link(host), "Ben")
    eventually(lambda: all(seat["connected"] for seat in host.table["seats"]))
    answer(ben, "Ana has not moved for a while", "bot")
    answer(ben, "Let a bot play for Ana?", "y")
    ben.expect_exact("Ana has been warned")
    assert not host.table["seats"][0]["away"]
    answer(ben, "Ana has not moved since the warning", "bot")
    ana.expect_exact("A bot is playing for you")


def test_an_ending_that_is_undone_online_leaves_the_history(server, terminal, rollwise, home):
    seats = [{"open": True}, {"name": "Ana"}]
    host = Player.opening(server, seats, real_dice=True, rules={"goal": 10})
    child = terminal("join", link(host), "Ben")
    answer(child, "Take a seat?", "y")
    for prompt, typed in (("roll, and type", "6"), ("bank 6", "6"), ("hold to win", "hold")):
        answer(child, prompt, typed)
    answer(child, "Another game?", "undo")
    child.expect_exact("hold to win")
    assert (rollwise("history", "--json").json, list((home / "records").iterdir())) == ([], [])
    child.sendline("hold")
    answer(child, "Another game?", "n")
    assert finish(child).code == 0
    assert len(rollwise("history", "--json").json) == len(list((home / "records").iterdir())) == 1


def test_the_coach_catches_a_blunder_online(server, terminal):
    seats = [{"open": True}, {"name": "Ana"}]
    host = Player.opening(server, seats, real_dice=True, coaching=True, rules={"goal": 50})
    child = terminal("join", link(host), "Ben")
    child.expect_exact("This table uses real dice")
    assert host.table["seats"][0]["open"]
    answer(child, "Take a seat?", "y")
    answer(child, "roll, and type", "2")
    answer(child, "hold to bank 2", "hold")
    answer(child, "anyway?", "n")
    child.expect_exact("Nothing has changed")
    assert host.table["steps"] == 1


def test_a_rematch_is_offered_and_a_seat_that_was_left_is_taken_anew(server, terminal):
    host = Player.opening(server, FRIENDS, rules={"goal": 10})
    child = terminal("join", link(host), "Ben")
    answer(child, "Ben > ", "leave")
    child.expect_exact("A bot is playing for you")
    play_beside(host, lambda: True)
    child.expect_exact("Another game?")
    ok(host.post("/rematch"))
    child.expect_exact("There is a rematch")
    rematch = f"{server.url}/api/tables/{host.table['rematch']}"
    assert http.get(rematch).json()["status"] == "lobby"
    child.sendline("y")
    child.expect_exact("Type help at any time")
    assert sorted(seat["name"] for seat in http.get(rematch).json()["seats"]) == ["Ana", "Ben"]


def test_a_lobby_seat_that_is_left_from_another_device_is_gone_here(server, terminal):
    host = Player.opening(server, FRIENDS)
    child = terminal("join", ok(host.post("/tokens"))["url"])
    child.expect_exact("Waiting for 1 more player")
    ok(host.post("/leave"))
    assert "Your seat is open again" in finish(child).out


def test_the_holder_hears_of_a_device_that_was_let_in_and_puts_it_out(server, terminal):
    host = Player.opening(server, FRIENDS)
    own_link = ok(host.friend().post("/tokens"))["url"]
    window = let_in(host)
    ok(window.post("/leave"))
    ben = terminal("join", own_link)
    ben.expect_exact("Ana let Firefox (Android) play as Ben")
    ben.expect_exact("A bot had your seat while you were away")
    answer(ben, "Ana has not moved", "devices")
    answer(ben, "Put that device out?", "y")
    ben.expect_exact("no longer plays as Ben")
    assert window.table["yours"] == []
    ben.sendline("quit")
    assert "connection is lost" not in finish(ben).out


def test_a_bot_is_seated_only_on_a_yes_and_its_seat_opens_again(server, terminal):
    host = Player.opening(server, FRIENDS)
    ana = terminal("join", ok(host.post("/tokens"))["url"])
    for typed, outcome in (("", "Nothing has changed"), ("y", "type open")):
        answer(ana, "Ana > ", "bot")
        answer(ana, "Give this seat to a bot?", typed)
        ana.expect_exact(outcome)
    answer(ana, "roll (Enter)", "open")
    ana.expect_exact("Waiting for 1 more player")
    host.friend()
    ana.expect_exact("the game begins")


def test_serve_says_where_it_is_and_stops_at_ctrl_c(terminal):
    child = terminal("serve", "--port", 0, "--no-browser", "--public-url", "https://dice.test")
    child.expect(r"Rollwise is at (http://\S+)\s")
    assert http.get(f"{child.match[1]}/healthz").status_code == 200
    child.sendintr()
    result = finish(child)
    assert result.code == 130
    assert "https://dice.test" in result.out
    assert "██" in result.out


@pytest.mark.slow
def test_a_silent_cut_is_noticed_and_the_missed_move_arrives(server, terminal):
    host = Player.opening(server, FRIENDS)
    with Cable(server.port) as cable:
        ben = terminal("join", f"{cable.url}/t/{host.id}", "Ben")
        eventually(lambda: host.table["seats"][1]["connected"])
        cable.cut()
        ok(host.move("roll"))
        ben.expect_exact("The connection is lost")
        cable.mend()
        ben.expect_exact("Connected again")
        ben.expect_exact("Ana rolled")


def test_a_guest_is_asked_which_head_start_is_theirs(server, terminal):
    seats = [{"name": "Ana"}, {"open": True}, {"open": True}]
    opening = {"game": "pig", "rules": {"head_starts": [0, 41, 1]}, "seats": seats}
    id = http.post(f"{server.url}/api/tables", json=opening).json()["id"]
    guest = terminal("join", f"{server.url}/t/{id}", "Opa")
    for typed in ("2", "1"):
        guest.expect_exact("Which head start is yours: 41 or 1?")
        answer(guest, "> ", typed)

    def names():
        return [seat["name"] for seat in http.get(f"{server.url}/api/tables/{id}").json()["seats"]]

    assert eventually(lambda: "Opa" in names() and names()) == ["Ana", "", "Opa"]
