"""The web application: the routes, the page, and what guards them."""

import asyncio
import mimetypes
from collections.abc import Awaitable, Callable, Iterator
from functools import cache
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from rollwise.api import openapi
from rollwise.api.encoding import encoded
from rollwise.api.screens import SECTIONS
from rollwise.server import errors
from rollwise.server.guard import APP_FILES, Guard
from rollwise.server.limits import LARGEST_BODY
from rollwise.server.maintenance import Maintenance
from rollwise.server.routes import api_routes
from rollwise.server.services import Services
from rollwise.tables.errors import StorageError
from rollwise.text.languages import page_modules
from rollwise.text.messages import msg

PAGE = Path(__file__).parent.with_name("page")

#: Seconds after which a silent database counts as down.
_HEALTH_WAIT = 4.0

# Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".html": "text/html",
    ".bin": "application/gzip",  # The app's large files, which must not be compressed again.
}
for _suffix, _type in _TYPES.items():
    mimetypes.add_type(_type, _suffix)


def create_app(services: Services, app_folder: Path | None = None) -> ASGIApp:
    """With `app_folder`, the page is the installable app that was built there."""
    store, addresses = services.store, services.addresses

    async def health(request: Request) -> Response:
        try:
            await asyncio.wait_for(asyncio.to_thread(store.database.check), _HEALTH_WAIT)
        except TimeoutError as error:
            raise StorageError(msg("The database is slow to answer.")) from error
        return JSONResponse({"ok": True})

    # The page has its own words for an address that is only nearly a screen's.
    screens = [path for name in sorted(SECTIONS) for path in (f"/{name}", f"/{name}/{{rest:path}}")]
    app = Starlette(
        routes=[
            # Routes are tried in order, and most requests are moves.
            *sorted(api_routes(services), key=lambda route: not _is_move(route.path)),
            Route("/api/openapi.json", _openapi),
            Route("/healthz", health),
            Route("/static/languages/{name}", _language_module),
            Mount("/static", StaticFiles(directory=PAGE)),
            *(Route(path, _file(app_folder or PAGE, "index.html")) for path in ("/", *screens)),
            *(_app_routes(app_folder) if app_folder else ()),
        ],
        max_body_size=LARGEST_BODY,
        exception_handlers=dict.fromkeys(errors.HANDLED, errors.handle),
        lifespan=lambda _: Maintenance(services).running(),
    )
    compressing = GZipMiddleware(app, minimum_size=600, compresslevel=6)

    def answer(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        """A move's answer is a few KB, which are sooner sent than compressed."""
        return (app if _is_move(scope.get("path", "")) else compressing)(scope, receive, send)

    return Guard(answer, addresses, services.allowances)


def _is_move(path: str) -> bool:
    return path.endswith("/moves")


def _file(folder: Path, name: str) -> Callable[[Request], Awaitable[Response]]:
    async def send(request: Request) -> Response:
        return FileResponse(folder / name)

    return send


def _app_routes(folder: Path) -> Iterator[BaseRoute]:
    yield Mount(APP_FILES, StaticFiles(directory=folder / APP_FILES.strip("/")))
    for name in ("manifest.json", "service-worker.js"):
        yield Route(f"/{name}", _file(folder, name))


def _language_module(request: Request) -> Response:
    if (name := request.path_params["name"]) not in page_modules():
        raise HTTPException(404)
    return Response(page_modules()[name](), media_type="text/javascript")


def _openapi(request: Request) -> Response:
    return Response(_openapi_text(), media_type="application/json")


@cache
def _openapi_text() -> bytes:
    return encoded(openapi.document())
