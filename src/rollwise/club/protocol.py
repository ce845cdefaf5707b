"""What a device and its club's server say to each other.

docs/reference/protocols.md describes the exchange.
"""

from typing import Annotated, NotRequired, TypedDict

from msgspec import Meta, Struct

from rollwise.games.errors import RollwiseError
from rollwise.games.game import Json
from rollwise.match import export
from rollwise.people.store import Summary
from rollwise.tables.store import Ending, TableRow
from rollwise.text.messages import msg

#: Raise it when an item, a request or an answer changes in a way that an older side would misread.
_OWN_VERSION = 1
#: A device and its server must have the same one.
FORMAT = export.VERSION + _OWN_VERSION
#: A request or an answer stops growing at so many entries, or once it has so many bytes of them.
MOST_SENT, MOST_FETCHED, PAGE_BYTES = 100, 250, 2**20
#: The bytes of one game with all its courses, and of a whole request.
LARGEST_ENTRY, LARGEST_REQUEST = 2**20, 2**22
TOO_LONG = msg("A club takes no game of more than 1 MB.")

#: Each side stores the time of a sync with no news at most once in so many seconds.
QUIET_SYNC_NOTED_EVERY = 60


class FinalScores(TypedDict):
    """How a finished game ended. With this, a device can store the game without replaying it."""

    scores: list[int | None]
    winners: list[int]
    ending: Ending


class ClubEntry(TypedDict):
    """An export, whose `kind` is "game"; or an item as a backup has it, of one of `ITEM_TYPES`."""

    kind: str
    value: Json
    final: NotRequired[FinalScores]
    #: For a finished pad, what the statistics need of each seat, by the number of its method.
    summaries: NotRequired[dict[str, list[Summary]]]


def game_entry(exported: export.GameExport, row: TableRow) -> ClubEntry:
    entry: ClubEntry = {"kind": "game", "value": dict(exported)}
    if row.over:
        entry["final"] = FinalScores(
            scores=list(row.scores), winners=list(row.winners), ending=row.ending
        )
    return entry


class SyncRequest(Struct):
    """Other keys are ignored, so that a newer device hears about the `format` and nothing else."""

    format: int
    #: The `head` and the `after` of the last answer that the device took in.
    head: Annotated[str, Meta(max_length=32)] = ""
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0
    #: Whose device it is.
    you: str = ""
    entries: Annotated[list[ClubEntry], Meta(max_length=MOST_SENT)] = []


class RefusedEntry(TypedDict):
    #: Its index in the request.
    at: int
    reason: str


class SyncAnswer(TypedDict):
    #: Names the club's latest change. A server that does not know a head has lost that change.
    head: Annotated[str, Meta(max_length=32)]
    #: The club's version that `entries` reach, and whether it has later ones.
    after: Annotated[int, Meta(ge=0)]
    more: bool
    entries: Annotated[list[ClubEntry], Meta(max_length=20 * MOST_FETCHED)]
    refused: list[RefusedEntry]
    #: Whether the server did not know the request's head. The two then exchange everything again.
    lost: bool


class OutOfStepError(RollwiseError):
    """A device and a server whose formats differ."""


def require_format(of_device: int) -> None:
    if of_device < FORMAT:
        raise OutOfStepError(
            msg("Update Rollwise on this device: the club's server is newer. Nothing is lost.")
        )
    if of_device > FORMAT:
        raise OutOfStepError(
            msg("Ask the club's host to update Rollwise: this device is newer. Nothing is lost.")
        )
