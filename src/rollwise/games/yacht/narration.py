"""Yacht for people: its rules in words, and its cards as a screen or a record shows them."""

from functools import lru_cache

from rollwise.games.game import Json
from rollwise.games.yacht.boxes import Box
from rollwise.games.yacht.house import changes
from rollwise.games.yacht.rulesets import UPPER, Card, RuleSet
from rollwise.games.yacht.titles import box_words
from rollwise.messages import joined, listed, msg, plural

_SET_NOTES = {"classic": msg("classic"), "clubhouse": msg("clubhouse")}
_JOKER_NOTES = {"forced": msg("forced joker"), "free": msg("free joker")}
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
    """The rules for the JSON key of this name. Scripts read it, so it is never translated."""
    changed = changes(ruleset)
    words = [ruleset.name]
    if "joker" in changed:
        words.append(f"{ruleset.joker} joker")
    words += [f"{name}={worth}" for name, worth in changed.get("points", {}).items()]
    if "five_alike_house" in changed:
        words.append(("" if ruleset.five_alike_house else "no ") + "five-alike house")
    return ", ".join(words)


def rule_notes(ruleset: RuleSet) -> list[str]:
    """The rule set, if the game's heading does not tell it, and a phrase for each house rule."""
    changed = changes(ruleset)
    notes: list[str] = [_SET_NOTES[ruleset.name]] if ruleset.name in _SET_NOTES else []
    if changed.get("joker"):
        notes.append(_JOKER_NOTES[changed["joker"]])
    for name, worth in changed.get("points", {}).items():
        notes.append(msg("{box} {points}", box=box_words(name), points=worth))
    if "five_alike_house" in changed:
        counts = ruleset.five_alike_house
        notes.append(msg("five alike house") if counts else msg("no five alike house"))
    return notes


def how_to_play(ruleset: RuleSet) -> list[str]:
    scoring = msg("After any roll you may score one open box. Dice that do not fit it score 0.")
    lines: list[str] = [
        msg(
            "Fill each of the {boxes} boxes on your card, one a turn. The highest total wins.",
            boxes=len(ruleset.boxes),
        ),
        joined([msg("Roll five dice."), _rerolls(ruleset.rolls - 1), scoring]),
        msg("Ones to sixes: the sum of the dice that show that face."),
    ]
    if ruleset.bonus:
        lines.append(
            msg(
                "Bonus: {points} points once ones to sixes add up to {subtotal}.",
                points=ruleset.bonus,
                subtotal=ruleset.bonus_at,
            )
        )
    for box in ruleset.boxes[len(UPPER) :]:
        lines.append(msg("{box}: {help}.", box=box.title, help=_box_help(box)))
    if ruleset.joker:
        extra = msg(
            "Extra five alike: once the {box} box is filled, five alike earn {points} more "
            "unless it holds 0.",
            box=box_words(ruleset.boxes[ruleset.five_alike_place].name),
            points=ruleset.extra,
        )
        lines.append(joined([extra, _JOKER_RULES[ruleset.joker]]))
    return lines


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


@lru_cache(64)  # Every scene has the help of every box.
def _box_help(box: Box) -> str:
    return msg("{dice}, for {points}", dice=box.needs, points=box.pays)


def scored(ruleset: RuleSet, player: str, box: str, points: int, was: Card, now: Card) -> str:
    """What a player gained by scoring a box."""
    gains = [
        plural("{count} point in {box}", "{count} points in {box}", points, box=box_words(box))
    ]
    if bonus := ruleset.bonus_earned(now) - ruleset.bonus_earned(was):
        gains.append(msg("the bonus of {points}", points=bonus))
    if extra := now.extra - was.extra:
        gains.append(msg("{points} for extra five alike", points=extra))
    return msg(
        "{player} scored {gains}, total {total}.",
        player=player,
        gains=listed(gains),
        total=ruleset.total(now),
    )


def layout(ruleset: RuleSet) -> Json:
    """The blank card."""
    return {
        "boxes": [
            {
                "name": box.name,
                "title": box.title,
                "face": box.face,
                "help": _box_help(box),
                "fixed": box.worth if isinstance(box.worth, int) else None,
            }
            for box in ruleset.boxes
        ],
        "bonus": {"points": ruleset.bonus, "at": ruleset.bonus_at} if ruleset.bonus else None,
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
