"""A server's bots. They choose on a worker's thread, so that nobody at the table waits for them."""

import asyncio
from contextlib import suppress
from functools import partial

from rollwise.api import costs
from rollwise.api.caller import needs_a_solve
from rollwise.games.errors import RollwiseError
from rollwise.games.game import Move
from rollwise.server.cache import TableCache
from rollwise.server.stream import EventStream
from rollwise.server.workers import WorkerPool
from rollwise.tables import bots
from rollwise.tables.bots import wants_values
from rollwise.tables.seating import holds_first_throw
from rollwise.tables.table import Table

#: Seconds between looks at a table whose bot waits for a solve that nobody has asked for yet.
_UNTIL_ASKED_FOR = 1.0


class BotRunner:
    def __init__(self, tables: TableCache, workers: WorkerPool) -> None:
        self._tables, self._workers = tables, workers
        self._playing: dict[EventStream, asyncio.Task[None]] = {}

    def start(self, stream: EventStream, client: str | None = None) -> None:
        """Have a table's bots move if it is their turn. Whoever played there last pays."""
        stream.client = client or stream.client
        if stream.table.bot_due and stream not in self._playing:
            self._playing[stream] = asyncio.create_task(self._play(stream))

    async def _play(self, stream: EventStream) -> None:
        try:
            # If an error stops the bots, maintenance.py sees that a move is due and restarts them.
            with suppress(RollwiseError):
                while stream.table.bot_due and not stream.closed:
                    if holds_first_throw(stream.table):
                        await asyncio.sleep(0.1)
                    else:
                        await self._move(stream)
        finally:
            del self._playing[stream]

    async def _move(self, stream: EventStream) -> None:
        async with stream.lock:
            table = stream.table
            if not table.bot_due:
                return
            version, state, level = table.row.version, table.match.state, bots.level(table)
            by_values, may_guess = wants_values(table), bots.may_guess(table)
        coach, client = table.coach, stream.client
        # Until somebody asks for a table, nobody is there to pay for its solve.
        has_a_payer = client != table.id
        if not by_values:
            bot, cost = coach.bots.at_level(level), costs.BOT_MOVE
        elif needs_a_solve(coach) and ((table.match.people and may_guess) or not has_a_payer):
            if not may_guess:
                await asyncio.sleep(_UNTIL_ASKED_FOR)
                return
            if has_a_payer:
                self._workers.prepare(client, coach)
            bot, cost = coach.bots.by_rule_of_thumb(level), costs.BOT_MOVE
        else:  # Stored values load in a moment, and bots alone keep nobody waiting.
            await self._workers.wait_for_values(client, coach)
            bot, cost = coach.bots.at_level(level), costs.BOT_MOVE + coach.solver.costs.turn
        move = await self._workers.run(client, partial(bot, state), "bot", cost)
        await self._tables.act(table.id, partial(_make, move, version), client, commits=True)


def _make(move: Move, version: int, table: Table) -> None:
    """If the table has moved on meanwhile, the bot chooses again."""
    if table.row.version == version:
        bots.move(table, move)
