"""What FastAPI cannot work out for the OpenAPI document: the refusals, and optional tokens."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel, Field
from starlette.routing import compile_path


class Refusal(BaseModel):
    detail: str = Field(description="A sentence that names the cause")
    field: str | None = Field(None, description="The part of the request that it is about")


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": meaning}
    for status, meaning in {
        400: "The request cannot be read, or is for another host",
        401: "This needs a seat's token",
        403: "This table or this seat does not allow it",
        404: "There is no such table or game",
        409: "The table has moved on, or is full",
        413: "The body is too large",
        422: "A value is unreadable, a move is illegal, or the work is over the server's cap",
        429: "Too many requests: see Retry-After",
        431: "The headers are too large",
        500: "The game is damaged, or the server has a fault",
        503: "The database is not answering",
    }.items()
}


def make_tokens_optional(app: FastAPI) -> None:
    """Say that a route may be asked with no token: a watcher has none, and a browser a cookie."""
    describe = app.openapi

    def described() -> dict[str, Any]:
        document = describe()
        for operations in document["paths"].values():
            for operation in operations.values():
                if {} not in operation.get("security", [{}]):
                    operation["security"].append({})
        return document

    app.openapi = described  # type: ignore[method-assign]


def methods_at(app: FastAPI, path: str) -> list[str]:
    """The methods that the document gives for an address."""
    return [
        method.upper()
        for template, operations in app.openapi()["paths"].items()
        if compile_path(template)[0].match(path)
        for method in operations
    ]
