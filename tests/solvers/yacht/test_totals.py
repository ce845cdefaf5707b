"""The distribution of totals, and play for a target."""

import numpy as np
import pytest

from rollwise import Yacht, advise
from rollwise.coach import coach_for
from rollwise.coach.review import review
from rollwise.solvers import jit
from rollwise.solvers.yacht import sizes
from rollwise.solvers.yacht.solitaire import solitaire
from rollwise.solvers.yacht.totals.distribution import exact_totals
from rollwise.solvers.yacht.totals.estimate import target_turn
from rollwise.solvers.yacht.totals.targets import Targets
from tests.coach.playing import played
from tests.solvers.yacht import plain

FEW = ["ones", "twos", "threes", "fours", "3k", "4k", "ss", "chance"]
SMALL = {
    "joker": Yacht("yahtzee", drop=FEW, bonus_at=33).ruleset,
    "any": Yacht("kniffel", drop=FEW, bonus_at=33, extra=0, points={"fh": "all+30"}).ruleset,
    "in order": Yacht("kniffel", drop=FEW, bonus_at=33, in_order=True, order=["kniffel"]).ruleset,
    "saved": Yacht("yahtzee", drop=[*FEW, "fh"], bonus_at=33, rolls=2, saved_rolls=True).ruleset,
    "one roll": Yacht(
        "maxi", drop=["upper", "3p", "4k", "5k", "ss", "castle", "tower", "yatzy"], rolls=1
    ).ruleset,
}


def test_the_totals_of_classic():
    found = coach_for(Yacht()).solver.distribution()
    chances, totals = np.array(found.chances), np.arange(len(found.chances))
    mean = chances @ totals
    assert found.exact
    assert [mean, (chances @ (totals - mean) ** 2) ** 0.5] == pytest.approx(
        [166.955, 34.9815], abs=2e-3
    )
    at_least = [1 - found.percentile(total) / 100 for total in (100, 150, 200, 250)]
    assert at_least == pytest.approx([0.975751, 0.683919, 0.166760, 0.003894], abs=1e-3)


@pytest.mark.parametrize("name", SMALL)
def test_kernels_and_numpy_agree_on_totals_and_targets(name, monkeypatch):
    pytest.importorskip("numba")
    rules, found = SMALL[name], []
    for compiled in (False, True):
        monkeypatch.setattr(jit, "worth_compiling", lambda *_, yes=compiled: yes)
        totals = exact_totals(rules, fresh=True)
        assert totals @ np.arange(len(totals)) == pytest.approx(solitaire(rules).value, abs=1e-3)
        found.append([totals, Targets(rules, rules.blank_card(), 128).before(rules.blank_card())])
    (totals, targets), (same_totals, same_targets) = found
    # Tied moves may be broken either way.
    assert np.allclose(totals[:200], same_totals[:200], atol=1e-3)
    assert np.allclose(targets, same_targets, atol=1e-6)
    assert (targets[1:] >= 1 - np.cumsum(np.pad(totals, (0, 128)))[:127] - 1e-5).all()


@pytest.mark.parametrize(("need", "chance"), [(250, 0.007891), (200, 0.218063), (100, 0.989454)])
def test_the_best_chance_of_a_classic_total(need, chance):
    solution = coach_for(Yacht(target=need)).solver.solve()
    assert (solution.value, solution.exact) == (pytest.approx(chance, abs=1e-4), True)


@pytest.mark.parametrize(
    ("name", "boxes", "need"),
    [
        ("joker", "sixes large-straight", 60),
        ("saved", "sixes yahtzee", 53),
        ("any", "sixes full-house", 90),
        ("in order", "full-house large-straight", 70),
    ],
)
def test_a_target_agrees_with_brute_force(name, boxes, need):
    rules = SMALL[name]
    card = plain.card(rules, boxes, 15, 50)._replace(saved=int(rules.saved_rolls))
    # Reaching a target is beating a full card that has half a point less.
    right = plain.duel_turn(rules, card, plain.card(rules, ""), 0.5 - need)
    assert plain.largest_difference(target_turn(rules, card, need), right) < 1e-5


def test_a_need_calls_for_other_moves_than_the_average():
    position = {"dice": "45556", "open": "choice", "rolls_left": 1}
    assert advise("yacht", **position).best == "score choice"
    advice = advise("yacht", need=29, **position)
    assert (advice.unit, advice.exact, advice.best) == ("chance", True, "keep 5 6")


def test_a_whole_game_with_a_bonus_is_an_estimate_until_it_is_asked_for(monkeypatch, home):
    (home / "cache").unlink()
    game = Yacht("yahtzee", drop=FEW, bonus_at=33, target=90)
    exact = advise(game, dice="33355").moves
    monkeypatch.setattr(sizes.Size, "is_at_once", False)
    game = Yacht("yahtzee", drop=FEW, bonus_at=33, target=90, name="long")
    estimate = advise(game, dice="33355")
    assert not estimate.exact
    assert estimate.moves[0].value == pytest.approx(exact[0].value, abs=0.2)
    assert coach_for(game).solver.needs().done == 0
    assert coach_for(game).solver.solve().exact
    stored = advise(game, dice="33355")
    assert stored.exact
    assert stored.moves[0].value == pytest.approx(exact[0].value, abs=1e-4)


def test_the_review_of_a_game_with_a_target_follows_it():
    found = review(played(Yacht(target=250), ["best"], 1))
    (seat,) = found.seats
    assert (seat.own_loss, seat.grades["best"]) == (0, seat.decisions)
    assert seat.for_the_win > 0
    assert "right for the target" in seat.sentence()
    assert seat.percentile == coach_for(Yacht()).solver.distribution().percentile(
        round(seat.result)
    )
