"""Open requests at a table: a watcher's for a seat, or a warning to an idle player to move."""

import math
import time
from collections.abc import Collection, Iterable, Sequence

from rollwise.tables.requests import SeatRequestView
from rollwise.terminal.console import FAINT, alert, say
from rollwise.terminal.units import whole_seconds
from rollwise.text.messages import msg


class PendingRequests:
    """The requests that await an answer. Each is announced once to those whom it concerns."""

    def __init__(self) -> None:
        #: By id: the request as it first arrived, and when its time runs out.
        self._pending: dict[str, tuple[SeatRequestView, float]] = {}
        self._told: set[str] = set()

    def note(self, requests: Iterable[SeatRequestView]) -> None:
        now = time.monotonic()
        self._pending = {
            each["id"]: self._pending.get(each["id"], (each, now + each["seconds"]))
            for each in requests
        }

    def of(self, kind: str) -> list[SeatRequestView]:
        return [request for request, _ in self._pending.values() if request["kind"] == kind]

    def seconds_left(self, request: SeatRequestView) -> int:
        return max(0, math.ceil(self._pending[request["id"]][1] - time.monotonic()))

    def tell(self, names: Sequence[str], yours: Collection[int]) -> None:
        """Announce the new requests. A watcher is told of none."""
        for request, _ in self._pending.values():
            if not yours or request["id"] in self._told:
                continue
            self._told.add(request["id"])
            name, own = names[request["seat"]], request["seat"] in yours
            left = whole_seconds(self.seconds_left(request))
            if request["kind"] == "seat" and not own:
                alert(
                    msg(
                        "A watcher asks for {name}'s seat. If that is {name}, type grant.",
                        name=name,
                    )
                )
                if device := request.get("device"):
                    say(msg("The request comes from {device}.", device=device))
                say(msg("If not, type refuse."), style=FAINT)
            elif request["kind"] == "move" and own:
                alert(
                    msg(
                        "The others are waiting. Move within {time}, or a bot may stand in.",
                        time=left,
                    )
                )
            elif request["kind"] == "move":
                say(
                    msg("{name} has been warned, and has {time} to move.", name=name, time=left),
                    style=FAINT,
                )
