"""What a review holds."""

from collections.abc import Callable
from typing import NamedTuple, NotRequired, TypedDict

from rollwise.coach.account import Account, AccountView
from rollwise.coach.advice import SeatValues
from rollwise.coach.grades import ERRORS, GRADES, Unit
from rollwise.coach.review.percentiles import PercentilesView
from rollwise.coach.verdict import Verdict, VerdictView
from rollwise.games.parsing import Dice

#: How many of the luckiest and unluckiest throws are picked out.
HIGHLIGHTS = 5
#: A throw with less luck than this is never picked out, because it would be shown as 0.
_NOTABLE = {"win": 0.0005, "points": 0.05}


class ChancesAfterMove(TypedDict, total=False):
    #: Only in a game of points that is played against opponents or for a target.
    chances: list[float]


class ReviewMoveView(VerdictView, ChancesAfterMove):
    """One move of a review: its verdict, its dice, and what they did to each seat's value."""

    index: int
    seat: int
    dice: list[int]
    told: str
    luck: float
    chosen: list[float]
    values: list[float]
    stand_in: bool


class ReviewTurnView(TypedDict):
    """One turn in the review of a score pad."""

    seat: int
    words: str
    told: str
    change: float
    values: list[float]
    chances: list[float] | None
    move: int | None


class KeyMoves(TypedDict):
    """The moves that mattered most, by their places in the review's `moves`."""

    costliest: list[int]
    luckiest: list[int]
    unluckiest: list[int]


class ReviewSeatView(AccountView, KeyMoves):
    """One seat's account, with the moves that mattered most to it."""


class ReviewView(KeyMoves):
    """Each seat's account and each move's grade."""

    game: str
    variant: str
    over: bool
    unit: Unit
    exact: bool
    note: str
    start: list[float]
    start_chances: list[float] | None
    seats: list[ReviewSeatView]
    moves: list[ReviewMoveView]
    #: Only for a score pad.
    pad: NotRequired[bool]
    turns: NotRequired[list[ReviewTurnView]]
    #: Only for a finished game of points.
    standing: NotRequired[PercentilesView]


class ReviewedMove(NamedTuple):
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
    chosen: SeatValues
    values: SeatValues
    #: Each seat's win chance afterwards, in a game of points with opponents.
    chances: SeatValues | None
    #: Whether a bot made it while it stood in for the seat's person.
    stand_in: bool = False

    def as_json(self) -> ReviewMoveView:
        chances: ChancesAfterMove = {"chances": list(self.chances)} if self.chances else {}
        return {
            "index": self.index,
            "seat": self.seat,
            "dice": list(self.dice),
            "told": self.told,
            "luck": self.luck,
            "chosen": list(self.chosen),
            "values": list(self.values),
            "stand_in": self.stand_in,
            **chances,
            **self.verdict.as_json(),
        }


class PadTurn(NamedTuple):
    """One entry of a score pad."""

    seat: int
    #: The entry in a few words, and in a sentence.
    words: str
    told: str
    #: What the turn did to that seat's value: luck and play together.
    change: float
    values: SeatValues
    chances: SeatValues | None
    #: Its place in the review's `moves`, if its choice of box could be graded.
    move: int | None

    def as_json(self) -> ReviewTurnView:
        return {
            "seat": self.seat,
            "words": self.words,
            "told": self.told,
            "change": self.change,
            "values": list(self.values),
            "chances": list(self.chances) if self.chances else None,
            "move": self.move,
        }


class Review(NamedTuple):
    game: str
    variant: str
    over: bool
    unit: Unit
    exact: bool
    #: What the values are, and whether they are estimates.
    note: str
    #: Each seat's value before the first move. Where that is in points, its win chance too.
    start: SeatValues
    start_chances: SeatValues | None
    seats: list[Account]
    moves: list[ReviewedMove]
    #: None unless the game was kept on a score pad.
    turns: list[PadTurn] | None = None
    #: None unless it is a finished game of points.
    standing: PercentilesView | None = None

    def costliest(self, seat: int | None = None) -> list[ReviewedMove]:
        """Every inaccuracy, mistake and blunder, the worst first."""
        errors = [move for move in self.own_moves(seat) if move.verdict.grade in ERRORS]

        # Some moves are graded by chance and some by points, so the grade is compared first.
        def badness(move: ReviewedMove) -> tuple[int, float, float]:
            verdict = move.verdict
            return GRADES.index(verdict.grade), verdict.win_loss or 0.0, verdict.loss

        return sorted(errors, key=badness, reverse=True)

    def luckiest(self, seat: int | None = None) -> list[ReviewedMove]:
        """The few throws that helped their thrower most, the luckiest first."""
        return self._most(seat, lambda move: move.luck)

    def unluckiest(self, seat: int | None = None) -> list[ReviewedMove]:
        """The few throws that hurt their thrower most, the unluckiest first."""
        return self._most(seat, lambda move: -move.luck)

    def own_moves(self, seat: int | None = None) -> list[ReviewedMove]:
        """A seat's own moves, or every seat's. Those of a stand-in bot are left out."""
        return [move for move in self.moves if seat in (None, move.seat) and not move.stand_in]

    def _most(self, seat: int | None, size: Callable[[ReviewedMove], float]) -> list[ReviewedMove]:
        throws = [move for move in self.own_moves(seat) if size(move) >= _NOTABLE[self.unit]]
        return sorted(throws, key=size, reverse=True)[:HIGHLIGHTS]

    def _key_moves(self, seat: int | None) -> KeyMoves:
        return {
            "costliest": [move.index for move in self.costliest(seat)],
            "luckiest": [move.index for move in self.luckiest(seat)],
            "unluckiest": [move.index for move in self.unluckiest(seat)],
        }

    def as_json(self) -> ReviewView:
        key_moves = self._key_moves(None)
        view: ReviewView = {
            "game": self.game,
            "variant": self.variant,
            "over": self.over,
            "unit": self.unit,
            "exact": self.exact,
            "note": self.note,
            "start": list(self.start),
            "start_chances": list(self.start_chances) if self.start_chances else None,
            "seats": [
                {**account.as_json(), **self._key_moves(seat)}
                for seat, account in enumerate(self.seats)
            ],
            "moves": [move.as_json() for move in self.moves],
            "costliest": key_moves["costliest"],
            "luckiest": key_moves["luckiest"],
            "unluckiest": key_moves["unluckiest"],
        }
        if self.turns is not None:
            view["pad"], view["turns"] = True, [turn.as_json() for turn in self.turns]
        if self.standing is not None:
            view["standing"] = self.standing
        return view
