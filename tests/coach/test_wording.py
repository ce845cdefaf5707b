"""An estimate near 0% or 100% is still a sentence."""

import re

import pytest

from rollwise.coach.advice import Advice, Ranked
from rollwise.coach.solution import Distribution
from rollwise.coach.wording import amount
from rollwise.games.game import ROLL
from rollwise.terminal.reports.advice import advice_lines

DOUBLY_VAGUE = re.compile(r"(about|estimated|than|~|≈)\s*[<>]")


@pytest.mark.parametrize("unit", ["win", "chance"])
@pytest.mark.parametrize("chance", [0, 1e-5, 0.5, 1 - 1e-5, 1])
def test_an_estimate_is_marked_once(unit, chance):
    advice = Advice(unit, False, (Ranked(ROLL, chance, 0),), "")
    assert re.search("about|probably", advice.sentence)
    said = [amount(unit, chance, False), *(each.plain for each in advice_lines(advice.as_json()))]
    assert not DOUBLY_VAGUE.search(" ".join(said))


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("name", [None, "Ana"])
def test_a_total_at_either_end_of_the_curve_is_told_in_words(exact, name):
    totals = Distribution([0.001, 0.499, 0.499, 0.001], exact)
    low, middle, high = (totals.sentence(total, name) for total in (1, 2, 3))
    assert low.startswith("A perfect player almost always scores more")
    assert "50% of perfect games" in middle
    assert high.endswith("better than almost all perfect games.")
