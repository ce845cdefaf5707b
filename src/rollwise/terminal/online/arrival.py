"""Arriving at a table: back to a seat that is remembered, into an open one, or as a watcher."""

import secrets
from contextlib import suppress

from rollwise.games.errors import UnreadableError
from rollwise.games.reading import tidy
from rollwise.match.seats import PERSON, name_key, parse_name, spare_names
from rollwise.terminal.console import FAINT, line, say
from rollwise.terminal.keyboard import read_line
from rollwise.terminal.online.answers import Snapshot, read_snapshot, read_token
from rollwise.terminal.online.client import Client
from rollwise.terminal.online.errors import RefusedError
from rollwise.terminal.online.link import Link
from rollwise.terminal.online.tickets import Ticket, remembered, tickets_for
from rollwise.terminal.sitting import Quit
from rollwise.terminal.streams import complain, person_types

_FULL = 409


def arrive(link: Link, name: str | None, token: str | None, watch: bool = False) -> Ticket:
    """The ticket with which to sit at a table, or to watch it. It has been saved."""
    client = Client(link)
    table = read_snapshot(client.get())
    # The commitment is put away before any randomness leaves this machine.
    seen = remembered(link.id)
    everybodys = ",".join(seen.everybodys or ())
    watcher = Ticket(*link, seen.commitment or table.commitment, everybodys=everybodys)
    watcher.save()
    if watch:
        return watcher
    if token:
        return _claim(client, watcher._replace(token=token))
    if ticket := _remembered_seat(client, name):
        return ticket
    if any(seat.open for seat in table.seats):
        return _join(client, watcher, table, name)
    say("Every seat at this table is taken, so you are watching.")
    return watcher


def _remembered_seat(client: Client, name: str | None) -> Ticket | None:
    for ticket in reversed(tickets_for(client.link.id)):
        meant = name is None or name_key(name) == name_key(ticket.name)
        if ticket.token and ticket.link == client.link and meant:
            if read_snapshot(Client(ticket.link, ticket.token).get()).yours:
                return ticket
            ticket.discard()  # The seat was given up in the lobby, and its randomness with it.
    return None


def _claim(client: Client, ticket: Ticket) -> Ticket:
    client.token = ticket.token
    table = read_snapshot(client.get())
    if not table.yours:
        raise UnreadableError(
            "That link holds no seat at this table any more. Leave out #seat= to join or watch."
        )
    ticket = ticket._replace(name=table.seats[min(table.yours)].name)
    for old in tickets_for(ticket.id):
        if (old.link, old.name) == (ticket.link, ticket.name):
            ticket = ticket._replace(entropy=old.entropy)
    with suppress(RefusedError):  # It is too late, or the seat has added its own already.
        client.post("/entropy", {"entropy": (entropy := secrets.token_hex(16))})
        ticket = ticket._replace(entropy=entropy)
    ticket.save()
    return ticket


def _join(client: Client, watcher: Ticket, table: Snapshot, name: str | None) -> Ticket:
    asking = name is None and person_types()
    while True:
        try:
            chosen = _ask_name() if asking else name or next(spare_names(PERSON, table.seats))
            if not chosen:
                return watcher
            entropy = secrets.token_hex(16)
            token = read_token(client.post("/join", {"name": chosen, "entropy": entropy}))
        except (RefusedError, UnreadableError) as error:
            if isinstance(error, RefusedError) and error.status == _FULL:
                say("Somebody else took the last seat, so you are watching.")
                return watcher
            if not asking:
                raise
            complain(str(error))
        else:
            ticket = watcher._replace(entropy=entropy, name=chosen, token=token)
            ticket.save()
            return ticket


def _ask_name() -> str:
    say("A seat is open. Type your name to take it, or press Enter to watch.", style=FAINT)
    typed = read_line(line(("Your name > ", "bold")))
    if typed is None or tidy(typed) == "quit":
        raise Quit
    return typed and parse_name(typed)
