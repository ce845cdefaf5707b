"""Yacht's coach follows the rule set, and declines rules that its solvers cannot see."""

from dataclasses import dataclass, replace

import pytest

from rollwise import RollwiseError, UnreadableError, Yacht
from rollwise.coach import advise, coach_for, read_position
from rollwise.coach.review import judge, review
from rollwise.games.yacht.moves import Score
from rollwise.games.yacht.rulesets import RuleSet
from tests.coach.playing import played


def yacht_with(change):
    """A kind of Yacht whose rule set is changed by a function."""

    class Changed(Yacht):
        def __init__(self, *args, **keywords):
            super().__init__(*args, **keywords)
            self.ruleset = change(self.ruleset)

    return Changed


class InOrder(Yacht):
    def legal_moves(self, state):
        moves = super().legal_moves(state)
        later = [move for move in moves if isinstance(move, Score)][1:]
        return tuple(move for move in moves if move not in later)


class OneRoll(Yacht):
    def advance(self, state, move, dice):
        after = super().advance(state, move, dice)
        return after._replace(rolls_left=0) if after.dice else after


class Handicap(Yacht):
    def scores(self, state):
        return tuple(score + 10 * seat for seat, score in enumerate(super().scores(state)))


class LowestWins(Yacht):
    def winners(self, state):
        scores = self.scores(state)
        return () if state.to_move is not None else (scores.index(min(scores)),)


@dataclass(frozen=True)
class Doubled(RuleSet):
    def total(self, card):
        return 2 * super().total(card)


DECLINED = [InOrder, OneRoll, Handicap, LowestWins, yacht_with(lambda r: Doubled(r.name, r.boxes))]


@pytest.mark.parametrize("seats", [1, 2])
@pytest.mark.parametrize("kind", DECLINED)
def test_a_changed_rule_gets_a_legal_bot_and_no_advice(kind, seats):
    game = kind(seats=seats)
    match, coach = played(game, ["easy", "best"], 1), coach_for(game)
    assert match.over
    coach.solver.prepare()
    assert coach.chances(game.start()) is None
    asks = [
        lambda: coach.advise(game.start()),
        lambda: advise(game, dice="33355"),
        lambda: review(match),
        coach.solver.solve,
    ]
    for ask in asks:
        with pytest.raises(RollwiseError, match="Yacht has no solver yet for these rules"):
            ask()


def test_a_subclass_that_changes_no_rule_keeps_its_coach():
    class Quiet(Yacht):
        def narrate(self, step, player):
            return ""

    assert advise(Quiet(), dice="33355") == advise(Yacht(), dice="33355")


def test_a_position_has_the_rule_sets_rolls():
    game = yacht_with(lambda rules: replace(rules, rolls=4))()
    game, state = read_position(game, {"dice": "11346", "open": "sixes"})
    assert state.rolls_left == 3
    # Each of the four other dice has three tries at a 6.
    assert advise(game, state).moves[0].value == pytest.approx(6 + 24 * (1 - (5 / 6) ** 3))
    assert judge(game, state, "score sixes").reason.startswith("3 rolls were still left.")
    assert "Up to 3 times" in game.how_to_play()[1]
    with pytest.raises(UnreadableError, match="from 0 to 3, not 4"):
        advise(game, dice="11346", rolls_left=4)


def test_a_position_has_the_rule_sets_bonus():
    game = yacht_with(lambda rules: replace(rules, bonus_at=84, extra=40))("yahtzee")
    last_roll = {"dice": "66612", "open": "sixes", "rolls_left": 0}
    values = [advise(game, upper=upper, **last_roll).moves[0].value for upper in (65, 66)]
    assert values == pytest.approx([18, 18 + 35], abs=1e-3)
    assert game.scene(game.start())["bonus"]["at"] == 84
    assert "add up to 84" in (rules := " ".join(game.how_to_play()))
    assert "earn 40 more" in rules
