"""The caller on a server: charged for the work that it causes, most of which goes to a worker."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypeVar, TypeVarTuple, cast

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from rollwise.api.caller import Invitation, LongSolveView, OnlineCaller, Queue, Slow, WorkerCaller
from rollwise.coach import Coach
from rollwise.games.errors import RollwiseError
from rollwise.server.credentials import Credentials, KnownCaller
from rollwise.server.devices import device_of
from rollwise.server.errand import Errand, Report, RunAgain, run_errand
from rollwise.server.invitations import invitation, link
from rollwise.server.limits import (
    LOCAL_USER,
    SECONDS_A_REQUEST,
    TooCostlyError,
    TooManyError,
    client_of,
)
from rollwise.server.services import Services
from rollwise.server.solves import Solve
from rollwise.server.stream import until_gone
from rollwise.server.tasks import in_background
from rollwise.tables import requests, tokens
from rollwise.tables.errors import NoSuchTableError
from rollwise.tables.player import OwnView, Player, PlayerTableView
from rollwise.tables.store import SeatRequest
from rollwise.tables.table import Table
from rollwise.text.languages import Catalogue
from rollwise.text.messages import language

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

COOKIE = "rollwise"
_COOKIE_LIFE = 400 * 24 * 3600  # the most that browsers allow


class Visitor(KnownCaller, OnlineCaller):
    def __init__(self, request: Request, services: Services) -> None:
        self.request, self.services, self.store = request, services, services.store
        self.client = client_of(request.scope, services.addresses)
        self.patience, self.clubs = services.limits.patience, services.clubs
        self.is_private, self._tables = services.is_private, services.tables
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        self.bearer = bearer.strip() if scheme.lower() == "bearer" else ""
        cookie = request.cookies.get(COOKIE, "")
        self.credentials = Credentials(
            self.client, self.bearer, cookie, "origin" in request.headers
        )
        token = tokens.hashed(shown) if (shown := self.bearer or cookie) else None
        self.player = Player(services.room, token, is_owner=self.client == LOCAL_USER)

    # Who they are

    @property
    def device(self) -> str:
        return device_of(self.request.headers.get("user-agent", ""))

    def set_cookie(self, response: Response) -> None:
        if self.credentials.sets_cookie:
            cookie = self.credentials.cookie
            secure = self.request.headers["origin"].startswith("https:")
            response.set_cookie(
                COOKIE, cookie, _COOKIE_LIFE, httponly=True, samesite="strict", secure=secure
            )

    def spend(self, allowance: Literal["tables", "imported"]) -> None:
        getattr(self.services.allowances, allowance).spend(self.client)

    def link(self, path: str) -> str:
        return link(self.request, self.services.addresses, path)

    def invitation(self, path: str) -> Invitation:
        return invitation(self.request, self.services.addresses, path)

    # Clubs

    def club_changed(self, id: str) -> None:
        self.services.club_waiters.wake(id)

    async def club_news(self, id: str, version: int) -> bool:
        with self.services.allowances.stream(self.client):
            news = asyncio.ensure_future(self.services.club_waiters.wait(id, version))
            gone = asyncio.ensure_future(self._gone())
            try:
                await asyncio.wait([news, gone], return_when=asyncio.FIRST_COMPLETED)
                return news.done() and news.result()
            finally:
                news.cancel()
                gone.cancel()

    # Tables

    async def open(self, opening: Callable[[], Table]) -> PlayerTableView:
        table = await self.work(opening)
        # The game is solved while the first move is made.
        in_background(self.services.solves.prepare(self.client, table.coach))
        self.services.bots.start(self._tables.add(table), self.client)
        return await self.table_after(table.id)

    async def at_table(self, id: str, action: Callable[[Table], T]) -> T:
        return (await self._tables.act(id, action, self.client)).result

    async def table_after(
        self, id: str, action: Callable[[Table], object] = lambda _: None, *, is_move: bool = False
    ) -> PlayerTableView:
        def act(table: Table) -> OwnView:
            action(table)
            return self.player.own_view(table)

        stream, view, own = await self._tables.act(id, act, self.client, is_move)
        if own["yours"]:
            self.services.bots.start(stream, self.client)
        return cast(PlayerTableView, stream.shown(view).plus(own))

    async def table_after_request(
        self, id: str, action: Callable[[Table, set[int]], None]
    ) -> PlayerTableView:
        connected = (await self._tables.refresh(id, self.client)).connected

        def act(table: Table) -> list[SeatRequest]:
            action(table, connected)
            return requests.pending(table)

        stream, _, pending = await self._tables.act(id, act, self.client)
        stream.publish_requests(pending, time.time())
        return await self.table_after(id)

    def forget(self, id: str) -> None:
        self._tables.drop(id)

    # Work

    async def work(self, job: Callable[[], T]) -> T:
        allowances, used = self.services.allowances, 0.0

        def timed() -> T:
            nonlocal used
            began = time.thread_time()
            try:
                return job()
            finally:
                used = time.thread_time() - began

        async with allowances.turn(self.client, "store"):
            allowances.requests.spend(self.client, 0)
            try:
                return await asyncio.to_thread(timed)
            finally:
                allowances.requests.charge(self.client, used / SECONDS_A_REQUEST)

    async def in_worker(
        self, queue: Queue, function: Callable[[WorkerCaller, *Ts], Slow[T]], *arguments: *Ts
    ) -> T:
        services, reader = self.services, language.get()
        errand = Errand(
            function,
            arguments,
            services.database_url,
            self.is_private,
            self.credentials,
            self.player.token,
            reader.tag if isinstance(reader, Catalogue) else "",
            services.limits,
            services.allowances.imported,
            self._tables.deletions,
        )
        while True:
            report = await services.workers.run(self.client, queue, partial(run_errand, errand))
            # Values that the server holds may have left the cache. No solve would bring them back.
            held = [each for each in report.to_start.keys() - errand.solves if not each.is_needed]
            await self._take_in(report)
            if held:
                errand.solves |= dict.fromkeys(held)
                continue
            match report.error:
                case None:
                    result: T = report.result
                    return result
                case RunAgain(after=Solve() as solve, trial=trial):
                    errand.solves[solve] = await self._refusal_of(solve, trial)
                case RunAgain():
                    if await self.request.is_disconnected():
                        raise ClientDisconnect
                case error:
                    raise error

    async def _take_in(self, report: Report) -> None:
        """Do what the worker could not."""
        solves, self.credentials = self.services.solves, report.credentials
        self.services.allowances.imported.charge(self.client, report.imported)
        was_busy = solves.is_busy(self.client)
        for solve, trial in report.to_start.items():
            if not (trial and was_busy):
                solves.start(self.client, solve, trial)
        for id in report.deleted:
            self.forget(id)
        for id in [id for id in report.changed if id in self._tables.streams]:
            with suppress(NoSuchTableError):
                await self._tables.refresh(id, self.client)

    async def _refusal_of(self, solve: Solve, trial: bool) -> RollwiseError | None:
        """Wait for a solve. A refusal goes back to the operation, which may do without."""
        try:
            await self.services.solves.wait(self.client, solve, self._gone if trial else None)
        except (TooManyError, TooCostlyError) as refusal:
            return refusal
        return None

    def long_solve(self, coach: Coach[Any, Any]) -> LongSolveView | None:
        return self.services.long_solves.describe(self.client, coach)

    def start_long_solve(self, coach: Coach[Any, Any]) -> None:
        self.services.long_solves.start(self.client, coach)

    def _gone(self) -> Slow[None]:
        return until_gone(self.request.receive)
