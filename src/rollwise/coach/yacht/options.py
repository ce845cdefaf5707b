"""What a person gives to describe a position of Yacht, and how a form asks for it."""

from collections.abc import Callable

from rollwise.games.options import Field, Option
from rollwise.games.yacht import Yacht
from rollwise.text.messages import msg

_Adapter = Callable[[Yacht, Field], Field | None]
_TO_WIN = Field(
    "to_win", "flag", msg("Play to win"), msg("Against one opponent, not for the best average")
)
_FOR_A_TARGET = Field(
    "for_a_target", "flag", msg("Play for a target"), msg("Not for the best average")
)
_COUNTS = {0: msg("None"), 1: msg("One"), 2: msg("Two"), 3: msg("Three"), 4: msg("Four")}


def _dice(game: Yacht, field: Field) -> Field:
    return field._replace(kind="dice", dice=game.ruleset.dice)


def _rolls_left(game: Yacht, field: Field) -> Field:
    if game.ruleset.saved_rolls:
        return field._replace(hint=msg("Saved rolls too"), value=game.ruleset.rolls - 1)
    counts = range(game.ruleset.rolls - 1, -1, -1)
    choices = tuple((count, _COUNTS.get(count, str(count))) for count in counts)
    return field._replace(kind="choice", choices=choices, value=counts[0])


def _boxes(game: Yacht, field: Field) -> Field:
    choices = tuple((box.name, box.title) for box in game.ruleset.printed)
    return field._replace(kind="several", choices=choices)


def _with_bonus(game: Yacht, field: Field) -> Field | None:
    return field if game.ruleset.bonus else None


def _with_extra(game: Yacht, field: Field) -> Field | None:
    return field if game.ruleset.rewards_five_alike else None


def _with_saved_rolls(game: Yacht, field: Field) -> Field | None:
    return field if game.ruleset.saved_rolls else None


def _signed(_: Yacht, field: Field) -> Field:
    """A phone's keypad for numbers has no minus sign."""
    return field._replace(kind="text")


def _to_win(adapt: _Adapter) -> _Adapter:
    """Show a field about the opponent only while "Play to win" is switched on."""
    return lambda game, field: adapt(game, field._replace(switch=_TO_WIN))


OPTIONS = (
    Option("dice", "text", "The dice on the table.", "33355", label=msg("Dice"), adapt=_dice),
    Option(
        "rolls_left",
        "number",
        "Rolls left, saved ones too. Default: all but the first.",
        "N",
        label=msg("Rolls left"),
        adapt=_rolls_left,
    ),
    Option(
        "open",
        "list",
        "Your open boxes. Default: all.",
        "BOX,...",
        label=msg("Your open boxes"),
        adapt=_boxes,
    ),
    Option(
        "upper",
        "number",
        "Your subtotal in ones to sixes. Default: 0.",
        "N",
        label=msg("Your upper subtotal"),
        hint=msg("Ones to sixes so far"),
        adapt=_with_bonus,
    ),
    Option(
        "yahtzee_scored",
        "flag",
        "Your yahtzee box holds its points, not 0.",
        label=msg("Your five alike are scored"),
        hint=msg("Not a 0"),
        adapt=_with_extra,
    ),
    Option(
        "need",
        "number",
        "Play for the best chance of so many more points.",
        "N",
        label=msg("Points still needed"),
        hint=msg("This turn's included"),
        adapt=lambda _, field: field._replace(switch=_FOR_A_TARGET),
    ),
    Option(
        "against",
        "list",
        "Your opponent's open boxes, or none: plays to win.",
        "BOX,...",
        label=msg("Their open boxes"),
        adapt=_to_win(_boxes),
    ),
    Option(
        "lead",
        "number",
        "Your total minus your opponent's. Default: 0.",
        "N",
        label=msg("Your lead"),
        hint=msg("Your total minus theirs: -12 if you trail by 12"),
        adapt=_to_win(_signed),
    ),
    Option(
        "against_upper",
        "number",
        "Your opponent's subtotal in ones to sixes.",
        "N",
        label=msg("Their upper subtotal"),
        hint=msg("Ones to sixes so far"),
        adapt=_to_win(_with_bonus),
    ),
    Option(
        "against_yahtzee_scored",
        "flag",
        "Your opponent's yahtzee box holds its points.",
        label=msg("Their five alike are scored"),
        hint=msg("Not a 0"),
        adapt=_to_win(_with_extra),
    ),
    Option(
        "against_saved",
        "number",
        "Your opponent's saved rolls. Default: 0.",
        "N",
        label=msg("Their saved rolls"),
        adapt=_to_win(_with_saved_rolls),
    ),
)
