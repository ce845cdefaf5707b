"""What a review holds."""

from collections.abc import Callable
from typing import NamedTuple

from rollwise.coach.account import Account
from rollwise.coach.advice import Unit
from rollwise.coach.base import Values
from rollwise.coach.grades import ERRORS, GRADES
from rollwise.coach.verdict import Verdict
from rollwise.games.game import Json
from rollwise.games.parsing import Dice

#: How many of the luckiest and unluckiest throws are picked out.
HIGHLIGHTS = 5
#: Less luck than this would be shown as 0.
_NOTABLE = {"win": 0.0005, "points": 0.05}


class Reviewed(NamedTuple):
    """One step of the match."""

    #: Its place in the review's `moves`. Except on a score pad, that is its place in `Match.steps`.
    index: int  # type: ignore[assignment]
    seat: int
    dice: Dice
    #: What happened, in a sentence.
    told: str
    verdict: Verdict
    #: What the throw was worth to the seat that made it.
    luck: float
    #: Each seat's value after the choice, and then after the throw.
    chosen: Values
    values: Values
    #: Each seat's win chance afterwards, in a game of points with opponents.
    chances: Values | None
    #: Whether a bot made it while it stood in for the seat's person.
    stand_in: bool = False

    def as_json(self) -> Json:
        found = {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in self._asdict().items()
            if key != "verdict" and value is not None
        }
        return {**found, **self.verdict.as_json()}


class PadTurn(NamedTuple):
    """One entry of a score pad."""

    seat: int
    #: The entry in a few words, and in a sentence.
    words: str
    told: str
    #: What the turn did to that seat's value: luck and play together.
    change: float
    values: Values
    chances: Values | None
    #: Its place in the review's `moves`, if its choice of box was seen.
    move: int | None


class Review(NamedTuple):
    game: str
    variant: str
    over: bool
    unit: Unit
    exact: bool
    #: What the values are, and whether they are estimates.
    note: str
    #: Each seat's value before the first move, and its win chance if that is another thing.
    start: Values
    start_chances: Values | None
    seats: list[Account]
    moves: list[Reviewed]
    #: None unless the game was kept on a score pad.
    turns: list[PadTurn] | None = None
    #: What `coach.standing` gives, for a finished game of points.
    standing: Json | None = None

    def costliest(self, seat: int | None = None) -> list[Reviewed]:
        """Every inaccuracy, mistake and blunder, the worst first."""
        errors = [move for move in self.own_moves(seat) if move.verdict.grade in ERRORS]

        # Some are graded by chance and some by points, so only their grades can be compared.
        def badness(move: Reviewed) -> tuple[int, float, float]:
            verdict = move.verdict
            return GRADES.index(verdict.grade), verdict.win_loss or 0.0, verdict.loss

        return sorted(errors, key=badness, reverse=True)

    def luckiest(self, seat: int | None = None) -> list[Reviewed]:
        """The few throws that helped their thrower most, the luckiest first."""
        return self._most(seat, lambda move: move.luck)

    def unluckiest(self, seat: int | None = None) -> list[Reviewed]:
        """The few throws that hurt their thrower most, the unluckiest first."""
        return self._most(seat, lambda move: -move.luck)

    def own_moves(self, seat: int | None = None) -> list[Reviewed]:
        """A seat's own moves, or every seat's. A stand-in's are nobody's."""
        return [move for move in self.moves if seat in (None, move.seat) and not move.stand_in]

    def _most(self, seat: int | None, size: Callable[[Reviewed], float]) -> list[Reviewed]:
        throws = [move for move in self.own_moves(seat) if size(move) >= _NOTABLE[self.unit]]
        return sorted(throws, key=size, reverse=True)[:HIGHLIGHTS]

    def _highlights(self, seat: int | None) -> Json:
        return {
            "costliest": [move.index for move in self.costliest(seat)],
            "luckiest": [move.index for move in self.luckiest(seat)],
            "unluckiest": [move.index for move in self.unluckiest(seat)],
        }

    def as_json(self) -> Json:
        found = self._asdict()
        if self.standing is None:
            del found["standing"]
        if found.pop("turns") is not None:
            found |= {"pad": True, "turns": [turn._asdict() for turn in self.turns or ()]}
        return {
            **found,
            "start": list(self.start),
            "start_chances": self.start_chances and list(self.start_chances),
            "seats": [
                account.as_json() | self._highlights(seat)
                for seat, account in enumerate(self.seats)
            ],
            "moves": [move.as_json() for move in self.moves],
            **self._highlights(None),
        }
