"""Nobody who only plays is refused or held up, and a greedy client still is."""

import pytest

from rollwise import Pig, Yacht
from rollwise.server.address import Addresses
from rollwise.server.limits import LOCAL_USER, client_of
from rollwise.store.sql import SqlStore
from rollwise.tables import tokens
from rollwise.tables.room import Room
from tests.server.clients import Player, eventually, http, ok, play_on, refused
from tests.server.long_games import crawl, kept, usual
from tests.server.serving import SHARED, Server

NEVER = 1e-6


def try_goal(server, goal, **headers):
    url = f"{server.url}/api/games/pig/value"
    return http.post(url, json={"rules": {"goal": goal}}, headers=headers)


@pytest.fixture
def nothing_solved(home):
    (home / "cache").unlink()


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 8])
def test_maxi_is_reviewed_on_a_shared_server(seats):
    match, token = usual(Yacht("maxi", seats=seats), 0), tokens.new_token()
    id = kept(Room(SqlStore()), match, token)
    with Server(public_url=SHARED, limits={"longest_answer": 0}) as server:
        ana = Player(server, id, token)
        assert len(ok(ana.get("/accounts"))["seats"]) == seats
        assert len(ok(ana.get("/review"))["moves"]) == len(match.steps)
        stats = ok(http.get(f"{server.url}/api/stats", headers=ana.headers))
        assert (stats["games"], list(stats)) == (1, ["games", "players"])


@pytest.mark.usefixtures("nothing_solved")
def test_trying_rules_leaves_enough_for_a_game_and_its_coach():
    with Server(public_url=SHARED, limits={"solves": [2, NEVER]}) as server:
        answers = [try_goal(server, goal) for goal in range(21, 27)]
        ok(answers[0])
        refused(answers[-1], 429, "rules to solve")
        ana = Player.opening(server, rules={"goal": 30})
        assert ok(ana.get("/advice"))["exact"]


@pytest.mark.usefixtures("nothing_solved")
def test_with_no_solve_to_be_had_a_game_is_still_played_and_counted():
    seats = [{"name": "Ana"}, {"bot": "best"}]
    with Server(public_url=SHARED, limits={"solves": [0, NEVER]}) as server:
        Player.opening(server, rules={"goal": 20})  # An allowance that is whole pays for anything.
        ana = Player.opening(server, seats, "yacht", rules={"rolls": 2}, coaching=True)
        move = ok(ana.move("roll"))["legal"][0]
        assert ok(ana.get("/warning", move=move, wait=False))["warning"] is None
        refused(ana.get("/advice"), 429, "rules to solve")
        asked = {"rules": {"rolls": 2}, "player": "Ana"}
        assert ok(http.post(f"{server.url}/api/games/yacht/target?wait=false", json=asked))["guess"]
        table = play_on(ana)
        assert (table["over"], table["bots_guess"]) == (True, True)
        stats = ok(http.get(f"{server.url}/api/stats", headers=ana.headers))
        [group] = stats["players"][0]["groups"]
        assert (stats["games"], stats["pending"]) == (1, 1)
        assert (group["best"], group["mean_luck"]) == (table["scores"][0], None)


@pytest.mark.usefixtures("nothing_solved")
def test_the_statistics_of_forty_goals_come_at_once_and_then_fill_in():
    room, token = Room(SqlStore()), tokens.new_token()
    for goal in range(10, 50):
        kept(room, crawl(Pig(goal=goal), 4), token)
    with Server(public_url=SHARED) as server:
        url, headers = f"{server.url}/api/stats?wait=false", Player(server, "", token).headers
        first = ok(http.get(url, headers=headers))
        assert (first["games"], first["pending"], len(first["players"][0]["groups"])) == (40,) * 3
        last = eventually(
            lambda: "pending" not in (s := ok(http.get(url, headers=headers))) and s, 120
        )
    before, after = (each["players"][0]["groups"] for each in (first, last))
    assert [group["wins"] for group in before] == [group["wins"] for group in after]
    assert None not in [group["mean_luck"] for group in after]


@pytest.mark.usefixtures("nothing_solved")
def test_the_owner_is_never_rationed_but_a_visitor_through_a_proxy_is():
    scarce = {name: [1, NEVER] for name in ("requests", "tables", "solves", "imported")}
    caps = {"streams": 0, "longest_game": 0, "longest_answer": 0, "longest_solve": 0}
    with Server(limits=scarce | caps) as server:
        for goal in (21, 22, 23):
            ok(try_goal(server, goal))
            play_on(ana := Player.opening(server, rules={"goal": goal}))
            ok(ana.get("/review"))
        with ana.events() as stream:
            assert stream.next()["over"]
        proxied = {"X-Forwarded-For": "127.0.0.2"}
        refused(try_goal(server, 24, **proxied), 422, "its limit is 0 s")
        refused(try_goal(server, 24, **proxied), 429, "requests")


@pytest.mark.usefixtures("nothing_solved")
def test_bots_and_hints_get_their_values_even_if_the_cache_cannot_be_written(home):
    (home / "cache").touch()
    with Server() as server:
        ana = Player.opening(server, [{"name": "Ana"}, {"bot": "best"}], rules={"goal": 23})
        assert ok(ana.get("/advice"))["exact"]
        eventually(lambda: not ana.table["bots_guess"])
        assert play_on(ana)["over"]


@pytest.mark.parametrize("header", [b"forwarded", b"x-forwarded-for", b"x-real-ip", b"via"])
def test_no_visitor_can_pass_for_the_owner(header):
    scope = {"client": (LOCAL_USER, 0), "headers": [(header, LOCAL_USER.encode())]}
    assert client_of(scope, Addresses()) != LOCAL_USER
    assert client_of(scope | {"headers": []}, Addresses(public_url=SHARED)) != LOCAL_USER
