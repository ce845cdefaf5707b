"""A stored game. Each event is stored before anybody can see it."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rollwise.coach import Coach, coach_for
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Json, State, Step
from rollwise.match import Event, Match, Seat
from rollwise.match.cards import ruleset_of
from rollwise.match.dice import parse_source
from rollwise.match.kinds import new_match
from rollwise.match.log import PLAY, Moment
from rollwise.match.pad import PadMatch
from rollwise.tables.errors import (
    DamagedGameError,
    NoSuchTableError,
    NotAllowedError,
    in_the_bin,
    stale,
)
from rollwise.tables.store import Change, Ending, NewTable, SeatToken, Status, TableRow, TableStore
from rollwise.text.messages import msg


def status_of(seats: Sequence[Seat], state: State) -> Status:
    if state.to_move is None:
        return "over"
    if any(seat.open for seat in seats):
        return "lobby"
    people = [seat for seat in seats if not seat.bot]
    if people and all(seat.away for seat in people):
        return "paused"
    return "bot" if seats[state.to_move].bot or seats[state.to_move].away else "person"


def ending_of(match: Match[Any], end: Moment[Any]) -> Ending:
    rules = ruleset_of(match)
    return {
        "left": sorted(end.state.left) if isinstance(match, PadMatch) else [],
        "stand_in": [seat for seat, moves in enumerate(end.stand_in_moves) if moves],
        "five_alike": list(map(rules.count_five_alike, end.state.cards)) if rules else [],
    }


def derived_fields(match: Match[Any], seats: Sequence[Seat], moment: Moment[Any]) -> Json:
    """The fields of a table's row that follow from its position."""
    state = moment.state
    ending: Json = {"ending": ending_of(match, moment)} if state.to_move is None else {}
    return ending | {
        "status": status_of(seats, state),
        "scores": match.listed_scores(state),
        "winners": list(match.game.winners(state)),
        "to_move": state.to_move,
        "updated": time.time(),
    }


def latest_fields(match: Match[Any]) -> Json:
    return derived_fields(match, match.seats, match.moments[-1])


class Table:
    """One game, as it was at the last `refresh` or change.

    A change raises StaleVersionError if another writer was first. Then `refresh`, and try again.
    """

    def __init__(self, store: TableStore, row: TableRow, match: Match[Any] | None = None) -> None:
        self.store = store
        self.row = row
        self._tokens: set[SeatToken] = set()
        self.match = match = match or self._unplayed(row)
        if row.version > match.version or row.dice != match.dice.as_json():
            self._catch_up(row)

    def _unplayed(self, row: TableRow) -> Match[Any]:
        with self._reporting_damage():
            game = row.read_game()
            return new_match(game, row.seats, parse_source(row.dice))

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def coach(self) -> Coach[Any, Any]:
        # Looked up each time, so that a server's many tables do not keep solved values in memory.
        return coach_for(self.match.game)

    @property
    def bot_due(self) -> bool:
        """Whether the next move is a bot's."""
        return self.row.status == "bot"

    @property
    def seat_to_move(self) -> Seat:
        seat: int = self.match.state.to_move
        return self.row.seats[seat]

    # Reading from the store

    def refresh(self) -> bool:
        """Catch up with what others have written, and say whether there was anything new."""
        row, seen = self.store.row(self.id), self.match.version
        if row.binned:
            raise in_the_bin(row.id)
        is_rewritten = row.rewrites != self.row.rewrites
        if row.version < seen + is_rewritten or row.hosted != self.row.hosted:
            raise NoSuchTableError(msg("Game {id} was deleted, and imported anew.", id=self.id))
        if is_rewritten:  # In place, because a game loop holds on to the match.
            vars(self.match).update(vars(Table(self.store, row).match))
        self._tokens = set()
        self._catch_up(row)
        return row.version > seen

    def _catch_up(self, row: TableRow) -> None:
        seen = self.match.version
        with self._reporting_damage():
            self._apply(
                row, self.store.events(row.id, seen, row.version) if row.version > seen else []
            )

    def _apply(self, row: TableRow, new_events: Iterable[Event]) -> None:
        self.match.reseat(row.seats)
        if row is self.row or row.dice != self.row.dice:  # At the start, and when they change.
            self.match.dice = parse_source(row.dice)
        for event in new_events:
            self.match.apply(event)
        if self.match.version != row.version:
            raise DamagedGameError(row.id, "events are missing")
        self.row = row

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        """If the rules refuse what was stored, the game is damaged."""
        try:
            yield
        except (UnreadableError, IllegalMoveError) as error:
            raise DamagedGameError(self.id, error) from error

    def seats_held(self, token_hash: str | None) -> set[int]:
        """The seats that a token plays.

        The store is asked only about an unknown token. A known one loses a seat only by an event.
        """
        if token_hash and not any(token == token_hash for token, _ in self._tokens):
            self._tokens = self.store.seat_tokens(self.id)
        return {seat for token, seat in self._tokens if token == token_hash}

    # Writing to the store

    def expect(self, version: int | None) -> None:
        """Raise StaleVersionError unless the table is still at the version that a player saw."""
        if version is not None and version != self.row.version:
            raise stale(version, self.row.version)

    def change(self, **parts: Any) -> Change:
        """A change that can be saved only while the table is at its present version."""
        return Change(self.id, self.row.version, **parts)

    def change_for(self, event: Event, seat: Json | None = None, **fields: object) -> Change:
        """The change that adds an event. `seat` and `fields` also change its seat and the row."""
        seats = {event.seat: seat} if seat else {}
        moment = self.match.preview(self.match.stamped(event))
        derived = derived_fields(self.match, self._seats_with(seats), moment)
        if not self._restarts_the_clock(event):
            del derived["updated"]
        # Writing a field that stays as it is would still rewrite its index.
        new = {name: value for name, value in derived.items() if value != getattr(self.row, name)}
        fields = new | self.outdated_by(event) | fields
        return self.change(events=[moment.event], fields=fields, seats=seats)

    def outdated_by(self, event: Event) -> Json:
        """The fields that an event clears: a finished game that changes loses its text record.

        An imported game has no record, and gets one only if its ending is taken back.
        """
        changed = event.kind == "undo" or (event.kind in PLAY and self.row.record != "")
        return {"record": None} if self.row.over and changed else {}

    def _restarts_the_clock(self, event: Event) -> bool:
        """Whether the player to move gets their full time again. Another's return gives none."""
        if event.kind == "back":
            return self.row.status == "paused" or event.seat == self.match.state.to_move
        return event.kind in (*PLAY, "join")

    def _seats_with(self, changes: Mapping[int, Mapping[str, Any]]) -> tuple[Seat, ...]:
        seats = enumerate(self.row.seats)
        return tuple(seat._replace(**changes[at]) if at in changes else seat for at, seat in seats)

    def save(self, change: Change, *new: NewTable) -> None:
        """Store a change, with any table that it starts, and only then apply it in memory."""
        if change.tokens:  # Whoever gets a seat sees the game again, even if they had put it away.
            change = change._replace(put_away={token: False for token, _ in change.tokens})
        self.store.save(change, *new)
        if change.tokens or change.revoked or change.vacated is not None:
            self._tokens = set()
        version = self.row.version + len(change.events)
        fields: Json = {**change.fields, "seats": (*self._seats_with(change.seats), *change.added)}
        self._apply(self.row._replace(**fields, version=version), change.events)

    def commit(self, event: Event, seat: Json | None = None, **fields: object) -> None:
        """Save the `change_for` an event."""
        self.save(self.change_for(event, seat, **fields))

    def move(self, move: str, dice: Iterable[int] | str | None = None) -> Step[Any]:
        """Make a person's move. With real dice, `dice` is what they threw."""
        if self.row.status == "lobby":
            raise NotAllowedError(msg("The game starts when every seat is taken."))
        if self.row.status in ("bot", "paused"):
            name = self.seat_to_move.label
            raise NotAllowedError(msg("A bot is playing {name}'s turn.", name=name))
        self.commit(self.match.person_event(move, dice))
        return self.match.steps[-1]
