"""`rollwise club`, on several machines."""

import re
from functools import partial

import pytest

from tests.server.clients import eventually
from tests.server.serving import SHARED, Server
from tests.terminal.running import answer, finish, run


@pytest.fixture
def machine(tmp_path):
    return lambda name: partial(run, ROLLWISE_HOME=tmp_path / name)


@pytest.fixture
def server(tmp_path):
    with Server(home=tmp_path / "host") as server:
        yield server


def names(machine):
    return sorted(game["seats"][0] for game in machine("history", "--json").json)


@pytest.mark.slow
def test_two_machines_share_what_they_agree_to_and_lose_nothing_in_an_outage(machine, server):
    ana, ben = machine("ana"), machine("ben")
    ana("add", "yatzy", "Ana=200"), ben("add", "yatzy", "Ben=100")
    [link] = ana("club", "new", server.url, "Family", "--share-history", "--json").json.values()
    joined = ben("club", "join", link, "--name", "Ben")
    assert "Games fetched: 1." in joined.out
    assert "1 game from before you joined is on this device only" in joined.err
    assert (names(ana), names(ben)) == (["Ana"], ["Ana", "Ben"])

    server.kill()
    added = ben("add", "yatzy", "Cy=150")
    assert (added.code, "cannot be reached" in added.err, ben("club", "sync").code) == (0, True, 1)
    server.start()
    assert ben("club", "sync", "--json").json["sent"] == 1
    # A command waits only briefly for the club, and leaves the rest to the next.
    eventually(lambda: "1 game has just come from the club." in ana("people").err, 120)
    assert names(ana) == ["Ana", "Cy"]

    status = ana("club", "--json")
    assert sorted(each["name"] for each in status.json["devices"]) == ["", "Ben"]
    assert "token" not in status.out
    assert re.search(r"Zuletzt abgeglichen: \d\d\.\d\d\.\d{4}", ana("club", "--lang", "de").out)
    assert ana("club", "relink", "--json").json["link"] != link
    assert ben("club", "leave").code == 0
    assert names(ben) == ["Ana", "Ben", "Cy"]
    old = ben("club", "join", link)
    assert (old.code, link[-22:] in old.err, "Ask a member" in old.err) == (2, False, True)


@pytest.mark.slow
def test_a_host_gives_out_a_key_and_can_erase_the_club(machine, tmp_path):
    host, ana = machine("host"), machine("ana")
    with Server(home=tmp_path / "host", public_url=SHARED) as server:
        start = partial(ana, "club", "new", server.url, "Family")
        assert (start().code, "rollwise club key" in start().err) == (2, True)
        assert SHARED in start("--key", host("club", "key", "--json").json["key"]).out
        ana("add", "yatzy", "Ana=200")
        hosted = partial(host, "club", "hosted", "--json")
        eventually(lambda: hosted().json[0]["games"] or not ana("people"), 120)
        [club] = hosted().json
        assert (club["name"], club["games"], club["devices"]) == ("Family", 1, 1)
        assert host("history", "--json").json == []
        assert host("club", "erase", club["id"]).code == 0
        refused = ana("club", "sync")
        assert (refused.code, "not in the club any more" in refused.err) == (1, True)
        assert names(ana) == ["Ana"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["sync"], "not in a club"),
        (["new", "dice.example"], "rollwise club new URL NAME"),
        (["new", "ftp://dice.example", "Family"], "https://dice.example"),
        (["join", "https://dice.example/t/abcdefgh"], "not a club's link"),
        (["jion"], "join"),
        (["erase", "nothing"], "holds no club"),
    ],
)
def test_a_slip_gets_a_clear_error(words, said):
    result = run("club", *words)
    assert (result.code, said in result.err) == (2, True), result.err


def test_at_a_terminal_joining_asks_and_a_pad_shows_live(machine, server, terminal, tmp_path):
    ana, home = machine("ana"), tmp_path / "ben"
    link = ana("club", "new", server.url, "Family", "--json").json["link"]
    machine("ben")("add", "yatzy", "Ben=100")
    child = terminal("club", "join", link, ROLLWISE_HOME=home)
    answer(child, "Who are you?", "Ben")
    answer(child, "Share the 1 game", "y")
    assert "Games sent: 1." in finish(child).out

    child = terminal("pad", "yatzy", "Ben", "Ana", ROLLWISE_HOME=home)
    answer(child, "Ben > ", "sixes 18")
    for _ in range(40):
        ana("club", "sync")
        if (pad := ana("history", "--json").json[0])["scores"] == [18, 0]:
            break
    ana("resume", pad["id"], lines=["Ana: ones 3"])
    for _ in range(100):
        answer(child, " > ", "board")
        if child.expect([re.compile(r"Total\D+18\D+3\b"), re.compile(r"Total\D+18\D+0\b")]) == 0:
            break
    else:
        pytest.fail("The other machine's entry did not arrive.")
    answer(child, " > ", "quit")
    assert finish(child).code == 0
