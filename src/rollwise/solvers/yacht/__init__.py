"""Yacht's solvers, and which rules they model. Importing this alone loads no NumPy.

solitaire.py and winning.py are the ways in. turn/ values one turn, and introduces the words that
the rest use. points/, totals/ and duel/ each answer one question with it, and bulk/ serves the lab.
"""

from dataclasses import fields

from rollwise.games.errors import RollwiseError
from rollwise.games.yacht.boxes import split_worth
from rollwise.games.yacht.house import MOST_BOXES
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.text.messages import msg

#: The solvers read these fields. Any other must be at its default.
_FIELDS = {
    *("name", "boxes", "bonus", "joker", "bonus_at", "extra"),
    *("rolls", "dice", "saved_rolls", "in_order", "order", "spellings"),
}
#: The solvers rely on how RuleSet itself does these, so a subclass must not replace them.
_METHODS = (
    *("blank_card", "upper", "bonus_earned", "total", "points", "in_five_alike_box"),
    *("rewards_five_alike", "is_extra", "may_be_extra", "offers", "scored"),
    *("printed_places", "above"),
)


def supports(ruleset: RuleSet) -> bool:
    """Whether the solvers model these rules. They refuse all others with RollwiseError."""
    return why_unsupported(ruleset) is None


def why_unsupported(ruleset: RuleSet) -> str | None:
    """The sentence that the solvers refuse these rules with, or None if they model them."""
    name, boxes = ruleset.name, ruleset.boxes
    if _has_unknown_rule(ruleset):
        return msg(
            "The {name} rules cannot be solved: they offer or score boxes in a way that the "
            "solver does not know.",
            name=name,
        )
    if len(boxes) > MOST_BOXES or any(box.face for box in boxes[len(ruleset.upper_places) :]):
        return msg(
            "The {name} rules cannot be solved: the card must begin with its upper boxes and have "
            "at most {most} boxes.",
            name=name,
            most=MOST_BOXES,
        )
    if (ruleset.joker or ruleset.extra) and ruleset.five_alike_place is None:
        return msg(
            "The {name} rules cannot be solved: a joker needs a box for five alike.", name=name
        )
    fixed_points = [split_worth(box.worth)[1] for box in boxes]
    if ruleset.rolls < 1 or min(ruleset.bonus, ruleset.extra, *fixed_points) < 0:
        return msg(
            "The {name} rules cannot be solved: a turn must have a roll, and nothing may score "
            "below zero.",
            name=name,
        )
    return None


def require_support(ruleset: RuleSet) -> None:
    """Raises RollwiseError, saying why, unless the solvers model these rules."""
    if reason := why_unsupported(ruleset):
        raise RollwiseError(reason)


def _has_unknown_rule(ruleset: RuleSet) -> bool:
    others = [field for field in fields(ruleset) if field.name not in _FIELDS]
    return any(getattr(ruleset, field.name) != field.default for field in others) or any(
        getattr(type(ruleset), method) is not getattr(RuleSet, method) for method in _METHODS
    )
