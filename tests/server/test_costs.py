import asyncio

import pytest

from rollwise import Pig
from rollwise.coach import coach_for
from rollwise.server.address import Addresses
from rollwise.server.limits import Allowances, Limits, Rate, TooCostlyError, TooManyError
from rollwise.server.services import Services
from rollwise.server.solves import Job
from rollwise.server.workers import WorkerPool
from rollwise.store.sql import SqlStore
from rollwise.tables import tokens
from rollwise.tables.room import Room
from tests.server.clients import Player, http, ok, refused
from tests.server.long_games import crawl, kept, usual
from tests.server.serving import SHARED, Server

#: Two CPU seconds, which never come back.
SCARCE = Limits(requests=Rate(1000, 1e-6))


def test_work_is_paid_for_before_it_is_done_and_the_change_is_given_back():
    done = []

    async def ask():
        pool = WorkerPool(allowances := Allowances(SCARCE))
        for _ in range(3):
            await pool.run("a", lambda: done.append("a"), cost=1.5)
        allowances.requests.charge("a", 500)
        with pytest.raises(TooManyError):
            await pool.run("a", lambda: done.append("unpaid"), cost=1.5)
        await pool.run("b", lambda: done.append("b"), cost=1.5)

    asyncio.run(ask())
    assert done == ["a", "a", "a", "b"]


def test_a_bot_waits_for_an_allowance_and_is_not_refused():
    async def ask():
        allowances = Allowances(SCARCE)
        allowances.requests.charge("a", 1000)
        move = asyncio.create_task(WorkerPool(allowances).run("a", lambda: "moved", "bot", 0.01))
        assert not (await asyncio.wait([move], timeout=0.1))[0]
        allowances.requests.charge("a", -1000)
        return await move

    assert asyncio.run(ask()) == "moved"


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
    job = Job("Pig to 997", print, coach_for(Pig(goal=997)).solver.costs.solve)
    with pytest.raises(TooCostlyError, match="terminal"):
        WorkerPool(Allowances(Limits(longest_solve=1))).solves.start("a", job, trial=True)
    allowances = Allowances(Limits(solves=Rate(3, 1e-6)))
    allowances.solves.charge("a", 2)
    with pytest.raises(TooManyError):
        WorkerPool(allowances).solves.start("a", job)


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
