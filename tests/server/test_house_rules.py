import asyncio

import pytest

from rollwise import Yacht
from rollwise.coach import coach_for
from rollwise.server.limits import Allowances, Limits, TooCostlyError, TooManyError
from rollwise.server.long_solves import LongSolves
from rollwise.server.workers import Done, Workers
from rollwise.solvers.yacht import sizes
from tests.games.test_house_rules import GRANDMAS, HERS
from tests.server.clients import Player, http, ok, refused


def test_a_request_gives_a_files_text_and_never_its_name(server, tmp_path):
    (path := tmp_path / "ours.toml").write_text(GRANDMAS)
    url = f"{server.url}/api/games/yacht/rules"
    assert ok(http.post(url, json={"rule_file": GRANDMAS}))["rules"] == HERS
    refused(http.post(url, json={"rules": {"rules": str(path)}}), 422, "no rule set")
    assert ok(Player.opening(server, game="yacht", rules=HERS).get())["rules"] == HERS


def test_what_a_change_does(server):
    found = ok(http.post(f"{server.url}/api/games/yacht/value", json={"rules": {"rolls": 2}}))
    assert [found["value"], found["usual"]] == pytest.approx([125.8995, 166.955], abs=1e-3)
    assert (found["exact"], found["solve"]) == (True, None)


def test_long_solves_run_one_at_a_time_and_within_the_cap(monkeypatch, home):
    (home / "cache").unlink()
    monkeypatch.setattr(sizes.Size, "is_quick", False)
    game, workers = Yacht(points={"yacht": 51}), Workers(allowances := Allowances(Limits()))

    async def in_this_process(purpose, job):  # A worker would not see the patch.
        return Done(await asyncio.to_thread(job), 0, [])

    monkeypatch.setattr(workers, "do", in_this_process)

    async def ask():
        solves = LongSolves(allowances, workers)
        with pytest.raises(TooCostlyError, match="rollwise solve"):
            solves.start("a", coach_for(Yacht("maxi", rolls=5, extra=9)))
        solves.start("a", coach_for(game))
        with pytest.raises(TooManyError):
            solves.start("b", coach_for(Yacht("maxi")))
        while (going := solves.describe("a", coach_for(game))) and going["running"]:
            await asyncio.sleep(0.02)

    asyncio.run(ask())
    assert coach_for(game).exact
