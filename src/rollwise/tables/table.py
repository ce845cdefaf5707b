"""A game in play. Each event is stored before anybody can see it."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rollwise.coach import DEFAULT_LEVEL, Advice, Coach, coach_for
from rollwise.games import stored_game
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Json, Move, State, Step
from rollwise.match import Event, Match, Seat, export
from rollwise.match.dice import parse_source
from rollwise.match.log import PLAY
from rollwise.match.pad import PadMatch, new_match
from rollwise.tables.errors import DamagedGameError, NoSuchTableError, NotAllowedError, stale
from rollwise.tables.records import record_text
from rollwise.tables.store import Change, Holder, NewTable, Row, Status, Store
from rollwise.text.messages import msg, plural

if TYPE_CHECKING:
    from rollwise.coach.review import Review

COACH_CLOSED = msg("At this table, hints and the review open when the game ends.")


def status_of(seats: Sequence[Seat], state: State) -> Status:
    if state.to_move is None:
        return "over"
    if any(seat.open for seat in seats):
        return "lobby"
    people = [seat for seat in seats if not seat.bot]
    if people and all(seat.away for seat in people):
        return "paused"
    return "bot" if seats[state.to_move].bot or seats[state.to_move].away else "person"


def derived_fields(match: Match[Any], seats: Sequence[Seat], state: State) -> Json:
    """The fields of a table's row that follow from its position."""
    return {
        "status": status_of(seats, state),
        "scores": match.listed_scores(state),
        "winners": list(match.game.winners(state)),
        "to_move": state.to_move,
        "updated": time.time(),
    }


class Table:
    """One game, as of the last `refresh` or move.

    A change raises StaleVersionError if another writer was first: `refresh`, and look again.
    """

    def __init__(self, store: Store, row: Row, match: Match[Any] | None = None) -> None:
        self.store = store
        self.row = row
        self._holders: set[Holder] = set()
        if match is None:
            with self._damage_named():
                game = stored_game(row.game, row.rules, len(row.seats))
                match = new_match(game, row.seats, parse_source(row.dice))
        self.match = match
        if row.version > match.version or row.dice != match.dice.as_json():
            self._catch_up(row)

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def coach(self) -> Coach[Any, Any]:
        # Not kept here: a server holds many tables, and must not hold every one's solved values.
        return coach_for(self.match.game)

    @property
    def is_pad(self) -> bool:
        return isinstance(self.match, PadMatch)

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

    def snapshot(self) -> "Table":
        """The table as it is now, for slow work that should not hold this one up."""
        return Table(self.store, self.row, self.match.copy())

    # Reading and writing

    def refresh(self) -> bool:
        """Catch up with what others have written, and say whether there was anything new."""
        row, seen = self.store.row(self.id), self.match.version
        if row.version < seen or row.hosted != self.row.hosted:
            raise NoSuchTableError(msg("Game {id} was deleted, and imported anew.", id=self.id))
        self._holders = set()
        self._catch_up(row)
        return row.version > seen

    def _catch_up(self, row: Row) -> None:
        seen = self.match.version
        with self._damage_named():
            self._adopt(
                row, self.store.events(row.id, seen, row.version) if row.version > seen else []
            )

    def _adopt(self, row: Row, news: Iterable[Event]) -> None:
        self.match.reseat(row.seats)
        if (dice := parse_source(row.dice)) != self.match.dice:
            self.match.dice = dice
        for event in news:
            self.match.apply(event)
        if self.match.version != row.version:
            raise DamagedGameError(row.id, "events are missing")
        self.row = row

    @contextmanager
    def _damage_named(self) -> Iterator[None]:
        try:
            yield
        except (UnreadableError, IllegalMoveError) as error:
            raise DamagedGameError(self.id, error) from error

    def seats_held(self, token_hash: str | None) -> set[int]:
        """The seats that a token plays. A seat is lost only by an event, so they are remembered."""
        if token_hash and not any(token == token_hash for token, _ in self._holders):
            self._holders = self.store.holders(self.id)
        return {seat for token, seat in self._holders if token == token_hash}

    def change(self, **parts: Any) -> Change:
        """A change to the table as it is now."""
        return Change(self.id, self.row.version, **parts)

    def save(self, change: Change, *new: NewTable) -> None:
        """Store a change, with any table that it starts, and only then make it here."""
        if change.holders:  # a game that they had put away is theirs again
            change = change._replace(put_away={token: False for token, _ in change.holders})
        self.store.save(change, *new)
        if change.holders or change.revoked or change.vacated is not None:
            self._holders = set()
        version = self.row.version + len(change.events)
        fields: Json = {**change.fields, "seats": (*self._seats_with(change.seats), *change.added)}
        self._adopt(self.row._replace(**fields, version=version), change.events)

    def change_for(self, event: Event, seat: Json | None = None, **fields: object) -> Change:
        """An event, with all that follows from it and with changes to its seat and the row."""
        seats = {event.seat: seat} if seat else {}
        moment = self.match.preview(event)
        derived = derived_fields(self.match, self._seats_with(seats), moment.state)
        if not self._restarts_the_clock(event):
            del derived["updated"]
        return self.change(events=[moment.event], fields=derived | fields, seats=seats)

    def commit(self, event: Event, seat: Json | None = None, **fields: object) -> None:
        self.save(self.change_for(event, seat, **fields))

    def _seats_with(self, changes: Mapping[int, Mapping[str, Any]]) -> tuple[Seat, ...]:
        seats = enumerate(self.row.seats)
        return tuple(seat._replace(**changes[at]) if at in changes else seat for at, seat in seats)

    def _restarts_the_clock(self, event: Event) -> bool:
        """Whether the seat to move gets its time anew. Others' comings and goings give it none."""
        if event.kind == "back":
            return self.row.status == "paused" or event.seat == self.match.state.to_move
        return event.kind in (*PLAY, "join")

    def expect(self, version: int | None) -> None:
        """Raise StaleVersionError unless this is the version that the player saw."""
        if version is not None and version != self.row.version:
            raise stale(version, self.row.version)

    # Moves

    def move(self, move: str, dice: Iterable[int] | str | None = None) -> Step[Any]:
        """Make a person's move. With real dice, `dice` is what it threw."""
        match = self.match
        if self.is_pad:
            return self.enter(match.state.to_move or 0, move)
        if self.row.status == "lobby":
            raise NotAllowedError(msg("The game starts when every seat is taken."))
        if self.row.status in ("bot", "paused"):
            name = self.name_to_move
            raise NotAllowedError(msg("A bot is playing {name}'s turn.", name=name))
        if dice and not match.real_dice:
            raise UnreadableError(msg("This table throws its own dice, so a move cannot give any."))
        needed = match.game.dice_needed(match.state, match.game.check(match.state, move))
        if match.real_dice and needed and not dice:
            raise UnreadableError(
                plural(
                    "Say what you threw: {count} die.", "Say what you threw: {count} dice.", needed
                )
            )
        self.commit(match.move_event(move, dice or None))
        return match.steps[-1]

    def enter(self, seat: int, entry: str) -> Step[Any]:
        """Make or mend an entry on a score pad, for any seat."""
        self.commit(Event("move", seat, entry), **self.reopened())
        return self.match.steps[-1]

    def reopened(self) -> Json:
        """The fields that change when a finished game does: its text record is owed again."""
        return {"record": None} if self.row.record else {}

    @property
    def name_to_move(self) -> str:
        seat: int = self.match.state.to_move
        return self.row.seats[seat].name

    @property
    def bot_level(self) -> str:
        """The level of the bot, or of the stand-in, that plays the seat to move."""
        seat: int = self.match.state.to_move
        return self.row.seats[seat].bot or DEFAULT_LEVEL

    def bot_move(self, chosen: Move | None = None) -> Step[Any] | None:
        """Make the move of the bot whose turn it is, if any. Choosing may first take a solve."""
        if not self.bot_due:
            return None
        self.commit(
            self.match.move_event(chosen or self.coach.bot(self.bot_level)(self.match.state))
        )
        return self.match.steps[-1]

    def undo_event(self) -> Event:
        """The undo that is possible now. Raises NotAllowedError, with the reason."""
        with self._changing_the_past():
            event = self.match.undo_event()
            self._dice_after_undo()
        if self.bot_due and not (self.match.real_dice or self.match.against_bots):
            raise NotAllowedError(msg("A bot throws at once, so that move cannot be taken back."))
        # Otherwise one player could keep the others waiting for ever.
        if self.row.online and not self.match.against_bots and self._undone_lately():
            raise NotAllowedError(msg("Online, there is one undo at a time: play on first."))
        return event

    def redo_event(self) -> Event:
        """The redo that is possible now. Raises NotAllowedError, with the reason."""
        with self._changing_the_past():
            return self.match.redo_event()

    @contextmanager
    def _changing_the_past(self) -> Iterator[None]:
        try:
            yield
        except IllegalMoveError as error:
            raise NotAllowedError(error.message) from error
        if self.row.rematch:
            raise NotAllowedError(msg("The rematch has begun, so this result stands."))

    def _dice_after_undo(self) -> Json:
        """An ending shows the seed, so a game that goes on after one needs another."""
        match = self.match
        return {"dice": match.dice.after_ending(match.thrown).as_json()} if match.over else {}

    def _undone_lately(self) -> bool:
        """Whether the game is no further on than when a move was last taken back."""
        now = len(self.match.steps)
        lately = takewhile(lambda moment: moment.steps >= now - 1, reversed(self.match.moments))
        return any(moment.undone for moment in lately)

    def undo(self) -> None:
        """Take the last choice back. If it ended the game, the text record goes with it."""
        event = self.undo_event()
        # Mending a mistyped throw is no help to the player.
        typo = self.match.preview(event).undone
        helped = None if self.is_pad or (typo and typo.dice) else {"assisted": True}
        ending = {"record": None} if self.row.over else {}
        self.commit(event, helped, **ending, **self._dice_after_undo())

    def redo(self) -> None:
        """Put back what the last undo took."""
        self.commit(self.redo_event(), **self.reopened())

    # The coach

    def require_coach(self) -> None:
        """Raise NotAllowedError while hints and the review are closed."""
        if not self.coach_open:
            raise NotAllowedError(COACH_CLOSED)

    def advice(self) -> Advice:
        """Every move of the seat to move, best first. Showing it to that seat is a `hint`."""
        self.require_coach()
        if self.match.over:
            raise NotAllowedError(msg("The game is over, so there is no move to advise."))
        return self.coach.advise(self.match.state)

    def hint(self) -> Advice:
        """`advice`, for the seat to move itself."""
        advice = self.advice()
        self.note_hint(self.match.state.to_move, advice)
        return advice

    def note_hint(self, seat: int, advice: Advice) -> None:
        if len(advice.moves) > 1:
            self._assist([seat])

    def start_coaching(self) -> None:
        """Turn the coach on for the rest of a game on one device."""
        self.require_coach()
        self._assist(self.match.people, coaching=True)

    def _assist(self, seats: Iterable[int], **fields: object) -> None:
        unaided = (
            at for at in seats if not (self.row.seats[at].assisted or self.row.seats[at].bot)
        )
        if (marks := {at: {"assisted": True} for at in unaided}) or fields:
            self.save(Change(self.id, None, fields=fields, seats=marks))

    def warning(self, move: str) -> str | None:
        """What the coach, if it is on, has against a move that is yet to be made."""
        from rollwise.coach.verdict import judge

        if not (self.row.coaching and self.coach.has_solver):
            return None
        return judge(self.match.game, self.match.state, move).warning or None

    def review(self) -> "Review":
        """What was luck and what was play, so far."""
        from rollwise.coach.review import review

        self.require_coach()
        return review(self.match)

    # Copies for the player to keep

    def export(self) -> str:
        row = self.row
        return export.dumps(self.match, self.id, row.started, row.updated, row.coaching)

    def write_record(self, folder: Path | None = None) -> Path | None:
        """The finished game's text record, written now unless it has been. Raises StorageError.

        None for a game that is unfinished, or was finished elsewhere and imported.
        """
        if self.row.over and self.row.record is None:
            record = self.store.write_record(self.row, record_text(self.match), folder)
            self.row = self.row._replace(record=record)
        return Path(self.row.record) if self.row.record else None
