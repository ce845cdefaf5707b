import asyncio

import pytest

from rollwise import Pig
from rollwise.coach import coach_for
from rollwise.server.address import Addresses
from rollwise.server.limits import Limits, Rate, TooCostlyError, TooManyError
from rollwise.server.services import Services
from rollwise.server.solves import Solve
from rollwise.store.sql import SqlStore
from rollwise.tables import tokens
from rollwise.tables.room import Room
from tests.server.clients import Player, http, ok, refused
from tests.server.long_games import crawl, kept, usual
from tests.server.serving import SHARED, Server

#: Two CPU seconds, which never come back.
SCARCE = Limits(requests=Rate(1000, 1e-6))


def test_a_long_table_is_loaded_only_for_a_client_who_can_pay():
    room = Room(SqlStore())
    id = kept(room, crawl(Pig(), 2000))

    async def ask():
        services = Services(room.store, Addresses(), SCARCE)
        services.allowances.requests.charge("a", 990)
        with pytest.raises(TooManyError):
            await services.tables.refresh(id, "a")
        assert id not in services.tables.streams
        assert await services.tables.refresh(id, "b") is await services.tables.refresh(id, "a")

    asyncio.run(ask())


def test_a_dear_solve_counts_as_several_and_is_refused_past_the_cap():
    def ask(limits, trial=None):
        services = Services(SqlStore(), Addresses(), limits)
        services.allowances.solves.charge("a", 2)
        asyncio.run(services.solves.wait("a", Solve(Pig(goal=997)), trial))

    with pytest.raises(TooCostlyError, match="terminal"):
        ask(Limits(longest_solve=1), trial=asyncio.Event().wait)
    with pytest.raises(TooManyError):
        ask(Limits(solves=Rate(3, 1e-6)))


def test_the_longest_game_that_people_play_is_under_the_cap():
    game = Pig(goal=1000, seats=6)
    review = coach_for(game).solver.costs.review
    most = Limits().longest_answer
    assert review(usual(game, 0).steps) < most / 2 < most < review(crawl(game, 10_000).steps)


def test_what_is_over_the_cap_is_refused_with_a_way_to_get_it():
    room, token = Room(SqlStore()), tokens.new_token()
    long, short = (kept(room, crawl(Pig(goal=20), moves), token) for moves in (3000, 10))
    with Server(public_url=SHARED, limits={"longest_answer": 0.1}) as server:
        ana = Player(server, long, token)
        for path in ("/review", "/accounts"):
            refused(ana.get(path), 422, "its limit is 0.1 s. Download the export")
            assert len(ok(Player(server, short).get(path))["seats"]) == 2
        assert len(ok(ana.get("/record"))["events"]) == len(ok(ana.get("/log"))) > 3000
        stats = ok(http.get(f"{server.url}/api/stats", headers=ana.headers))
        assert stats["games"] == stats["players"][0]["games"] == 1
        assert [long in sentence for sentence in stats["left_out"]] == [True]
