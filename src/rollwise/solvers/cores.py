"""This machine's cores and free memory, and sharing work between the cores.

Plain threads are enough for that, since kernels release the GIL.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def core_count() -> int:
    """How many cores this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def free_memory() -> int:
    """The bytes that a solve could take without swapping."""
    import psutil

    return psutil.virtual_memory().available


def on_every_core(
    work: Callable[[T], object], jobs: Iterable[T], tell: Callable[[int], None] | None = None
) -> None:
    """Do short jobs in any order. The calling thread joins in, and calls `tell` with the count.

    An exception from any thread, Ctrl-C included, drops the jobs not yet begun and is raised here.
    The threads are daemons, unlike an executor's, so a solve never holds up the process's exit.
    """
    waiting = deque(jobs)
    done: list[T] = []
    failures: list[BaseException] = []

    def drain(tell: Callable[[int], None] | None = None) -> None:
        try:
            while not failures:
                try:
                    job = waiting.popleft()
                except IndexError:
                    return
                work(job)
                done.append(job)
                if tell:
                    tell(len(done))
        except BaseException as failure:
            failures.append(failure)

    others = [Thread(target=drain, daemon=True) for _ in range(min(core_count(), len(waiting)) - 1)]
    try:
        # Where threads cannot start, as in a browser, the calling thread does every job.
        with suppress(RuntimeError):
            for thread in others:
                thread.start()
        drain(tell)
    finally:
        waiting.clear()
        for thread in filter(Thread.is_alive, others):
            thread.join()
    if failures:
        raise failures[0]
