"""Running the web application on Uvicorn."""

import errno
import gc
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import uvicorn

from rollwise.games.errors import RollwiseError
from rollwise.games.parsing import parse_number, quote
from rollwise.server.address import Addresses, is_loopback, parse_public_url
from rollwise.server.app import create_app
from rollwise.server.errors import LARGEST_HEADERS
from rollwise.server.limits import Limits
from rollwise.server.services import Services
from rollwise.store.sql import SqlStore
from rollwise.text.messages import msg

USUAL_PORTS = range(8000, 8020)


def serve(
    host: str = "127.0.0.1",
    port: int | None = None,
    database: str | None = None,
    public_url: str | None = None,
    on_ready: Callable[[Addresses], object] = lambda _: None,
    limits: Limits = Limits(),  # noqa: B008 - immutable
    app_folder: Path | str | None = None,
    is_private: bool = False,
) -> None:
    """Serve until interrupted. With no port, take the first usual one that is free."""
    public_url = parse_public_url(public_url) if public_url else None
    ports = USUAL_PORTS if port is None else [parse_number(port, 0, 65535, msg("The port"))]
    with _listening(host, list(ports)) as listener:
        addresses = Addresses(host, listener.getsockname()[1], public_url)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            # Otherwise a connection whose last bytes are never read stays open for ever.
            wait = round(2000 * limits.unread)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, wait)
        store = SqlStore(database)
        services = Services(store, addresses, limits, is_private)
        _allow_many_connections()
        _keep_pauses_short()
        logging.basicConfig(format="%(asctime)s %(message)s")
        config = uvicorn.Config(
            create_app(services, Path(app_folder) if app_folder else None),
            log_level="warning",
            server_header=False,
            ws="none",
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
            **_protocol_options(),
            **_loop_options(sys.platform),
        )
        try:
            # The socket already queues connections, so a browser may be opened on it now.
            on_ready(addresses)
            with services.workers.running():
                _Server(config, services).run([listener])
        finally:
            store.close()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, services: Services) -> None:
        super().__init__(config)
        self._services = services

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for the requests that it has, so end those that would go on for long."""
        self._services.club_waiters.wake_all()
        for stream in self._services.tables.streams.values():
            stream.close(is_gone=False)
        await super().shutdown(sockets)


def _protocol_options() -> dict[str, Any]:
    if not find_spec("httptools"):  # it has no wheel for some systems
        return {"http": "h11", "h11_max_incomplete_event_size": 2 * LARGEST_HEADERS}
    from rollwise.server.headers import BoundedHeaders

    return {"http": BoundedHeaders}


def _loop_options(platform: str) -> dict[str, Any]:
    # Windows' usual loop stops listening after one dropped connection (cpython issue 93821).
    # The other one watches at most 512 sockets.
    windows = {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": 400}
    return windows if platform == "win32" else {}


def _is_answered(host: str, port: int) -> bool:
    """Whether loopback has a server on a port. macOS lets 0.0.0.0 and 127.0.0.1 both bind one."""
    loopback = {"0.0.0.0": "127.0.0.1", "::": "127.0.0.1"}.get(host, host)
    if port and is_loopback(loopback):
        with suppress(OSError), socket.create_connection((loopback, port), timeout=0.2):
            return True
    return False


def _listening(host: str, ports: list[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        if _is_answered(host, port):
            continue
        try:
            return socket.create_server(
                (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
            )
        except (OSError, TypeError, ValueError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
                raise RollwiseError(
                    msg(
                        "Cannot listen on {host}, port {port}: {cause}.",
                        host=quote(host),
                        port=port,
                        cause=cause,
                    )
                ) from error
    raise RollwiseError(msg("Port {port} is in use. Choose another with --port.", port=ports[-1]))


def _keep_pauses_short() -> None:
    # A full collection walks every open stream's objects, and stops every table meanwhile.
    gc.freeze()
    gc.set_threshold(10_000, 10, 100)


def _allow_many_connections() -> None:
    """Every stream is an open file, and the usual limit is as low as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(OSError, ValueError):
            most = 10_240 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
