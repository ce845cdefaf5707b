"""Yacht played for the win, against any number of opponents. A tie counts as half a win.

Every function takes the cards in seat order, and the seat to move, which has an open box.
"""

from collections.abc import Sequence

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.arrays import Floats
from rollwise.solvers.yacht.duel import whole_game
from rollwise.solvers.yacht.duel.endgame import Endgames, is_in_reach
from rollwise.solvers.yacht.duel.layers import code_of
from rollwise.solvers.yacht.duel.preload import FEW_POSITIONS, add_demand
from rollwise.solvers.yacht.totals import estimate as estimates
from rollwise.solvers.yacht.totals.estimate import prepare
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from rollwise.solvers.yacht.turn.values import TurnValues

__all__ = ["is_endgame", "needs_solving", "prepare", "win_turn"]

#: A game that has asked for this many estimates is expected to go on to its endgame.
_TURNS_OF_A_GAME = 3

_endgames = Endgames(memory=64 * 2**20)


def win_turn(
    ruleset: RuleSet,
    cards: Sequence[Card],
    seat: int,
    estimate: bool = False,
    totals: Sequence[int] = (),
) -> TurnValues:
    """The values of a turn, in win chance.

    With two seats they are exact if the whole game is stored or the endgame is quick to solve,
    unless only the `estimate` is wanted. `totals` are the scores with any head starts.

    >>> from rollwise import Yacht
    >>> rules = Yacht().ruleset
    >>> mine = Card(tuple(None if name == "choice" else 0 for name in rules.places))
    >>> theirs = Card(tuple(27 if name == "choice" else 0 for name in rules.places))
    >>> turn = win_turn(rules, [mine, theirs], 0)
    >>> round(turn.moves((4, 5, 5, 5, 6), rolls_left=1)["keep 5 5 5 6"], 4), turn.exact
    (0.0833, True)
    """
    outcomes, totals = outcomes_of(ruleset), totals or [ruleset.total(card) for card in cards]
    if len(cards) == 2 and not estimate:
        worth = _exact(ruleset, cards[seat], cards[1 - seat], totals[seat] - totals[1 - seat])
        if worth is not None:
            return TurnValues(outcomes, worth)
        add_demand(FEW_POSITIONS // _TURNS_OF_A_GAME + 1)
    return TurnValues(outcomes, estimates.worth(ruleset, cards, totals, seat), exact=False)


def is_endgame(ruleset: RuleSet, cards: Sequence[Card], seat: int) -> bool:
    """Whether the position's values are exact even if the whole game is not stored."""
    if len(cards) != 2:
        return False
    return is_in_reach(outcomes_of(ruleset), *_codes(ruleset, cards[seat], cards[1 - seat]))


def needs_solving(ruleset: RuleSet, cards: Sequence[Card], seat: int) -> bool:
    """Whether the position would have to wait for an endgame to be solved."""
    if not is_endgame(ruleset, cards, seat):
        return False
    codes = _codes(ruleset, cards[seat], cards[1 - seat])
    if whole_game.is_solved(ruleset) and whole_game.whole_game(ruleset).covers(*codes):
        return False
    return not _endgames.find(outcomes_of(ruleset), *codes)


def _exact(ruleset: RuleSet, mine: Card, theirs: Card, lead: int) -> Floats | None:
    outcomes, codes = outcomes_of(ruleset), _codes(ruleset, mine, theirs)
    stored = whole_game.is_solved(ruleset)
    worth = whole_game.whole_game(ruleset).worth(*codes, lead) if stored else None
    if worth is None and is_in_reach(outcomes, *codes):
        return _endgames.solved(outcomes, *codes).worth(lead)
    return worth


def _codes(ruleset: RuleSet, mine: Card, theirs: Card) -> tuple[int, int]:
    outcomes = outcomes_of(ruleset)
    return code_of(outcomes, mine), code_of(outcomes, theirs)
