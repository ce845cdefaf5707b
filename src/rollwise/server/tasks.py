"""Tasks that no request waits for."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from rollwise.games.errors import RollwiseError

#: The event loop itself holds a task only weakly.
_running: set[asyncio.Task[None]] = set()


def in_background(work: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
    """If it fails with a RollwiseError, that is news only to whoever awaits the task."""
    _running.add(task := asyncio.create_task(work))
    task.add_done_callback(_finished)
    return task


def _finished(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not (task.cancelled() or isinstance(task.exception(), RollwiseError)):
        task.result()
