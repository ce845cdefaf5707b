"""`rollwise score`. It is meant for scripts too, so it loads as little as it can."""

from typing import Annotated

import typer

from rollwise.games import Yacht
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import parse_dice
from rollwise.games.yacht.box_names import parse_box
from rollwise.terminal.flags import AsJson, with_rules
from rollwise.terminal.streams import print_json, styled


def _boxes(context: typer.Context) -> list[str]:
    try:
        return list(Yacht(context.params.get("rules") or "classic").ruleset.places)
    except UnreadableError:
        return []


@with_rules(Yacht.name)
def score(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="DICE [BOX]",
            help="The dice, and perhaps the name of a box.",
            autocompletion=_boxes,
        ),
    ],
    as_json: AsJson = False,
    *,
    rules: Json,
) -> None:
    """With a box it prints just the number; without, what every box would score.

    Examples:
      rollwise score 33355 full-house
      rollwise score 2 3 4 5 6 --rules yatzy
      rollwise score 66666 --json
    """
    ruleset = Yacht.from_rules(rules).ruleset
    dice, box = _dice_and_box(words, ruleset.dice)
    thrown = parse_dice(dice, ruleset.dice)
    points = {each.name: each.points(thrown) for each in ruleset.printed}
    if box is not None:
        print(points[parse_box(ruleset, box)])
        return
    if as_json:
        print_json(points)
        return
    room = max(map(len, points))
    for name, worth in points.items():
        row = f"{name:<{room}}{worth:>5}"
        typer.echo(typer.style(row, bold=bool(worth), dim=not worth) if styled() else row)


def _dice_and_box(words: list[str], count: int) -> tuple[str, str | None]:
    """Split the words into dice and box. Either may take several: `3 3 3 5 5 4 of a kind`."""
    if not _count(words[:1]) and _count(words[-1:]) == count:  # The box came first.
        return words[-1], " ".join(words[:-1])
    taken = 1
    while taken < len(words) and _count(words[:taken]) < count and _count([words[taken]]):
        taken += 1
    dice, rest = words[:taken], words[taken:]
    if rest in (["]"], [")"]) or (taken > 1 and rest and _count(rest)):
        # One die too many is a typo. It must not be read as the name of an upper box.
        return " ".join(words), None
    return " ".join(dice), " ".join(rest) if rest else None


def _count(words: list[str]) -> int:
    """How many dice some words seem to give: none if they have letters."""
    text = "".join(words)
    if any(map(str.isalpha, text)):
        return 0
    return sum(character.isdigit() or "⚀" <= character <= "⚅" for character in text)
