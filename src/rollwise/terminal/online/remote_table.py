"""A server's table as this terminal follows it: its events, replayed through our own rules."""

import time
from functools import partial

from rollwise.match import Match
from rollwise.match.dice import RealDice
from rollwise.tables.replay import LogEntry
from rollwise.tables.requests import SeatRequestView
from rollwise.tables.table import status_of
from rollwise.tables.views import TableView
from rollwise.terminal.console import FAINT, Lines, Piece, colour, columns, line, say
from rollwise.terminal.online.client import Client, Update, with_retries
from rollwise.terminal.online.errors import ServerError
from rollwise.terminal.online.guests import Guests
from rollwise.terminal.online.pending_requests import PendingRequests
from rollwise.terminal.online.responses import (
    decoded,
    event_of,
    game_of,
    parsing_response,
    read_presence,
    seats_of,
)
from rollwise.terminal.online.saved_seat import SavedSeat, saved_seats
from rollwise.terminal.online.update_queue import UpdateQueue
from rollwise.terminal.streams import print_error
from rollwise.text.messages import joined, listed, msg


class RemoteTable:
    """A local copy of the match, with who is connected and which seats are played from here."""

    def __init__(self, saved: SavedSeat, updates: UpdateQueue) -> None:
        self.saved, self.client = saved, Client(saved.link, saved.token)
        table = with_retries(self.client.table)
        #: The table as the server last sent it. The position is replayed, and not read from here.
        self.latest: TableView = table
        self.yours, self.guests = frozenset(table["yours"]), Guests(table["guests"])
        dice = RealDice() if table["dice"]["source"] == "real" else None
        self.match = Match(game_of(table), seats_of(table), dice)
        log = decoded(with_retries(partial(self.client.get, "/log")), list[LogEntry])
        with parsing_response():
            for version in range(table["version"]):
                self.match.apply(event_of(log[version], len(table["seats"])))
        self.connected = self.yours | {
            at for at, seat in enumerate(table["seats"]) if seat["connected"]
        }
        self._updated_at = time.monotonic()
        self._note_entropy()
        self.requests = PendingRequests()
        self.requests.note(table["requests"])
        #: The seat that this watcher has asked for, with the token that will play it if granted.
        self.asked = self._asked_earlier() if table["slow"] and not self.yours else None
        self._updates = updates
        updates.listen(partial(self.client.follow, table["version"]))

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
        wait = self.latest["idle_in"]
        return wait is not None and time.monotonic() > self._updated_at + wait

    @property
    def warned(self) -> SeatRequestView | None:
        """The warning that the seat to move has been given."""
        return next(
            (each for each in self.requests.of("move") if each["seat"] == self.person_to_move), None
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
        return position, self.person_to_move, self.away, self.yours, self.latest["rematch"]

    def apply(self, update: Update) -> None:
        """Apply one update. Raises ServerError if the table cannot be followed."""
        if update.kind == "failed":
            raise update.data
        if update.kind == "disconnected":
            print_error(msg("The connection is lost. Trying again; your seat is safe."))
        elif update.kind == "reconnected":
            say(msg("Connected again."), style=FAINT)
        elif update.kind == "presence":
            presence = read_presence(update.data, len(self.match.seats))
            self._note_presence(frozenset(presence["connected"]))
            self.requests.note(presence.get("requests", []))
            self._check_request()
        else:
            self._advance_to(update.data)

    def _advance_to(self, table: TableView) -> None:
        if table["version"] <= self.match.version:
            return
        is_next = table["version"] == self.match.version + 1 and game_of(table) == self.match.game
        if not is_next or not table["event"]:
            raise ServerError(msg("The server skipped a move. Join again to catch up."))
        event = event_of(table["event"], len(table["seats"]))
        with parsing_response():
            self.match.apply(event)
        self.match.seats, self.latest, self._updated_at = seats_of(table), table, time.monotonic()
        self._note_entropy()
        if event.kind in ("join", "leave", "back"):
            self._check_seats()

    def _check_seats(self) -> None:
        """Ask which seats are ours: one may have been left from another device, or granted."""
        if self.asked and self.take_seat(self.asked):
            return
        if self.yours:
            now = with_retries(self.client.table)
            self.yours, self.guests.present = frozenset(now["yours"]), now["guests"]
            if not self.yours:
                self.saved.discard()

    def take_seat(self, saved: SavedSeat) -> bool:
        """Stop watching if this token holds a seat, and say whether it does."""
        yours = frozenset(with_retries(Client(saved.link, saved.token).table)["yours"])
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
        self.requests.note(with_retries(self.client.table)["requests"])
        if not (self._is_asked_for(asked.name) or self.take_seat(asked)):
            say(msg("You were not given {name}'s seat, and are still watching.", name=asked.name))
            asked.discard()
            self.asked = None

    def _asked_earlier(self) -> SavedSeat | None:
        own = (each for each in saved_seats(self.saved.id) if each.link == self.saved.link)
        return next((each for each in own if each.token and self._is_asked_for(each.name)), None)

    def _is_asked_for(self, name: str) -> bool:
        return any(self.match.names[each["seat"]] == name for each in self.requests.of("seat"))

    def _note_entropy(self) -> None:
        """Save every seat's randomness as it first stands after a throw, which makes it final."""
        all_entropy = ",".join(self.latest["dice"].get("entropy", ()))
        if all_entropy and self.latest["steps"] and not self.saved.all_entropy:
            self.saved = self.saved._replace(all_entropy=all_entropy)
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
            name = line(f"{at + 1}. ", seat.label or msg("Open seat"), style=colour(at))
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
