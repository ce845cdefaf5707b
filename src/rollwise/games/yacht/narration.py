"""Yacht in words: its rules, what a player scored, and a card in a text record."""

from typing import Any

from rollwise.games.yacht.box_names import parse_box
from rollwise.games.yacht.boxes import Box, Worth, split_worth
from rollwise.games.yacht.changes import changes
from rollwise.games.yacht.named import SET_NOTES
from rollwise.games.yacht.rulesets import UPPER, Card, RuleSet
from rollwise.games.yacht.titles import box_words, number_word
from rollwise.text.messages import joined, listed, msg, plural

_JOKER_NOTES = {
    "forced": msg("forced joker"),
    "free": msg("free joker"),
    "any": msg("top-score joker"),
    "none": msg("no joker"),
}
#: For each flag, its note when it is off and when it is on.
_FLAG_NOTES = {
    "five_alike_house": (msg("no five alike house"), msg("five alike house")),
    "four_alike_pairs": (msg("no four alike pairs"), msg("four alike pairs")),
    "saved_rolls": (msg("no saved rolls"), msg("saved rolls")),
    "in_order": (msg("boxes in any order"), msg("boxes in order")),
}
_JOKER_RULES = {
    "forced": msg(
        "They must go in their own upper box if it is open; otherwise in any open lower box, "
        "where the full house and the straights count in full; otherwise as 0 in an upper box."
    ),
    "free": msg(
        "They may go in any open box. The full house and the straights count in full only "
        "when the dice's own upper box is filled."
    ),
}


def variant(ruleset: RuleSet) -> str:
    """`Game.variant` for Yacht. Scripts read it, so it is never translated."""
    words = [ruleset.name]
    for option, value in changes(ruleset).items():
        if option == "points":
            words += [f"{name}={worth}" for name, worth in value.items()]
        elif option == "five_alike_house":
            words.append("five-alike house" if value else "no five-alike house")
        else:
            words += map(str, _notes(ruleset, option, value))
    return ", ".join(words)


def rule_notes(ruleset: RuleSet) -> list[str]:
    """The rule set's name, unless the game's heading shows it, and a phrase for each house rule."""
    notes: list[str] = [SET_NOTES[ruleset.name]] if ruleset.name in SET_NOTES else []
    for option, value in changes(ruleset).items():
        notes += _notes(ruleset, option, value)
    return notes


def _notes(ruleset: RuleSet, option: str, value: Any) -> list[str]:
    match option:
        case "points":
            return [_points_note(box_words(name), worth) for name, worth in value.items()]
        case "drop":
            gone = [box_words(name) for name in value if name not in ruleset.places]
            if len(gone) > 3:
                return [plural("{count} box dropped", "{count} boxes dropped", len(gone))]
            return [msg("no {box}", box=box) for box in gone]
        case "boxes":
            own = (parse_box(ruleset, box["name"]) for box in value)
            return [msg("own {box}", box=box_words(name)) for name in own]
        case "order":
            return [msg("own order of boxes")]
        case "joker":
            return [_JOKER_NOTES[value]]
        case "dice" | "rolls" | "bonus" | "bonus_at" | "extra":
            return [_number_note(option, value)]
    return [_FLAG_NOTES[option][value]]


def _points_note(box: str, worth: Worth) -> str:
    summed, fixed = split_worth(worth)
    if not summed:
        return msg("{box} {points}", box=box, points=fixed)
    if summed == "all":
        dice = msg("{box} for all the dice", box=box)
    else:
        dice = msg("{box} for the matched dice", box=box)
    return msg("{sum} plus {points}", sum=dice, points=fixed) if fixed else dice


def _number_note(option: str, number: int) -> str:
    return {
        "dice": msg("{dice} dice", dice=number),
        "rolls": plural("{count} roll", "{count} rolls", number),
        "bonus": msg("bonus {points}", points=number) if number else msg("no bonus"),
        "bonus_at": msg("bonus at {subtotal}", subtotal=number),
        "extra": msg("extra {points}", points=number) if number else msg("no extra"),
    }[option]


def how_to_play(ruleset: RuleSet) -> list[str]:
    upper = ruleset.boxes[: len(ruleset.upper_places)]
    lines: list[str] = [
        plural(
            "Fill the {count} box on your card. The highest total wins.",
            "Fill each of the {count} boxes on your card, one a turn. The highest total wins.",
            len(ruleset.boxes),
        ),
        _a_turn(ruleset),
    ]
    if upper == UPPER:
        lines.append(msg("Ones to sixes: the sum of the dice that show that face."))
    else:
        lines += [_box_line(ruleset, box) for box in upper]
    if ruleset.bonus:
        named = listed(box_words(box.name) for box in upper)
        lines.append(
            msg(
                "Bonus: {points} points once {boxes} add up to {subtotal}.",
                points=ruleset.bonus,
                boxes=msg("ones to sixes") if upper == UPPER else named,
                subtotal=ruleset.bonus_at,
            )
        )
    lines += [_box_line(ruleset, box) for box in ruleset.printed[len(upper) :]]
    return [*lines, _five_alike(ruleset)] if ruleset.joker or ruleset.extra else lines


def _a_turn(ruleset: RuleSet) -> str:
    if ruleset.in_order:
        scoring = msg(
            "After any roll you may score the first open box: they are filled from the top down. "
            "Dice that do not fit it score 0."
        )
    else:
        scoring = msg("After any roll you may score one open box. Dice that do not fit it score 0.")
    roll = msg("Roll {five} dice.", five=number_word(ruleset.dice))
    saving = msg("Rolls that you do not use are saved for your later turns.")
    return joined(
        [roll, _rerolls(ruleset.rolls - 1), scoring, saving if ruleset.saved_rolls else None]
    )


def _box_line(ruleset: RuleSet, box: Box) -> str:
    return msg("{box}: {help}.", box=box.title, help=box_help(box, ruleset.dice))


def _five_alike(ruleset: RuleSet) -> str:
    assert ruleset.five_alike_place is not None
    box, five = box_words(ruleset.boxes[ruleset.five_alike_place].name), number_word(ruleset.alike)
    if ruleset.extra:
        extra = msg(
            "Extra {five} alike: once the {box} box is filled, {five} alike earn {points} more "
            "unless it holds 0.",
            five=five,
            box=box,
            points=ruleset.extra,
        )
    else:
        extra = msg("Once the {box} box is filled, {five} alike are a joker.", box=box, five=five)
    if ruleset.joker == "any":
        return joined([extra, _top_score(ruleset, box)])
    if ruleset.joker and ruleset.in_order:
        return joined([extra, msg("They count in full in the box whose turn it is.")])
    return joined([extra, ruleset.joker and _JOKER_RULES[ruleset.joker]])


def _top_score(ruleset: RuleSet, box: str) -> str:
    if ruleset.in_order:
        where = msg("They score the most that the next box can hold.")
    else:
        where = msg("They may go in any open box, and score the most that it can hold.")
    return joined([where, msg("If the {box} box holds 0, they score as other dice do.", box=box)])


def _rerolls(count: int) -> str:
    if not count:
        return ""
    if count == 2:
        return msg("Up to twice, keep any of them and roll the rest again.")
    return plural(
        "Once, keep any of them and roll the rest again.",
        "Up to {count} times, keep any of them and roll the rest again.",
        count,
    )


def box_help(box: Box, dice_count: int) -> str:
    return msg("{dice}, for {points}", dice=box.needs, points=box.pays(dice_count))


def extra_title(ruleset: RuleSet) -> str:
    return msg("Extra {five} alike", five=number_word(ruleset.alike))


def scored(
    ruleset: RuleSet, player: str, box: str, points: int, was: Card, now: Card, total: int
) -> str:
    """What a player gained by scoring a box."""
    gains = [
        plural("{count} point in {box}", "{count} points in {box}", points, box=box_words(box))
    ]
    if bonus := ruleset.bonus_earned(now) - ruleset.bonus_earned(was):
        gains.append(msg("the bonus of {points}", points=bonus))
    if extra := now.extra - was.extra:
        five = number_word(ruleset.alike)
        gains.append(msg("{points} for extra {five} alike", points=extra, five=five))
    said = msg(
        "{player} scored {gains}, total {total}.",
        player=player,
        gains=listed(gains),
        total=total,
    )
    if now.saved and None in now.boxes:
        return joined(
            [said, plural("{count} roll is saved.", "{count} rolls are saved.", now.saved)]
        )
    return said


def card_figures(ruleset: RuleSet, card: Card, head_start: int) -> list[tuple[str, int]]:
    lines = [(ruleset.boxes[at].title, card.boxes[at] or 0) for at in ruleset.printed_places]
    if ruleset.bonus:
        lines.insert(len(ruleset.upper_places), ("Bonus", ruleset.bonus_earned(card)))
    if ruleset.extra:
        lines.append((extra_title(ruleset), card.extra))
    return [*lines, ("Total score", ruleset.total(card) + head_start)]
