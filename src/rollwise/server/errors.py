"""Every failure as JSON with a readable cause."""

import logging

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.parsing import quote
from rollwise.server.limits import LARGEST_BODY, TooManyError
from rollwise.server.openapi import methods_at
from rollwise.tables.errors import (
    DamagedGameError,
    NoTokenError,
    StorageError,
    http_status,
)
from rollwise.text.messages import in_words, msg

log = logging.getLogger("rollwise")

LARGEST_HEADERS = 64 * 1024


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
            return refusal(503, detail, {"Retry-After": "1"})
        case UnreadableError():
            return refusal(422, error.message, field=error.field)
        case RollwiseError():
            return refusal(http_status(error), error.message)
        case RequestValidationError():
            return refusal(422, _unreadable(error))
        case HTTPException(status_code=413):
            return refusal(
                413, msg("A request's body is at most {size} KB.", size=LARGEST_BODY // 1024)
            )
        case HTTPException(__cause__=RecursionError()):
            return refusal(400, msg("The body is nested too deep to be read."))
        case HTTPException(__cause__=UnicodeDecodeError()):
            return refusal(400, msg("The body is not UTF-8 text."))
        case HTTPException(__cause__=ValueError()):
            return refusal(400, msg("The body has a number with too many digits to be read."))
        case HTTPException():
            return refusal(error.status_code, error.detail, dict(error.headers or {}))
    return refusal(500, msg("Something went wrong in the server. Its log says what."))


def _unreadable(error: RequestValidationError) -> str:
    problem = error.errors()[0]
    if problem["type"] == "json_invalid":
        return msg("The body is not JSON: {cause}.", cause=problem["ctx"]["error"])
    if len(problem["loc"]) == 1:
        return msg("The body must be a JSON object, sent with Content-Type: application/json.")
    where = quote(".".join(map(str, problem["loc"][1:])))
    return msg("{where}: {cause}.", where=where, cause=problem["msg"])


async def handle(request: Request, error: Exception) -> JSONResponse:
    response = response_to(error)
    if response.status_code == 405 and (allowed := methods_at(request.app, request.url.path)):
        response.headers["Allow"] = ", ".join(allowed)  # Starlette names only the first route's
    return response


HANDLED = (RollwiseError, RequestValidationError, HTTPException, Exception)
