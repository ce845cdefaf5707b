"""Which games are reviewed for an answer, in which order, and which rules are solved for it."""

import pytest

from rollwise import Pig, Yacht
from rollwise.api import new_games
from rollwise.api.operations.handicap import EvenSeat
from rollwise.coach import lookup
from rollwise.coach.solver import Solver
from rollwise.match import Match, Seat, export
from rollwise.people import practice, summaries
from rollwise.people.summaries import METHOD
from rollwise.tables.store import Selection
from rollwise.transfer import backup
from tests.book import Device
from tests.playing import random_match

PIG, OTHER_PIG, CLASSIC = Pig(goal=20), Pig(goal=21), Yacht("classic")
DAY = 86_400


class Restored(Device):
    """A history of games on the first days of 2024. Each is a game, or a game and its players."""

    def __init__(self, monkeypatch, games, store=None):
        super().__init__(store)
        exports, self._numbers = [], {}
        for number, each in enumerate(games):
            game, *names = each if isinstance(each, tuple) else (each,)
            match = random_match(game, number)
            match.reseat(list(map(Seat, names)) or match.seats)
            exports.append(export.as_json(match, f"game{number:04}", 1704110400 + number * DAY))
            self._numbers[tuple(match.events)] = number
        self.take("".join(backup.write(exports, {})).encode())
        #: The numbers of the games that were reviewed, and the games whose values were asked for.
        self.reviewed, self.solved, self.stop_after = [], set(), None
        assess, prepare = summaries.assess, Solver.prepare

        def counted_assess(match):
            if len(self.reviewed) == self.stop_after:
                raise KeyboardInterrupt
            self.reviewed.append(self._numbers[tuple(match.events)])
            return assess(match)

        def counted_prepare(solver, progress=None):
            self.solved.add(solver.game)
            prepare(solver, progress)

        lookup._coaches.clear()
        monkeypatch.setattr(summaries, "assess", counted_assess)
        monkeypatch.setattr(Solver, "prepare", counted_prepare)
        monkeypatch.setattr(new_games, "_FEW_SECONDS", -1)


def results(stats):
    keys = "games", "wins", "best", "mean_score", "boxes", "rivals", "streak"
    return [
        (
            player["name"],
            player["faces"],
            [[each[key] for key in keys] for each in player["groups"]],
        )
        for player in stats["players"]
    ]


def test_after_a_restore_the_results_take_no_replay_no_review_and_no_solve(room, monkeypatch):
    device = Restored(monkeypatch, [PIG, CLASSIC, OTHER_PIG], room.store)
    with monkeypatch.context() as patch:
        patch.setattr(Match, "apply", None)
        first = device.stats(review=False)
    assert (first["games"], first["pending"], device.reviewed, device.solved) == (3, 3, [], set())
    assert "looked at 0 of 3 games" in first["pending_sentence"]
    whole = device.stats()
    assert (results(first), "pending" in whole) == (results(whole), False)


def test_games_that_were_played_here_count_without_a_review_too(room, monkeypatch):
    monkeypatch.setattr("rollwise.transfer.importer.keep_summaries", lambda *_: None)
    device = Restored(monkeypatch, [PIG] * 3, room.store)
    first = device.stats(review=False)
    assert (first["games"], first["pending"], device.reviewed) == (3, 3, [])


def test_each_answer_that_does_not_wait_reviews_a_few_more_the_newest_first(room, monkeypatch):
    device = Restored(monkeypatch, [PIG] * 8, room.store)
    lookup.coach_for(PIG).solver.prepare()
    device.edit("game0000", date="2024-02-01")
    assert "looked at 5 of 8 games" in device.stats(wait=False)["pending_sentence"]
    assert "pending" not in device.stats(wait=False)
    assert device.reviewed == [0, 7, 6, 5, 4, 3, 2, 1]


def test_an_interruption_keeps_every_review_that_was_made(room, monkeypatch):
    device = Restored(monkeypatch, [PIG] * 5, room.store)
    device.stop_after = 2
    with pytest.raises(KeyboardInterrupt):
        device.stats()
    assert device.stats(review=False)["pending"] == 3
    device.stop_after = None
    assert "pending" not in device.stats()
    assert device.reviewed == [4, 3, 2, 1, 0]


def test_reviews_are_stored_while_the_rest_go_on(monkeypatch):
    monkeypatch.setattr(new_games, "_UNSTORED_SECONDS", -1)
    device, left = Restored(monkeypatch, [PIG] * 3), []
    device.caller.progress = lambda _: left.append(device.store.unsummarised(Selection(), METHOD))
    lookup.coach_for(PIG).solver.prepare()
    device.stats()
    assert list(map(len, left)) == [3, 2, 1]


def test_one_person_or_one_period_needs_only_those_games(monkeypatch):
    games = [(PIG, "Ana", "Ben"), (OTHER_PIG, "Cy", "Ben"), (CLASSIC, "Cy")]
    device = Restored(monkeypatch, games)
    assert "pending" not in device.stats("ANA")
    assert (device.reviewed, device.solved) == ([0], {PIG})
    assert "pending" not in device.stats(until="2024-01-02")
    assert (device.reviewed, device.solved) == ([0, 1], {PIG, OTHER_PIG})


def test_practice_needs_only_each_persons_recent_games_under_its_rules(monkeypatch):
    monkeypatch.setattr(practice, "RECENT", 2)
    crowded = Pig(goal=20, seats=3)
    games = [(PIG, "Di", "Ben"), PIG, PIG, crowded, OTHER_PIG, CLASSIC]
    device = Restored(monkeypatch, games)
    session = device.puzzles("pig", {"goal": 20}, "Ana", seed=1)
    assert (device.reviewed, device.solved) == ([3, 2, 0], {PIG, crowded})
    assert "own" in [each["source"] for each in session["puzzles"]]


def test_practice_of_rules_never_played_is_for_whoever_played_last(monkeypatch):
    device = Restored(monkeypatch, [OTHER_PIG, (CLASSIC, "Cy")])
    assert (device.puzzles("pig", {"goal": 20}, seed=1)["name"], device.reviewed) == ("Cy", [])


def test_an_even_game_needs_only_its_players_games_under_its_rules(monkeypatch):
    device = Restored(monkeypatch, [PIG, (PIG, "Cy", "Di"), OTHER_PIG, CLASSIC, PIG])
    device.handicap("pig", [EvenSeat("Ana"), EvenSeat(bot="easy")], {"goal": 20})
    assert (device.reviewed, device.solved) == ([4, 0], {PIG})
