"""One request of the page in, and one answer out, with what must be stored before it is shown."""

import json
import re
from contextvars import copy_context
from urllib.parse import parse_qsl, unquote

from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.game import Json
from rollwise.offline import values
from rollwise.offline.device import Device
from rollwise.offline.routes import ROUTES, File, Request
from rollwise.tables.errors import http_status
from rollwise.text.languages import first_known
from rollwise.text.messages import in_words, language, msg


class Engine:
    """Everything goes in and out as JSON text, which crosses to JavaScript cheaply."""

    def __init__(self) -> None:
        self._device = Device()

    def load(self, texts: str) -> None:
        """Take in stored games, by id: at the start, after another tab's change, or to go back."""
        self._device.load(json.loads(texts))

    def prepare(self, needs: str) -> bool:
        """Load some values from the cache folder. False if they are not there."""
        if found := values.prepare(needs):
            self._device.unsolved.discard(values.game_of(needs))
        return found

    def go_without(self, needs: str) -> None:
        """Note that some values are not at hand, for the answers that do not wait for them."""
        self._device.unsolved.add(values.game_of(needs))

    def handle(self, method: str, address: str, body: str | bytes | None = None) -> str:
        """Answer a path of docs/http.md, less its /api.

        The answer has a `status` with a `body` or a `file`, the games to be `saved`, the tables
        whose `bots` are due, and the values that it went without, to `solve` in the background.
        Or it has only what it `needs` first, and whether it `waits` for a solve of that.
        """
        return copy_context().run(self._handle, method, address, body)

    def _handle(self, method: str, address: str, body: str | bytes | None) -> str:
        self._device.bots_due.clear()
        self._device.to_solve.clear()
        language.set(first_known(re.findall(r"[?&]lang=([\w-]+)", address)))
        try:
            answer = self._answer(method, address, body)
        except values.ValuesNeeded as lacking:
            return json.dumps({"needs": lacking.needs, "waits": lacking.waits})
        except RollwiseError as error:
            field = getattr(error, "field", None)
            refusal = {"detail": error.message} | ({"field": field} if field else {})
            answer = {"status": http_status(error), "body": refusal}
        changes = {"saved": self._device.store.take_changes(), "bots": self._device.bots_due}
        solve = list(map(values.needs_of, self._device.to_solve.values()))
        return json.dumps(in_words(answer) | changes | {"solve": solve})

    def _answer(self, method: str, address: str, body: str | bytes | None) -> Json:
        path, _, query = address.partition("?")
        for route in ROUTES:
            pattern = re.sub(r"\{\w+\}", "([^/]+)", route.path)
            if route.method == method and (found := re.fullmatch(pattern, path)):
                given = dict(parse_qsl(query, keep_blank_values=True))
                upload = body if isinstance(body, bytes) else b""
                request = Request(given | _fields(body), upload)
                result = route.answer(self._device, request, *map(unquote, found.groups()))
                if isinstance(result, File):
                    return {"status": route.status, "file": result._asdict()}
                return {"status": route.status, "body": result}
        return {
            "status": 404,
            "body": {"detail": msg("That needs a server, and this app has none.")},
        }


def _fields(body: str | bytes | None) -> Json:
    fields = json.loads(body) if isinstance(body, str) else {}
    if not isinstance(fields, dict):
        raise UnreadableError(msg("The body must be a JSON object."))
    return fields
