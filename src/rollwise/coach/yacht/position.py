"""A position of Yacht as somebody at a real table describes it."""

from collections.abc import Mapping
from typing import NamedTuple

from rollwise.coach.positions import PositionReader, items
from rollwise.coach.yacht.options import OPTIONS
from rollwise.games.bounds import LONGEST_TEXT, few
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import replaced
from rollwise.games.parsing import Dice, parse_few_dice, parse_flag, parse_number
from rollwise.games.yacht import Yacht, YachtState
from rollwise.games.yacht.box_names import is_box_name, parse_box
from rollwise.games.yacht.boxes import every_roll
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.games.yacht.titles import box_words, number_word
from rollwise.text.messages import joined, listed, msg, plural

MOST_NEED = 9000
_BOXES = msg("boxes")
#: The options that need an opponent, each with the error for a position that has none.
_NEED_AN_OPPONENT = {
    "lead": msg("To count your lead, give their open boxes too, or none."),
    "against_upper": msg("To count their upper subtotal, give their open boxes too, or none."),
    "against_yahtzee_scored": msg("To count their five alike, give their open boxes too, or none."),
    "against_saved": msg("To count their saved rolls, give their open boxes too, or none."),
}


class _Side(NamedTuple):
    """What differs between the mover and the opponent: their options' prefix, and error words."""

    prefix: str
    subtotal: str
    check: str


_MINE = _Side("", msg("Your upper subtotal"), msg("Check your open boxes."))
_THEIRS = _Side("against_", msg("Their upper subtotal"), msg("Check their open boxes."))


class YachtReader(PositionReader[YachtState]):
    game: Yacht
    options = OPTIONS

    def read(self, position: Mapping[str, object]) -> tuple[Yacht, YachtState]:
        return _read_position(self.game, position)

    def read_turn(self, state: YachtState, turn: Mapping[str, object]) -> YachtState:
        assert state.to_move is not None
        card, dice, rolls_left = _read_turn(self.game.ruleset, state.card, turn)
        return YachtState(
            replaced(state.cards, state.to_move, card), dice, rolls_left, state.to_move
        )

    @property
    def scores_are_enough(self) -> bool:
        return not self.game.ruleset.saved_rolls


def _read_position(game: Yacht, position: Mapping[str, object]) -> tuple[Yacht, YachtState]:
    """The points in the filled boxes are invented, since only their sums affect the advice."""
    rules = game.ruleset
    every_box = list(rules.places)
    if position.get("yahtzee_scored") and rules.five_alike_place is not None:
        del every_box[rules.five_alike_place]
    with about("open"):
        mine = _card(rules, _MINE, position.get("open", every_box), position)
        if None not in mine.boxes:
            raise UnreadableError(
                msg("With no open box there is no move to make. Choose at least one.")
            )
    mine, dice, rolls_left = _read_turn(rules, mine, position)
    if "against" not in position:
        for name, message in _NEED_AN_OPPONENT.items():
            if position.get(name, False) is not False:
                raise UnreadableError(message, field="against")
        return _alone(game, mine, position), YachtState((mine,), dice, rolls_left)
    if "need" in position:
        raise UnreadableError(msg("Play either for a target or against somebody."), field="need")

    with about("against"):
        theirs = _card(rules, _THEIRS, position["against"], position)
        my_turns, their_turns = mine.boxes.count(None), theirs.boxes.count(None)
        if my_turns - their_turns not in (0, 1):
            raise UnreadableError(
                plural(
                    "You have {count} open box, so they have {count} (you started) "
                    "or {fewer} (they did), not {given}.",
                    "You have {count} open boxes, so they have {count} (you started) "
                    "or {fewer} (they did), not {given}.",
                    my_turns,
                    fewer=my_turns - 1,
                    given=their_turns,
                )
            )
    with about("against_saved"):
        most = rules.most_saved(len(rules.boxes) - their_turns)
        saved = parse_number(position.get("against_saved", 0), 0, most, msg("Their saved rolls"))
        theirs = theirs._replace(saved=saved)
    with about("lead"):
        least, most = -_most(rules, theirs), _most(rules, mine)
        what = msg("With those boxes open, your lead")
        lead = parse_number(position.get("lead", 0), least, most, what)
    missing = lead - (rules.total(mine) - rules.total(theirs))
    mine, theirs = mine._replace(extra=max(missing, 0)), theirs._replace(extra=max(-missing, 0))
    seat = my_turns - their_turns
    cards = (theirs, mine) if seat else (mine, theirs)
    return game.from_rules(game.rules, 2), YachtState(cards, dice, rolls_left, seat)


def _alone(game: Yacht, card: Card, position: Mapping[str, object]) -> Yacht:
    rules = game.rules
    if "need" in position:
        with about("need"):
            need = parse_number(position["need"], 0, MOST_NEED, msg("The points still needed"))
        rules = rules | {"target": game.ruleset.total(card) + need}
    return game.from_rules(rules, 1)


def _read_turn(
    rules: RuleSet, card: Card, position: Mapping[str, object]
) -> tuple[Card, Dice, int]:
    """The card with the saved rolls that it must have had, the dice, and the rolls left."""
    with about("dice"):
        dice = parse_few_dice(position.get("dice", ()))
    with about("rolls_left"):
        most = rules.rolls - bool(dice) + rules.most_saved(len(card.boxes) - card.boxes.count(None))
        rolls_left = parse_number(
            position.get("rolls_left", rules.rolls - 1), 0, most, msg("Rolls left")
        )
    if (dice or rolls_left < rules.rolls) and len(dice) != rules.dice:
        five = number_word(rules.dice)
        wrong = msg("Give the {five} dice on the table, not {given}.", five=five, given=len(dice))
        raise UnreadableError(
            wrong if dice else msg("Give the {five} dice on the table.", five=five), field="dice"
        )
    return card._replace(saved=max(rolls_left + bool(dice) - rules.rolls, 0)), dice, rolls_left


def _card(rules: RuleSet, side: _Side, open_boxes: object, position: Mapping[str, object]) -> Card:
    places = _open_places(rules, open_boxes)
    boxes: list[int | None] = [None if at in places else 0 for at in range(len(rules.boxes))]
    with about(field := f"{side.prefix}upper"):
        for place, points in _upper_points(rules, side, places, position.get(field, 0)).items():
            boxes[place] = points
    with about(field := f"{side.prefix}yahtzee_scored"):
        if parse_flag(position.get(field, False), msg("Whether five alike are scored")):
            if rules.five_alike_place is None or not (rules.joker or rules.extra):
                raise UnreadableError(
                    msg("The {rules} rules pay nothing for extra five alike.", rules=rules.name)
                )
            box = rules.boxes[rules.five_alike_place]
            if rules.five_alike_place in places:
                raise UnreadableError(
                    msg("Your {box} box cannot be both open and scored.", box=box.title)
                    if side is _MINE
                    else msg("Their {box} box cannot be both open and scored.", box=box.title)
                )
            boxes[rules.five_alike_place] = box.points((1,) * rules.dice)
    return Card(tuple(boxes))


def _upper_points(
    rules: RuleSet, side: _Side, open_places: set[int], typed: object
) -> dict[int, int]:
    """Points for each filled upper box, by its place, that add up to the typed subtotal."""
    filled = {place: face for face, place in rules.upper_places.items() if place not in open_places}
    subtotals: dict[int, dict[int, int]] = {0: {}}
    for place, face in filled.items():
        subtotals = {
            subtotal + points: {**held, place: points}
            for subtotal, held in subtotals.items()
            for points in range(0, rules.dice * face + 1, face)
        }
    upper = parse_number(typed, 0, rules.most_upper, side.subtotal)
    # Once the bonus is earned, people give its threshold (63) to mean that or more.
    upper = min((s for s in subtotals if s >= upper == rules.bonus_at), default=upper)
    if upper in subtotals:
        return subtotals[upper]
    if filled:
        boxes = listed(box_words(rules.boxes[place].name) for place in filled)
        why = msg(
            "{subtotal} cannot be {upper}: {boxes} cannot add up to that.",
            subtotal=side.subtotal,
            upper=upper,
            boxes=boxes,
        )
    else:
        why = msg(
            "{subtotal} cannot be {upper}: ones to sixes are all open.",
            subtotal=side.subtotal,
            upper=upper,
        )
    raise UnreadableError(joined([why, side.check]))


def _open_places(rules: RuleSet, typed: object) -> set[int]:
    words = items(typed, _BOXES)
    if words in (["all"], ["none"]):
        return set(rules.places.values()) if words == ["all"] else set()
    names: list[object] = []
    for word in words:
        # "ones twos" lists two boxes, but "full house" is one.
        parts = few(word.split(), _BOXES) if isinstance(word, str) else []
        several = len(parts) > 1 and all(is_box_name(rules, part) for part in parts)
        several = several and not _is_one_box(rules, parts)
        names += parts if several else [word]
    return {rules.places[parse_box(rules, name)] for name in few(names, _BOXES)}


def _is_one_box(rules: RuleSet, words: list[str]) -> bool:
    text = "".join(words)
    return len(text) <= LONGEST_TEXT and is_box_name(rules, text)


def _most(rules: RuleSet, card: Card) -> int:
    """An upper bound on the total so far, given only which boxes are filled."""
    tops = map(max, zip(*map(rules.points, every_roll(rules.dice)), strict=True))
    held = tuple(None if had is None else top for had, top in zip(card.boxes, tops, strict=True))
    filled = len(held) - held.count(None)
    extras = filled - 1 if rules.in_five_alike_box(Card(held)) else 0
    return rules.total(Card(held, extras * rules.extra))
