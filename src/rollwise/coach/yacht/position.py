"""A position of Yacht as somebody at a real table describes it."""

from collections.abc import Mapping
from itertools import combinations_with_replacement

from rollwise.coach.positions import items
from rollwise.games.bounds import LONGEST_TEXT, few
from rollwise.games.errors import UnreadableError, about
from rollwise.games.parsing import FACES, Dice, counted, parse_few_dice, parse_flag, parse_number
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.boxes import DICE
from rollwise.games.yacht.names import is_box_name, parse_box
from rollwise.games.yacht.rulesets import BONUS_AT, EXTRA_FIVE_ALIKE, UPPER, Card, RuleSet
from rollwise.games.yacht.yacht import ROLLS
from rollwise.messages import listed

#: What a position may say only of a game against somebody.
_NEED_AN_OPPONENT = {
    "lead": "your lead",
    "against_upper": "their upper subtotal",
    "against_yahtzee_scored": "their five alike",
}


def read_position(game: Yacht, position: Mapping[str, object]) -> tuple[Yacht, YachtState]:
    """Cards that stand for the position: how the points lie in the filled boxes does not matter."""
    rules = game.ruleset
    dice, rolls_left = _dice_and_rolls(position)
    every_box = list(rules.places)
    if position.get("yahtzee_scored"):
        del every_box[rules.five_alike_place]
    with about("open"):
        mine = _card(rules, "Your", position.get("open", every_box), position, "")
        if None not in mine.boxes:
            raise UnreadableError("With no open box there is no move to make. Choose at least one.")
    if "against" not in position:
        for name, what in _NEED_AN_OPPONENT.items():
            if position.get(name, False) is not False:
                raise UnreadableError(
                    f"To count {what}, give their open boxes too, or none.", field="against"
                )
        return Yacht.from_rules(game.rules, 1), YachtState((mine,), dice, rolls_left)

    with about("against"):
        theirs = _card(rules, "Their", position["against"], position, "against_")
        my_turns, their_turns = mine.boxes.count(None), theirs.boxes.count(None)
        if my_turns - their_turns not in (0, 1):
            raise UnreadableError(
                f"You have {counted(my_turns, 'open box', 'open boxes')}, so they have "
                f"{my_turns} (you started) or {my_turns - 1} (they did), not {their_turns}."
            )
    with about("lead"):
        least, most = -_most(rules, theirs), _most(rules, mine)
        what = "With those boxes open, your lead"
        lead = parse_number(position.get("lead", 0), least, most, what)
    missing = lead - (rules.total(mine) - rules.total(theirs))
    mine, theirs = mine._replace(extra=max(missing, 0)), theirs._replace(extra=max(-missing, 0))
    seat = my_turns - their_turns
    cards = (theirs, mine) if seat else (mine, theirs)
    return Yacht.from_rules(game.rules, 2), YachtState(cards, dice, rolls_left, seat)


def _dice_and_rolls(position: Mapping[str, object]) -> tuple[Dice, int]:
    with about("dice"):
        dice = parse_few_dice(position.get("dice", ()))
    with about("rolls_left"):
        most = ROLLS - bool(dice)
        rolls_left = parse_number(position.get("rolls_left", ROLLS - 1), 0, most, "Rolls left")
    if rolls_left < ROLLS and len(dice) != DICE:
        given = f", not {len(dice)}" if dice else ""
        raise UnreadableError(f"Give the five dice on the table{given}.", field="dice")
    return dice, rolls_left


def _card(
    rules: RuleSet, whose: str, open_boxes: object, position: Mapping[str, object], prefix: str
) -> Card:
    places = _open_places(rules, open_boxes)
    boxes: list[int | None] = [None if at in places else 0 for at in range(len(rules.boxes))]
    with about(field := f"{prefix}upper"):
        for place, points in _upper_points(whose, places, position.get(field, 0)).items():
            boxes[place] = points
    with about(field := f"{prefix}yahtzee_scored"):
        if parse_flag(position.get(field, False), "Whether five alike are scored"):
            box = rules.boxes[rules.five_alike_place]
            if not rules.joker:
                raise UnreadableError(f"The {rules.name} rules pay nothing for extra five alike.")
            if rules.five_alike_place in places:
                raise UnreadableError(f"{whose} {box.title} box cannot be both open and scored.")
            boxes[rules.five_alike_place] = box.points((1,) * DICE)
    return Card(tuple(boxes))


def _upper_points(whose: str, open_places: set[int], typed: object) -> dict[int, int]:
    """Points for each filled upper box, by its place, that add up to the typed subtotal."""
    filled = [place for place in range(len(UPPER)) if place not in open_places]
    subtotals: dict[int, dict[int, int]] = {0: {}}
    for place in filled:
        subtotals = {
            subtotal + points: {**held, place: points}
            for subtotal, held in subtotals.items()
            for points in range(0, DICE * FACES[place] + 1, FACES[place])
        }
    upper = parse_number(typed, 0, DICE * sum(FACES), f"{whose} upper subtotal")
    # Once the bonus is earned, people give 63 for "63 or more".
    upper = min((s for s in subtotals if s >= upper == BONUS_AT), default=upper)
    if upper not in subtotals:
        names = listed(UPPER[place].name for place in filled)
        why = f"{names} cannot add up to that" if filled else "ones to sixes are all open"
        raise UnreadableError(
            f"{whose} upper subtotal cannot be {upper}: {why}. Check {whose.lower()} open boxes."
        )
    return subtotals[upper]


def _open_places(rules: RuleSet, typed: object) -> set[int]:
    words = items(typed, "boxes")
    if words in (["all"], ["none"]):
        return set(rules.places.values()) if words == ["all"] else set()
    names: list[object] = []
    for word in words:
        # "ones twos" lists two boxes, but "full house" is one.
        parts = few(word.split(), "boxes") if isinstance(word, str) else []
        several = len(parts) > 1 and all(map(is_box_name, parts)) and not _is_one_box(parts)
        names += parts if several else [word]
    return {rules.places[parse_box(rules, name)] for name in few(names, "boxes")}


def _is_one_box(words: list[str]) -> bool:
    text = "".join(words)
    return len(text) <= LONGEST_TEXT and is_box_name(text)


def _most(rules: RuleSet, card: Card) -> int:
    """No card with these boxes filled has a higher total."""
    throws = map(rules.points, combinations_with_replacement(FACES, DICE))
    tops = map(max, zip(*throws, strict=True))
    held = tuple(None if had is None else top for had, top in zip(card.boxes, tops, strict=True))
    filled = len(held) - held.count(None)
    extras = filled - 1 if rules.joker and held[rules.five_alike_place] else 0
    return rules.total(Card(held, extras * EXTRA_FIVE_ALIKE))
