"""The web application: the routes, the page, and what guards them."""

import asyncio
import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from rollwise.games.game import Json
from rollwise.server import errors, openapi
from rollwise.server.address import Site
from rollwise.server.guard import Guard
from rollwise.server.limits import LARGEST_BODY, Limits
from rollwise.server.maintenance import Maintenance
from rollwise.server.routes import (
    coaching,
    games,
    history,
    named_rules,
    pads,
    playing,
    seats,
    training,
)
from rollwise.server.services import Services
from rollwise.store.sql import SqlStore
from rollwise.tables.errors import StorageError
from rollwise.text.languages import page_modules
from rollwise.text.messages import msg

STATIC = Path(__file__).parent.with_name("page")
#: The addresses that the page's own router knows.
_SCREENS = ("t", "new", "rules", "history", "stats", "advice", "train", "practice", "strategy")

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


def create_app(store: SqlStore, site: Site, limits: Limits) -> ASGIApp:
    services = Services(store, site, limits)
    app = FastAPI(
        title="Rollwise",
        version=version("rollwise"),
        openapi_url="/api/openapi.json",
        # The interactive documentation would load its scripts from another host.
        docs_url=None,
        redoc_url=None,
        responses=openapi.REFUSALS,
        max_body_size=LARGEST_BODY,
        exception_handlers=dict.fromkeys(errors.HANDLED, errors.handle),
        lifespan=lambda _: Maintenance(services).running(),
    )
    app.state.services = services
    for routes in (playing, seats, pads, coaching, games, history, named_rules, training):
        app.include_router(routes.router)

    @app.get("/healthz")
    async def health() -> Json:
        """200 while the database answers."""
        try:
            await asyncio.wait_for(asyncio.to_thread(store.database.check), _HEALTH_WAIT)
        except TimeoutError as error:
            raise StorageError(msg("The database is slow to answer.")) from error
        return {"ok": True}

    @app.get("/static/languages/{name}", include_in_schema=False)
    def language_module(name: str) -> Response:
        if name not in page_modules():
            raise HTTPException(404)
        return Response(page_modules()[name](), media_type="text/javascript")

    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    paths = (path for name in _SCREENS for path in (f"/{name}", f"/{name}/{{rest:path}}"))
    for path in ("/", *paths):
        app.add_api_route(path, page, methods=["GET", "HEAD"], include_in_schema=False)
    openapi.make_tokens_optional(app)
    app.mount("/static", StaticFiles(directory=STATIC))
    return Guard(GZipMiddleware(app, minimum_size=600, compresslevel=6), site, services.allowances)
