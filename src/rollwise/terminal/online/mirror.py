"""A server's table as this terminal follows it: its events, replayed through our own rules."""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rollwise.games.reading import listed
from rollwise.match import Match
from rollwise.match.dice import RealDice
from rollwise.tables.table import status_of
from rollwise.terminal.console import FAINT, Lines, Piece, colour, columns, say
from rollwise.terminal.online.answers import making_sense, read_event, read_seats, read_snapshot
from rollwise.terminal.online.client import Client, News, Outage
from rollwise.terminal.online.errors import ServerError, UnreachableError
from rollwise.terminal.online.inbox import Inbox
from rollwise.terminal.online.tickets import Ticket
from rollwise.terminal.streams import complain

T = TypeVar("T")


def patiently(request: Callable[[], T]) -> T:
    """Make a request that is safe to repeat, until the server answers it."""
    outage = Outage()
    while True:
        try:
            return request()
        except UnreachableError as error:
            outage.wait(error)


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
    def situation(self) -> object:
        """All that decides what a player may do now."""
        return len(self.match.steps), self.match.state, self.awaited, self.away, self.table.rematch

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
        elif (table := read_snapshot(news.data)).version > self.match.version:
            due = table.version == self.match.version + 1 and table.game == self.match.game
            if not due or not table.event:
                raise ServerError("The server skipped a move. Join again to catch up.")
            with making_sense():
                self.match.apply(table.event)
            self.match.seats, self.table, self._heard = table.seats, table, time.monotonic()
            self._note_entropy()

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
