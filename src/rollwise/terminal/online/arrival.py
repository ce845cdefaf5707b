"""Arriving at a table: back to a seat that is remembered, into an open one, or as a watcher."""

import secrets
from contextlib import suppress
from functools import partial

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import tidy
from rollwise.match.seats import PERSON, name_key, parse_name, spare_names
from rollwise.terminal.console import FAINT, WARNING, line, say
from rollwise.terminal.keyboard import is_yes, read_line
from rollwise.terminal.online.answers import Snapshot, read_snapshot, read_token
from rollwise.terminal.online.client import Client, patiently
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
    watcher = _watcher(link, table)
    if watch:
        return watcher
    if token:
        return _claim(client, watcher._replace(token=token))
    if ticket := remembered_seat(link, name):
        return ticket
    if any(seat.open for seat in table.seats):
        agreed = not table.real_dice or _has_real_dice()
        return _join(client, watcher, table, name) if agreed else watcher
    say("Every seat at this table is taken, so you are watching.")
    return watcher


def move_on(ticket: Ticket, id: str) -> Ticket:
    """The ticket for a rematch. Somebody who had left the last game takes an open seat anew."""
    link = ticket.link._replace(id=id)
    client = Client(link, ticket.token)
    table = read_snapshot(client.get())
    if table.yours:
        return _claim(client, _watcher(link, table)._replace(token=ticket.token))
    return arrive(link, ticket.name, None, watch=not ticket.token)


def _watcher(link: Link, table: Snapshot) -> Ticket:
    # The commitment is put away before any randomness leaves this machine.
    seen = remembered(link.id)
    everybodys = ",".join(seen.everybodys or ())
    watcher = Ticket(*link, seen.commitment or table.commitment, everybodys=everybodys)
    watcher.save()
    return watcher


def remembered_seat(link: Link, name: str | None) -> Ticket | None:
    """This machine's ticket for a seat at the table, under this name or under any."""
    for ticket in reversed(tickets_for(link.id)):
        meant = name is None or name_key(name) == name_key(ticket.name)
        if ticket.token and ticket.link == link and meant:
            table = read_snapshot(Client(link, ticket.token).get())
            if table.yours:
                return ticket
            if not any(request.kind == "seat" for request in table.requests):
                ticket.discard()  # The seat was given up or never had, and its randomness with it.
    return None


def _has_real_dice() -> bool:
    say(
        "This table uses real dice: each player throws their own and types what came up. "
        "Nothing checks the throws.",
        style=WARNING,
    )
    return not person_types() or is_yes(read_line(line(("Take a seat? [y/N] ", "bold"))))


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
            return _sit_down(client, watcher.for_seat(chosen, secrets.token_hex(16)))
        except (RefusedError, UnreadableError) as error:
            if isinstance(error, RefusedError) and error.status == _FULL:
                say("Somebody else took the last seat, so you are watching.")
                return watcher
            if not asking:
                raise
            complain(str(error))


def _sit_down(client: Client, ticket: Ticket) -> Ticket:
    """Join. The same token gets the same seat, so the request is safe to repeat."""
    body = {"name": ticket.name, "entropy": ticket.entropy, "token": ticket.token}
    try:
        answer = patiently(partial(client.post, "/join", body), "No answer yet. Trying again.")
    except RefusedError:
        ticket.discard()
        raise
    ticket = ticket._replace(token=read_token(answer))
    ticket.save()
    return ticket


def _ask_name() -> str:
    say("A seat is open. Type your name to take it, or press Enter to watch.", style=FAINT)
    typed = read_line(line(("Your name > ", "bold")))
    if typed is None or tidy(typed) == "quit":
        raise Quit
    return typed and parse_name(typed)
