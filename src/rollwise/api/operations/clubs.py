"""The clubs that a server holds. A device shows its club token, and may ask from any site."""

from functools import partial
from typing import Annotated, TypedDict

from msgspec import Meta

from rollwise.api.caller import Invitation, OnlineCaller, WorkerCaller
from rollwise.api.operation import Operation
from rollwise.club.host import members, seats, syncing
from rollwise.club.host.members import ClubPreview
from rollwise.club.host.seats import MemberTable
from rollwise.club.host.store import Member
from rollwise.club.protocol import LARGEST_REQUEST, SyncAnswer, SyncRequest
from rollwise.games.parsing import quote
from rollwise.tables.errors import NoSuchTableError
from rollwise.text.messages import msg

Secret = Annotated[str, Meta(max_length=100, description="What follows the # of a club's link")]
You = Annotated[str, Meta(description="Whose device it is")]


class DeviceView(TypedDict):
    id: str
    #: Whose it is, and what kind it is. Either may be empty.
    name: str
    kind: str
    synced: float
    #: Whether it is the one that asks.
    this: bool


class ClubView(TypedDict):
    id: str
    name: str
    games: int
    devices: list[DeviceView]
    tables: list[MemberTable]


@Operation("POST /clubs", who="token", status=201)
async def start_club(
    caller: OnlineCaller,
    name: str,
    you: You = "",
    key: Annotated[str, Meta(max_length=100, description="From `rollwise club key`")] = "",
) -> ClubView:
    """Start a club, with the token that you show as its first device's. It is safe to repeat."""
    caller.spend("tables")
    needed = None if caller.player.is_owner else key
    start = partial(members.start, caller.clubs, caller.bearer, name, you, caller.device, needed)
    await caller.work(start)
    return await club(caller)


@Operation("POST /clubs/preview")
async def preview_club(caller: OnlineCaller, secret: Secret) -> ClubPreview:
    """The name and the people of a link's club."""
    return await caller.work(partial(members.preview, caller.clubs, secret))


@Operation("POST /clubs/join", who="token")
async def join_club(caller: OnlineCaller, secret: Secret, you: You = "") -> ClubView:
    """Join a link's club, with the token that you show as this device's. It is safe to repeat."""
    join = partial(members.join, caller.clubs, caller.bearer, secret, you, caller.device)
    await caller.work(join)
    return await club(caller)


@Operation("POST /clubs/me", who="token")
async def club(caller: OnlineCaller) -> ClubView:
    """Your club. It also gives this device, and this browser, the seats that are your person's."""
    member, browser = await _member(caller), next(iter(caller.remember()), None)
    clubs, token = caller.clubs, members.seat_token(caller.bearer)

    def look() -> ClubView:
        own = member._replace(browser_hash=browser or member.browser_hash)
        if own != member:
            clubs.change_member(member.token_hash, browser_hash=browser)
        found = members.club_of(clubs, member)
        return ClubView(
            id=found.id,
            name=found.name,
            games=found.counts.get("game", 0),
            devices=[_device_view(each, member) for each in clubs.members(found.id)],
            tables=[
                seats.listed(row, held, caller.link(f"/t/{row.id}#seat={token}"))
                for row, held in seats.catch_up(caller.player.room, own)
            ],
        )

    return await caller.work(look)


@Operation("POST /clubs/link", who="token")
async def club_link(
    caller: OnlineCaller,
    new: Annotated[bool, Meta(description="First end every link that there is")] = False,
) -> Invitation:
    """The club's secret link, with its QR code. The devices that are in stay in."""
    member, clubs = await _member(caller), caller.clubs

    def make() -> Invitation:
        if new:
            members.end_links(clubs, member.club)
        secret = members.link_secret(clubs, members.club_of(clubs, member), caller.bearer)
        return caller.invitation(f"/club#{secret}")

    return await caller.work(make)


@Operation("DELETE /clubs/devices/{device}", who="token", status=204)
async def remove_device(caller: OnlineCaller, device: str) -> None:
    """Leave, if `device` is `this`. Removing another also ends the links, and takes its seats."""
    own, clubs = await _member(caller), caller.clubs

    def remove() -> tuple[Member, set[str]]:
        by_id = {members.device_id(each): each for each in clubs.members(own.club)} | {"this": own}
        if not (gone := by_id.get(device)):
            raise NoSuchTableError(msg("The club has no device {id}.", id=quote(device)))
        is_own = gone.token_hash == own.token_hash
        clubs.remove_member(gone.token_hash)
        if not is_own:
            members.end_links(clubs, own.club)
        return gone, set() if is_own else seats.tables_of(caller.player.room, gone)

    gone, tables = await caller.work(remove)
    others = await caller.work(partial(clubs.members, own.club))
    for id in tables:
        await caller.at_table(id, partial(seats.take_from, gone, others))
    caller.club_changed(own.club)


@Operation("POST /clubs/sync", who="token", largest=LARGEST_REQUEST)
async def sync_club(
    caller: OnlineCaller,
    request: SyncRequest,
    wait: Annotated[
        bool, Meta(description="If there is no news, wait up to 25 s for some")
    ] = False,
) -> SyncAnswer:
    """Send your changes, and get those of the others."""
    member = await _member(caller)
    if request.entries:
        answer = await caller.in_worker("transfer", _take_changes, member, request)
        caller.club_changed(member.club)
        return answer
    answer = await caller.work(partial(syncing.sync, caller.clubs, member, request, lambda _: None))
    is_in_step = (answer["head"], answer["after"]) == (request.head, request.after)
    is_idle = is_in_step and not answer["more"]
    if wait and is_idle and await caller.club_news(member.club, answer["after"]):
        return await sync_club(caller, request)
    return answer


async def _take_changes(caller: WorkerCaller, member: Member, request: SyncRequest) -> SyncAnswer:
    return syncing.sync(caller.clubs, member, request, caller.progress)


async def _member(caller: OnlineCaller) -> Member:
    return await caller.work(partial(members.member_with, caller.clubs, caller.bearer))


def _device_view(member: Member, own: Member) -> DeviceView:
    return DeviceView(
        id=members.device_id(member),
        name=member.name,
        kind=member.kind,
        synced=member.synced,
        this=member.token_hash == own.token_hash,
    )
