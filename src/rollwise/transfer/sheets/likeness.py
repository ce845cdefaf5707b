"""How alike two games are, and so whether one is the other, mended."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar, get_args

from rollwise.transfer.sheets.game import Points

#: - "same": nothing differs.
#: - "sure": too much agrees for chance.
#: - "close": one thing differs, but in so few numbers that chance could do it.
#: - "possible": several things differ.
#: - "faint": little agrees.
Strength = Literal["same", "sure", "close", "possible", "faint"]
STRENGTHS: tuple[Strength, ...] = get_args(Strength)
#: Stands for a name or a day that was mended by hand, since what the sheet had is then unknown.
ANY = ""
#: How many games are compared for each thing that they share with another.
_MOST_ALIKE = 8


class Comparable(Protocol):
    @property
    def day(self) -> str | None: ...

    @property
    def names(self) -> Sequence[str]:
        """As keys."""

    @property
    def cards(self) -> Sequence[Points]: ...

    @property
    def totals(self) -> Points: ...


G = TypeVar("G", bound=Comparable)


class Index(Generic[G]):
    """Finds the few games that are worth comparing with one, however many there are."""

    def __init__(self) -> None:
        self._games: defaultdict[Hashable, dict[Hashable, G]] = defaultdict(dict)

    def add(self, id: Hashable, game: G) -> None:
        for key in _keys_of(game):
            self._games[key][id] = game

    def remove(self, id: Hashable, game: G) -> None:
        for key in _keys_of(game):
            self._games[key].pop(id, None)

    def near(self, game: Comparable) -> Iterator[G]:
        """The likeliest first."""
        seen = set()
        for key in _keys_of(game):
            for id, other in list(islice(self._games.get(key, {}).items(), _MOST_ALIKE)):
                if id not in seen:
                    seen.add(id)
                    yield other


def _keys_of(game: Comparable) -> Iterator[Hashable]:
    """Things of which a mended game still shares at least one with what it was."""
    results = list(zip(game.names, game.totals, strict=True))
    yield game.day, frozenset(results)
    for card in (card for card in game.cards if len(card) > 1):
        yield from ((card,), card[:6], card[6:], card[::2], card[1::2])
    yield frozenset(game.totals)
    yield from ((game.day, total) for total in game.totals)
    yield game.day, frozenset(game.names)
    yield from results


class Likeness(NamedTuple):
    strength: Strength
    differences: int


def likeness(new: Comparable, old: Comparable) -> Likeness | None:
    """None if they are different games."""
    ours, theirs = new.cards, old.cards
    if len(ours[0]) != len(theirs[0]):
        if 1 not in (len(ours[0]), len(theirs[0])):
            return None
        ours, theirs = tuple(zip(new.totals)), tuple(zip(old.totals))
    pairs = paired(new.names, old.names, ours, theirs)
    change = _Change(
        slips=[_unequal(ours[at], theirs[other]) for at, other in pairs.items()],
        renamed=sum(old.names[other] not in (ANY, new.names[at]) for at, other in pairs.items()),
        # A sheet with no dates says nothing against a date that a game has.
        is_moved=old.day != ANY and new.day not in (None, old.day),
        is_far=not _is_a_slip(old.day, new.day),
        joined=len(ours) - len(theirs),
        is_one_day=new.day is not None and new.day == old.day,
    )
    if len(ours[0]) > 1:
        strength = change.of_cards(len(ours[0]))
    else:
        strength = change.of_totals(new.day == old.day, sorted(ours) == sorted(theirs))
    return strength and Likeness(strength, sum(change.slips) + change.others + (new.day != old.day))


class _Change(NamedTuple):
    #: For each pair of cards, how many of their numbers differ.
    slips: list[int]
    renamed: int
    is_moved: bool
    #: Whether the days differ by more than a slip of the pen.
    is_far: bool
    #: How many more players there are.
    joined: int
    is_one_day: bool

    @property
    def others(self) -> int:
        """How many things differ beside the points."""
        return bool(self.renamed) + self.is_moved + bool(self.joined)

    def of_cards(self, boxes: int) -> Strength | None:
        slips, cards = sum(self.slips), len(self.slips)
        if not slips and not self.others:
            return "same"
        has_lost_people = self.joined < 0 or self.renamed == cards > 1
        if slips <= boxes * cards / 6 and self.others + bool(slips) == 1 and not has_lost_people:
            if self.is_far:
                return "close"
            if not slips or cards > 1 or self.is_one_day:
                return "sure"
            return "close" if slips == 1 else "faint"
        if 0 in self.slips and not self.others:
            return "possible"
        if (
            slips <= boxes * cards / 4
            and (cards > 1 or not slips)
            and (self.others < 2 or cards > 1)
        ):
            return "possible"
        return "faint" if 0 in self.slips or slips <= 1 else None

    def of_totals(self, has_its_day: bool, has_its_totals: bool) -> Strength | None:
        slips, cards = sum(self.slips), len(self.slips)
        if not slips and not self.others:
            return "same" if has_its_day else "possible"
        if cards > 1 and slips + self.others == 1 and self.joined >= 0:
            return "close"
        if (has_its_totals and (cards > 1 or self.others == 1)) or (
            self.is_one_day and (0 in self.slips or not self.others)
        ):
            return "possible"
        return "faint" if 0 in self.slips or not self.others else None


def _is_a_slip(day: str | None, other: str | None) -> bool:
    """Whether two days differ in only one of their numbers, or only in their order."""
    if not (day and other):
        return True
    parts = day.split("-"), other.split("-")
    return sum(map(str.__ne__, *parts)) <= 1 or sorted(parts[0]) == sorted(parts[1])


def _unequal(one: Points, other: Points) -> int:
    return sum(a != b for a, b in zip(one, other, strict=True))


def paired(
    names: Sequence[str], others: Sequence[str], ours: Sequence[Points], theirs: Sequence[Points]
) -> dict[int, int]:
    """For each of our cards, the index of theirs that it is. The most alike are paired first."""
    costs = sorted(
        (_unequal(card, stored) + 1.5 * (names[at] != others[other]), at, other)
        for at, card in enumerate(ours)
        for other, stored in enumerate(theirs)
    )
    pairs: dict[int, int] = {}
    for _, at, other in costs:
        if at not in pairs and other not in pairs.values():
            pairs[at] = other
    return pairs
