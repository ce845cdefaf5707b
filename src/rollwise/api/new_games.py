"""Bringing the summaries up to date: which games the coach reviews now, and in which order.

The newest game comes first, and reviews are stored as they are made. A game whose review
has to wait counts by its results meanwhile.
"""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal

from rollwise.api.caller import WorkerCaller
from rollwise.coach import Coach, coach_for
from rollwise.games import Game
from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.people.store import Summary
from rollwise.people.summaries import (
    METHOD,
    RESULTS_ONLY,
    keep_summaries,
    needs_review,
    results_of,
    summaries_of,
)
from rollwise.tables.errors import DamagedGameError, NoSuchTableError
from rollwise.tables.store import Selection

#: Which games to review: all; those whose rules are solved; a few of those; or none.
Reviews = Literal["all", "solved", "few", "none"]

#: "A few" is at least this many games, and any more that fit into these CPU seconds.
FEW, _FEW_SECONDS = 5, 0.5
#: Solves of only so many CPU seconds are started at a time, since a table's would queue behind.
_SOLVE_SECONDS = 2.0
#: Older games wait once so many rules are unsolved. Their coaches would push out the loaded ones.
_MOST_UNSOLVED = 8
#: Work is stored this often. A commit for each game would take longer than a quick game does.
_UNSTORED_SECONDS = 0.2


async def catch_up(
    caller: WorkerCaller, games: Selection, which: Reviews, only: Collection[str] | None = None
) -> dict[str, str]:
    """Summarise those of some games that are new. With `only`, just the ones with these ids.

    Gives a sentence for each game that is damaged or too long to review, by its id.
    """
    new = [id for id in caller.store.unsummarised(games, METHOD) if only is None or id in only]
    work = _Work(caller)
    try:
        if which != "none":
            await work.review(new, which)
        if waiting := [id for id in new if id not in work.reviewed and id not in work.left_out]:
            uncounted = set(caller.store.unsummarised(games, RESULTS_ONLY))
            work.count([id for id in waiting if id in uncounted])
    finally:  # Also after Ctrl-C, or when the operation has to wait for a solve.
        work.store()
    return work.left_out


async def catch_up_on(caller: WorkerCaller, ids: Collection[str], which: Reviews) -> None:
    """Summarise the games that an answer rests on. A terminal waits, and reviews them all."""
    await catch_up(caller, caller.player.games, which if caller.works_in_background else "all", ids)


class _Work:
    def __init__(self, caller: WorkerCaller) -> None:
        self._caller, self._room = caller, caller.player.room
        self.reviewed: set[str] = set()
        self.left_out: dict[str, str] = {}
        #: For each game whose values are missing, the CPU seconds of its solve.
        self._unsolved: dict[Game[Any], float] = {}
        self._unstored: dict[str, list[Summary]] = {}
        self._stored_at = time.monotonic()

    async def review(self, ids: list[str], which: Reviews) -> None:
        until = time.process_time() + _FEW_SECONDS
        for done, id in enumerate(ids):
            self._caller.progress(done / len(ids))
            with self._noting_damage(id):
                if await self._has_values(id, wait=which == "all"):
                    self._review(id)
            # An answer that reviews only a few ends by itself, and must not start again.
            if self._store_if_due() and which != "few":
                self._caller.take_turns()
            if which == "few" and len(self.reviewed) >= FEW and time.process_time() > until:
                return
            if which != "all" and len(self._unsolved) >= _MOST_UNSOLVED:
                return

    def count(self, ids: list[str]) -> None:
        """Let games count by their results, which is all there is to some of them."""
        for done, id in enumerate(ids):
            self._caller.progress(done / len(ids))
            with self._noting_damage(id):
                self._unstored[id] = results_of(self._room.table(id).match)
            if self._store_if_due():
                self._caller.take_turns()

    def store(self) -> None:
        keep_summaries(self._caller.store, self._unstored)
        self._unstored, self._stored_at = {}, time.monotonic()

    def _store_if_due(self) -> bool:
        is_due = bool(self._unstored) and time.monotonic() > self._stored_at + _UNSTORED_SECONDS
        if is_due:
            self.store()
        return is_due

    async def _has_values(self, id: str, wait: bool) -> bool:
        """Whether the coach has what it needs for a game. This does not replay the game."""
        if wait and not self._caller.works_in_background:
            return True  # The review solves by itself, and the progress bar stays on the games.
        if (row := self._room.row(id)).is_pad:
            return True
        try:
            game = row.read_game()
        except UnreadableError as error:
            raise DamagedGameError(id, error) from error
        if game in self._unsolved:
            return False
        coach = coach_for(game)
        if wait:
            with suppress(RollwiseError):  # A server may refuse the solve.
                await self._caller.wait_for_values(coach, trial=True)
        if not (found := self._caller.has_values(coach)):
            self._solve_later(coach)
        return found

    def _solve_later(self, coach: Coach[Any, Any]) -> None:
        if sum(self._unsolved.values()) < _SOLVE_SECONDS:
            self._caller.start_solve(coach, trial=True)
        self._unsolved[coach.game] = coach.solver.costs.solve

    def _review(self, id: str) -> None:
        table = self._room.table(id)
        try:
            if needs_review(table.match):
                self._caller.require_reviewable(table)
        except RollwiseError as refusal:
            self.left_out[id] = refusal.message
            return
        self._unstored[id] = summaries_of(table.match)
        self.reviewed.add(id)

    @contextmanager
    def _noting_damage(self, id: str) -> Iterator[None]:
        try:
            with suppress(NoSuchTableError):  # It has just been deleted.
                yield
        except DamagedGameError as error:
            self.left_out[id] = error.message
