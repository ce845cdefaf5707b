"""A box of the score card: the dice that fit it, and what they are worth."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement, permutations
from typing import NamedTuple

from rollwise.games.parsing import FACES, Dice
from rollwise.games.yacht.titles import box_title, number_word
from rollwise.text.messages import listed, msg, plural

#: Fixed points; or "all", the sum of the dice; or "matched", the sum of those that fit. A sum may
#: have fixed points on top, as in "all+30".
Worth = int | str


def split_worth(worth: Worth) -> tuple[str | None, int]:
    """Which dice are summed, if any, and the fixed points.

    >>> split_worth(25), split_worth("matched"), split_worth("all+30")
    ((None, 25), ('matched', 0), ('all', 30))
    """
    if isinstance(worth, int):
        return None, worth
    summed, _, fixed = worth.partition("+")
    return summed, int(fixed or 0)


@dataclass(frozen=True)
class Face:
    """Every die that shows one face."""

    face: int

    def fit(self, dice: Dice) -> Dice:
        return (self.face,) * dice.count(self.face)

    @property
    def words(self) -> str:
        return msg("any {face}s", face=self.face)


@dataclass(frozen=True)
class Alike:
    """Groups of equal dice with different faces: (3, 2) is a full house. The highest count."""

    #: The largest first.
    sizes: tuple[int, ...]

    def fit(self, dice: Dice) -> Dice:
        usable = [face for face in set(dice) if dice.count(face) >= self.sizes[-1]]
        fits = [
            tuple(face for face, size in groups for _ in range(size))
            for faces in permutations(usable, len(self.sizes))
            if (groups := list(zip(faces, self.sizes, strict=True)))
            and all(dice.count(face) >= size for face, size in groups)
        ]
        return max(fits, key=sum, default=())

    @property
    def words(self) -> str:
        match self.sizes:
            case (size,):
                return msg("{size} alike", size=size)
            case (first, second):
                return msg(
                    "{first} of one face and {second} of another", first=first, second=second
                )
        return msg("groups of {sizes}, each of another face", sizes=listed(self.sizes))


@dataclass(frozen=True)
class Run:
    """A straight: faces in a row, from `first` or from any face. The highest one counts."""

    length: int
    first: int | None = None

    def fit(self, dice: Dice) -> Dice:
        firsts = [self.first] if self.first else FACES[::-1]
        runs = (tuple(range(first, first + self.length)) for first in firsts)
        return next((run for run in runs if set(run) <= set(dice)), ())

    @property
    def words(self) -> str:
        if self.first:
            return "-".join(map(str, range(self.first, self.first + self.length)))
        return msg("{length} faces in a row", length=self.length)


@dataclass(frozen=True)
class Showing:
    """Dice among which each of these faces shows."""

    faces: Dice

    def fit(self, dice: Dice) -> Dice:
        return self.faces if Counter(self.faces) <= Counter(dice) else ()

    @property
    def words(self) -> str:
        return msg("{faces} among the dice", faces=listed(self.faces))


@dataclass(frozen=True)
class Only:
    """Dice that show no face but these."""

    faces: Dice

    def fit(self, dice: Dice) -> Dice:
        return dice if set(dice) <= set(self.faces) else ()

    @property
    def words(self) -> str:
        return msg("no face but {faces}", faces=listed(self.faces, "or"))


@dataclass(frozen=True)
class Anything:
    """Whatever was thrown."""

    def fit(self, dice: Dice) -> Dice:
        return dice

    @property
    def words(self) -> str:
        return msg("any dice")


Pattern = Face | Alike | Run | Showing | Only | Anything


class Box(NamedTuple):
    name: str
    #: Dice fit the box when they show one of these. Any after the first come from a house rule.
    patterns: tuple[Pattern, ...]
    worth: Worth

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

    def pays(self, dice_count: int) -> str:
        """What the dice that fit are worth, in words."""
        summed, fixed = split_worth(self.worth)
        if not summed:
            return plural("{count} point", "{count} points", fixed)
        if summed == "all":
            dice = msg("the sum of all {five}", five=number_word(dice_count))
        else:
            dice = msg("the sum of those dice")
        return msg("{sum} plus {points}", sum=dice, points=fixed) if fixed else dice

    def fit(self, dice: Dice) -> Dice:
        """The highest dice that fit; none if they do not."""
        return max((pattern.fit(dice) for pattern in self.patterns), key=sum)

    def points(self, dice: Dice, joker: bool = False) -> int:
        """What the dice score here. A joker fits every lower box."""
        fit = self.fit(dice)
        if not fit and joker and not self.face:
            fit = dice
        if not fit:
            return 0
        summed, fixed = split_worth(self.worth)
        return fixed + sum(dice if summed == "all" else fit) if summed else fixed


@cache
def every_roll(dice_count: int) -> list[Dice]:
    """Each way that so many dice can fall, whatever their order."""
    return list(combinations_with_replacement(FACES, dice_count))


@lru_cache(128)
def most_points(box: Box, dice_count: int) -> int:
    """The most that any roll scores in a box."""
    return max(map(box.points, every_roll(dice_count)))
