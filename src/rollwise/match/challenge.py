"""A challenge: a game on the dice of a code, which are the same for everybody who plays it."""

from collections.abc import Sequence
from typing import Any, Self

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Game, S, Step, replaced
from rollwise.games.parsing import Dice
from rollwise.match.dice import ChallengeDice
from rollwise.match.log import Event, Match, Moment
from rollwise.match.seats import Seat
from rollwise.text.messages import msg

#: The level of the bot that a person plays against, in a game that cannot be played alone.
RIVAL = "best"


def challenge_seats(game: type[Game[Any]], name: str) -> tuple[Seat, ...]:
    """The person comes first, and is alone if the game allows it."""
    return Seat(name), *[Seat(bot=RIVAL)] * (game.seat_counts[0] - 1)


def ends_turn(step: Step[Any]) -> bool:
    """A lone player keeps the move, so their turn ends with the move that throws nothing."""
    return step.after.to_move != step.seat or not step.dice


class ChallengeMatch(Match[S]):
    """It refuses any dice but its code's, so a file or a link cannot claim better ones."""

    dice: ChallengeDice

    def __init__(self, game: Game[S], seats: Sequence[Seat], dice: ChallengeDice) -> None:
        if [seat.bot for seat in seats] != [seat.bot for seat in challenge_seats(type(game), "")]:
            raise UnreadableError(
                msg("A challenge is for one person: alone in Yacht, and otherwise against best.")
            )
        if game.rules != game.standard_rules or any(game.head_starts):
            raise UnreadableError(msg("A challenge has no target and no head start."))
        super().__init__(game, seats, dice)
        #: How many turns each seat has finished, and how many throws this turn has had.
        self._turns, self._throws = (0,) * game.seats, 0

    @classmethod
    def begun(cls, game: Game[S], name: str, dice: ChallengeDice) -> Self:
        return cls(game, challenge_seats(type(game), name), dice)

    def throw(self, count: int) -> Dice:
        seat = self.state.to_move
        assert seat is not None
        return self.dice.throw_at(seat, self._turns[seat], self._throws, count)

    def preview(self, event: Event) -> Moment[S]:
        moment = super().preview(event)
        if event.kind == "move" and event.dice != self.throw(len(event.dice)):
            raise IllegalMoveError(msg("Those are not the dice of this challenge."))
        return moment

    def apply(self, event: Event) -> None:
        super().apply(event)
        if event.kind != "move":
            return
        self._throws += 1
        if ends_turn(self.steps[-1]):
            self._turns = replaced(self._turns, event.seat, self._turns[event.seat] + 1)
            self._throws = 0

    def _undo_from(self) -> int:
        raise IllegalMoveError(msg("In a challenge, every move stands."))
