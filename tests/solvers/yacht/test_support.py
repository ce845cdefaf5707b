from dataclasses import dataclass, replace

import pytest

from rollwise import RollwiseError
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.solvers.yacht import supports
from rollwise.solvers.yacht.duel.whole_game import whole_game
from rollwise.solvers.yacht.sizes import is_solved
from rollwise.solvers.yacht.solitaire import solitaire
from rollwise.solvers.yacht.winning import win_turn
from tests.solvers.yacht.plain import RULES

CLASSIC = RULES["classic"]
BOXES = CLASSIC.boxes


class InOrder(RuleSet):
    def offers(self, card, dice):
        return dict([min(super().offers(card, dice).items())])


@dataclass(frozen=True)
class WithWildOnes(RuleSet):
    wild_ones: bool = False


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (InOrder("classic", BOXES), "offer or score boxes"),
        (WithWildOnes("classic", BOXES, wild_ones=True), "offer or score boxes"),
        (replace(CLASSIC, boxes=BOXES[::-1]), "begin with its upper boxes"),
        (replace(CLASSIC, boxes=BOXES + 2 * BOXES[6:]), "at most 20 boxes"),
        (replace(CLASSIC, boxes=BOXES[:-1], joker="free"), "a box for five alike"),
        (replace(CLASSIC, rolls=0), "must have a roll"),
        (replace(CLASSIC, bonus=-5), "below zero"),
        (CLASSIC.with_box(BOXES[-1]._replace(worth=-50)), "below zero"),
    ],
)
def test_rules_that_are_not_modelled_are_declined_by_every_solver(rules, reason):
    solitaire(CLASSIC)
    assert not supports(rules)
    for solver in (solitaire, whole_game, lambda _: win_turn(rules, [rules.blank_card()] * 2, 0)):
        with pytest.raises(RollwiseError, match=reason):
            solver(rules)


def test_every_rule_is_in_the_cache_key():
    rules = RULES["four rolls"]
    solitaire(rules)
    assert is_solved(replace(rules))
    for change in ({"rolls": 5}, {"bonus": 1}, {"bonus_at": 83}, {"extra": 1}, {"joker": "free"}):
        assert not is_solved(replace(rules, **change))
