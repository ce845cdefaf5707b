"""Who a server's caller is: known by a token or a cookie, in the server and in its workers."""

from dataclasses import dataclass
from functools import partial

from rollwise.api.caller import Caller
from rollwise.club.host.seats import tokens_of
from rollwise.club.host.store import ClubStore, Member
from rollwise.tables import tokens
from rollwise.tables.errors import NotAllowedError
from rollwise.text.messages import msg


@dataclass
class Credentials:
    #: Whom the request is counted against.
    client: str
    bearer: str
    cookie: str
    #: A script sends no Origin header, and has no use for a cookie.
    is_browser: bool
    #: Whether the answer is to set the cookie.
    sets_cookie: bool = False


class KnownCaller(Caller):
    credentials: Credentials
    clubs: ClubStore
    #: Whether only a club's members may open tables and import.
    is_private: bool

    def remember(self) -> list[str]:
        shown = self.credentials
        if not shown.is_browser:
            return []
        if not tokens.is_token(shown.cookie):
            shown.cookie = tokens.new_token()
        shown.sets_cookie = True
        self.player.token = tokens.hashed(shown.bearer or shown.cookie)
        return [tokens.hashed(shown.cookie)]

    def new_token(self, chosen: str | None = None) -> tuple[str, list[str]]:
        token, browser = chosen or tokens.new_token(), self.remember()
        self.player.token = tokens.hashed(token)
        return token, [self.player.token, *browser]

    def some_token(self) -> tuple[str | None, list[str]]:
        browser, shown = self.remember(), self.player.token
        return (None, list({shown, *browser})) if shown else self.new_token()

    @property
    def own_secret(self) -> str:
        return "" if self.player.is_owner else self.credentials.bearer or self.credentials.cookie

    async def _member(self) -> Member | None:
        """The device of one of this server's clubs that they are, if any."""
        secrets = self.credentials.bearer, self.credentials.cookie
        shown = [tokens.hashed(each) for each in secrets if each]
        found = filter(None, map(self.clubs.member_who_plays, shown))
        return await self.work(partial(next, found, None)) if shown else None

    async def require_welcome(self) -> None:
        if self.is_private and not (self.player.is_owner or await self._member()):
            raise NotAllowedError(
                msg("This server is private. Only a club's members can start or import games.")
            )

    async def member_tokens(self, name: str | None = None) -> list[str]:
        member = await self._member()
        if name is not None and not member:
            raise NotAllowedError(msg("Only a member of a club on this server can seat another."))
        if not (member and (name or member.name)):
            return []
        return await self.work(partial(tokens_of, self.clubs, member.club, name or member.name))
