"""The API by both of its transports. Each answer is held to the OpenAPI document, key by key."""

import io
import json
import re
from base64 import b64decode
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

import jsonschema
from openpyxl import load_workbook

from rollwise.api import openapi
from rollwise.api.operation import every_operation
from rollwise.offline import Engine, solve
from tests.server.clients import http

OPERATIONS = {each.name: each for each in every_operation()}


class Answer(NamedTuple):
    status: int
    body: object


def _closed(schema):
    """The schema, but with no key allowed that it does not name."""
    if isinstance(schema, list):
        return [_closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {key: _closed(each) for key, each in schema.items()}
    return closed | {"additionalProperties": False} if "properties" in schema else closed


@cache
def _document():
    return _closed(json.loads(json.dumps(openapi.document())))


def check(operation, answer):
    described = _document()["paths"][f"/api{operation.path}"][operation.method.lower()]
    content = described["responses"][str(answer.status)].get("content")
    schema = next(iter(content.values()))["schema"] if content else {"type": "null"}
    validator = jsonschema.Draft202012Validator(schema | {"components": _document()["components"]})
    assert not (fault := jsonschema.exceptions.best_match(validator.iter_errors(answer.body))), (
        fault
    )


class Transport:
    def call(self, name, /, body=None, **request):
        """Ask as the page does. A `body` is sent as it stands."""
        operation = OPERATIONS[name]
        path = re.sub(r"{(\w+)}", lambda found: str(request.pop(found[1])), operation.path)
        in_query = [each.name for each in operation.parameters_in("query")]
        query = {key: request.pop(key) for key in in_query if key in request}
        if body is None and operation.method == "POST":
            body = request.pop("file") if operation.parameters_in("upload") else json.dumps(request)
        answer = self.send(operation, f"{path}?{urlencode(query)}", body)
        check(operation, answer)
        return answer

    def ok(self, name, /, **request):
        status, body = self.call(name, **request)
        assert status == OPERATIONS[name].status, body
        return body


class Served(Transport):
    """A browser that talks to a server, and so keeps a cookie."""

    def __init__(self, server, token="t" * 43):
        self.server, self.called = server, set()
        self.headers = {"Origin": server.url, "Content-Type": "application/json"}
        self.headers |= {"Cookie": f"rollwise={token}"} if token else {}

    def send(self, operation, address, body):
        self.called.add(operation.name)
        url = f"{self.server.url}/api{address}"
        with http.stream(operation.method, url, content=body, headers=self.headers) as response:
            http.cookies.clear()
            status, kind = response.status_code, response.headers.get("content-type", "")
            if "event-stream" in kind:
                first = next(line for line in response.iter_lines() if line.startswith("data: "))
                return Answer(status, json.loads(first.removeprefix("data: ")))
            return Answer(status, _content(kind, response.read()))


def _content(kind, data):
    if "spreadsheet" in kind:  # Its bytes hold the time, so its cells are compared.
        return str(list(load_workbook(io.BytesIO(data)).active.values))
    return json.loads(data) if "json" in kind else data.decode() or None


class InApp(Transport):
    """The app's engine, with what its worker does around it."""

    def __init__(self):
        self.engine = Engine()

    def _handle(self, *request):
        while "needs" in (found := json.loads(self.engine.handle(*request))):
            if not self.engine.prepare(needs := json.dumps(found["needs"])):
                solve(needs)
        for id in found["bots"]:
            self._handle("BOT", f"/tables/{id}")
        return found

    def send(self, operation, address, body):
        found = self._handle(operation.method, address, body)
        if file := found.get("file"):
            return Answer(found["status"], _content(file["type"], b64decode(file["base64"])))
        is_stream = operation.name == "events" and found["status"] == 200
        return Answer(found["status"], found["body"][0] if is_stream else found["body"])


#: Clock readings, and what only a server has. `chances` and `bots_guess` in a table say whether
#: the values happen to be loaded yet.
_NOT_COMPARED = {"started", "updated", "kept", "due", "answered", "date", "token", "connected"}
_NOT_COMPARED |= {"changed", "at", "last_played", "times", "synced"}
_NOT_COMPARED_IN_A_TABLE = {"chances", "bots_guess"}

_OPENING = ("open_table", "open_challenge", "rematch", "add_game")


class Both(Transport):
    """Sends each request by both transports, and requires the same answer. Ids are the server's."""

    def __init__(self, server):
        self.served, self.app, self._app_ids = Served(server), InApp(), {}

    def send(self, operation, address, body):
        served = self.served.send(operation, address, body)
        for server_id, app_id in self._app_ids.items():
            address = address.replace(server_id, app_id)
        in_app = self.app.send(operation, address, body)
        check(operation, in_app)
        if served.status < 300 and operation.name in _OPENING:
            self._app_ids[served.body["id"]] = in_app.body["id"]
        text = json.dumps(in_app)
        for server_id, app_id in self._app_ids.items():
            text = text.replace(app_id, server_id)
        ours, theirs = _comparable(json.loads(text)), _comparable(list(served))
        if operation.name == "events" and served.status == 200:
            ours[1] = {key: ours[1][key] for key in theirs[1]}  # The app's also say what is yours.
        assert ours == theirs
        return served


def _comparable(value):
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    if not isinstance(value, dict):
        return value
    left_out = _NOT_COMPARED | (_NOT_COMPARED_IN_A_TABLE if "scene" in value else set())
    return {key: _comparable(each) for key, each in value.items() if key not in left_out}
