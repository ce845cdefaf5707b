"""The API in a browser's worker: a request in, and an answer out with what must first be stored."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextvars import copy_context
from io import BytesIO
from urllib.parse import parse_qsl, unquote

from msgspec import Raw

from rollwise.api import reading
from rollwise.api.encoding import encoded
from rollwise.api.errors import refusal_of, status_of
from rollwise.api.local import run
from rollwise.api.operation import Events, File, every_operation
from rollwise.games.errors import RollwiseError
from rollwise.games.game import Json
from rollwise.offline import values
from rollwise.offline.device import Device
from rollwise.solvers import Job, PutOff, may_put_off
from rollwise.text.languages import first_known
from rollwise.text.messages import language, msg


class Engine:
    """Everything goes in and out as JSON text, which crosses to JavaScript cheaply."""

    def __init__(self) -> None:
        self._device = Device()
        self._put_off: Iterator[Job] | None = None
        self._operations = [each for each in every_operation() if not each.needs_server]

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

    def work(self) -> bool:
        """Do a few milliseconds of the solve that was put off. False once nothing is left."""
        jobs, self._put_off = self._put_off, None
        if jobs and (job := next(jobs, None)):
            job()
            self._put_off = jobs  # Only now, so that a solve whose job has failed is dropped.
        return self._put_off is not None

    def handle(
        self, method: str, address: str, body: str | bytes | None = None, patient: bool = False
    ) -> str:
        """Answer a path of the HTTP API, less its /api. The method "BOT" moves a table's bot.

        The answer has a `status` with a `body` or a `file`, the games to be `saved`, the tables
        whose `bots` are due, and the values that it went without, to `solve` in the background.
        Or it has only what it `needs` first, and whether it `waits` for a solve of that.
        A `patient` request may be told to come again `later`, when there is no more `work`.
        """
        context = copy_context()
        context.run(may_put_off.set, patient)
        return context.run(self._handle, method, address, body or "")

    def _handle(self, method: str, address: str, body: str | bytes) -> str:
        path, _, rest = address.partition("?")
        query = dict(parse_qsl(rest, keep_blank_values=True))
        self._device.bots_due.clear()
        self._device.to_solve.clear()
        language.set(first_known([query.get("lang", "")]))
        try:
            answer = self._answer(method, path, query, body)
        except values.ValuesNeeded as lacking:
            return json.dumps({"needs": lacking.needs, "waits": lacking.waits})
        except PutOff as solve:
            # The one that was begun is most likely of the same game, and covers this position too.
            self._put_off = self._put_off or solve.jobs
            return json.dumps({"later": True})
        except RollwiseError as error:
            answer = {"status": status_of(error), "body": refusal_of(error)}
        # The changes are taken last, so that after any failure they go out with the next answer.
        written = {key: Raw(encoded(value)) for key, value in answer.items()}
        changes = {"saved": self._device.store.take_changes(), "bots": self._device.bots_due}
        to_solve = list(map(values.needs_of, self._device.to_solve.values()))
        return encoded(written | changes | {"solve": to_solve}).decode()

    def _answer(self, method: str, path: str, query: dict[str, str], body: str | bytes) -> Json:
        if method == "BOT":
            return {"status": 200, "body": self._device.move_bot(path.removeprefix("/tables/"))}
        for operation in self._operations:
            if operation.method == method and (found := operation.pattern.fullmatch(path)):
                break
        else:
            refusal = {"detail": msg("That needs a server, and this app has none.")}
            return {"status": 404, "body": refusal}
        in_path = {name: unquote(part) for name, part in found.groupdict().items()}
        given = reading.arguments(operation, in_path, query, body)
        for upload in operation.parameters_in("upload"):
            given[upload.name] = BytesIO(body.encode() if isinstance(body, str) else body)
        match result := run(operation.function(self._device, **given)):
            case File(name, content, left_out):
                with content:
                    data = b64encode(content.read()).decode()
                file = {"name": name, "type": operation.media_type, "base64": data}
                return {"status": operation.status, "file": file | {"left_out": len(left_out)}}
            case Events(id, after):
                # The page asks again after each change, so it gets the versions so far.
                result = self._device.views_since(id, after)
        return {"status": operation.status, "body": result}
