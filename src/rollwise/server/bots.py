"""A server's bots. Those that think do so in a worker, so that nobody's move waits for them."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from rollwise.api.caller import needs_a_solve
from rollwise.coach import coach_for
from rollwise.games.errors import RollwiseError
from rollwise.games.game import Game, Move, State
from rollwise.server.cache import TableCache
from rollwise.server.limits import Allowances
from rollwise.server.solves import Solve, Solves
from rollwise.server.stream import EventStream
from rollwise.server.workers import Workers
from rollwise.tables import bots
from rollwise.tables.seating import holds_first_throw
from rollwise.tables.table import Table

#: Seconds between looks at a table whose bot waits for a solve that nobody has asked for yet.
_UNTIL_ASKED_FOR = 1.0
#: The CPU seconds of a bot's move, apart from the thinking.
_MOVE_COST = 0.002


class BotRunner:
    def __init__(
        self, tables: TableCache, allowances: Allowances, workers: Workers, solves: Solves
    ) -> None:
        self._tables, self._allowances = tables, allowances
        self._workers, self._solves = workers, solves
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
                return None
            version, state, level = table.row.version, table.match.state, bots.level(table)
            by_values, may_guess = bots.wants_values(table), bots.may_guess(table)
        coach, client = table.coach, stream.client
        # Until somebody asks for a table, nobody is there to pay for its solve.
        has_a_payer = client != table.id
        bot = None if by_values else coach.bots.at_level(level)
        if by_values and needs_a_solve(coach):
            if may_guess and (table.match.people or not has_a_payer):
                bot = coach.bots.by_rule_of_thumb(level)
                if has_a_payer:
                    self._solves.start(client, Solve(coach.game))
            elif has_a_payer:  # Bots alone keep nobody waiting.
                await self._solves.wait(client, Solve(coach.game))
            else:
                return await asyncio.sleep(_UNTIL_ASKED_FOR)
        # One at a time, or a client with many tables would fill the queue that all moves share.
        async with self._allowances.turn(client, "bots", may_refuse=False):
            await self._allowances.pay_when_able(client, _MOVE_COST)
            think = partial(_think, coach.game, level, state)
            move = bot(state) if bot else await self._workers.run(client, "play", think, False)
            await self._tables.act(table.id, partial(_make, move, version), client, commits=True)
        return None


def _think(game: Game[Any], level: str, state: State) -> Move:
    return coach_for(game).bots.at_level(level)(state)


def _make(move: Move, version: int, table: Table) -> None:
    """If the table has moved on meanwhile, the bot chooses again."""
    if table.row.version == version:
        bots.move(table, move)
