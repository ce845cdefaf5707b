"""Every game, and where its parts are. This is the only list of them."""

from functools import cache
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple, TypeVar

from rollwise.games.game import Game
from rollwise.games.pig import Pig
from rollwise.games.race import Race
from rollwise.games.yacht import Yacht

T = TypeVar("T")


class Parts(NamedTuple):
    """A game and its optional parts. Each is given as "module:Class", so that it loads lazily."""

    game: type[Game[Any]]
    #: Its module in the page, within rollwise/page.
    page: str
    coach: str | None = None
    screen: str | None = None
    lab: str | None = None
    pad: str | None = None
    trainer: str | None = None
    odds: str | None = None


REGISTRY = (
    Parts(
        Pig,
        page="games/pig.js",
        coach="coach.pig:PigCoach",
        screen="terminal.screens.pig:PigScreen",
        lab="lab.games.pig:PigAdapter",
        pad="games.pad.turns:PigPad",
        trainer="coach.pig.training:PigTrainer",
        odds="coach.even.pig:PigEvenOdds",
    ),
    Parts(
        Race,
        page="games/race.js",
        coach="coach.race:RaceCoach",
        screen="terminal.screens.race:RaceScreen",
        lab="lab.games.race:RaceAdapter",
        pad="games.pad.turns:RacePad",
        odds="coach.even.odds:RaceEvenOdds",
    ),
    Parts(
        Yacht,
        page="games/yacht.js",
        coach="coach.yacht.coaches:YachtCoach",
        screen="terminal.screens.yacht:YachtScreen",
        lab="lab.games.yacht:YachtAdapter",
        pad="games.pad.yacht:YachtPad",
        trainer="coach.yacht.training:YachtTrainer",
        odds="coach.even.yacht:YachtEvenOdds",
    ),
)


def find_part(
    game: type[Game[Any]],
    part: Literal["coach", "screen", "lab", "pad", "trainer", "odds"],
    plain: type[T],
) -> type[T]:
    """The class of one part of a game (or of its base class), or `plain` if it has none."""
    names = (getattr(parts, part) for parts in REGISTRY if issubclass(game, parts.game))
    name = next(names, None)
    found: type[T] = _class_named(name) if name else plain
    return found


@cache
def _class_named(name: str) -> Any:
    return resolve_name(f"rollwise.{name}")
