"""Worker processes: they share out fairly, and neither a death nor a stop leaves anything stuck."""

import asyncio
import logging
import os
import shutil
import signal
import sys
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pexpect
import psutil
import pytest
from starlette.exceptions import HTTPException

from rollwise import Pig
from rollwise.server import limits
from rollwise.server.limits import Allowances, Limits, Rate, TooManyError
from rollwise.server.solves import Solves
from rollwise.server.workers import WorkerLostError, Workers
from rollwise.store.sql import SqlStore
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.room import Room
from tests.server.clients import Player, eventually, http, ok
from tests.server.long_games import crawl, kept
from tests.server.serving import Server

NEVER = 1e-6


def with_workers(ask, **some_limits):
    workers = Workers(allowances := Allowances(Limits(**some_limits)))
    with workers.running():
        return asyncio.run(asyncio.wait_for(ask(workers, allowances), 120))


async def until(look):
    while not look():
        await asyncio.sleep(0.01)


def damaged():
    logging.getLogger("rollwise").warning("Game %s looks odd.", "abc")
    raise DamagedGameError("abc", "events are missing")


def test_a_debt_holds_up_one_queue_of_one_client_and_no_worker(monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING", 2)

    async def ask(workers, allowances):
        worker = await workers.run("a", "study", os.getpid)
        await workers.run("a", "study", partial(sum, range(5 * 10**6)))
        waiting = [asyncio.create_task(workers.run("a", "study", int)) for _ in range(2)]
        assert await workers.run("a", "play", os.getpid) == worker != os.getpid()
        assert await workers.run("b", "study", os.getpid) == worker
        with pytest.raises(TooManyError):
            await workers.run("a", "study", int)
        assert not any(each.done() for each in waiting)
        allowances.work["study"].charge("a", -60)
        assert await asyncio.gather(*waiting) == [0, 0]

    with_workers(ask, work=Rate(0.01, NEVER))


def test_a_worker_s_error_and_log_reach_the_server_and_its_death_ends_only_its_job(caplog):
    async def ask(workers, _):
        with pytest.raises(DamagedGameError, match="events are missing") as raised:
            await workers.run("a", "study", damaged)
        assert raised.value.id == "abc"
        with pytest.raises(WorkerLostError):
            await workers.run("a", "study", partial(os._exit, 1))
        assert await workers.run("a", "study", partial(abs, -3)) == 3

    with_workers(ask)
    assert caplog.messages[0] == "Game abc looks odd."


class Endless(NamedTuple):
    """A solve that goes on until it is stopped. Its file is there while it runs."""

    file: Path
    cost: float = 8
    is_needed: bool = True

    def run(self, progress):
        self.file.touch()
        try:
            while True:
                progress(0.5)
                time.sleep(0.01)
        finally:
            self.file.unlink()


def test_a_shared_trial_is_paid_for_once_and_stopped_once_nobody_waits(tmp_path):
    solve, leaves = Endless(tmp_path / "running"), [asyncio.Event() for _ in range(3)]

    async def ask(workers, allowances):
        solves = Solves(allowances, workers)
        waits = [asyncio.create_task(solves.wait("a", solve, each.wait)) for each in leaves]
        await until(solve.file.exists)
        with pytest.raises(TooManyError):
            await solves.wait("a", Endless(tmp_path / "other"), leaves[0].wait)
        for leave, wait in zip(leaves, waits, strict=True):
            assert solves.is_busy("a")
            leave.set()
            with pytest.raises(HTTPException):
                await wait
        await until(lambda: not solve.file.exists())

    with_workers(ask, solves=Rate(10, NEVER))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.slow
def test_a_worker_in_a_long_solve_ends_with_its_server(stop, home, monkeypatch):
    (home / "cache").unlink()
    (scratch := home / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with Server() as server:
        ok(http.get(f"{server.url}/api/tables"))
        url, rules = f"{server.url}/api/games/yacht/solve", {"rules": "maxi"}
        assert ok(http.post(url, json={"rules": rules}))["solve"]["running"]
        eventually(lambda: any(each.stat().st_size for each in scratch.iterdir()), 120)
        workers = psutil.Process(server.process.pid).children()
        server.process.send_signal(stop)
        server.process.wait(30)
        assert workers
        eventually(lambda: all(map(has_ended, workers)))


@pytest.mark.slow
def test_ctrl_c_while_bots_think_ends_streams_quietly_and_leaves_no_worker(terminal):
    child = terminal("serve", "--no-browser", "--port", 0)
    child.expect(r"(http://\S+:\d+)")
    tables, bots = f"{child.match[1]}/api/tables", [{"bot": "best"}] * 2
    id = ok(http.post(tables, json={"game": "pig", "rules": {"goal": 300}, "seats": bots}))["id"]
    eventually(lambda: ok(http.get(f"{tables}/{id}"))["version"] > 10, 120)
    workers = psutil.Process(child.pid).children()
    with http.stream("GET", f"{tables}/{id}/events") as events:
        child.sendintr()
        assert b"event: gone" not in events.read()
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    assert workers
    eventually(lambda: all(map(has_ended, workers)))


@pytest.mark.slow
def test_a_server_goes_on_when_its_idle_workers_are_killed(home):
    # A worker is told where the database is by a URL, in which these signs mean something.
    with Server(home=home / "50% off? #1") as server:
        ana = Player.opening(server, game="race")
        ok(ana.move("roll"))
        assert len(ok(ana.get("/log"))) == 1
        for worker in psutil.Process(server.process.pid).children():
            worker.kill()
        assert len(eventually(lambda: (log := ana.get("/log")).is_success and log.json())) == 1


def test_a_worker_does_not_keep_a_deleted_game_for_another_with_its_id(server):
    room = Room(SqlStore(f"sqlite:///{server.home}/rollwise.db"))
    first, second = crawl(Pig(goal=10), 0), crawl(Pig(goal=20), 8)
    ana = Player(server, kept(room, first))
    assert len(ok(ana.get("/log"))) == first.version
    assert http.delete(f"{ana.url}?for_good=true").status_code == 204
    kept(room, second, id=ana.id)
    assert [line["move"] for line in ok(ana.get("/log"))] == [e.move for e in second.events]


def test_a_worker_imports_nothing_from_the_current_folder(home, monkeypatch):
    (home / "token.py").write_text("raise SystemExit('This is a file of the user.')")
    monkeypatch.chdir(home)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    monkeypatch.setattr(Server, "python", [sys.executable, "-P"])  # as the installed command is
    with Server() as server:
        assert ok(http.get(f"{server.url}/api/tables")) == []


def test_statistics_are_finished_after_their_values_have_left_the_cache(home):
    (home / "cache").unlink()
    with Server() as server:
        ana = Player.opening(server, [{"name": "Ana"}, {"name": "Ben"}], rules={"goal": 10})
        eventually(lambda: ana.settled()["chances"], 120)
        while not (table := ana.settled())["over"]:
            ok(ana.move(table["legal"][-1]))
        shutil.rmtree(home / "cache" / "values")
        for worker in psutil.Process(server.process.pid).children():
            worker.kill()

        def is_whole():
            answer = http.get(f"{server.url}/api/stats?wait=false")
            return answer.is_success and not answer.json().get("pending")

        eventually(is_whole, 120)
