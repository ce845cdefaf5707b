"""A server's table as this terminal follows it: its events, replayed through our own rules."""

import time
from functools import partial

from rollwise.match import Match
from rollwise.match.dice import RealDice
from rollwise.tables.table import status_of
from rollwise.terminal.console import FAINT, Lines, Piece, colour, columns, line, say
from rollwise.terminal.online.client import Client, Update, with_retries
from rollwise.terminal.online.errors import ServerError
from rollwise.terminal.online.guests import Guests
from rollwise.terminal.online.pending_requests import PendingRequests
from rollwise.terminal.online.responses import (
    SeatRequest,
    parsing_response,
    read_event,
    read_requests,
    read_seats,
    read_snapshot,
)
from rollwise.terminal.online.saved_seat import SavedSeat
from rollwise.terminal.online.update_queue import UpdateQueue
from rollwise.terminal.streams import print_error
from rollwise.text.messages import joined, listed, msg


class RemoteTable:
    """A local copy of the match, with who is connected and which seats are played from here."""

    def __init__(self, saved: SavedSeat, updates: UpdateQueue) -> None:
        self.saved, self.client = saved, Client(saved.link, saved.token)
        self.snapshot = table = read_snapshot(with_retries(self.client.get))
        self.yours, self.guests = table.yours, Guests(table.guests)
        self.match = Match(table.game, table.seats, RealDice() if table.real_dice else None)
        log = with_retries(partial(self.client.get, "/log"))
        with parsing_response():
            for version in range(table.version):
                self.match.apply(read_event(log[version], table.game.seats))
        self.connected = table.connected | table.yours
        self._updated_at = time.monotonic()
        self._note_entropy()
        self.requests = PendingRequests()
        self.requests.note(table.requests)
        #: The seat that this watcher has asked for, with the token that will play it if granted.
        self.asked: SavedSeat | None = None
        self._updates = updates
        updates.listen(partial(self.client.follow, table.version))

    @property
    def in_lobby(self) -> bool:
        return any(seat.open for seat in self.match.seats)

    @property
    def away(self) -> bool:
        """Whether a bot stands in for a seat of ours."""
        return any(self.match.seats[seat].away for seat in self.yours)

    @property
    def person_to_move(self) -> int | None:
        """The seat to move, or None if that is a bot's or nobody's."""
        seat = self.match.state.to_move
        return seat if status_of(self.match.seats, self.match.state) == "person" else None

    @property
    def idle(self) -> bool:
        """Whether the seat to move has been idle so long that it may be handed to a bot."""
        wait = self.snapshot.idle_in
        return wait is not None and time.monotonic() > self._updated_at + wait

    @property
    def warned(self) -> SeatRequest | None:
        """The warning that the seat to move has been given."""
        return next(
            (each for each in self.requests.of("move") if each.seat == self.person_to_move), None
        )

    @property
    def offline_seats(self) -> list[int]:
        """The seats of people who are not connected."""
        seats = enumerate(self.match.seats)
        return [at for at, seat in seats if not (seat.open or seat.bot or at in self.connected)]

    @property
    def situation(self) -> object:
        """A value that changes whenever what the player may do changes."""
        position = len(self.match.steps), self.match.state
        return position, self.person_to_move, self.away, self.yours, self.snapshot.rematch

    def apply(self, update: Update) -> None:
        """Apply one update. Raises ServerError if the table cannot be followed."""
        if update.kind == "failed":
            raise update.data
        if update.kind == "disconnected":
            print_error(msg("The connection is lost. Trying again; your seat is safe."))
        elif update.kind == "reconnected":
            say(msg("Connected again."), style=FAINT)
        elif update.kind == "presence":
            with parsing_response():
                self._note_presence(read_seats(update.data["connected"], len(self.match.seats)))
                self.requests.note(read_requests(update.data, len(self.match.seats)))
            self._check_request()
        elif (table := read_snapshot(update.data)).version > self.match.version:
            due = table.version == self.match.version + 1 and table.game == self.match.game
            if not due or not table.event:
                raise ServerError(msg("The server skipped a move. Join again to catch up."))
            with parsing_response():
                self.match.apply(table.event)
            self.match.seats, self.snapshot, self._updated_at = table.seats, table, time.monotonic()
            self._note_entropy()
            if table.event.kind in ("join", "leave", "back"):
                self._check_seats()

    def _check_seats(self) -> None:
        """Ask which seats are ours: one may have been left from another device, or granted."""
        if self.asked and self.take_seat(self.asked):
            return
        if self.yours:
            now = read_snapshot(with_retries(self.client.get))
            self.yours, self.guests.present = now.yours, now.guests
            if not self.yours:
                self.saved.discard()

    def take_seat(self, saved: SavedSeat) -> bool:
        """Stop watching if this token holds a seat, and say whether it does."""
        yours = read_snapshot(with_retries(Client(saved.link, saved.token).get)).yours
        if yours:
            self.saved, self.client.token = saved, saved.token
            self.yours, self.asked = yours, None
            # A seat counts as connected only through a stream that carries its token.
            self._updates.listen(partial(self.client.follow, self.match.version))
        return bool(yours)

    def _check_request(self) -> None:
        """If our request for a seat is no longer pending, take the seat or say it was refused."""
        if not (asked := self.asked) or self._is_asked_for(asked.name):
            return
        # The update may have been sent before the request was made, so ask the server again.
        self.requests.note(read_snapshot(with_retries(self.client.get)).requests)
        if not (self._is_asked_for(asked.name) or self.take_seat(asked)):
            say(msg("You were not given {name}'s seat, and are still watching.", name=asked.name))
            asked.discard()
            self.asked = None

    def _is_asked_for(self, name: str) -> bool:
        return any(self.match.names[each.seat] == name for each in self.requests.of("seat"))

    def _note_entropy(self) -> None:
        if self.snapshot.all_entropy and not self.saved.all_entropy:
            self.saved = self.saved._replace(all_entropy=self.snapshot.all_entropy)
            self.saved.save()

    def _note_presence(self, connected: frozenset[int]) -> None:
        def others(seats: frozenset[int]) -> str:
            return listed(filter(None, (self.match.names[at] for at in sorted(seats - self.yours))))

        if names := others(connected - self.connected):
            say(msg("Connected: {names}.", names=names), style=FAINT)
        if names := others(self.connected - connected):
            say(msg("Offline: {names}.", names=names), style=FAINT)
        self.connected = connected

    def seat_lines(self) -> Lines:
        """Who sits where, and who is connected."""
        rows: list[tuple[Piece, Piece]] = []
        for at, seat in enumerate(self.match.seats):
            name = line(f"{at + 1}. ", seat.name or msg("Open"), style=colour(at))
            stand_in = msg("a bot stands in") if seat.away else ""
            rows.append((name, (joined([self._occupant(at), stand_in], ", "), FAINT)))
        return columns(rows, "<<", header=False)

    def _occupant(self, seat: int) -> str:
        if self.match.seats[seat].open:
            return msg("waiting for a player")
        if self.match.seats[seat].bot:
            return msg("bot")
        if seat in self.yours:
            return msg("you")
        return msg("connected") if seat in self.connected else msg("offline")
