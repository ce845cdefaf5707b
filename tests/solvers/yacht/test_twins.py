"""The kernels and their NumPy twins give the same bits, so no move depends on which one ran."""

import random
from dataclasses import replace

import numpy as np
import pytest

from rollwise.games.yacht.rulesets import UPPER
from rollwise.solvers.yacht import solitaire, twins
from rollwise.solvers.yacht.layers import code_of
from rollwise.solvers.yacht.outcomes import outcomes_of
from rollwise.solvers.yacht.plan import Plan
from tests.solvers.yacht.plain import RULES, random_card

pytest.importorskip("numba")
from rollwise.solvers.yacht import kernels


@pytest.mark.parametrize("risk", [0.0, -0.01])
@pytest.mark.parametrize("name", RULES)
def test_solitaire(name, risk, monkeypatch):
    rules = RULES[name]
    if rules.bonus:
        rules = replace(rules, boxes=UPPER + rules.boxes[len(UPPER) :][-2:])

    def solved(backend):
        monkeypatch.setattr(solitaire, "for_solitaire", lambda _: backend)
        return solitaire.solve(outcomes_of(rules), risk)

    assert np.array_equal(solved(twins), solved(kernels))


@pytest.mark.parametrize("boxes", [(3, 3), (4, 0), (1, 3)])
@pytest.mark.parametrize("name", RULES)
def test_two_players(name, boxes):
    rules, dice = RULES[name], random.Random(name)
    outcomes = outcomes_of(rules)
    cards = [random_card(rules, dice, len(rules.boxes) - count) for count in boxes]
    plan = Plan(outcomes, *(code_of(outcomes, card) for card in cards))
    after = plan.final()
    for turn in reversed(range(len(plan.layers) - 1)):
        plain, after = (plan.solve(turn, after, backend) for backend in (twins, kernels))
        assert np.array_equal(plain, after)
