"""The caller's own history in a club. The caller carries what these give to the club's server."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypedDict

from msgspec import Meta

from rollwise.api.caller import Caller, OnlineCaller, WorkerCaller
from rollwise.api.operation import Operation
from rollwise.club.device import handover, inbox, membership, outbox
from rollwise.club.device.arrivals import Arrivals
from rollwise.club.device.handover import Handover
from rollwise.club.device.inbox import ClubNews
from rollwise.club.device.ledger import Ledger, unsent
from rollwise.club.device.outbox import Receipt
from rollwise.club.protocol import LARGEST_REQUEST, MOST_SENT, ClubEntry, SyncAnswer, SyncRequest
from rollwise.games.errors import about
from rollwise.match.export import parse_id
from rollwise.match.seats import parse_name, parse_stored_name
from rollwise.people import you as own_person
from rollwise.people.owners import owner_of, require_owner
from rollwise.transfer.importer import Importer

Server = Annotated[
    str,
    Meta(pattern=r"^https?://[!-~]+\Z", max_length=300, description="Such as https://dice.example"),
]


class OwnClub(TypedDict):
    id: str
    name: str
    server: str
    #: This device's token there.
    token: str
    #: When the device last had all that the club had.
    synced: float | None
    #: Numbers of games: those that wait to be sent, and those that stay out of the club.
    unsent: int
    private: int
    #: Whether the `game` that was asked about is one of those that stay out.
    game_is_private: bool
    #: Why something was not sent, or not taken in.
    problem: str | None


class ClubState(TypedDict):
    club: OwnClub | None
    #: How many games are here, and whose device it is.
    games: int
    you: str | None


class ClubToken(TypedDict):
    token: str


class Outgoing(TypedDict):
    #: Where the request goes, and its bearer. The device may have changed club since the last.
    server: str
    token: str
    request: SyncRequest
    receipt: Receipt


@Operation("GET /club", queue="study")
async def own_club(caller: WorkerCaller, game: str = "") -> ClubState:
    """The club that your history is in, if any."""
    store, owner = caller.store, owner_of(caller.player.games)
    games = {} if owner is None else Ledger(store, owner).games()
    state = ClubState(club=None, games=len(games), you=own_person.your_name(store, owner))
    if owner is not None and (member := membership.membership(store, owner)):
        ledger = Ledger(store, owner)
        private = ledger.private.read()
        state["club"] = OwnClub(
            id=member.id,
            name=member.name,
            server=member.server,
            token=member.token(member.server, caller.own_secret),
            synced=member.synced,
            unsent=len(unsent(games, ledger.sent.read(), private)),
            private=len(games.keys() & private.keys()),
            game_is_private=game in private,
            problem=member.problem,
        )
    return state


@Operation("POST /club/token")
async def club_token(caller: Caller, server: Server, id: str = "") -> ClubToken:
    """The token with which to start a club on a server, or to join the one with this `id`."""
    caller.remember()
    caller.spend("imported")
    prepare = partial(membership.prepared, caller.store, require_owner(caller.player), server, id)
    return {"token": (await caller.work(prepare)).token(server, caller.own_secret)}


@Operation("POST /club", queue="study")
async def enter_club(
    caller: WorkerCaller, server: Server, id: str, name: str, you: str = "", share: bool = False
) -> ClubState:
    """Note that a club's server has let you in. With `share`, the games that are here go too."""
    store, owner = caller.store, require_owner(caller.player)
    id, name = parse_id(id), parse_stored_name(name)
    with about("you"):
        you = you and parse_name(you)
    await caller.require_welcome()
    membership.join(store, owner, server, id, name, share)
    if you:
        own_person.say_who(store, owner, you)
    return await own_club(caller)


@Operation("DELETE /club", status=204)
async def leave_club(caller: Caller) -> None:
    """Stop syncing. Every game stays here."""
    await caller.work(partial(membership.leave, caller.store, require_owner(caller.player)))


@Operation("POST /club/share", status=204)
async def share_history(caller: Caller) -> None:
    """Let the club have the games that were here before you joined."""
    await caller.work(_ledger(caller).private.clear)


@Operation("POST /club/outbox", queue="transfer")
async def club_outbox(
    caller: WorkerCaller,
    retry: Annotated[bool, Meta(description="Try again what was refused, or unreadable")] = False,
) -> Outgoing:
    """The next `request` for the club's server."""
    ledger = _ledger(caller)
    member = membership.required(caller.store, ledger.owner)
    request, receipt = outbox.next_request(ledger, member, retry)
    token = member.token(member.server, caller.own_secret)
    return Outgoing(server=member.server, token=token, request=request, receipt=receipt)


@Operation("POST /club/inbox", largest=LARGEST_REQUEST, queue="transfer")
async def club_inbox(caller: WorkerCaller, answer: SyncAnswer, receipt: Receipt) -> ClubNews:
    """Take in the server's `answer` to the request that came with this `receipt`."""
    return await _take_in(caller, lambda arrivals: inbox.take_answer(arrivals, answer, receipt))


@Operation("POST /handover")
async def hand_over(
    caller: OnlineCaller,
    device: Annotated[str, Meta(min_length=1, max_length=64, description="Any id of the app's")],
    received: Annotated[list[tuple[str, str]], Meta(max_length=MOST_SENT)] | None = None,
) -> Handover:
    """Your games on this server that its app lacks. `received` is the last answer's `sent`."""
    return await caller.in_worker("transfer", _next_handover, device, received or [])


async def _next_handover(
    caller: WorkerCaller, device: str, received: list[tuple[str, str]]
) -> Handover:
    if (owner := owner_of(caller.player.games)) is None:
        return {"entries": [], "sent": []}
    return handover.next_handover(caller.store, owner, device, received)


@Operation("POST /handover/inbox", largest=LARGEST_REQUEST, queue="transfer")
async def take_handover(
    caller: WorkerCaller, entries: Annotated[list[ClubEntry], Meta(max_length=MOST_SENT)]
) -> ClubNews:
    """Take in the `entries` that a server has handed over."""

    def take(arrivals: Arrivals) -> ClubNews:
        arrivals.take(entries)
        return inbox.news_of(arrivals, False, arrivals.problem)

    return await _take_in(caller, take)


def _ledger(caller: Caller) -> Ledger:
    return Ledger(caller.store, require_owner(caller.player))


async def _take_in(caller: WorkerCaller, take: Callable[[Arrivals], ClubNews]) -> ClubNews:
    await caller.require_welcome()
    _, hashes = caller.some_token()
    ledger, admit = _ledger(caller), partial(caller.spend, "imported")
    importer = partial(Importer, caller.store, hashes, ledger.owner or None, admit, from_club=True)
    news = take(Arrivals(ledger, importer, caller.progress))
    caller.changed(news["games"])
    return news
