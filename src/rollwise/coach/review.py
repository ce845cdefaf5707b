"""The review of a match: what was luck and what was play, move by move."""

from collections.abc import Callable
from typing import NamedTuple

from rollwise.coach import coach_for
from rollwise.coach.account import Account, accounts, add_up, step_values
from rollwise.coach.advice import Unit
from rollwise.coach.base import Values
from rollwise.coach.grades import ERRORS
from rollwise.coach.verdict import Verdict, judge
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json, S
from rollwise.games.parsing import Dice, quote
from rollwise.match import Match
from rollwise.messages import msg

__all__ = ["Account", "Review", "Reviewed", "Verdict", "accounts", "judge", "review"]

#: How many of the luckiest and unluckiest throws are picked out.
HIGHLIGHTS = 5
#: Less luck than this would be shown as 0.
_NOTABLE = {"win": 0.0005, "points": 0.05}


class Reviewed(NamedTuple):
    """One step of the match."""

    #: Its place in `Match.steps`.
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

    def costliest(self, seat: int | None = None) -> list[Reviewed]:
        """Every inaccuracy, mistake and blunder, the worst first."""
        errors = [move for move in self.own_moves(seat) if move.verdict.grade in ERRORS]
        return sorted(errors, key=lambda move: -(move.verdict.win_loss or move.verdict.loss))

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
        return {
            **self._asdict(),
            "start": list(self.start),
            "start_chances": self.start_chances and list(self.start_chances),
            "seats": [
                account.as_json() | self._highlights(seat)
                for seat, account in enumerate(self.seats)
            ],
            "moves": [move.as_json() for move in self.moves],
            **self._highlights(None),
        }


def review(match: Match[S]) -> Review:
    """Each seat's account and each move's grade, for a match that is over or still going."""
    if not isinstance(match, Match):
        raise UnreadableError(msg("A review needs a match, not {given}.", given=quote(match)))
    game = match.game
    coach = coach_for(game)

    def chances(state: S) -> Values | None:
        found = coach.chances(state) if coach.advice_unit != coach.unit else None
        return found.seats if found else None

    start, start_chances = coach.values(game.start()), chances(game.start())
    steps, moves = [], []
    for index, (step, valued) in enumerate(zip(match.steps, step_values(match), strict=True)):
        steps.append(valued)
        moves.append(
            Reviewed(
                index=index,
                seat=step.seat,
                dice=step.dice,
                told=game.narrate(step, match.player(step.seat, valued.stand_in)),
                verdict=judge(game, step.before, step.move),
                luck=valued.luck(step.seat),
                chosen=valued.chosen,
                values=valued.after,
                chances=chances(step.after),
                stand_in=valued.stand_in,
            )
        )
    return Review(
        game=game.name,
        variant=game.variant,
        over=match.over,
        unit=coach.unit,
        exact=coach.exact,
        note=coach.note,
        start=start,
        start_chances=start_chances,
        seats=add_up(match, steps, [move.verdict.grade for move in moves]),
        moves=moves,
    )
