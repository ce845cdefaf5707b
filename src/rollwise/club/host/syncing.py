"""Answering a device: taking in what it sends, and giving it what it has not seen."""

import time
from collections.abc import Sequence
from contextlib import suppress

from rollwise.club.host import records, writing
from rollwise.club.host.members import club_of, own_name
from rollwise.club.host.records import SentGame, SentItem
from rollwise.club.host.store import ClubStore, Member, Record
from rollwise.club.protocol import (
    MOST_FETCHED,
    PAGE_BYTES,
    QUIET_SYNC_NOTED_EVERY,
    ClubEntry,
    RefusedEntry,
    SyncAnswer,
    SyncRequest,
    require_format,
)
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.solvers import Progress
from rollwise.tables.errors import NotAllowedError


def sync(store: ClubStore, member: Member, request: SyncRequest, progress: Progress) -> SyncAnswer:
    require_format(request.format)
    club = club_of(store, member)
    if request.head and request.head != club.head and request.head not in member.heads:
        return SyncAnswer(head="", after=0, more=True, entries=[], refused=[], lost=True)
    refused = _take_in(store, club.id, request.entries, progress) if request.entries else []
    club = club_of(store, member) if request.entries else club
    found: list[Record] = []
    reached = club.version
    if request.after < club.version:
        found, reached = store.records_after(club, request.after, MOST_FETCHED, PAGE_BYTES)
    # A game that the device has just sent does not go back to it, unless the merge changed it.
    sent = {
        str(each["value"].get("id")): each["value"]
        for each in request.entries
        if each["kind"] == "game"
    }
    news = (entry for record in found for entry in record.value)
    entries = [e for e in news if e["value"] != sent.get(e["value"].get("id", ""))]
    _note_visit(store, member, request, club.head)
    more = reached < club.version
    return SyncAnswer(
        head=club.head, after=reached, more=more, entries=entries, refused=refused, lost=False
    )


def _take_in(
    store: ClubStore, club: str, entries: Sequence[ClubEntry], progress: Progress
) -> list[RefusedEntry]:
    sent: dict[int, SentGame | SentItem] = {}
    unreadable: dict[int, str] = {}
    unwanted: dict[int, str] = {}
    for at, entry in enumerate(entries):
        progress(0)
        try:
            sent[at] = records.checked(entry)
        except UnreadableError as error:
            unreadable[at] = error.message

    def merge_all(draft: writing.Draft) -> None:
        unwanted.clear()
        for at, each in sent.items():
            progress(0)
            try:
                _merge(draft, each)
            except (UnreadableError, IllegalMoveError, NotAllowedError) as error:
                unwanted[at] = error.message

    writing.write(store, club, [each.key for each in sent.values()], merge_all)
    return [{"at": at, "reason": reason} for at, reason in sorted((unreadable | unwanted).items())]


def _merge(draft: writing.Draft, sent: SentGame | SentItem) -> None:
    merged = sent.merged(draft.value(sent.key))
    draft.put(sent.key, merged.value, merged.is_binned)
    for clash in merged.clashes:
        with suppress(NotAllowedError):
            _merge(draft, records.checked({"kind": "clash", "value": clash._asdict()}))


def _note_visit(store: ClubStore, member: Member, request: SyncRequest, head: str) -> None:
    heads, name, now = [head, request.head], own_name(request.you) or member.name, time.time()
    is_quiet = {*heads} <= {*member.heads} and name == member.name
    if not (is_quiet and 0 <= now - member.synced < QUIET_SYNC_NOTED_EVERY):
        store.change_member(member.token_hash, heads, name=name, synced=now)
