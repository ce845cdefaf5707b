"""Who is asking: their address, their token or cookie, and the seats that those hold."""

from collections.abc import Callable, Collection
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPBearer
from starlette.responses import JSONResponse, Response

from rollwise.store import holders
from rollwise.store.games import Row
from rollwise.tables.table import NotAllowedError, Table
from rollwise.web.hub import Hub
from rollwise.web.limits import client_of

COOKIE = "rollwise"
_COOKIE_LIFE = 400 * 24 * 3600  # the most that browsers allow


class Visitor:
    def __init__(self, request: Request, bearer: str | None) -> None:
        self.hub: Hub = request.app.state.hub
        self.client = client_of(request.scope)
        self._request = request
        self._cookie = request.cookies.get(COOKIE, "")
        self._sets_cookie = False
        #: The hash of what they showed: a token if they sent one, otherwise the cookie.
        self.shown = holders.hashed(token) if (token := bearer or self._cookie) else None

    @property
    def owns_server(self) -> bool:
        """Whether this is the user of a server that nobody else can reach."""
        proxied = any(name in self._request.headers for name in ("forwarded", "x-forwarded-for"))
        return self.hub.site.local and not proxied

    @property
    def history_key(self) -> str | None:
        """The token hash whose games they may list; None for all games."""
        return None if self.owns_server else self.shown or ""

    def browser_hashes(self) -> list[str]:
        """The hash of the browser's cookie, which the answer will set. Scripts get none."""
        if "origin" not in self._request.headers:
            return []
        if not holders.is_token(self._cookie):
            self._cookie = holders.new_token()
        self._sets_cookie = True
        return [holders.hashed(self._cookie)]

    def new_token(self, chosen: str | None = None) -> tuple[str, list[str]]:
        """A token, fresh or their own, and the hashes to grant a seat to. They now speak as it."""
        token = chosen or holders.new_token()
        self.shown = holders.hashed(token)
        return token, [self.shown, *self.browser_hashes()]

    def seats(self, table: Table) -> set[int]:
        """The seats that they hold. This may read the database."""
        return table.seats_held(self.shown) if self.shown else set()

    def require_token(self) -> None:
        if self.shown is None:
            detail = "Send your seat's token as Authorization: Bearer TOKEN."
            raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})

    def own_seats(self, table: Table) -> set[int]:
        """`seats`, but there must be one."""
        self.require_token()
        if seats := self.seats(table):
            return seats
        raise NotAllowedError("You have no seat at this table.")

    def may_claim(self, table: Table) -> set[int]:
        """The seats that they may take without a token: those of their own terminal's games."""
        if not self.owns_server or table.row.online:
            return set()
        return set(table.match.people)

    def may_delete(self, row: Row, held: Collection[int]) -> bool:
        """Whether a game is theirs alone, or is one of their own machine's."""
        people = {at for at, seat in enumerate(row.seats) if seat.name and not seat.bot}
        return (self.owns_server and not row.online) or (bool(held) and people <= set(held))

    async def at_table(
        self,
        id: str,
        action: Callable[[Table], set[int]],
        status: int = 200,
        commits: bool = False,
        **extra: object,
    ) -> Response:
        """Do something that returns their seats, and answer with the table as they see it."""
        live, view, seats = await self.hub.act(id, action, commits, self.client)
        if seats or status == 201:
            self.hub.start_bots(live, self.client)
        own = {"yours": sorted(seats), "claimable": bool(self.may_claim(live.table) - seats)}
        return self.with_cookie(JSONResponse(live.with_presence(view) | own | extra, status))

    def with_cookie(self, response: Response) -> Response:
        if self._sets_cookie:
            secure = self._request.headers["origin"].startswith("https:")
            response.set_cookie(
                COOKIE, self._cookie, _COOKIE_LIFE, httponly=True, samesite="strict", secure=secure
            )
        return response


class _Door(HTTPBearer):
    """Makes the Visitor. Being a bearer scheme puts the token into the OpenAPI description."""

    def __init__(self, token_required: bool) -> None:
        super().__init__(scheme_name="token", auto_error=False)
        self._token_required = token_required

    async def __call__(self, request: Request) -> Visitor:  # type: ignore[override]
        bearer = await super().__call__(request)
        visitor = Visitor(request, bearer.credentials if bearer else None)
        if self._token_required:
            visitor.require_token()
        return visitor


Asking = Annotated[Visitor, Depends(_Door(token_required=False))]
#: A visitor who has shown a token, which is checked before the body is.
Playing = Annotated[Visitor, Depends(_Door(token_required=True))]
