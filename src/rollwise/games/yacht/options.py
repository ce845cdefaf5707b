"""The rules of Yacht that a table may choose, and how a form shows them."""

from collections.abc import Callable
from typing import Protocol

from rollwise.games.options import EditableBox, Field, Option
from rollwise.games.yacht.house import ALIKE_AS_GROUPS, JOKERS, why_no_joker
from rollwise.games.yacht.named import LABELS, TITLES
from rollwise.games.yacht.narration import box_help
from rollwise.games.yacht.own_boxes import definition_of
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.games.yacht.titles import as_written
from rollwise.text.messages import msg


class _HasRuleSet(Protocol):
    @property
    def ruleset(self) -> RuleSet: ...


def _in_force(
    applies: Callable[[RuleSet], object] = lambda _: True,
) -> Callable[[_HasRuleSet, Field], Field | None]:
    """An `Option.adapt` that shows the rule set's field of the same name, where `applies`."""

    def adapt(game: _HasRuleSet, field: Field) -> Field | None:
        value = getattr(game.ruleset, field.name)
        return field._replace(value=value) if applies(game.ruleset) else None

    return adapt


def _joker(game: _HasRuleSet, field: Field) -> Field | None:
    kinds = tuple(each for each in field.choices if not why_no_joker(game.ruleset, str(each[0])))
    value = game.ruleset.joker or "none"
    return field._replace(value=value, choices=kinds) if len(kinds) > 1 else None


def _alike_as_groups(game: _HasRuleSet, field: Field) -> Field | None:
    groups = ALIKE_AS_GROUPS[field.name]
    counts = game.ruleset.counts_alike(groups)
    return field._replace(value=counts) if game.ruleset.box_for(groups) else None


def _points(game: _HasRuleSet, field: Field) -> Field:
    fixed = (box for box in game.ruleset.printed if isinstance(box.worth, int))
    fields = tuple(Field(box.name, "number", box.title, field.label, box.worth) for box in fixed)
    return field._replace(kind="group", fields=fields)


def _boxes(game: _HasRuleSet, field: Field) -> Field:
    card: list[EditableBox] = [
        {
            "name": box.name,
            "written": as_written(box.name),
            "title": box.title,
            "help": box_help(box, game.ruleset.dice),
            "upper": bool(box.face),
            "definition": None if box.face else definition_of(box),
        }
        for box in game.ruleset.printed
    ]
    return field._replace(kind="boxes", value=card)


OPTIONS = (
    Option(
        "rules",
        "text",
        "The rule set, or a FILE.toml of your own. Default: classic.",
        "SET",
        tuple(TITLES),
        label=msg("Rule set"),
        choice_labels=LABELS,
    ),
    Option(
        "joker",
        "text",
        "How a further five alike is played. Default: forced in yahtzee, any in kniffel.",
        "KIND",
        JOKERS,
        label=msg("Joker"),
        choice_labels={
            "forced": msg("Forced"),
            "free": msg("Free"),
            "any": msg("Top score"),
            "none": msg("Off"),
        },
        adapt=_joker,
    ),
    Option(
        "five_alike_house",
        "flag",
        "Whether five alike count as a full house.",
        label=msg("Five alike are a full house"),
        adapt=_alike_as_groups,
    ),
    Option(
        "points",
        "list",
        "Give a lower box 0 to 200 points, the sum of all or of the matched dice, or both, as in "
        "all+30. Repeatable.",
        "BOX=N",
        label=msg("Points"),
        adapt=_points,
    ),
    Option(
        "four_alike_pairs",
        "flag",
        "Whether four alike count as two pairs.",
        label=msg("Four alike are two pairs"),
        adapt=_alike_as_groups,
    ),
    Option(
        "bonus",
        "number",
        "The upper bonus, 0 to 200; 0 for none.",
        "N",
        label=msg("Bonus"),
        hint=msg("0 for none"),
        adapt=_in_force(lambda rules: rules.most_upper),
    ),
    Option(
        "bonus_at",
        "number",
        "The upper subtotal that earns the bonus.",
        "N",
        label=msg("Bonus at"),
        hint=msg("The subtotal of ones to sixes"),
        adapt=_in_force(lambda rules: rules.bonus),
    ),
    Option(
        "extra",
        "number",
        "Points for each further five alike, 0 to 200.",
        "N",
        label=msg("Extra"),
        hint=msg("For each further five alike"),
        adapt=_in_force(lambda rules: rules.five_alike_place is not None),
    ),
    Option(
        "rolls",
        "number",
        "Rolls a turn, 1 to 5. Default: 3.",
        "N",
        label=msg("Rolls a turn"),
        adapt=_in_force(),
    ),
    Option(
        "saved_rolls",
        "flag",
        "Rolls that you do not use are yours for later turns.",
        label=msg("Saved rolls"),
        hint=msg("Unused rolls are kept for later turns"),
        adapt=_in_force(lambda rules: rules.rolls > 1),
    ),
    Option(
        "in_order",
        "flag",
        "Fill the boxes from the top of the card down.",
        label=msg("Boxes in order"),
        hint=msg("From the top of the card down"),
        adapt=_in_force(),
    ),
    Option(
        "target",
        "number",
        "Play alone for this total, not for the best average. In play, best is your record.",
        "N",
        label=msg("Target"),
        adapt=lambda *_: None,
    ),
    Option("dice", "number", "5 or 6.", label=msg("Dice"), has_flag=False, adapt=_in_force()),
    Option("name", "text", "What you call these rules.", label=msg("Name"), has_flag=False),
    Option("drop", "list", "Boxes to leave out.", has_flag=False, adapt=lambda *_: None),
    Option("boxes", "list", "Boxes of your own.", label=msg("Boxes"), has_flag=False, adapt=_boxes),
    Option("order", "list", "The lower boxes, top down.", has_flag=False, adapt=lambda *_: None),
)
