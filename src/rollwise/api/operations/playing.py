"""Opening tables, and playing at them."""

import time
from typing import Annotated, Any

from msgspec import Meta, Struct

from rollwise.api.caller import Caller, OnlineCaller
from rollwise.api.operation import Events, Operation, Unchecked
from rollwise.api.parameters import BestOf, Date, Rules, Version
from rollwise.club.host.seats import give
from rollwise.games import Game, new_game
from rollwise.games.bounds import short
from rollwise.games.errors import UnreadableError, about
from rollwise.match import Seat
from rollwise.match.details import read_details
from rollwise.match.seats import parse_name
from rollwise.people import you
from rollwise.people.owners import owner_of
from rollwise.tables.errors import NotAllowedError
from rollwise.tables.player import PlayerTableView
from rollwise.tables.room import USUAL_SEATS, checked_seats
from rollwise.tables.table import Table
from rollwise.tables.views import TableView
from rollwise.text.messages import msg


class WantedSeat(Struct, forbid_unknown_fields=True):
    """A person's `name`, a `bot`'s level such as best, or `open` for a friend to take.

    With `member`, the seat is on the devices of your club's member of that name, and not on yours.
    """

    name: str | None = None
    bot: Annotated[str, Meta(min_length=1)] | None = None
    open: bool = False
    member: bool = False


class TableWithToken(PlayerTableView):
    """A table, and the new token that plays your seats there. The app has no tokens."""

    token: str | None


def _seat(at: int, wanted: WantedSeat) -> Seat:
    is_taken = wanted.name is not None or wanted.bot is not None
    if wanted.open == is_taken or (wanted.member and (wanted.open or wanted.bot)):
        raise UnreadableError(
            msg('A seat is {{"name": "Ana"}}, {{"bot": "best"}} or {{"open": true}}.')
        )
    with about(f"seats.{at}"):
        name = "" if wanted.name is None else parse_name(wanted.name)
        return Seat(name, wanted.bot and short(wanted.bot, msg("a bot's level")))


def game_and_seats(
    name: str, rules: Rules, wanted: list[WantedSeat] | None
) -> tuple[Game[Any], tuple[Seat, ...]]:
    """The seats are counted before any is read, so that a long list is refused quickly."""
    game = new_game(name, rules, len(USUAL_SEATS if wanted is None else wanted))
    seats = USUAL_SEATS if wanted is None else [_seat(*each) for each in enumerate(wanted)]
    return game, checked_seats(game, seats)


@Operation("POST /tables", status=201)
async def open_table(
    caller: Caller,
    game: str,
    rules: Rules = None,
    seats: list[WantedSeat] | None = None,
    real_dice: bool = False,
    coaching: bool = False,
    pad: Annotated[bool, Meta(description="Keep a score pad, told only each turn's score")] = False,
    date: Date = None,
    best_of: BestOf = None,
    slow: Annotated[bool, Meta(description="An online game that may take days")] = False,
) -> TableWithToken:
    """Start a game: by default, you against the computer. The `token` plays the named seats."""
    chosen, checked = game_and_seats(game, rules, seats)
    members = [at for at, each in enumerate(seats or ()) if each.member]
    is_online = bool(members) or any(seat.open for seat in checked)
    if is_online and not isinstance(caller, OnlineCaller):
        raise NotAllowedError(msg("Playing with friends by a link needs a server."))
    if members and pad:
        raise UnreadableError(msg("A score pad is for people at one table. Give each a name."))
    await caller.require_welcome()
    caller.spend("tables")
    details = read_details(time.time(), date, best_of=best_of)
    details |= {"online": is_online, "slow": slow and is_online}
    theirs = {at: await caller.member_tokens(checked[at].name) for at in members}
    own_devices = await caller.member_tokens() if is_online else []
    caller.remember()
    owner = owner_of(caller.player.games)
    token, hashes = caller.new_token()
    options = {"real_dice": real_dice, "coaching": coaching, "pad": pad}

    def opening() -> Table:
        opened = caller.player.open(
            chosen, checked, hashes + own_devices, details=details, **options
        )
        for at, held_by in theirs.items():
            give(opened, at, held_by)
        you.guess_who(caller.store, owner, [e for at, e in enumerate(checked) if at not in theirs])
        return opened

    return {**await caller.open(opening), "token": token}


@Operation("GET /tables/{id}")
async def table(caller: Caller, id: str) -> PlayerTableView:
    """The table. Knowing its id is enough to watch."""
    return await caller.table_after(id)


@Operation("GET /tables/{id}/events", media_type="text/event-stream")
async def events(
    caller: Caller,
    id: str,
    after: Annotated[int, Meta(ge=0)] | None = None,
    pulse: Annotated[bool, Meta(description="Send a `pulse` event every two seconds")] = False,
) -> Events[TableView]:
    """Server-sent events: the table at each version, which is also the event's id."""
    return Events(id, after, pulse)


@Operation("POST /tables/{id}/moves", who="token")
async def move(
    caller: Caller,
    id: str,
    version: Version,
    move: Unchecked[Annotated[str, Meta(examples=["roll", "keep 3 3 5", "score full-house"])]],
    dice: Unchecked[list[int] | str | None] = None,
    seat: Annotated[int | None, Meta(description="Whose entry it is, on a score pad")] = None,
) -> PlayerTableView:
    """Make a move. With real dice, `dice` is what you threw. Bots reply just after the answer."""

    def play(table: Table) -> None:
        if seat is None:
            caller.player.move(table, version, move, dice)
        else:
            caller.player.enter(table, version, seat, move)

    return await caller.table_after(id, play, is_move=True)


@Operation("POST /tables/{id}/undo", who="token")
async def undo(caller: Caller, id: str, version: Version | None = None) -> PlayerTableView:
    """Take your last choice back, where the table allows it."""
    return await caller.table_after(id, lambda table: caller.player.undo(table, version))


@Operation("POST /tables/{id}/redo", who="token")
async def redo(caller: Caller, id: str, version: Version | None = None) -> PlayerTableView:
    """Put back what your last undo took, if no move has been made since."""
    return await caller.table_after(id, lambda table: caller.player.redo(table, version))


@Operation("POST /tables/{id}/rematch", who="token")
async def rematch(caller: Caller, id: str) -> PlayerTableView:
    """The next game of the same players. Asking twice gives the same one."""

    def again(old: Table) -> Table:
        if caller.player.own_seats(old) and old.row.over and not old.row.rematch:
            caller.spend("tables")
        return caller.player.rematch(old)

    return await caller.table_after((await caller.at_table(id, again)).id)
