"""A server's table as this terminal follows it: its events, replayed through our own rules."""

import time
from functools import partial

from rollwise.match import Match
from rollwise.match.dice import RealDice
from rollwise.messages import listed
from rollwise.tables.table import status_of
from rollwise.terminal.console import FAINT, Lines, Piece, colour, columns, say
from rollwise.terminal.online.answers import (
    making_sense,
    read_event,
    read_requests,
    read_seats,
    read_snapshot,
)
from rollwise.terminal.online.client import Client, News, patiently
from rollwise.terminal.online.errors import ServerError
from rollwise.terminal.online.inbox import Inbox
from rollwise.terminal.online.requests import Requests
from rollwise.terminal.online.tickets import Ticket
from rollwise.terminal.streams import complain


class Mirror:
    def __init__(self, ticket: Ticket, inbox: Inbox) -> None:
        self.ticket, self.client = ticket, Client(ticket.link, ticket.token)
        self.table = table = read_snapshot(patiently(self.client.get))
        self.yours = table.yours
        self.match = Match(table.game, table.seats, RealDice() if table.real_dice else None)
        log = patiently(partial(self.client.get, "/log"))
        with making_sense():
            for version in range(table.version):
                self.match.apply(read_event(log[version], table.game.seats))
        self.connected = table.connected | table.yours
        self._heard = time.monotonic()
        self._note_entropy()
        self.requests = Requests()
        self.requests.note(table.requests)
        #: The ticket that will play a seat that we have asked for, once that is granted.
        self.asked: Ticket | None = None
        self._inbox = inbox
        inbox.listen(partial(self.client.follow, table.version))

    @property
    def in_lobby(self) -> bool:
        return any(seat.open for seat in self.match.seats)

    @property
    def away(self) -> bool:
        """Whether a bot stands in for a seat of ours."""
        return any(self.match.seats[seat].away for seat in self.yours)

    @property
    def awaited(self) -> int | None:
        """The seat of the person whose move it is."""
        seat: int | None = self.match.state.to_move
        return seat if status_of(self.match.seats, self.match.state) == "person" else None

    @property
    def idle(self) -> bool:
        """Whether the seat to move has sat so long that it may be handed to a bot."""
        wait = self.table.idle_in
        return wait is not None and time.monotonic() > self._heard + wait

    @property
    def unattended(self) -> list[int]:
        """The seats of people who are not connected."""
        seats = enumerate(self.match.seats)
        return [at for at, seat in seats if not (seat.open or seat.bot or at in self.connected)]

    @property
    def situation(self) -> object:
        """All that decides what a player may do now."""
        position = len(self.match.steps), self.match.state
        return position, self.awaited, self.away, self.yours, self.table.rematch

    def hear(self, news: News) -> None:
        """Take in one piece of news. Raises ServerError if the table cannot be followed."""
        if news.kind == "failed":
            raise news.data
        if news.kind == "lost":
            complain("The connection is lost. Trying again; your seat is safe.")
        elif news.kind == "found":
            say("Connected again.", style=FAINT)
        elif news.kind == "presence":
            with making_sense():
                self._note_presence(read_seats(news.data["connected"], len(self.match.seats)))
                self.requests.note(read_requests(news.data, len(self.match.seats)))
            self._await_answer()
        elif (table := read_snapshot(news.data)).version > self.match.version:
            due = table.version == self.match.version + 1 and table.game == self.match.game
            if not due or not table.event:
                raise ServerError("The server skipped a move. Join again to catch up.")
            with making_sense():
                self.match.apply(table.event)
            self.match.seats, self.table, self._heard = table.seats, table, time.monotonic()
            self._note_entropy()
            if table.event.kind in ("join", "leave", "back"):
                self._check_seats()

    def _check_seats(self) -> None:
        """Ask which seats are ours: one may have been left from another device, or granted."""
        if self.asked and self.take_up(self.asked):
            return
        if self.yours:
            self.yours = read_snapshot(patiently(self.client.get)).yours
            if not self.yours:
                self.ticket.discard()

    def take_up(self, ticket: Ticket) -> bool:
        """Stop watching if this ticket holds a seat, and say whether it does."""
        yours = read_snapshot(patiently(Client(ticket.link, ticket.token).get)).yours
        if yours:
            self.ticket, self.client.token = ticket, ticket.token
            self.yours, self.asked = yours, None
            # A seat counts as connected only through a stream that carries its token.
            self._inbox.listen(partial(self.client.follow, self.match.version))
        return bool(yours)

    def _await_answer(self) -> None:
        """Tell a watcher whose request has gone, unless that is because it was granted."""
        if not (asked := self.asked) or self._is_asked_for(asked.name):
            return
        # The news may be older than the request.
        self.requests.note(read_snapshot(patiently(self.client.get)).requests)
        if not (self._is_asked_for(asked.name) or self.take_up(asked)):
            say(f"You were not given {asked.name}'s seat, and are still watching.")
            asked.discard()
            self.asked = None

    def _is_asked_for(self, name: str) -> bool:
        return any(self.match.names[each.seat] == name for each in self.requests.of("seat"))

    def _note_entropy(self) -> None:
        if self.table.everybodys and not self.ticket.everybodys:
            self.ticket = self.ticket._replace(everybodys=self.table.everybodys)
            self.ticket.save()

    def _note_presence(self, connected: frozenset[int]) -> None:
        changes = {"Connected": connected - self.connected, "Offline": self.connected - connected}
        self.connected = connected
        for change, seats in changes.items():
            if names := [
                name for at in sorted(seats - self.yours) if (name := self.match.names[at])
            ]:
                say(f"{change}: {listed(names)}.", style=FAINT)

    def seat_lines(self) -> Lines:
        """Who sits where, and who is connected."""
        rows: list[tuple[Piece, Piece]] = []
        for at, seat in enumerate(self.match.seats):
            state = (
                "you" if at in self.yours else "connected" if at in self.connected else "offline"
            )
            state = "waiting for a player" if seat.open else "bot" if seat.bot else state
            state += ", a bot stands in" * seat.away
            rows.append(((f"{at + 1}. {seat.name or 'Open'}", colour(at)), (state, FAINT)))
        return columns(rows, "<<", header=False)
