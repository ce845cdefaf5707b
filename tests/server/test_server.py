"""The server's edges: huge headers, odd bodies, a frozen database, and what it says of itself."""

import mimetypes
import signal
import socket

import pytest
import uvicorn

from rollwise import RollwiseError
from rollwise.server import server as serving
from rollwise.store.database import Database
from tests.server.clients import Player, eventually, http, ok, refused
from tests.server.serving import Server


def test_headers_past_the_limit_are_refused_before_they_end(server):
    assert http.get(f"{server.url}/healthz", headers={"X-Pad": "x" * 60_000}).status_code == 200
    refused(http.get(f"{server.url}/healthz", headers={"X-Pad": "x" * 70_000}), 431, "64 KB")
    for start in (b"GET /", b"GET / HTTP/1.1\r\nX-Pad: "):
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as client:
            client.sendall(start + b"x" * 1_000_000)
            assert client.recv(12) == b"HTTP/1.1 431"


def test_a_large_body_is_not_taken_for_large_headers(server):
    refused(http.post(f"{server.url}/api/tables", content=b" " * 300_000), 413)


@pytest.mark.parametrize(
    ("body", "cause"),
    [(b"[" * 8000, "nested too deep"), (b"1" * 8000, "too many digits"), (b'"\xff"', "UTF-8")],
)
def test_an_unreadable_body_is_refused_with_the_cause(server, body, cause):
    headers = {"Content-Type": "application/json"}
    refused(http.post(f"{server.url}/api/tables", content=body, headers=headers), 400, cause)


def test_the_openapi_document_describes_refusals_as_they_are(server):
    document = ok(http.get(f"{server.url}/api/openapi.json"))
    answers = document["paths"]["/api/tables/{id}/moves"]["post"]["responses"]
    for status in ("401", "403", "409", "422"):
        assert answers[status]["content"]["application/json"]["schema"]["$ref"].endswith("Refusal")
    assert document["components"]["schemas"]["Refusal"]["properties"]["detail"]["type"] == "string"
    assert refused(http.put(f"{server.url}/api/tables"), 405).headers["Allow"] == "GET, POST"


@pytest.mark.slow
def test_a_frozen_database_gives_503_and_play_goes_on_when_it_thaws(postgres):
    url = postgres.new_database()
    with Server(url) as server, Server(url) as stopping:
        ana = Player.opening(server)
        with postgres.frozen():
            stopping.process.send_signal(signal.SIGINT)
            refused(http.get(f"{server.url}/healthz"), 503)
            refused(ana.get(), 503)
            stopping.process.wait(30)
        eventually(lambda: http.get(f"{server.url}/healthz").is_success)
        assert ok(ana.move("roll"))["version"] == 1


def test_options_in_the_databases_url_reach_every_connection(postgres):
    from rollwise.store.postgres import connect

    database = Database(postgres.new_database() + "?options=-c%20search_path%3Dpublic")
    with connect(database.engine) as connection:
        assert connection.execute("SHOW search_path").fetchone() == ("public",)
    database.close()


def test_a_port_that_is_answered_is_busy_even_if_it_can_be_bound(server, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: "bound, as macOS would")
    with pytest.raises(RollwiseError, match="in use"):
        serving._listening("0.0.0.0", [server.port])


def test_windows_gets_the_loop_that_outlives_a_dropped_connection():
    config = uvicorn.Config("", log_config=None, **serving._loop_options("win32"))
    assert "Selector" in config.get_loop_factory().__name__


def test_the_pages_types_do_not_come_from_the_registry():
    from importlib import reload

    from rollwise.server import app

    mimetypes.add_type("text/plain", ".css")
    reload(app)
    assert mimetypes.guess_type("theme.css")[0] == "text/css"
