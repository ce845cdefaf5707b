"""Who is asking, by their address and their token or cookie, and the ways to answer them."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from fastapi.security import HTTPBearer
from starlette.responses import Response

from rollwise.coach import Coach
from rollwise.server.answers import Answer, LongAnswer
from rollwise.server.cache import Acted
from rollwise.server.limits import OWNER, client_of
from rollwise.server.services import Services
from rollwise.server.workers import JobKind
from rollwise.tables import tokens
from rollwise.tables.player import Player
from rollwise.tables.table import Table

T = TypeVar("T")

COOKIE = "rollwise"
_COOKIE_LIFE = 400 * 24 * 3600  # the most that browsers allow


class Visitor:
    def __init__(self, request: Request, bearer: str | None) -> None:
        self.services: Services = request.app.state.services
        self.client = client_of(request.scope, self.services.site)
        self._request, self._bearer = request, bearer
        self._cookie = request.cookies.get(COOKIE, "")
        self._sets_cookie = False
        shown = bearer or self._cookie
        self.player = Player(
            self.services.room,
            tokens.hashed(shown) if shown else None,
            is_owner=self.client == OWNER,
        )

    def browser_hashes(self) -> list[str]:
        """The hash of the browser's cookie, which the answer will set. Scripts get none."""
        if "origin" not in self._request.headers:
            return []
        if not tokens.is_token(self._cookie):
            self._cookie = tokens.new_token()
        self._sets_cookie = True
        self.player.token = tokens.hashed(self._bearer or self._cookie)
        return [tokens.hashed(self._cookie)]

    def new_token(self, chosen: str | None = None) -> tuple[str, list[str]]:
        """A token, fresh or their own, and the hashes to grant a seat to. They now speak as it."""
        token, browser = chosen or tokens.new_token(), self.browser_hashes()
        self.player.token = tokens.hashed(token)
        return token, [self.player.token, *browser]

    def with_cookie(self, response: Response) -> Response:
        if self._sets_cookie:
            secure = self._request.headers["origin"].startswith("https:")
            response.set_cookie(
                COOKIE, self._cookie, _COOKIE_LIFE, httponly=True, samesite="strict", secure=secure
            )
        return response

    async def act(self, id: str, action: Callable[[Table], T], commits: bool = False) -> Acted[T]:
        return await self.services.tables.act(id, action, self.client, commits)

    async def table_after(
        self,
        id: str,
        action: Callable[[Table], object] = lambda _: None,
        *,
        status: int = 200,
        commits: bool = False,
        token: str | None = None,
    ) -> Response:
        """Do something at a table, and answer with the table as they see it and any new token."""

        def act(table: Table) -> dict[str, Any]:
            action(table)
            return dict(self.player.own_view(table))

        stream, view, own = await self.act(id, act, commits)
        if own["yours"] or status == 201:
            self.services.bots.start(stream, self.client)
        body = stream.with_presence(view) | own | ({"token": token} if token else {})
        return self.with_cookie(Answer(body, status))

    async def snapshot(self, id: str) -> Table:
        """The table as it is now, for slow work."""
        return (await self.act(id, Table.snapshot)).result

    async def slow_answer(self, work: Callable[[], object], cost: float = 0) -> Response:
        """JSON that takes time to work out, in CPU seconds."""
        return await self.services.workers.run(self.client, lambda: LongAnswer(work()), cost=cost)

    async def coach_answer(
        self,
        coach: Coach[Any, Any],
        work: Callable[[], object],
        cost: float | None = None,
        kind: JobKind = "answer",
    ) -> Response:
        """A `slow_answer` about a table, which needs its coach's values."""
        return await self.services.workers.run_with_coach(
            self.client, coach, lambda: LongAnswer(work()), kind, cost
        )

    async def try_rules(self, coach: Coach[Any, Any]) -> None:
        """Wait for the values of rules that no table asks for. Their solve ends if they leave."""
        await self.services.workers.wait_for_values(self.client, coach, trial=self._gone)

    async def trial_answer(
        self, coach: Coach[Any, Any], work: Callable[[], object], cost: float | None = None
    ) -> Response:
        """A `coach_answer` about rules that are being tried."""
        await self.try_rules(coach)
        return await self.coach_answer(coach, work, cost)

    async def _gone(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass


class _VisitorOfRequest(HTTPBearer):
    """Being a bearer scheme puts the token into the OpenAPI document."""

    def __init__(self, token_required: bool) -> None:
        super().__init__(scheme_name="token", auto_error=False)
        self._token_required = token_required

    async def __call__(self, request: Request) -> Visitor:  # type: ignore[override]
        bearer = await super().__call__(request)
        visitor = Visitor(request, bearer.credentials if bearer else None)
        if self._token_required:
            visitor.player.require_token()
        return visitor


AnyVisitor = Annotated[Visitor, Depends(_VisitorOfRequest(token_required=False))]
#: The token is asked for before the body is read.
VisitorWithToken = Annotated[Visitor, Depends(_VisitorOfRequest(token_required=True))]
