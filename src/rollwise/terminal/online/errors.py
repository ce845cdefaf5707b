"""What can go wrong between here and a server."""

from rollwise.games.errors import RollwiseError
from rollwise.tables.errors import NotAllowedError


class ServerError(RollwiseError):
    """A server that cannot be played on: its answer makes no sense, or the table is gone."""


class UnreachableError(ServerError):
    """A server that does not answer now, and may later."""


class RefusedError(NotAllowedError):
    """A request that the server understood and turned down."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status
