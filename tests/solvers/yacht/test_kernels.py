"""The kernels and their NumPy versions give the same bits, so no move depends on which ran."""

import random
from dataclasses import replace

import numpy as np
import pytest

from rollwise.games.yacht.rulesets import UPPER
from rollwise.solvers import jit
from rollwise.solvers.yacht.duel import in_numpy
from rollwise.solvers.yacht.duel.layers import code_of
from rollwise.solvers.yacht.duel.rest_of_game import RestOfGame
from rollwise.solvers.yacht.points import backwards
from rollwise.solvers.yacht.points.layout import Layout
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from tests.solvers.yacht.plain import RULES, SHORT_CARDS, random_card

pytest.importorskip("numba")
from rollwise.solvers.yacht.duel import kernels


@pytest.mark.parametrize("risk", [0.0, -0.01])
@pytest.mark.parametrize("name", RULES | SHORT_CARDS)
def test_solitaire(name, risk, monkeypatch):
    rules = (RULES | SHORT_CARDS)[name]
    if rules.bonus and name in RULES:
        rules = replace(rules, boxes=UPPER + rules.boxes[len(UPPER) :][-2:])
    outcomes = outcomes_of(rules)

    def solved(compiled):
        monkeypatch.setattr(jit, "worth_compiling", lambda *_: compiled)
        return backwards.solve(Layout(outcomes, outcomes.all_open), risk)

    assert np.array_equal(solved(False), solved(True))


@pytest.mark.parametrize("boxes", [(3, 3), (4, 0), (1, 3)])
@pytest.mark.parametrize("name", [*RULES, "six dice"])
def test_two_players(name, boxes):
    rules, dice = (RULES | SHORT_CARDS)[name], random.Random(name)
    outcomes = outcomes_of(rules)
    cards = [random_card(rules, dice, len(rules.boxes) - count) for count in boxes]
    rest = RestOfGame(outcomes, *(code_of(outcomes, card) for card in cards))
    after = rest.final()
    for turn in reversed(range(len(rest.layers) - 1)):
        plain, after = (rest.solve(turn, after, backend) for backend in (in_numpy, kernels))
        assert np.array_equal(plain, after)
