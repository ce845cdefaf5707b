"""Every failure as JSON with a readable cause."""

import logging

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from rollwise.api.errors import refusal_of, status_of
from rollwise.games.errors import RollwiseError
from rollwise.server.limits import LARGEST_BODY, TooManyError
from rollwise.server.workers import WorkerLostError
from rollwise.tables.errors import (
    DamagedGameError,
    NoTokenError,
    StorageError,
)
from rollwise.text.messages import in_words, joined, msg
from rollwise.transfer.import_file import CutShortError

log = logging.getLogger("rollwise")

LARGEST_HEADERS = 64 * 1024


class UploadError(RollwiseError):
    """A file that did not arrive whole."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def refusal(
    status: int, detail: str, headers: dict[str, str] | None = None, field: str | None = None
) -> JSONResponse:
    body = {"detail": in_words(detail).encode(errors="replace").decode()}
    return JSONResponse({**body, "field": field} if field else body, status, headers)


def headers_too_large() -> JSONResponse:
    size = LARGEST_HEADERS // 1024
    return refusal(
        431, msg("A request's address and headers are at most {size} KB together.", size=size)
    )


def body_too_large(largest: int) -> str:
    return msg("A request's body is at most {size} KB.", size=largest // 1024)


def response_to(error: Exception) -> JSONResponse:
    match error:
        case TooManyError():
            return refusal(429, error.message, {"Retry-After": str(error.retry_after)})
        case DamagedGameError():
            log.warning("%s", error)
            return refusal(500, msg("Game {id} is damaged, so it cannot be opened.", id=error.id))
        case NoTokenError():
            return refusal(401, error.message, {"WWW-Authenticate": "Bearer"})
        case StorageError():
            # The cause names the server's own files or hosts, so it goes to the log alone.
            log.warning("%s", error)
            detail = msg("The server cannot use its database just now. Try again in a moment.")
            if isinstance(error, CutShortError):
                detail = joined([detail, error.came_in])
            return refusal(503, detail, {"Retry-After": "1"})
        case WorkerLostError():
            return refusal(503, error.message, {"Retry-After": "1"})
        case UploadError():
            return refusal(error.status, error.message)
        case RollwiseError():
            return refusal(status_of(error), **refusal_of(error))
        case ClientDisconnect():
            return refusal(408, "")  # Nobody is there to read it.
        case HTTPException(status_code=413):
            return refusal(413, body_too_large(LARGEST_BODY))
        case HTTPException():
            return refusal(error.status_code, error.detail, dict(error.headers or {}))
    return refusal(500, msg("Something went wrong in the server. Its log says what."))


async def handle(request: Request, error: Exception) -> JSONResponse:
    return response_to(error)


HANDLED = (RollwiseError, HTTPException, ClientDisconnect, Exception)
