import numpy as np
import pytest

from rollwise.games.yacht.rulesets import Card
from rollwise.solvers.yacht.turn.multisets import multisets_of
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from tests.solvers.yacht.plain import RULES


@pytest.mark.parametrize("name", ["forced", "free"])
def test_five_alike_are_offered_as_the_rules_say_on_every_card(name):
    """The outcomes are learnt from a few cards of each kind: this holds them to all the others."""
    rules = RULES[name]
    outcomes = outcomes_of(rules)
    for number in range(1, 1 << len(rules.boxes)):
        held = 50 * (number % 5 < 3)
        boxes = [None if number >> place & 1 else 0 for place in range(len(rules.boxes))]
        if boxes[rules.five_alike_place] is not None:
            boxes[rules.five_alike_place] = held
        sheet, roll = Card(tuple(boxes)), number % 7 % 6
        offers = rules.offers(sheet, multisets_of(5).rolls[roll])
        extra = rules.scored(sheet, multisets_of(5).rolls[roll], min(offers)).extra

        some = outcomes.offered[outcomes.starts[roll] : outcomes.starts[roll + 1]]
        some = some[outcomes.on_offer(outcomes.read_card(sheet)[0])[some]]
        ours = np.column_stack([outcomes.place[some], outcomes.arrays.gain[some] - extra])
        assert ours.tolist() == [list(offer) for offer in offers.items()]
