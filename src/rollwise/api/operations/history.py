"""All of the caller's games: listed, dropped and added up."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from rollwise.api.caller import Caller
from rollwise.api.operation import Operation
from rollwise.api.parameters import Wait
from rollwise.people import stats as statistics
from rollwise.people.stats import StatsView
from rollwise.tables.player import First, HistoryEntry


@Operation("GET /tables")
async def history(
    caller: Caller,
    limit: Annotated[int, Meta(ge=1, le=1000)] = 200,
    first: Annotated[
        First | None,
        Meta(description="At the top: online games where it is your turn, or all unfinished ones"),
    ] = None,
    before: Annotated[str | None, Meta(description="The last id of the page before")] = None,
) -> list[HistoryEntry]:
    """The games, newest first. Beyond loopback, only your own."""
    return await caller.work(partial(caller.player.history, limit, first, before))


@Operation("DELETE /tables/{id}", status=204)
async def delete_table(caller: Caller, id: str) -> None:
    """Drop a game in which every person's seat is yours."""
    await caller.delete(id)


@Operation("GET /stats")
async def stats(caller: Caller, name: str | None = None, wait: Wait = True) -> StatsView:
    """Results, loss and luck over the finished games that you can list.

    `left_out`, if it is there, has a sentence for each game that is damaged or too long to review.
    `pending`, if it is there, counts the games that have no loss and luck yet.
    """
    player = caller.player
    left_out = caller.unreadable_games() + await caller.review_new_games("all" if wait else "quick")
    add_up = partial(statistics.added_up, caller.store, name, player.games, left_out)
    return await caller.work(add_up, kind="stats")
