"""What people at a table are asking for: a seat back, or that an idle player move."""

import math
import time
from collections.abc import Collection, Iterable, Sequence

from rollwise.games.parsing import counted
from rollwise.terminal.console import FAINT, WARNING, say
from rollwise.terminal.online.answers import Request
from rollwise.terminal.streams import person_watches


class Requests:
    """The requests that stand, each told once to those whom it concerns."""

    def __init__(self) -> None:
        #: Each as it was first heard, and when its time runs out.
        self._standing: dict[str, tuple[Request, float]] = {}
        self._told: set[str] = set()

    def note(self, requests: Iterable[Request]) -> None:
        now = time.monotonic()
        self._standing = {
            each.id: self._standing.get(each.id, (each, now + each.seconds)) for each in requests
        }

    def of(self, kind: str) -> list[Request]:
        return [request for request, _ in self._standing.values() if request.kind == kind]

    def seconds_left(self, request: Request) -> int:
        return max(0, math.ceil(self._standing[request.id][1] - time.monotonic()))

    def tell(self, names: Sequence[str], yours: Collection[int]) -> None:
        """Say what is new to a seated player."""
        for request, _ in self._standing.values():
            if not yours or request.id in self._told:
                continue
            self._told.add(request.id)
            name, own = names[request.seat], request.seat in yours
            left = counted(self.seconds_left(request), "second")
            if request.kind == "seat" and not own:
                _alert(f"A watcher asks for {name}'s seat. If that is {name}, type grant.")
                say("If not, type refuse.", style=FAINT)
            elif request.kind == "move" and own:
                _alert(f"The others are waiting. Move within {left}, or a bot may stand in.")
            elif request.kind == "move":
                say(f"{name} has been warned, and has {left} to move.", style=FAINT)


def _alert(sentence: str) -> None:
    if person_watches():
        print("\a", end="", flush=True)  # The player may be in another window.
    say(sentence, style=f"bold {WARNING}")
