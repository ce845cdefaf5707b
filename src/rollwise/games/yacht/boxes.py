"""A box of the score card: the dice that fit it, and what they are worth."""

from itertools import permutations
from typing import Literal, NamedTuple

from rollwise.games.parsing import FACES, Dice
from rollwise.messages import listed

DICE = 5


class Face(NamedTuple):
    """Every die that shows one face."""

    face: int

    def fit(self, dice: Dice) -> Dice:
        return (self.face,) * dice.count(self.face)

    def __str__(self) -> str:
        return f"any {self.face}s"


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

    def __str__(self) -> str:
        first, *others = self.sizes
        return f"{first} of one face and {others[0]} of another" if others else f"{first} alike"


class Run(NamedTuple):
    """Faces in a row, from a given face or from any."""

    length: int
    first: int | None = None

    def fit(self, dice: Dice) -> Dice:
        firsts = [self.first] if self.first else FACES
        runs = (tuple(range(first, first + self.length)) for first in firsts)
        return next((run for run in runs if set(run) <= set(dice)), ())

    def __str__(self) -> str:
        if self.first:
            return "-".join(map(str, range(self.first, self.first + self.length)))
        return f"{self.length} faces in a row"


class Anything(NamedTuple):
    """Whatever was thrown."""

    def fit(self, dice: Dice) -> Dice:
        return dice

    def __str__(self) -> str:
        return "any dice"


Pattern = Face | Alike | Run | Anything


class Box(NamedTuple):
    name: str
    #: Dice fit the box when they show one of these.
    patterns: tuple[Pattern, ...]
    #: Fixed points, or the sum of the dice that fit, or the sum of all five.
    worth: int | Literal["those", "all"]

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").capitalize()

    @property
    def face(self) -> int | None:
        """The face of an upper box, or None for a lower one."""
        pattern = self.patterns[0]
        return pattern.face if isinstance(pattern, Face) else None

    @property
    def needs(self) -> str:
        """The dice that fit, in words."""
        return listed(self.patterns, "or")

    @property
    def pays(self) -> str:
        """What they are worth, in words."""
        sums = {"those": "the sum of those dice", "all": "the sum of all five"}
        return f"{self.worth} points" if isinstance(self.worth, int) else sums[self.worth]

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
