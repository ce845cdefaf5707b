"""The curves that estimates are made of, held to the exact chances of a target."""

import random

import numpy as np
import pytest

from rollwise import Yacht
from rollwise.coach import coach_for
from rollwise.games.yacht.rulesets import Card
from rollwise.solvers.yacht import sizes
from rollwise.solvers.yacht.solitaire import solitaire
from rollwise.solvers.yacht.totals import estimate
from rollwise.solvers.yacht.totals.card_curves import CardCurves, curves_of
from rollwise.solvers.yacht.totals.targets import every_target
from rollwise.solvers.yacht.winning import win_turn
from tests.solvers.yacht import plain

FEW = ["ones", "twos", "threes", "fours", "three-of-a-kind", "small-straight"]
SHORT = {
    "a large bonus": {"bonus": 50, "bonus_at": 33, "extra": 0},
    "extra five alike": {"bonus_at": 33},
    "no bonus, two rolls": {"bonus": 0, "rolls": 2},
    "saved rolls": {"bonus": 0, "extra": 0, "rolls": 2, "saved_rolls": True},
}


def played_card(rules, turns, dice):
    solved, card = solitaire(rules), rules.blank_card()
    for _ in range(turns):
        roll = plain.random_dice(dice)
        card = rules.scored(card, roll, rules.places[solved.turn(card).best(roll, 0).box])
    return card


@pytest.mark.parametrize("name", SHORT)
def test_an_estimated_chance_of_a_target_is_right_on_average_in_each_fifth(name):
    rules, dice = Yacht("yahtzee", drop=FEW, **SHORT[name]).ruleset, random.Random(name)
    exact = every_target(rules, rules.blank_card())
    needs, shown, right = np.arange(1, 250), [], []
    for card in (played_card(rules, turns, dice) for turns in [0, 1] * 8):
        offered, curves = curves_of(rules).after(card)
        shown.append(curves.at_least(needs))
        right.append(exact.after(card, needs)[:, offered].reshape(-1, len(needs)))
    shown, right = np.vstack(shown), np.vstack(right)
    for low in (0.0, 0.2, 0.4, 0.6, 0.8):
        errors = (shown - right)[(shown > max(low, 0.02)) & (shown < min(low + 0.2, 0.98))]
        assert abs(errors.mean()) < 0.02
        assert abs(errors).mean() < 0.04


@pytest.mark.parametrize("target", [130, 150, 170, 190, 210])
def test_the_estimate_counts_what_playing_for_the_target_adds(target, monkeypatch):
    rules = Yacht().ruleset
    exact = estimate.target_turn(rules, rules.blank_card(), target)
    monkeypatch.setattr(estimate, "targets_for", lambda *_: None)
    rough = estimate.target_turn(rules, rules.blank_card(), target)
    assert (exact.exact, rough.exact) == (True, False)
    assert rough.value == pytest.approx(exact.value, abs=0.02)


def test_a_curve_is_exact_in_the_last_boxes():
    rules = Yacht("yahtzee", drop=FEW, **SHORT["extra five alike"]).ruleset
    card = plain.card(rules, "sixes full-house chance", 15, 50)
    curve = curves_of(rules).before(card)
    assert curve == pytest.approx(every_target(rules, card).before(card)[: len(curve)], abs=2e-5)
    assert (curve[0], curve[-1]) == (1, 0)


def test_a_cards_curve_is_kept_while_the_other_seats_move(monkeypatch):
    rules, dice, asked = Yacht().ruleset, random.Random(1), []
    before = CardCurves._before
    monkeypatch.setattr(CardCurves, "_before", lambda *args: asked.append(1) or before(*args))
    curves = CardCurves(rules, exact_means=True)
    monkeypatch.setattr(estimate, "curves_of", lambda _: curves)
    cards = [plain.random_card(rules, dice, 3) for _ in range(6)]
    for seat in range(6):
        win_turn(rules, cards, seat)
        cards[seat] = plain.random_card(rules, dice, 4)
    assert len(asked) == 6 + 5


def test_boxes_in_order_have_exact_curves_even_out_of_turn():
    rules = Yacht(in_order=True).ruleset
    assert sizes.last_boxes(rules) == len(rules.boxes)
    for boxes in ("choice yacht", "twos choice"):
        cards = plain.with_totals(rules, [plain.card(rules, boxes), plain.card(rules, "")], [0, 28])
        right = plain.duel_turn(rules, *cards, -28)
        assert plain.largest_difference(win_turn(rules, cards, 0, estimate=True), right) < 0.02


def test_a_card_that_is_far_behind_the_others_in_turns_is_estimated():
    rules = Yacht().ruleset
    full = Card((0,) * len(rules.boxes))
    turn = win_turn(rules, [rules.blank_card(), full, full], 0, totals=(0, 170, 90))
    assert turn.value == pytest.approx(
        estimate.target_turn(rules, rules.blank_card(), 171).value, abs=0.025
    )


def test_only_an_exact_endgame_is_quick_before_the_values_are_loaded():
    for seats, quick in ((2, True), (3, False)):
        game = Yacht(seats=seats, points={"yacht": 53})
        state = game.start()._replace(cards=(plain.card(game.ruleset, "ones yacht"),) * seats)
        assert coach_for(game).solver.is_quick(state) is quick
