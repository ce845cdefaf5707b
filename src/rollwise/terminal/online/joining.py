"""Joining a table: in a seat that was saved here, in an open one, or as a watcher."""

import secrets
from contextlib import suppress
from functools import partial

from rollwise.api.operations.playing import TableWithToken
from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import tidy
from rollwise.match.seats import PERSON, name_key, parse_name, spare_names
from rollwise.tables.views import TableView
from rollwise.terminal.console import FAINT, WARNING, line, say
from rollwise.terminal.game_loop import Quit
from rollwise.terminal.keyboard import confirm, read_line
from rollwise.terminal.online.client import Client, with_retries
from rollwise.terminal.online.errors import RefusedError
from rollwise.terminal.online.link import Link
from rollwise.terminal.online.responses import checked_token, decoded, seats_of
from rollwise.terminal.online.saved_seat import SavedSeat, dice_evidence, saved_seats
from rollwise.terminal.streams import input_is_terminal, print_error
from rollwise.text.messages import listed, msg

_FULL = 409


def join_table(link: Link, name: str | None, token: str | None, watch: bool = False) -> SavedSeat:
    """Take a seat at a table, or else watch it. What is returned has been saved."""
    client = Client(link)
    table = client.table()
    watcher = _watcher(link, table)
    if watch:
        return watcher
    if token:
        return _claim(client, watcher._replace(token=token))
    if saved := held_seat(link, name):
        return saved
    if any(seat["open"] for seat in table["seats"]):
        agreed = table["dice"]["source"] != "real" or _agrees_to_real_dice()
        return _join(client, watcher, table, name) if agreed else watcher
    say(msg("Every seat at this table is taken, so you are watching."))
    return watcher


def join_rematch(saved: SavedSeat, id: str) -> SavedSeat:
    """Go to the rematch's table. Somebody who had left the last game takes an open seat."""
    link = saved.link._replace(id=id)
    client = Client(link, saved.token)
    table = client.table()
    if table["yours"]:
        return _claim(client, _watcher(link, table)._replace(token=saved.token))
    return join_table(link, saved.name, None, watch=not saved.token)


def _watcher(link: Link, table: TableView) -> SavedSeat:
    # The commitment is saved before any randomness is sent, so the server cannot swap it later.
    seen = dice_evidence(link.id)
    all_entropy = ",".join(seen.all_entropy or ())
    commitment = seen.commitment or table["dice"].get("commitment", "")
    watcher = SavedSeat(*link, commitment, all_entropy=all_entropy)
    watcher.save()
    return watcher


def held_seat(link: Link, name: str | None) -> SavedSeat | None:
    """A saved seat that the server still accepts. With no `name`, any saved seat will do."""
    for saved in reversed(saved_seats(link.id)):
        same_name = name is None or name_key(name) == name_key(saved.name)
        if saved.token and saved.link == link and same_name:
            table = Client(link, saved.token).table()
            if table["yours"]:
                return saved
            if not any(request["kind"] == "seat" for request in table["requests"]):
                # The seat was given up or never granted, so its randomness is not in the dice.
                saved.discard()
    return None


def _agrees_to_real_dice() -> bool:
    say(
        msg(
            "This table uses real dice: each player throws their own and types what came up. "
            "Nothing checks the throws."
        ),
        style=WARNING,
    )
    return not input_is_terminal() or confirm(msg("Take a seat?"))


def _claim(client: Client, saved: SavedSeat) -> SavedSeat:
    client.token = saved.token
    table = client.table()
    if not table["yours"]:
        raise UnreadableError(
            msg(
                "That link holds no seat at this table any more. Leave out #seat= to join or watch."
            )
        )
    saved = saved._replace(name=table["seats"][min(table["yours"])]["name"])
    for old in saved_seats(saved.id):
        if (old.link, old.name) == (saved.link, saved.name):
            saved = saved._replace(entropy=old.entropy)
    with suppress(RefusedError):  # It is too late, or the seat has added its own already.
        client.post("/entropy", {"entropy": (entropy := secrets.token_hex(16))})
        saved = saved._replace(entropy=entropy)
    saved.save()
    return saved


def _join(client: Client, watcher: SavedSeat, table: TableView, name: str | None) -> SavedSeat:
    asking = name is None and input_is_terminal()
    seat = _seat_meant(table)
    while True:
        try:
            chosen = _ask_name() if asking else name or next(spare_names(PERSON, seats_of(table)))
            if not chosen:
                return watcher
            saved = watcher.for_seat(chosen, secrets.token_hex(16))
            return _post_join(client, saved, seat)
        except (RefusedError, UnreadableError) as error:
            if isinstance(error, RefusedError) and error.status == _FULL:
                say(msg("Somebody else took the last seat, so you are watching."))
                return watcher
            if not asking:
                raise
            print_error(error.message)
            seat = _seat_meant(client.table())


def _seat_meant(table: TableView) -> int | None:
    """If the open seats have different head starts, the guest is asked which is theirs."""
    free = [at for at, seat in enumerate(table["seats"]) if seat["open"]]
    by_points = {str(table["head_starts"][at]): at for at in reversed(free)}
    while len(by_points) > 1:
        say(msg("Which head start is yours: {choices}?", choices=listed(reversed(by_points), "or")))
        if (typed := read_line(line("> ", style="bold"))) is None or tidy(typed) == "quit":
            raise Quit
        if tidy(typed) in by_points:
            return by_points[tidy(typed)]
    return None


def _post_join(client: Client, saved: SavedSeat, seat: int | None) -> SavedSeat:
    """Join. The same token gets the same seat, so the request is safe to repeat."""
    body = {"name": saved.name, "entropy": saved.entropy, "token": saved.token, "seat": seat}
    try:
        answer = with_retries(
            partial(client.post, "/join", body), msg("No answer yet. Trying again.")
        )
    except RefusedError:
        saved.discard()
        raise
    saved = saved._replace(token=checked_token(decoded(answer, TableWithToken)["token"]))
    saved.save()
    return saved


def _ask_name() -> str:
    say(msg("A seat is open. Type your name to take it, or press Enter to watch."), style=FAINT)
    typed = read_line(line(msg("Your name"), " > ", style="bold"))
    if typed is None or tidy(typed) == "quit":
        raise Quit
    return typed and parse_name(typed)
