"""Yacht for people: its rules in words, and its cards as a screen or a record shows them."""

from rollwise.games.game import Json
from rollwise.games.yacht.house import changes
from rollwise.games.yacht.rulesets import BONUS_AT, EXTRA_FIVE_ALIKE, UPPER, Card, RuleSet

_JOKERS = {
    "forced": "They must go in their own upper box if it is open; otherwise in any open lower "
    "box, where the full house and the straights count in full; otherwise as 0 in an upper box.",
    "free": "They may go in any open box. The full house and the straights count in full only "
    "when the dice's own upper box is filled.",
}


def variant(ruleset: RuleSet) -> str:
    changed = changes(ruleset)
    words = [ruleset.name]
    if "joker" in changed:
        words.append(f"{ruleset.joker} joker")
    words += [f"{name}={worth}" for name, worth in changed.get("points", {}).items()]
    if "five_alike_house" in changed:
        words.append(("" if ruleset.five_alike_house else "no ") + "five-alike house")
    return ", ".join(words)


def how_to_play(ruleset: RuleSet) -> list[str]:
    lines = [
        f"Fill each of the {len(ruleset.boxes)} boxes on your card, one a turn. "
        "The highest total wins.",
        "Roll five dice. Up to twice, keep any of them and roll the rest again. "
        "After any roll you may score one open box. Dice that do not fit it score 0.",
        "Ones to sixes: the sum of the dice that show that face.",
    ]
    if ruleset.bonus:
        lines.append(f"Bonus: {ruleset.bonus} points once ones to sixes add up to {BONUS_AT}.")
    lines += [f"{box.title}: {box.needs}, for {box.pays}." for box in ruleset.boxes[len(UPPER) :]]
    if ruleset.joker:
        box = ruleset.boxes[ruleset.five_alike_place]
        lines.append(
            f"Extra five alike: once the {box.name} box is filled, five alike earn "
            f"{EXTRA_FIVE_ALIKE} more unless it holds 0. {_JOKERS[ruleset.joker]}"
        )
    return lines


def layout(ruleset: RuleSet) -> Json:
    """The blank card."""
    return {
        "boxes": [
            {
                "name": box.name,
                "title": box.title,
                "face": box.face,
                "help": f"{box.needs}, for {box.pays}",
                "fixed": box.worth if isinstance(box.worth, int) else None,
            }
            for box in ruleset.boxes
        ],
        "bonus": {"points": ruleset.bonus, "at": BONUS_AT} if ruleset.bonus else None,
        "joker": ruleset.joker,
        "five_alike_house": ruleset.five_alike_house,
    }


def card_scene(ruleset: RuleSet, card: Card) -> Json:
    return {
        "boxes": dict(zip(ruleset.places, card.boxes, strict=True)),
        "upper": ruleset.upper(card),
        "bonus": ruleset.bonus_earned(card),
        "extra": card.extra,
        "total": ruleset.total(card),
    }


def card_figures(ruleset: RuleSet, card: Card) -> list[tuple[str, int]]:
    lines = [
        (box.title, points or 0) for box, points in zip(ruleset.boxes, card.boxes, strict=True)
    ]
    if ruleset.bonus:
        lines.insert(len(UPPER), ("Bonus", ruleset.bonus_earned(card)))
    if ruleset.joker:
        lines.append(("Extra five alike", card.extra))
    return [*lines, ("Total score", ruleset.total(card))]
