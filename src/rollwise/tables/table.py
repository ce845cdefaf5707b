"""A match in the database. Each event is committed before anybody can see it."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from rollwise.coach import DEFAULT_LEVEL, Advice, Coach, coach_for
from rollwise.folders import records_folder
from rollwise.games import new_game
from rollwise.games.errors import IllegalMoveError, RollwiseError, UnreadableError
from rollwise.games.game import Json, Step, replaced
from rollwise.games.parsing import counted
from rollwise.match import Event, Match, Seat, export
from rollwise.match.dice import parse_source
from rollwise.store import games, holders
from rollwise.store.appending import append, append_one, stale
from rollwise.store.database import Database
from rollwise.store.errors import DamagedGameError, NoSuchTableError
from rollwise.store.games import Row, Status
from rollwise.store.records import remove_record, write_record

if TYPE_CHECKING:
    from rollwise.coach.review import Review

COACH_CLOSED = "At this table, hints and the review open when the game ends."


class NotAllowedError(RollwiseError):
    """Something that the rules would allow, but this table or this seat does not."""


def status_of(seats: Sequence[Seat], state: Any) -> Status:
    if state.to_move is None:
        return "over"
    if any(seat.open for seat in seats):
        return "lobby"
    people = [seat for seat in seats if not seat.bot]
    if people and all(seat.away for seat in people):
        return "paused"
    return "bot" if seats[state.to_move].bot or seats[state.to_move].away else "person"


def standing(match: Match, seats: Sequence[Seat], state: Any) -> Json:
    """The columns of a table's row that follow from its position."""
    return {
        "status": status_of(seats, state),
        "scores": match.game.scores(state),
        "winners": match.game.winners(state),
        "to_move": state.to_move,
        "updated": time.time(),
    }


class Table:
    """One game, as of the last `refresh` or move. Threads that share one take its `lock`."""

    def __init__(self, database: Database, row: Row, match: Match | None = None) -> None:
        self.database = database
        self.row = row
        self.lock = threading.RLock()
        self._held: dict[str, set[int]] = {}
        if match is None:
            with self._sound():
                match = Match(new_game(row.game, row.rules, len(row.seats)), row.seats)
        self.match = match
        if row.version > match.version or row.dice != match.dice.as_json():
            self.refresh()

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def coach(self) -> Coach[Any, Any]:
        # Not kept here: a server holds many tables, and must not hold every one's solved values.
        return coach_for(self.match.game)

    @property
    def bot_due(self) -> bool:
        """Whether the next move is a bot's."""
        return self.row.status == "bot"

    @property
    def coach_open(self) -> bool:
        """Whether hints and the review may be seen now."""
        return self.row.coaching or self.row.over or not self.row.online

    @property
    def chances_open(self) -> bool:
        """Whether win chances may be seen now. With nothing to choose, they help nobody."""
        return self.coach_open or not self.match.game.has_choices

    def refresh(self) -> bool:
        """Catch up with what others have written, and say whether there was anything new."""
        with self.lock, self._sound(), self.database.reading() as connection:
            self._held = {}
            row, seen = games.row(connection, self.id), self.match.version
            if row.version < seen or row.hosted != self.row.hosted:
                raise NoSuchTableError(f"Game {self.id} was deleted, and imported anew.")
            news = []
            if row.version > seen:
                news = games.events_between(connection, self.id, seen, row.version)
            self._adopt(row, news)
            return bool(news)

    def seats_held(self, token_hash: str) -> set[int]:
        """The seats that a token plays. A seat is lost only by an event, so they are remembered."""
        if token_hash not in self._held:
            with self.database.reading() as connection:
                if not (seats := holders.seats_held(connection, self.id, token_hash)):
                    return seats
            self._held[token_hash] = seats
        return self._held[token_hash]

    def _adopt(self, row: Row, news: Iterable[Event]) -> None:
        self.match.seats = row.seats
        if (dice := parse_source(row.dice)) != self.match.dice:
            self.match.dice = dice
        for event in news:
            self.match.apply(event)
        if self.match.version != row.version:
            raise UnreadableError("events are missing")
        self.row = row

    @contextmanager
    def _sound(self) -> Iterator[None]:
        try:
            yield
        except (UnreadableError, IllegalMoveError) as error:
            raise DamagedGameError(self.id, error) from error

    @contextmanager
    def committing(
        self, event: Event, seat: Json | None = None, **changes: Any
    ) -> Iterator[sa.Connection]:
        """Commit an event with its changes to the row and its seat, and whatever the block writes.

        Raises StaleVersionError if another writer was first: `refresh`, and look again.
        """
        with self.lock:
            seats = self._seats_with(event.seat, **seat or {})
            changes |= self._standing_after(event, seats)
            with self.database.writing() as connection:
                append(self.database, connection, self.id, self.row.version, [event], changes)
                if seat:
                    games.change_seat(connection, self.id, event.seat, **seat)
                yield connection
            self._held = {}
            self._go_on(event, seats=seats, **changes)

    def commit(self, event: Event, seat: Json | None = None, **changes: Any) -> None:
        """`committing`, with nothing more to write."""
        if seat:
            with self.committing(event, seat, **changes):
                return
        with self.lock:
            changes |= self._standing_after(event, self.row.seats)
            append_one(self.database, self.id, self.row.version, event, changes)
            self._go_on(event, **changes)

    def _seats_with(self, seat: int, **changes: Any) -> tuple[Seat, ...]:
        return replaced(self.row.seats, seat, self.row.seats[seat]._replace(**changes))

    def _go_on(self, event: Event, **changes: Any) -> None:
        self._adopt(self.row._replace(**changes, version=self.row.version + 1), [event])

    def _standing_after(self, event: Event, seats: Sequence[Seat]) -> Json:
        changes = standing(self.match, seats, self.match.preview(event).state)
        if not self._restarts_the_clock(event):
            del changes["updated"]
        return changes

    def _restarts_the_clock(self, event: Event) -> bool:
        """Whether the seat to move gets its time anew. Others' comings and goings give it none."""
        if event.kind == "back":
            return self.row.status == "paused" or event.seat == self.match.state.to_move
        return event.kind in ("move", "undo", "join")

    def expect(self, version: int | None) -> None:
        """Raise StaleVersionError unless this is the version that the player saw."""
        if version is not None and version != self.row.version:
            raise stale(version, self.row.version)

    def move(self, move: str, dice: Iterable[int] | str | None = None) -> Step[Any]:
        """Make a person's move. With real dice, `dice` is what it threw."""
        with self.lock:
            match = self.match
            if self.row.status == "lobby":
                raise NotAllowedError("The game starts when every seat is taken.")
            if self.row.status in ("bot", "paused"):
                raise NotAllowedError(
                    f"A bot is playing {match.names[match.state.to_move]}'s turn."
                )
            if dice and not match.real_dice:
                raise UnreadableError("This table throws its own dice, so a move cannot give any.")
            needed = match.game.dice_needed(match.state, match.game.check(match.state, move))
            if match.real_dice and needed and not dice:
                raise UnreadableError(f"Say what you threw: {counted(needed, 'die', 'dice')}.")
            self.commit(match.move_event(move, dice or None))
            return match.steps[-1]

    def bot_move(self) -> Step[Any] | None:
        """Make the move of the bot whose turn it is, if any. It may first have to solve."""
        with self.lock:
            if not self.bot_due:
                return None
            version, state = self.row.version, self.match.state
        # Thinking happens outside the lock, so that watchers never wait for a solve.
        move = self.coach.bot(self.row.seats[state.to_move].bot or DEFAULT_LEVEL)(state)
        with self.lock:
            self.expect(version)
            self.commit(self.match.move_event(move))
            return self.match.steps[-1]

    def undo_event(self) -> Event:
        """The undo that is possible now. Raises NotAllowedError, with the reason."""
        try:
            event = self.match.undo_event()
        except IllegalMoveError as error:
            raise NotAllowedError(str(error)) from error
        if self.row.rematch:
            raise NotAllowedError("The rematch has begun, so this result stands.")
        if self.bot_due and not (self.match.real_dice or self.match.against_bots):
            raise NotAllowedError("A bot throws at once, so that move cannot be taken back.")
        # Otherwise one player could keep the others waiting for ever.
        if self.row.online and not self.match.against_bots and self._undone_lately():
            raise NotAllowedError("Online, there is one undo at a time: play on first.")
        return event

    def _undone_lately(self) -> bool:
        """Whether the game is no further on than when a move was last taken back."""
        now = len(self.match.steps)
        lately = takewhile(lambda moment: moment.steps >= now - 1, reversed(self.match.moments))
        return any(moment.undone for moment in lately)

    def undo(self) -> None:
        """Take the last choice back."""
        with self.lock:
            event = self.undo_event()
            # Mending a mistyped throw is no help to the player.
            typo = self.match.preview(event).undone
            helped = None if typo and typo.dice else {"assisted": True}
            if self.row.over:
                self._reopen(event, helped)
            else:
                self.commit(event, helped)

    def _reopen(self, undo: Event, seat: Json | None) -> None:
        """Take back the end of the game, and with it all that was written of the result."""
        with self.committing(undo, seat) as connection:
            record = games.row(connection, self.id).record
            games.change(connection, self.id, record=None)
            games.forget_summaries(connection, self.id)
        self.row = self.row._replace(record=None)
        if record:
            remove_record(record)

    def warning(self, move: str) -> str | None:
        """What the coach, if it is on, has against a move that is yet to be made."""
        from rollwise.coach.verdict import judge

        if not (self.row.coaching and self.coach.has_solver):
            return None
        return judge(self.match.game, self.match.state, move).warning or None

    def require_coach(self) -> None:
        """Raise NotAllowedError while hints and the review are closed."""
        if not self.coach_open:
            raise NotAllowedError(COACH_CLOSED)

    def hint(self, assists: bool = True) -> Advice:
        """Advice for the seat to move, which marks that seat as assisted unless told not to."""
        self.require_coach()
        state = self.match.state
        if state.to_move is None:
            raise NotAllowedError("The game is over, so there is no move to advise.")
        advice = self.coach.advise(state)
        if assists and len(advice.moves) > 1:
            self._assist(state.to_move)
        return advice

    def _assist(self, seat: int) -> None:
        if not (self.row.seats[seat].assisted or self.row.seats[seat].bot):
            with self.database.writing() as connection:
                games.change_seat(connection, self.id, seat, assisted=True)
            with self.lock:
                self._adopt(self.row._replace(seats=self._seats_with(seat, assisted=True)), [])

    def start_coaching(self) -> None:
        """Turn the coach on for the rest of a game on one device."""
        self.require_coach()
        with self.database.writing() as connection:
            games.change(connection, self.id, coaching=True)
        self.row = self.row._replace(coaching=True)
        for seat in range(len(self.row.seats)):
            self._assist(seat)

    def review(self) -> "Review":
        """What was luck and what was play, so far."""
        from rollwise.coach.review import review

        self.require_coach()
        return review(self.snapshot())

    def snapshot(self) -> Match:
        """The match as it is now, for slow work that should not hold the table up."""
        with self.lock:
            return self.match.copy()

    def export(self) -> str:
        return export.dumps(self.snapshot(), self.id, self.row.started)

    def write_record(self, folder: Path | None = None) -> Path | None:
        """The finished game's text record, written now unless it has been. Raises StorageError.

        None for a game that is unfinished, or was finished elsewhere and imported.
        """
        with self.lock:
            if self.row.over and self.row.record is None:
                with self.database.writing() as connection:
                    games.lock(connection, self.id)  # so only one process finds it owed
                    now = games.row(connection, self.id)
                    record = now.record
                    if record is None and now.over and now.scores == list(self.match.scores):
                        folder = folder or Path(self.row.records_folder or records_folder())
                        record = str(write_record(self.match, self.row.updated, folder))
                        games.change(connection, self.id, record=record)
                self.row = self.row._replace(record=record)
            return Path(self.row.record) if self.row.record else None
