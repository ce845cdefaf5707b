import csv
import io
import json
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import rollwise
from rollwise import Pig, RollwiseError, UnreadableError, Yacht, advise, simulate
from rollwise.games.pig import PigState
from rollwise.lab.positions import write_positions
from rollwise.match.dice import ListedDice
from rollwise.solvers.jit import has_numba
from rollwise.solvers.yacht import bulk
from tests.games.variants import HoldFromTen
from tests.playing import random_match


def test_yacht_has_a_value_and_a_distribution():
    solution = rollwise.solve(Yacht())
    totals = solution.distribution()
    assert solution.value == pytest.approx(166.955, abs=2e-3)
    assert sum(total * p for total, p in totals.items()) == pytest.approx(solution.value, abs=2e-3)
    assert sum(p for total, p in totals.items() if total >= 200) == pytest.approx(0.16676, abs=1e-3)
    assert json.dumps(totals)


def test_pigs_policy_is_the_best_of_its_values():
    solution = rollwise.solve("pig", goal=30)
    holds = solution.policy()
    seen = np.stack([*np.indices(holds.shape), np.ones(holds.shape)], axis=-1)
    roll, hold = np.moveaxis(solution.move_values(seen), -1, 0)
    assert holds.shape == (30, 30, 31)
    assert (holds == (hold > roll)).all()
    assert np.isnan(hold[:, :, 0]).all()
    wins = sum(p for total, p in solution.distribution().items() if total >= 30)
    assert wins == pytest.approx(solution.value)


def test_the_seat_matters_to_a_policy_under_equal_turns():
    solution = rollwise.solve(Pig(goal=12, equal_turns=True))
    assert [solution.policy(seat)[10, 10, 2] for seat in (0, 1)] == [False, True]


def test_values_are_for_the_observer_on_their_turn():
    solution, state = rollwise.solve("pig"), PigState((49, 41), 22, 1)
    roll, hold = solution.move_values(solution.encode([state])[0])
    assert {"roll": roll, "hold": hold} == {m.move: m.value for m in advise(Pig(), state).moves}
    assert np.isnan(solution.move_values([[100, 41, 0, 0]])).all()
    assert solution.move_values(solution.encode([])).shape == (0, 2)


def test_a_target_is_valued_as_a_chance():
    game = Yacht(target=30, drop=["upper"])
    state = game.play(game.play(game.start(), "roll", "12346"), "score choice")
    state, solution = game.play(state, "roll", "33356"), rollwise.solve(game)
    values = solution.move_values(solution.encode([state]))
    assert np.nanmax(values) == pytest.approx(advise(game, state).moves[0].value)
    assert solution.unit == "chance"


OPEN = [1] * 12


@pytest.mark.parametrize(
    ("game", "seen", "words"),
    [
        ("pig", [1, 2, 3], "has 4 numbers"),
        ("pig", [[0.41, 0.49, 0, 1]], "0.41 at index 0"),
        ("pig", [[0, np.nan, 0, 1]], "nan at index 1"),
        ("pig", [[0, 0, -2, 1]], "from 0 to 100"),
        ("pig", [[100, 0, 0, 1]], "would be over"),
        ("pig", "roll", "arrays of numbers"),
        ("yacht", [4, 0, 0, 0, 0, 0, 2, *OPEN, 0, 0, 0, 1], "neither 5 dice nor none"),
        ("yacht", [5, 0, 0, 0, 0, 0, 3, *OPEN, 0, 0, 0, 1], "too many rolls"),
        ("yacht", [5, 0, 0, 0, 0, 0, 2, *[0] * 12, 0, 0, 0, 1], "no box is open"),
        ("clubhouse", [5, 0, 0, 0, 0, 0, 2, *OPEN, 40, 0, 0, 1], "cannot hold"),
    ],
)
def test_what_is_no_observation_is_refused(game, seen, words):
    with pytest.raises(UnreadableError, match=words):
        rollwise.solve(game).move_values(seen)


def test_what_has_no_answer_says_so():
    with pytest.raises(RollwiseError, match="no solver"):
        rollwise.solve(HoldFromTen(goal=20))
    with pytest.raises(RollwiseError, match="Only two-player Pig"):
        rollwise.solve("yacht").policy()
    with pytest.raises(RollwiseError, match="Use simulate"):
        rollwise.solve("race").distribution()


@pytest.mark.parametrize("game", [Pig(goal=30), Yacht()], ids=str)
def test_positions_are_the_decisions_with_their_values(game):
    solution, file = rollwise.solve(game), io.StringIO()
    count = write_positions(game, file, games=3, seed=1)
    rows = list(csv.DictReader(io.StringIO(file.getvalue())))
    assert (len(rows), {row["game"] for row in rows}) == (count, {"1", "2", "3"})
    for row in rows:
        values = [float(row[move] or "nan") for move in solution.moves]
        seen = [int(row[name]) for name in solution.observed]
        np.testing.assert_allclose(values, solution.move_values(seen), atol=1e-3)
        assert np.isfinite(values).sum() > 1
        assert float(row[row["played"]]) == pytest.approx(float(row[row["best"]]), abs=1e-3)


@pytest.mark.skipif(not has_numba(), reason="needs Numba")
@pytest.mark.parametrize("rules", ["classic", "yahtzee"])
def test_the_kernel_values_moves_as_the_coach_does(rules, monkeypatch):
    game = Yacht(rules)
    sixes = ListedDice(tuple(random.Random(1).choices([6] * 9 + [1, 2, 3, 4, 5], k=900)), False)
    matches = [random_match(game, 1, dice=sixes), *(random_match(game, seed) for seed in range(4))]
    solution = rollwise.solve(game)
    seen = solution.encode(moment.state for match in matches for moment in match.moments)
    found = []
    for compiled in (True, False):
        monkeypatch.setattr(bulk, "worth_compiling", lambda *_, yes=compiled: yes)
        found.append(solution.move_values(seen))
    assert np.isfinite(found[0]).any(axis=1).sum() == len(seen) - len(matches)
    np.testing.assert_allclose(*found, atol=1e-3)


def test_many_small_batches_earn_the_kernel(monkeypatch):
    asked = []
    monkeypatch.setattr(bulk, "worth_compiling", lambda seconds, _: asked.append(seconds))
    solution = rollwise.solve("yacht")
    for _ in range(2):
        solution.move_values(solution.encode([Yacht().start()] * 10))
    assert asked[1] - asked[0] == pytest.approx(10 * bulk.TURN_SECONDS)


def test_random_is_the_floor():
    assert simulate("pig", ["random", "easy"], 300, 1).seats[0].win_rate < 0.25
    assert 20 < simulate("yacht", ["random"], 30, 1).seats[0].mean_score < 60


def test_a_notebook_gets_tables_and_plots_with_names_as_text():
    def bot(state):
        return "hold" if state.turn_score > 9 else "roll"

    bot.__name__ = "<b>&"
    report, solution = simulate(Pig(goal=30), [bot, "best"], 20, 1), rollwise.solve(Pig(goal=30))
    page = "".join(each._repr_html_() for each in (report, solution, solution.distribution()))
    tree = ElementTree.fromstring(f"<div>{page}</div>")
    cells = [cell.text for cell in tree.iter("td")]
    assert {"<b>&", f"{report.seats[0].win_rate:.2%}", f"{solution.value:.6g}"} <= set(cells)
    assert len(list(tree.iter("polyline"))) == 3
