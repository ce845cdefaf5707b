"""Ways to start a game that are allowed, and were probably meant otherwise."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rollwise.coach import Coach
from rollwise.games import Game
from rollwise.games.parsing import quote, tidy
from rollwise.match import Seat
from rollwise.match.dice import DiceSource, ListedDice
from rollwise.terminal.console import FAINT, WARNING, line, say
from rollwise.terminal.flags import flag
from rollwise.terminal.keyboard import is_yes, read_line
from rollwise.terminal.streams import person_types

DICE_MEANING = "--dice is not a number of dice: it lists the faces that will come up, as in 6,3,1."


def meant(game: Game[Any], seats: Sequence[Seat], dice: DiceSource | None = None) -> bool:
    """Whether to start this game. A person is asked if there is a doubt, and a pipe never is."""
    doubts = list(_doubts(game, seats, dice))
    if not doubts or not person_types():
        return True
    for doubt in doubts:
        say(doubt, style=WARNING)
    if is_yes(read_line(line(("Start it anyway? [y/N] ", "bold")))):
        return True
    say("No game was started.", style=FAINT)
    return False


def _doubts(game: Game[Any], seats: Iterable[Seat], dice: DiceSource | None) -> Iterator[str]:
    if isinstance(dice, ListedDice) and len(dice.dice) == 1:
        yield f"{DICE_MEANING} This game would have one {dice.dice[0]}, and then stop."
    for seat in seats:
        if not seat.bot and (advice := _instead(game, tidy(seat.name))):
            yield f"{quote(seat.name)} would be a person's name. {advice}"


def _instead(game: Game[Any], word: str) -> str | None:
    """How to ask for what a word means, if it reads as anything but a name."""
    if word.isdecimal():
        return "For more players, give a name or bot for each."
    if word in Coach.levels:
        return f"For a computer at that level, give bot:{word}."
    if word in ("computer", "cpu"):
        return "To play the computer, give bot."
    for option in game.options:
        if word in option.choices:
            return f"For that rule, give {flag(option.name)} {word}."
    return None
