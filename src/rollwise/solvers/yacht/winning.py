"""Yacht played for the win, against any number of opponents. A tie counts as half a win.

Every function takes the cards in seat order and the seat to move. `totals` stands in for the
cards' own totals, for a position known only by its lead: (lead, 0) will do.
"""

from collections.abc import Sequence
from functools import lru_cache

from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.solvers.yacht import estimate as estimates
from rollwise.solvers.yacht import whole_game
from rollwise.solvers.yacht.endgame import Endgames, is_in_reach
from rollwise.solvers.yacht.estimate import is_prepared, prepare
from rollwise.solvers.yacht.layers import WIN, code_of
from rollwise.solvers.yacht.outcomes import outcomes_of
from rollwise.solvers.yacht.turn_values import TurnValues, Values

__all__ = ["is_endgame", "is_prepared", "needs_solving", "prepare", "win_chances", "win_turn"]

#: No card can gain this much, so a longer lead changes nothing.
_DECISIVE = 100_000

_endgames = Endgames(tie=WIN // 2, memory=64 * 2**20)


def win_turn(
    ruleset: RuleSet,
    cards: Sequence[Card],
    seat: int,
    totals: Sequence[int] | None = None,
    estimate: bool = False,
) -> TurnValues:
    """The values, in win chance, of a turn on a card with an open box.

    With two seats they are exact if the whole game's table is stored or the endgame is quick to
    solve, unless only the `estimate` is wanted.

    >>> from rollwise import Yacht
    >>> rules = Yacht().ruleset
    >>> mine = Card(tuple(None if name == "choice" else 0 for name in rules.places))
    >>> theirs = Card((0,) * len(rules.boxes))
    >>> turn = win_turn(rules, [mine, theirs], 0, totals=(0, 27))
    >>> round(turn.keep((5, 5, 5, 6), rolls_left=1), 4), turn.exact
    (0.0833, True)
    """
    totals = _behind_the_leader(ruleset, cards, totals)
    if len(cards) == 2 and not estimate:
        worth = _exact(ruleset, cards[seat], cards[1 - seat], totals[seat] - totals[1 - seat])
        if worth is not None:
            return TurnValues(outcomes_of(ruleset), worth)
    return _estimated(ruleset, tuple(cards), tuple(totals), seat)


def win_chances(
    ruleset: RuleSet,
    cards: Sequence[Card],
    seat: int | None,
    totals: Sequence[int] | None = None,
    estimate: bool = False,
) -> tuple[tuple[float, ...], bool]:
    """Every seat's win chance at the start of a turn or at the end, and whether they are exact."""
    totals = _behind_the_leader(ruleset, cards, totals)
    if (mover := _mover(cards, seat)) is None:
        return tuple((total == 0) / totals.count(0) for total in totals), True
    turn = win_turn(ruleset, cards, mover, totals, estimate)
    if len(cards) == 2:
        return ((turn.value, 1 - turn.value)[:: -1 if mover else 1]), turn.exact
    shares = estimates.chances(ruleset, cards, totals) + 1e-30
    shares[mover] = 0
    shares *= (1 - turn.value) / shares.sum()
    shares[mover] = turn.value
    return tuple(shares.tolist()), False


def is_endgame(ruleset: RuleSet, cards: Sequence[Card], seat: int) -> bool:
    """Whether the position's values are exact even without a whole table."""
    outcomes = outcomes_of(ruleset)
    return len(cards) == 2 and is_in_reach(
        outcomes, code_of(outcomes, cards[seat]), code_of(outcomes, cards[1 - seat])
    )


def needs_solving(ruleset: RuleSet, cards: Sequence[Card], seat: int | None) -> bool:
    """Whether the position's values would take a new endgame. `is_prepared` covers estimates."""
    if len(cards) != 2 or (mover := _mover(cards, seat)) is None:
        return False
    outcomes = outcomes_of(ruleset)
    codes = code_of(outcomes, cards[mover]), code_of(outcomes, cards[1 - mover])
    if whole_game.is_solved(ruleset) and whole_game.whole_game(ruleset).holds(*codes):
        return False
    return is_in_reach(outcomes, *codes) and not _endgames.find(outcomes, *codes)


@lru_cache(maxsize=16)
def _estimated(
    ruleset: RuleSet, cards: tuple[Card, ...], totals: tuple[int, ...], seat: int
) -> TurnValues:
    """Remembered, since a turn's hint and its win chances are asked for together."""
    return TurnValues(outcomes_of(ruleset), estimates.worth(ruleset, cards, totals, seat), exact=False)


def _exact(ruleset: RuleSet, mine: Card, theirs: Card, lead: int) -> Values | None:
    outcomes = outcomes_of(ruleset)
    codes = code_of(outcomes, mine), code_of(outcomes, theirs)
    worth = whole_game.whole_game(ruleset).worth(*codes, lead) if whole_game.is_solved(ruleset) else None
    if worth is None and is_in_reach(outcomes, *codes):
        return _endgames.solved(outcomes, *codes).worth(lead)
    return worth


def _mover(cards: Sequence[Card], seat: int | None) -> int | None:
    """The first seat from this one on that has an open box."""
    order = ((each + (seat or 0)) % len(cards) for each in range(len(cards)))
    return next((each for each in order if None in cards[each].boxes), None)


def _behind_the_leader(
    ruleset: RuleSet, cards: Sequence[Card], totals: Sequence[int] | None
) -> list[int]:
    totals = [ruleset.total(card) for card in cards] if totals is None else totals
    return [max(total - max(totals), -_DECISIVE) for total in totals]
