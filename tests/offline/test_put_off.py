"""A solve of an endgame is done in small jobs, between which the engine answers other requests."""

import json

import pytest

from rollwise.offline import Engine, solve
from rollwise.solvers.yacht import winning
from rollwise.solvers.yacht.duel.endgame import Endgames


def ask(engine, method, path, patient=False, **body):
    while "needs" in (found := json.loads(engine.handle(method, path, json.dumps(body), patient))):
        solve(json.dumps(found["needs"]))
    return found


@pytest.fixture
def at_an_endgame(monkeypatch):
    """An engine, and the path of a table where each of two players has six boxes open."""
    monkeypatch.setattr(winning, "_endgames", Endgames(memory=2**26))
    engine, seats = Engine(), [{"name": "Ana"}, {"name": "Ben"}]
    table = ask(engine, "POST", "/tables", game="yacht", seats=seats)["body"]
    path = f"/tables/{table['id']}"
    for version in range(24):
        move = next(each for each in table["legal"] if each.startswith(("roll", "score")))
        table = ask(engine, "POST", f"{path}/moves", version=version, move=move)["body"]
    return engine, path


def test_a_move_is_made_while_the_chances_wait_for_their_endgame(at_an_endgame):
    engine, path = at_an_endgame
    assert ask(engine, "GET", f"{path}/chances", patient=True) == {"later": True}
    assert engine.work()
    assert ask(engine, "POST", f"{path}/moves", version=24, move="roll")["status"] == 200
    assert ask(engine, "GET", f"{path}/advice", patient=True) == {"later": True}
    assert sum(iter(engine.work, False)) > 10
    assert ask(engine, "GET", f"{path}/advice", patient=True)["body"]["exact"]
    assert not engine.work()


def test_a_request_that_is_not_patient_is_answered_at_once(at_an_endgame):
    engine, path = at_an_endgame
    assert ask(engine, "GET", f"{path}/chances")["body"]["chances"]["exact"]
