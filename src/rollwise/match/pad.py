"""The log of a score pad. Any seat may move at any time, and a correction is a move too."""

import secrets
from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Any

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Game, Step
from rollwise.games.pad import Pad, PadState
from rollwise.games.pad.pad import JOIN, LATE
from rollwise.games.parsing import parse_number
from rollwise.match.dice import SheetDice
from rollwise.match.log import PLAY, Event, Match, Moment
from rollwise.match.seats import Seat
from rollwise.match.stamps import stamp_after
from rollwise.match.target import with_next_target
from rollwise.text.messages import msg

#: Lower than for other games, because the state after each event holds all the entries so far.
MOST_PAD_EVENTS = 1000


class PadMatch(Match[PadState]):
    """A match on a pad. A latecomer has a seat from the start, but no column until they join.

    >>> from rollwise import Yacht
    >>> from rollwise.games.pad import pad_for
    >>> from rollwise.match.dice import PadDice
    >>> match = PadMatch(pad_for(Yacht(seats=2)), [Seat("Ana"), Seat("Ben")], PadDice())
    >>> match.apply(Event("move", 1, "9 threes"))
    >>> match.apply(Event("move", 1, "mend threes 12"))
    >>> match.tell(2)
    'Ben: 9 in threes is mended to 12 in threes, total 12.'
    """

    game: Pad
    can_be_coached = False

    def person_event(self, move: str, dice: Iterable[int] | str | None = None) -> Event:
        """An entry for the seat whose turn it probably is. Any dice are part of its text."""
        return Event("move", self.state.to_move or 0, move)

    def stamped(self, event: Event) -> Event:
        at = stamp_after(*(each.at for each in self.events))
        if event.move == JOIN and at > stamp_after() + 1000:
            # A merge tells latecomers apart by this stamp. If an earlier entry came from a clock
            # that is ahead, two devices would both choose that entry's stamp plus 1.
            at += secrets.randbelow(10_000)
        return event._replace(at=at) if event.kind in PLAY else event

    def rematch_order(self) -> tuple[int, ...]:
        """Those who left are not in the next game, unless it would have too few players."""
        order = super().rematch_order()
        stayed = tuple(seat for seat in order if seat not in self.state.left)
        return stayed if len(stayed) in self.game.game.seat_counts else order

    def rematch_game(self) -> Game[Any]:
        game = self.game.game.for_seats(self.rematch_order())
        return with_next_target(game, self.scores)

    def preview(self, event: Event) -> Moment[PadState]:
        if self.version >= MOST_PAD_EVENTS:
            raise IllegalMoveError(
                msg("A pad holds at most {most:,} entries and mends.", most=MOST_PAD_EVENTS)
            )
        if event.kind != "move":
            return super().preview(event)
        seat = parse_number(event.seat, 0, self.game.seats - 1, msg("The seat"))
        if event.dice:
            raise UnreadableError(msg("On a pad the dice are part of the entry: 33355 full house."))
        move, after = self.game.enter(self.state, seat, event.move)
        step, counts = Step(seat, self.state, move, (), after), self.moments[-1].stand_in_moves
        made = event._replace(move=move)
        return Moment(made, after, len(self.steps) + 1, step, stand_in_moves=counts)

    def apply(self, event: Event) -> None:
        # A seat's first `join` reveals that it began with no column, so the start must change.
        if event.move in (JOIN, LATE) and event.seat not in self.state.removed:
            seat = parse_number(event.seat, 0, self.game.seats - 1, msg("The seat"))
            self._replay(self.seats, self.latecomers | {seat}, event)
        else:
            super().apply(event)

    def reseat(self, seats: Sequence[Seat]) -> None:
        if len(seats) != self.game.seats:
            self._replay(seats, self.latecomers)
        super().reseat(seats)

    @property
    def latecomers(self) -> frozenset[int]:
        return self.moments[0].state.removed

    def _replay(self, seats: Sequence[Seat], latecomers: frozenset[int], *more: Event) -> None:
        """Replay the log from a new start. If an event is refused, nothing changes."""
        fresh = PadMatch(self.game.with_seats(len(seats)), seats, self.dice)
        start = reduce(fresh.game.without, sorted(latecomers), fresh.state)
        fresh.moments[0] = fresh.moments[0]._replace(state=start)
        for event in (*self.events, *more):
            Match.apply(fresh, event)
        vars(self).update(vars(fresh))

    def undo_event(self) -> Event:
        event = super().undo_event()
        if isinstance(self.dice, SheetDice) and self.step_to_undo().move.startswith("card "):
            raise IllegalMoveError(
                msg("An imported card is not taken back. Mend its boxes, or remove its column.")
            )
        return event

    def listed_scores(self, state: PadState) -> list[int | None]:
        scores = enumerate(self.game.scores(state))
        return [None if seat in state.no_score else score for seat, score in scores]

    def tell(self, version: int) -> str:
        if undone := self.moments[version].undone:
            return msg("Taken back: {told}", told=self.narrate(undone))
        return super().tell(version)
