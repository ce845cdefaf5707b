"""Solving on a background thread during a game, so that a player seldom waits for the coach."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from threading import Thread
from typing import Any, Generic

from rollwise.coach import Chances, Coach
from rollwise.games.game import S
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.text.messages import msg


class BackgroundCoach(Generic[S]):
    def __init__(self, coach: Coach[S, Any]) -> None:
        self.coach = coach
        self._bar = ProgressBar(msg("Solving the game"))
        self._thread: Thread | None = None

    @property
    def started(self) -> bool:
        return self._thread is not None

    def start(self) -> None:
        """Start solving. Call it after the first screen is drawn, or it would delay that."""
        if not self.started:
            self._in_background(lambda: self.coach.solver.prepare(self._bar))

    def waiting(self) -> AbstractContextManager[object]:
        """Wrap a block that needs the coach. It shows a progress bar if the block has to wait."""
        self.start()
        return nullcontext() if self.coach.solver.ready else self._bar

    def chances(self, state: S, wait: bool) -> Chances | None:
        """Each seat's win chance. Without `wait`: None if unsolved, and the solve starts."""
        if wait:
            with self.waiting():
                return self.coach.chances(state)
        found = self.coach.chances(state, quick=True)
        if found is None and self._thread and not self._thread.is_alive():
            self._in_background(lambda: self.coach.chances(state))
        return found

    def _in_background(self, job: Callable[[], object]) -> None:
        def quietly() -> None:
            # Whatever fails here fails again, and is reported, when its answer is needed.
            with suppress(Exception):
                job()

        self._thread = Thread(target=quietly, daemon=True)
        self._thread.start()
