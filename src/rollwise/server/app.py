"""The web application: the routes, the page, and what guards them."""

import asyncio
import mimetypes
from functools import cache
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from rollwise.api import openapi
from rollwise.api.encoding import encoded
from rollwise.api.screens import SCREENS
from rollwise.server import errors
from rollwise.server.address import Addresses
from rollwise.server.guard import Guard
from rollwise.server.limits import LARGEST_BODY, Limits
from rollwise.server.maintenance import Maintenance
from rollwise.server.routes import api_routes
from rollwise.server.services import Services
from rollwise.store.sql import SqlStore
from rollwise.tables.errors import StorageError
from rollwise.text.languages import page_modules
from rollwise.text.messages import msg

STATIC = Path(__file__).parent.with_name("page")

#: Seconds after which a silent database counts as down.
_HEALTH_WAIT = 4.0

# Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
}
for _suffix, _type in _TYPES.items():
    mimetypes.add_type(_type, _suffix)


def create_app(store: SqlStore, addresses: Addresses, limits: Limits) -> ASGIApp:
    services = Services(store, addresses, limits)

    async def health(request: Request) -> Response:
        try:
            await asyncio.wait_for(asyncio.to_thread(store.database.check), _HEALTH_WAIT)
        except TimeoutError as error:
            raise StorageError(msg("The database is slow to answer.")) from error
        return JSONResponse({"ok": True})

    # The page has its own words for an address that is only nearly a screen's.
    sections = {path.split("/")[1] for path in SCREENS} - {""}
    screens = [path for name in sorted(sections) for path in (f"/{name}", f"/{name}/{{rest:path}}")]
    app = Starlette(
        routes=[
            *api_routes(services),
            Route("/api/openapi.json", _openapi),
            Route("/healthz", health),
            Route("/static/languages/{name}", _language_module),
            Mount("/static", StaticFiles(directory=STATIC)),
            *(Route(path, _page) for path in ("/", *screens)),
        ],
        max_body_size=LARGEST_BODY,
        exception_handlers=dict.fromkeys(errors.HANDLED, errors.handle),
        lifespan=lambda _: Maintenance(services).running(),
    )
    return Guard(
        GZipMiddleware(app, minimum_size=600, compresslevel=6), addresses, services.allowances
    )


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html")


def _language_module(request: Request) -> Response:
    if (name := request.path_params["name"]) not in page_modules():
        raise HTTPException(404)
    return Response(page_modules()[name](), media_type="text/javascript")


def _openapi(request: Request) -> Response:
    return Response(_openapi_text(), media_type="application/json")


@cache
def _openapi_text() -> bytes:
    return encoded(openapi.document())
