"""The caller in a worker process, which has its own connection to the database.

A worker never waits for the server. If an operation needs a solve, or has had its turn, it stops,
and the server runs it again later. What only the server can do goes back in a `Report`.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Literal, TypeVar

from cachetools import LRUCache

from rollwise.api.caller import Slow, needs_a_solve
from rollwise.api.local import LocalCaller, run
from rollwise.api.operation import every_operation
from rollwise.coach import Coach
from rollwise.games.errors import RollwiseError
from rollwise.match.log import MOST_EVENTS
from rollwise.server.credentials import Credentials, KnownCaller
from rollwise.server.limits import LOCAL_USER, Allowance, Limits, require_within
from rollwise.server.solves import Solve
from rollwise.store.sql import SqlStore
from rollwise.store.sql_clubs import SqlClubStore
from rollwise.tables.player import Player
from rollwise.tables.table import Table
from rollwise.text.languages import first_known
from rollwise.text.messages import language, msg

T = TypeVar("T")

#: CPU seconds after which work that can stop lets the client's other requests go first.
_TURN = 0.5


@dataclass
class Errand:
    """An operation, or a part of one, with all that a worker must know to run it."""

    function: Callable[..., Slow[Any]]
    arguments: tuple[object, ...]
    database: str
    is_private: bool
    credentials: Credentials
    #: The hash that the player speaks by.
    token: str | None
    language: str
    limits: Limits
    #: The worker gets a copy of this, as it stands when the errand's turn comes.
    imported: Allowance
    #: How many tables the server has seen deleted. Another game may since have taken such an id.
    deletions: int
    #: The solves that earlier runs asked for. Each has run, or was refused with this error.
    solves: dict[Solve, RollwiseError | None] = field(default_factory=dict)


class RunAgain(Exception):
    def __init__(self, after: Solve | None = None, trial: bool = False) -> None:
        super().__init__(after, trial)
        self.after, self.trial = after, trial


@dataclass
class Report:
    credentials: Credentials
    #: The result, unless there is an error.
    result: Any = None
    error: RollwiseError | RunAgain | None = None
    imported: int = 0
    changed: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    #: The solves to start in the background, each with whether it is a trial.
    to_start: dict[Solve, bool] = field(default_factory=dict)


def get_ready(database: str) -> None:
    """Import and connect, so that the first request need not wait for that."""
    every_operation()
    _store(database)


def run_errand(errand: Errand) -> Report:
    language.set(first_known([errand.language]))
    caller = ErrandCaller(errand)
    try:
        caller.report.result = run(errand.function(caller, *errand.arguments))
    except (RollwiseError, RunAgain) as error:
        caller.report.error = error
    return caller.report


@cache
def _store(database: str) -> SqlStore:
    return SqlStore(database)


@lru_cache(1)
def _recent_tables(store: SqlStore, deletions: int) -> LRUCache[str, Table]:
    """They are kept between errands, so that a hint replays nothing."""
    return LRUCache(2 * MOST_EVENTS, getsizeof=lambda table: table.row.version + 500)


class ErrandCaller(KnownCaller, LocalCaller):
    works_in_background = True

    def __init__(self, errand: Errand) -> None:
        super().__init__(store := _store(errand.database))
        self.credentials, self.is_private = errand.credentials, errand.is_private
        self.clubs, self.report = SqlClubStore(store.database), Report(errand.credentials)
        self._errand, self._client = errand, errand.credentials.client
        self.player = Player(self.player.room, errand.token, is_owner=self._client == LOCAL_USER)
        self._tables = _recent_tables(store, errand.deletions)
        self._began = time.process_time()

    def spend(self, allowance: Literal["tables", "imported"]) -> None:
        assert allowance == "imported", "A worker opens no tables."
        self._errand.imported.spend(self._client)
        self.report.imported += 1

    # Tables

    async def at_table(self, id: str, action: Callable[[Table], T]) -> T:
        self.report.changed.append(id)
        return await super().at_table(id, action)

    def changed(self, ids: Sequence[str]) -> None:
        self.report.changed += ids

    def forget(self, id: str) -> None:
        self.report.deleted.append(id)

    # Reviews

    def require_reviewable(self, table: Table) -> None:
        steps, limits = table.match.steps, self._errand.limits
        if sum(step.after.to_move != step.seat for step in steps) > limits.longest_game:
            instead = msg(
                "Download the export of game {id}, and run rollwise review on it.", id=table.id
            )
            cost = table.coach.solver.costs.review(steps)
            require_within(self._client, limits.longest_answer, cost, instead)

    def take_turns(self) -> None:
        if time.process_time() - self._began > _TURN:
            raise RunAgain

    # Solved values

    async def wait_for_values(self, coach: Coach[Any, Any], *, trial: bool = False) -> None:
        if needs_a_solve(coach):
            self._require(Solve(coach.solver.game), trial)
        await super().wait_for_values(coach)

    async def wait_for_totals(self, coach: Coach[Any, Any]) -> None:
        if coach.solver.distribution_seconds:
            self._require(Solve(coach.solver.game, "totals"))

    def has_values(self, coach: Coach[Any, Any]) -> bool:
        """True also if the server has them, and this worker has to solve them again."""
        if super().has_values(coach):
            return True
        solve, solves = Solve(coach.solver.game), self._errand.solves
        return solve in solves and not solves[solve]

    def start_solve(self, coach: Coach[Any, Any], *, trial: bool = False) -> None:
        self.report.to_start[Solve(coach.solver.game)] = trial

    def _require(self, solve: Solve, trial: bool = False) -> None:
        """It is asked for only once. If the cache could not keep it, this worker solves it too."""
        if solve not in self._errand.solves:
            raise RunAgain(solve, trial)
        if refusal := self._errand.solves[solve]:
            raise refusal
