"""The rules of Yacht that a table may choose, and how a form shows them."""

from typing import Protocol

from rollwise.games.field import Field
from rollwise.games.game import Option
from rollwise.games.yacht.rulesets import JOKERS, RULE_SETS, RuleSet
from rollwise.messages import msg


class _HasRuleSet(Protocol):
    @property
    def ruleset(self) -> RuleSet: ...


def _joker(game: _HasRuleSet, field: Field) -> Field | None:
    return field._replace(value=game.ruleset.joker) if game.ruleset.joker else None


def _five_alike_house(game: _HasRuleSet, field: Field) -> Field:
    return field._replace(value=game.ruleset.five_alike_house)


def _points(game: _HasRuleSet, field: Field) -> Field:
    fixed = (box for box in game.ruleset.boxes if isinstance(box.worth, int))
    fields = tuple(Field(box.name, "number", box.title, field.label, box.worth) for box in fixed)
    return field._replace(kind="group", fields=fields)


OPTIONS = (
    Option(
        "rules",
        "text",
        "The rule set. Default: classic.",
        "SET",
        tuple(RULE_SETS),
        label=msg("Rule set"),
        choice_labels={
            "classic": msg("Classic"),
            "clubhouse": msg("Clubhouse"),
            "yatzy": msg("Yatzy"),
            "yahtzee": msg("Yahtzee"),
        },
    ),
    Option(
        "joker",
        "text",
        "Yahtzee's extra five alike. Default: forced.",
        "KIND",
        JOKERS,
        label=msg("Joker"),
        choice_labels={"forced": msg("Forced"), "free": msg("Free")},
        adapt=_joker,
    ),
    Option(
        "five_alike_house",
        "flag",
        "Whether five alike count as a full house.",
        label=msg("Five alike are a full house"),
        adapt=_five_alike_house,
    ),
    Option(
        "points",
        "list",
        "Change a fixed-score box, 0 to 200. Repeatable.",
        "BOX=N",
        label=msg("Points"),
        adapt=_points,
    ),
)
