"""A box of the score card: the dice that fit it, and what they are worth."""

from itertools import permutations
from typing import Literal, NamedTuple

from rollwise.games.parsing import FACES, Dice
from rollwise.games.yacht.titles import box_title
from rollwise.messages import listed, msg, plural

DICE = 5


class Face(NamedTuple):
    """Every die that shows one face."""

    face: int

    def fit(self, dice: Dice) -> Dice:
        return (self.face,) * dice.count(self.face)

    @property
    def words(self) -> str:
        return msg("any {face}s", face=self.face)


class Alike(NamedTuple):
    """Groups of equal dice, each of another face and at least its size; the highest that fit."""

    sizes: tuple[int, ...]

    def fit(self, dice: Dice) -> Dice:
        fits = [
            tuple(face for face, size in groups for _ in range(size))
            for faces in permutations(set(dice), len(self.sizes))
            if (groups := list(zip(faces, self.sizes, strict=True)))
            and all(dice.count(face) >= size for face, size in groups)
        ]
        return max(fits, key=sum, default=())

    @property
    def words(self) -> str:
        first, *others = self.sizes
        if others:
            return msg("{first} of one face and {second} of another", first=first, second=others[0])
        return msg("{size} alike", size=first)


class Run(NamedTuple):
    """Faces in a row, from a given face or from any."""

    length: int
    first: int | None = None

    def fit(self, dice: Dice) -> Dice:
        firsts = [self.first] if self.first else FACES
        runs = (tuple(range(first, first + self.length)) for first in firsts)
        return next((run for run in runs if set(run) <= set(dice)), ())

    @property
    def words(self) -> str:
        if self.first:
            return "-".join(map(str, range(self.first, self.first + self.length)))
        return msg("{length} faces in a row", length=self.length)


class Anything(NamedTuple):
    """Whatever was thrown."""

    def fit(self, dice: Dice) -> Dice:
        return dice

    @property
    def words(self) -> str:
        return msg("any dice")


Pattern = Face | Alike | Run | Anything


class Box(NamedTuple):
    name: str
    #: Dice fit the box when they show one of these.
    patterns: tuple[Pattern, ...]
    #: Fixed points, or the sum of the dice that fit, or the sum of all five.
    worth: int | Literal["those", "all"]

    @property
    def title(self) -> str:
        return box_title(self.name)

    @property
    def face(self) -> int | None:
        """The face of an upper box, or None for a lower one."""
        pattern = self.patterns[0]
        return pattern.face if isinstance(pattern, Face) else None

    @property
    def needs(self) -> str:
        """The dice that fit, in words."""
        return listed((pattern.words for pattern in self.patterns), "or")

    @property
    def pays(self) -> str:
        """What they are worth, in words."""
        if isinstance(self.worth, int):
            return plural("{count} point", "{count} points", self.worth)
        return msg("the sum of all five") if self.worth == "all" else msg("the sum of those dice")

    def points(self, dice: Dice, joker: bool = False) -> int:
        """What five dice score here. A joker fits every lower box."""
        fit = next(filter(None, (pattern.fit(dice) for pattern in self.patterns)), ())
        if not fit and joker and not self.face:
            fit = dice
        if not fit:
            return 0
        if isinstance(self.worth, int):
            return self.worth
        return sum(dice if self.worth == "all" else fit)


def box(name: str, pattern: Pattern, worth: int | Literal["those", "all"]) -> Box:
    """A box with one pattern."""
    return Box(name, (pattern,), worth)
