"""What the engine does while some rules are being solved."""

import json

import pytest

from rollwise.api import new_games
from rollwise.coach import lookup
from rollwise.offline import Engine, solve

ANA_AND_A_BOT = [{"name": "Ana"}, {"bot": "best"}]


class Worker:
    """It loads the values that are there, and solves only when it is told to."""

    def __init__(self):
        self.engine, self.wanted = Engine(), set()

    def ask(self, method, path, **body):
        while "needs" in (found := json.loads(self.engine.handle(method, path, json.dumps(body)))):
            if not self.engine.prepare(needs := json.dumps(found["needs"])):
                assert not found["waits"], f"{path} would wait for a solve"
                self.engine.go_without(needs)
        self.wanted.update(map(json.dumps, found["solve"]))
        for id in found["bots"]:
            self.ask("BOT", f"/tables/{id}")
        return found["body"]

    def play(self, game, rules, seats=ANA_AND_A_BOT):
        opened = self.ask("POST", "/tables", game=game, rules=rules, seats=seats, coaching=True)
        path = f"/tables/{opened['id']}"
        while not (table := self.ask("GET", path))["over"]:
            move = table["legal"][-1]
            assert (
                self.ask("GET", f"{path}/warning?move={move}&wait=false")["version"]
                == table["version"]
            )
            self.ask("POST", f"{path}/moves", version=table["version"], move=move)
        return table

    def solve(self):
        while self.wanted:
            solve(needs := self.wanted.pop())
            assert self.engine.prepare(needs)


@pytest.fixture(autouse=True)
def _nothing_solved(home):
    (home / "cache").unlink()
    lookup._coaches.clear()


@pytest.mark.parametrize(("game", "rules"), [("pig", {"goal": 33}), ("yacht", {"rolls": 2})])
def test_a_game_is_played_and_counted_before_its_solve_and_reviewed_after(game, rules):
    worker = Worker()
    table = worker.play(game, rules)
    stats = worker.ask("GET", "/stats?wait=false")
    [group] = stats["players"][0]["groups"]
    assert (stats["pending"], group["best"], group["mean_luck"]) == (1, table["scores"][0], None)
    assert table["bots_guess"]

    worker.solve()
    stats = worker.ask("GET", "/stats?wait=false")
    [group] = stats["players"][0]["groups"]
    account = worker.ask("GET", f"/tables/{table['id']}/accounts")["seats"][0]
    assert (stats["games"], "pending" in stats, group["exact"]) == (1, False, True)
    assert group["mean_luck"] == pytest.approx(account["luck"])
    assert not worker.ask("GET", f"/tables/{table['id']}")["bots_guess"]


def test_a_long_history_is_reviewed_a_few_games_at_a_time(monkeypatch):
    monkeypatch.setattr(new_games, "_FEW_SECONDS", -1)
    worker = Worker()
    for _ in range(12):
        worker.play("pig", {"goal": 10})
    worker.solve()
    answers = [worker.ask("GET", "/stats?wait=false") for _ in range(3)]
    assert [(each["games"], each.get("pending")) for each in answers] == [
        (12, 7),
        (12, 2),
        (12, None),
    ]


def test_more_rules_than_there_are_coaches_in_memory_are_solved_the_newest_first():
    worker, goals = Worker(), range(10, 30)
    for goal in goals:
        worker.play("pig", {"goal": goal})
    worker.wanted.clear()
    assert worker.ask("GET", "/stats?review=false")["pending"] == 20
    assert not worker.wanted
    solved = []
    while "pending" in worker.ask("GET", "/stats?wait=false"):
        solved += sorted(
            (json.loads(each)["rules"]["goal"] for each in worker.wanted), reverse=True
        )
        worker.solve()
    assert solved == list(reversed(goals))


def test_a_target_is_offered_with_no_solve():
    worker, rules = Worker(), {"rules": "classic", "rolls": 2}
    guess = worker.ask("POST", "/games/yacht/target?wait=false", rules=rules, player="Ana")
    assert (guess["target"], guess["guess"]) == (pytest.approx(126, abs=25), True)
    [score] = worker.play("yacht", rules, ANA_AND_A_BOT[:1])["scores"]
    found = worker.ask("POST", "/games/yacht/target", rules=rules, player="Ana")
    assert (found["target"], found["record"]) == (score + 1, score)
