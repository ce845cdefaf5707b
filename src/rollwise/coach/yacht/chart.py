"""Yacht's strategy on one page: the first throw of a game, and what each box is worth."""

import math
from collections import Counter, defaultdict
from typing import Any

from rollwise.coach.base import Coach
from rollwise.coach.training.chart import BoxWorthView, FirstThrowView, StrategyChart
from rollwise.games.game import Move, replaced
from rollwise.games.parsing import FACES, Dice
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import Run, every_roll
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import Card
from rollwise.text.messages import joined, msg

_SHORTEST_RUN = 4
_GROUPS = {
    (): msg("None alike"),
    (2,): msg("A pair"),
    (2, 2): msg("Two pairs"),
    (2, 2, 2): msg("Three pairs"),
    (3,): msg("Three alike"),
    (3, 2): msg("Three alike and a pair"),
    (3, 3): msg("Three alike twice"),
    (4,): msg("Four alike"),
    (4, 2): msg("Four alike and a pair"),
    (5,): msg("Five alike"),
    (6,): msg("Six alike"),
}


def chart(game: Yacht, coach: Coach[YachtState, Any]) -> StrategyChart:
    how = msg(
        "For the best average, with an empty card. A box's worth is what you lose by striking it, "
        "any harm to the bonus included."
    )
    return {"how": how, "first_throws": _first_throws(game, coach), "boxes": _boxes(game, coach)}


def _first_throws(game: Yacht, coach: Coach[YachtState, Any]) -> list[FirstThrowView]:
    start, by_kind = game.start(), defaultdict[tuple[Dice, int], list[YachtState]](list)
    for dice in every_roll(game.ruleset.dice):
        groups = tuple(size for _, size in Counter(dice).most_common() if size > 1)
        state = start._replace(dice=dice, rolls_left=start.rolls_left - 1)
        by_kind[groups, len(_run(dice))].append(state)
    rows = []
    for (groups, run), states in sorted(by_kind.items(), reverse=True):
        in_a_row = msg("{length} in a row", length=run) if run else ""
        title = joined([_GROUPS[groups], in_a_row], ", ") if groups or not run else in_a_row
        rows.append(_first_throw(game, coach, title, states))
    return rows


def _first_throw(
    game: Yacht, coach: Coach[YachtState, Any], title: str, states: list[YachtState]
) -> FirstThrowView:
    """The rule of thumb that is right most often for one kind of throw, and its exceptions."""
    best = {state.dice: next(iter(coach.move_values(state))) for state in states}
    followers = defaultdict[str, list[Dice]](list)
    for state in states:
        for rule in _rules_giving(game, state, best[state.dice]):
            followers[rule].append(state.dice)
    rule = max(followers, key=lambda each: sum(map(_chance, followers[each])))
    exceptions = defaultdict[Move, list[Dice]](list)
    for dice, move in best.items():
        if dice not in followers[rule]:
            exceptions[move].append(dice)
    example = followers[rule][len(followers[rule]) // 2]
    return {
        "title": title,
        "chance": sum(map(_chance, best)),
        "advice": rule,
        "example": {"dice": list(example), "move": best[example], "words": best[example].words},
        "throws": [list(dice) for dice in followers[rule]],
        "exceptions": [
            {"move": move, "words": move.words, "throws": [list(dice) for dice in throws]}
            for move, throws in sorted(exceptions.items())
        ],
    }


def _rules_giving(game: Yacht, state: YachtState, move: Move) -> list[str]:
    """The rules of thumb that lead to a move, the plainest first."""
    dice = state.dice
    if isinstance(move, Score):
        others = game.offers(state)
        points = others.pop(move.box)
        highest = all(points > each for each in others.values())
        return [move.words, *[msg("score the most points")] * highest]
    assert isinstance(move, Keep)
    face = max(dice, key=lambda each: (dice.count(each), each))
    size = dice.count(face)
    alone = sum(dice.count(each) == size for each in set(dice)) == 1
    largest = msg("keep the {size} alike", size=size) if size > 2 else msg("keep the pair")
    if not alone:
        largest = msg("keep the highest group") if size > 1 else msg("keep the highest die")
    keeps = {
        largest: (face,) * size,
        msg("keep every group"): tuple(each for each in dice if dice.count(each) > 1),
        msg("keep the dice in a row"): _run(dice),
    }
    return [*(rule for rule, faces in keeps.items() if faces and faces == move.faces), move.words]


def _run(dice: Dice) -> Dice:
    """The longest run among the dice, if it is long enough to matter."""
    return max((Run(length).fit(dice) for length in range(_SHORTEST_RUN, len(FACES) + 1)), key=len)


def _chance(dice: Dice) -> float:
    orders = math.factorial(len(dice)) / math.prod(map(math.factorial, Counter(dice).values()))
    return orders / float(len(FACES) ** len(dice))


def _boxes(game: Yacht, coach: Coach[YachtState, Any]) -> list[BoxWorthView]:
    rules, start = game.ruleset, game.start()
    count = len(rules.boxes)

    def total(boxes: tuple[int | None, ...]) -> float:
        return coach.values(start._replace(cards=(Card(boxes),)))[0]

    found: list[BoxWorthView] = []
    for place in rules.printed_places:
        box, card, last = rules.boxes[place], rules.blank_card().boxes, None
        if rules.in_order:  # The boxes above it are filled by then: three of each face, say.
            above, boxes = rules.above(place), enumerate(rules.boxes)
            card = tuple(3 * (each.face or 0) if at in above else None for at, each in boxes)
        else:
            last = total(replaced((0,) * count, place, None))
        worth = total(card) - total(replaced(card, place, 0))
        found.append({"box": box.name, "title": box.title, "worth": worth, "last": last})
    return found
