"""All of the caller's games: listed, searched, mended, deleted and added up."""

import time
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct

from rollwise.api.caller import Caller, WorkerCaller
from rollwise.api.new_games import catch_up
from rollwise.api.operation import Operation
from rollwise.api.parameters import BestOf, Date, Rules, Since, Until, Wait
from rollwise.club.device import membership
from rollwise.games import new_game
from rollwise.match.details import read_details
from rollwise.people import mending, searching
from rollwise.people import stats as statistics
from rollwise.people.owners import OWNER
from rollwise.people.stats import StatsView
from rollwise.tables import bin
from rollwise.tables.courses import counted
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.player import First, HistoryEntry
from rollwise.tables.table import Table
from rollwise.transfer import deleting

#: For as many seats as a table has: a value, by the name that the seat has now.
_BY_NAME = Meta(max_length=8)


class GivenTotal(Struct, forbid_unknown_fields=True):
    name: str
    total: int | str


class EntryWithToken(HistoryEntry):
    """A game of the history, and the new token that plays its seats. The app has no tokens."""

    token: str | None


@Operation("GET /tables", queue="study")
async def history(
    caller: WorkerCaller,
    limit: Annotated[int, Meta(ge=1, le=1000)] = 200,
    first: Annotated[
        First | None,
        Meta(description="At the top: online games where it is your turn, or all unfinished ones"),
    ] = None,
    before: Annotated[str | None, Meta(description="The last id of the page before")] = None,
    player: str | None = None,
    game: Annotated[str | None, Meta(description="Such as pig or yatzy")] = None,
    since: Since = None,
    until: Until = None,
    note: Annotated[str | None, Meta(description="Words that the note holds")] = None,
    deleted: Annotated[bool, Meta(description="List the bin instead")] = False,
) -> list[HistoryEntry]:
    """The games, newest first. Beyond loopback, only your own."""
    games = searching.in_period(caller.player.games, since, until)._replace(deleted=deleted)
    deleting.empty_old(caller.store, games)
    found = searching.search(caller.store, games, player, game, note)
    return caller.player.history(limit, first, before, found)


@Operation("GET /tables/{id}/details")
async def details(caller: Caller, id: str) -> HistoryEntry:
    """One of your games as the history lists it, also if it is in the bin."""
    return await caller.work(partial(caller.player.entry, id))


@Operation("POST /tables/{id}/details")
async def edit(
    caller: Caller,
    id: str,
    date: Date = None,
    note: str | None = None,
    names: Annotated[dict[str, str], _BY_NAME] | None = None,
    totals: Annotated[dict[str, int | str], _BY_NAME] | None = None,
    best_of: BestOf = None,
) -> HistoryEntry:
    """Mend one game. `names` and `totals` go by present names: `{"Sara": "Sarah"}`.

    Totals can be changed only where nothing else is known.
    """
    started = await caller.at_table(id, lambda table: table.row.started)
    given = read_details(started, date, note, best_of)
    mend = partial(mending.mend, caller.store, caller.player, given, names or {}, totals or {})
    await caller.at_table(id, mend)
    return await details(caller, id)


@Operation("POST /results", status=201)
async def add_game(
    caller: Caller,
    game: str,
    totals: list[GivenTotal],
    rules: Rules = None,
    date: Date = None,
    note: str | None = None,
) -> EntryWithToken:
    """Add a past game of which only the totals are known."""
    chosen, given = new_game(game, rules, len(totals)), read_details(time.time(), date, note)
    await caller.require_welcome()
    caller.spend("imported")
    token, hashes = caller.new_token()
    scores = [(each.name, each.total) for each in totals]
    add = partial(mending.add_past_game, caller.store, chosen, scores, given, hashes)
    row = await caller.work(add)
    return {**await details(caller, row.id), "token": token}


@Operation("DELETE /tables/{id}", status=204)
async def delete_table(
    caller: Caller,
    id: str,
    for_good: Annotated[bool, Meta(description="Without the 30 days in the bin")] = False,
) -> None:
    """Put a game in the bin, if every person's seat in it is yours."""
    store, player = caller.store, caller.player

    def delete() -> None:
        try:
            row = player.room.row(id, even_deleted=for_good)
            if player.is_owner:
                Table(store, row)  # The replay shows any damage.
        except DamagedGameError:  # It leaves no trace, so that a backup can bring it back sound.
            if not player.is_owner:
                raise
            membership.fetch_again(store, OWNER)
            store.delete(id)
            return
        player.require_deletable(row)
        if for_good:
            deleting.delete_for_good(store, row)
        else:
            store.save(bin.deletion(store, row))

    await caller.work(delete)
    caller.forget(id)


@Operation("POST /tables/{id}/restore")
async def restore(caller: Caller, id: str) -> HistoryEntry:
    """Take a game out of the bin. It is safe to repeat."""

    def take_out() -> None:
        caller.player.require_deletable(row := caller.player.room.row(id, even_deleted=True))
        if row.binned:
            caller.store.save(bin.restoring(row))

    await caller.work(take_out)
    return await details(caller, id)


@Operation("GET /stats", queue="study")
async def stats(
    caller: WorkerCaller,
    name: str | None = None,
    wait: Wait = True,
    since: Since = None,
    until: Until = None,
    review: Annotated[bool, Meta(description="If false, no game is reviewed for it")] = True,
) -> StatsView:
    """Results, loss and luck over the finished games that you can list.

    `left_out`, if it is there, has a sentence for each game that is damaged or too long to review.
    `pending`, if it is there, counts the games that have no loss and luck yet. With
    `wait=false`, each request reviews a few more of them, the newest first.
    """
    games = counted(caller.store, searching.in_period(caller.player.games, since, until))
    if name is not None:
        games = statistics.played_by(caller.store, games, name)
    left_out = await catch_up(caller, games, "none" if not review else "all" if wait else "few")
    games = games._replace(not_ids=games.not_ids.union(left_out))
    sentences = [*caller.unreadable_games(), *left_out.values()]
    return statistics.added_up(caller.store, name, games, sentences)
