"""What an operation may ask of the front end that called it.

A server runs slow work in other processes, and charges for it.
The app and the terminal just do it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Literal, TypedDict, TypeVar, TypeVarTuple

from rollwise.club.host.store import ClubStore
from rollwise.coach import Coach
from rollwise.solvers import Progress
from rollwise.tables.player import Player, PlayerTableView
from rollwise.tables.table import Table
from rollwise.transfer.store import TransferStore

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
#: What an `async` function gives.
Slow = Coroutine[Any, Any, T]

#: A server has a queue of each kind for each client, so that an import delays no review and a
#: review no hint. "play" is what a game in progress waits for, "transfer" moves or rewrites many
#: games, and "study" is the rest.
Queue = Literal["play", "study", "transfer"]


class Caller(ABC):
    """Somebody who asks, and the way that their front end gets work done."""

    player: Player
    store: TransferStore

    # Tables

    @abstractmethod
    async def open(self, opening: Callable[[], Table]) -> PlayerTableView:
        """Start a game with a call that stores its table."""

    @abstractmethod
    async def at_table(self, id: str, action: Callable[[Table], T]) -> T:
        """Do something quick at a table, and tell everybody who follows it."""

    @abstractmethod
    async def table_after(
        self, id: str, action: Callable[[Table], object] = lambda _: None, *, is_move: bool = False
    ) -> PlayerTableView:
        """As `at_table`, and then the table as the caller sees it. Bots that are due will move.

        With `is_move`, a server skips the check that its table is up to date: a stale move fails.
        """

    @abstractmethod
    def forget(self, id: str) -> None:
        """Let go of a table that was deleted, and tell everybody who follows it."""

    # Work

    @abstractmethod
    async def work(self, job: Callable[[], T]) -> T:
        """Read or write a few rows of the store."""

    @abstractmethod
    async def in_worker(
        self, queue: Queue, function: "Callable[[WorkerCaller, *Ts], Slow[T]]", *arguments: *Ts
    ) -> T:
        """Do the slow part of an operation. The function and its arguments must fit `pickle`."""

    # What only a server has

    def spend(self, allowance: Literal["tables", "imported"]) -> None:  # noqa: B027
        """Count one new table or one imported game against the caller's limits."""

    def remember(self) -> list[str]:
        """Give a browser a cookie to be known by, and return the hash of that token, if any.

        `player` speaks by the cookie from now on, so call this before using `player`.
        """
        return []

    def new_token(self, chosen: str | None = None) -> tuple[str | None, list[str]]:
        """A token that `player` now speaks by, and the hashes that new seats should be given to."""
        return None, []

    def some_token(self) -> tuple[str | None, list[str]]:
        """As `new_token`, but a caller who has shown one keeps it, and gets None."""
        return None, []

    @property
    def own_secret(self) -> str:
        """A secret that the caller shows and the store lacks. Empty on their own machine."""
        return ""

    async def require_welcome(self) -> None:  # noqa: B027
        """Raises NotAllowedError on a private server, unless the caller is in one of its clubs."""

    async def member_tokens(self, name: str | None = None) -> list[str]:
        """The hashes that play the seat of a member of the caller's club, or else the caller's own.

        Empty for the caller's own if they are in no club here.
        """
        return []

    def long_solve(self, coach: Coach[Any, Any]) -> "LongSolveView | None":
        """The long solve that would make a coach exact, if the caller can start one."""
        return None


class WorkerCaller(Caller):
    """A caller who can wait. On a server, an operation that takes one runs in a worker process.

    If values are missing, a server or the app gets them and then runs the operation again. So ask
    for them before changing anything.
    """

    #: Hears how far a solve, an import or an export has come.
    progress: Progress
    #: False in a terminal, where work gets done only while somebody waits for it.
    works_in_background: bool
    #: Only a server has it.
    clubs: ClubStore

    @abstractmethod
    def table(self, id: str) -> Table:
        """The table as it is now, to read. Change it only by `at_table`."""

    def changed(self, ids: Sequence[str]) -> None:
        """Tell everybody who follows these tables that they have changed in the store."""

    def require_reviewable(self, table: Table) -> None:
        """A server refuses the review of a game that is far longer than people play."""

    def take_turns(self) -> None:
        """Call this when all work so far is stored, and some of it is new.

        A server may then let other requests go first, and run the operation again afterwards.
        """

    # Solved values

    @abstractmethod
    async def wait_for_values(self, coach: Coach[Any, Any], *, trial: bool = False) -> None:
        """Load or solve a coach's values. A `trial` is of rules that no table plays by."""

    @abstractmethod
    async def wait_for_totals(self, coach: Coach[Any, Any]) -> None:
        """Get ready to say how a total compares with those of perfect games."""

    @abstractmethod
    def has_values(self, coach: Coach[Any, Any]) -> bool:
        """Whether a coach's values can be had without waiting for a solve."""

    @abstractmethod
    def start_solve(self, coach: Coach[Any, Any], *, trial: bool = False) -> None:
        """Have a coach's values solved in the background, where there is one."""

    def unreadable_games(self) -> list[str]:
        """A sentence for each of the caller's games that is too damaged even to be listed."""
        return []


class LongSolveView(TypedDict):
    seconds: float
    done: float
    running: bool
    refusal: str | None


class QrLink(TypedDict):
    """A link, and its QR code as rows of 0 and 1."""

    url: str
    qr: list[str]


class Invitation(QrLink):
    #: Whether the link works only on the server's own machine.
    local: bool
    #: The links to try next.
    others: list[QrLink]


class OnlineCaller(Caller):
    """A caller who has reached a server. An operation that takes one is not in the app."""

    #: Seconds that a seat may sit on its own turn before it can be handed to a bot.
    patience: float
    clubs: ClubStore
    #: The token in the request's Authorization header. Empty if there is none.
    bearer: str

    @property
    @abstractmethod
    def device(self) -> str:
        """Their kind of device, such as "Firefox (Android)", if that is known."""

    @abstractmethod
    async def table_after_request(
        self, id: str, action: Callable[[Table, set[int]], None]
    ) -> PlayerTableView:
        """`table_after` making or answering a request. The action is told who is connected."""

    @abstractmethod
    def link(self, path: str) -> str:
        """The link by which another device reaches an address of the page."""

    @abstractmethod
    def invitation(self, path: str) -> Invitation:
        """That link with its QR code, and others to try."""

    @abstractmethod
    def club_changed(self, id: str) -> None:
        """Wake the devices that wait for a club's news."""

    @abstractmethod
    async def club_news(self, id: str, version: int) -> bool:
        """Wait a while for a club to change from a version, and say whether it may have."""

    @abstractmethod
    def start_long_solve(self, coach: Coach[Any, Any]) -> None: ...


def needs_a_solve(coach: Coach[Any, Any]) -> bool:
    """Whether a coach's values are neither loaded nor stored."""
    return coach.has_solver and not (coach.solver.ready or coach.solver.stored)
