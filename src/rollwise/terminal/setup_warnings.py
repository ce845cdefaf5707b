"""Warnings about a set-up that is allowed but is probably a mistake, like a person named "best"."""

from collections.abc import Iterable, Iterator, Sequence

from rollwise.coach.bots import LEVELS
from rollwise.games import Game
from rollwise.games.game import S
from rollwise.games.parsing import quote, tidy
from rollwise.match import Seat
from rollwise.match.dice import DiceSource, ListedDice
from rollwise.match.seats import COMPUTER
from rollwise.people import listing
from rollwise.people.store import PeopleStore
from rollwise.tables.room import EVERY_TABLE
from rollwise.terminal.console import FAINT, WARNING, say
from rollwise.terminal.flags import flag
from rollwise.terminal.keyboard import confirm
from rollwise.terminal.streams import input_is_terminal
from rollwise.text.messages import in_words, joined, msg

DICE_MEANING = msg(
    "--dice is not a number of dice: it lists the faces that will come up, as in 6,3,1."
)


def confirm_start(game: Game[S], seats: Sequence[Seat], dice: DiceSource | None = None) -> bool:
    """Whether to start this game. If it looks like a mistake, a person at a terminal is asked."""
    warnings = list(_warnings(game, seats, dice))
    if not warnings or not input_is_terminal():
        return True
    for warning in warnings:
        say(warning, style=WARNING)
    if confirm(msg("Start it anyway?")):
        return True
    say(msg("No game was started."), style=FAINT)
    return False


def as_meant(store: PeopleStore, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """The seats, once a person at a terminal has said whether Sara is the known Sarah."""
    if not input_is_terminal():
        return tuple(seats)
    names, meant = [seat.name for seat in seats if not seat.bot], dict[str, str]()
    for near in listing.near_misses(names, listing.listed(store, EVERY_TABLE)):
        question = msg(
            "Is {name} the same person as {known}?", name=near["name"], known=near["known"]
        )
        if near["known"] not in meant.values() and confirm(question):
            meant[near["name"]] = near["known"]
    return tuple(seat._replace(name=meant.get(seat.name, seat.name)) for seat in seats)


def _warnings(game: Game[S], seats: Iterable[Seat], dice: DiceSource | None) -> Iterator[str]:
    if isinstance(dice, ListedDice) and len(dice.dice) == 1:
        effect = msg("This game would have one {face}, and then stop.", face=dice.dice[0])
        yield joined([DICE_MEANING, effect])
    for seat in seats:
        if not seat.bot and (advice := _suggestion(game, tidy(seat.name))):
            yield joined([msg("{name} would be a person's name.", name=quote(seat.name)), advice])


def _suggestion(game: Game[S], word: str) -> str | None:
    """What to type instead, if a name looks like a number, a level, the computer or a rule."""
    if word.isdecimal():
        return msg("For more players, give a name or bot for each.")
    if word in LEVELS:
        return msg("For a computer at that level, give bot:{level}.", level=word)
    if word in ("computer", "cpu", tidy(in_words(COMPUTER))):
        return msg("To play the computer, give bot.")
    for option in game.options:
        if word in option.choices:
            return msg("For that rule, give {flag} {choice}.", flag=flag(option.name), choice=word)
    return None
