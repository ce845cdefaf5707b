"""The coach at work behind a game, so that a player seldom has to wait for it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from threading import Thread
from typing import Any

from rollwise.coach import Chances, Coach
from rollwise.terminal.progress import Work


class Thinking:
    def __init__(self, coach: Coach[Any, Any]) -> None:
        self.coach = coach
        self._work = Work("Solving the game")
        self._thread: Thread | None = None

    @property
    def begun(self) -> bool:
        return self._thread is not None

    def begin(self) -> None:
        """Start solving. Called once the first screen is up, which must not compete with it."""
        if not self.begun:
            self._behind(lambda: self.coach.prepare(self._work))

    def shown(self) -> AbstractContextManager[object]:
        """For a block that needs the coach: a progress bar, if it turns out to be a wait."""
        self.begin()
        return nullcontext() if self.coach.ready else self._work

    def chances(self, state: Any, wait: bool) -> Chances | None:
        """Each seat's win chance. Unless told to wait, what is not known is solved for later."""
        if wait:
            with self.shown():
                return self.coach.chances(state)
        found = self.coach.chances(state, quick=True)
        if found is None and self._thread and not self._thread.is_alive():
            self._behind(lambda: self.coach.chances(state))
        return found

    def _behind(self, job: Callable[[], object]) -> None:
        def quietly() -> None:
            # Whatever fails here fails again, and is reported, when its answer is needed.
            with suppress(Exception):
                job()

        self._thread = Thread(target=quietly, daemon=True)
        self._thread.start()
