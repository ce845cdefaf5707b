"""Handling Ctrl-C, so that it stops a command at any point without a traceback."""

import signal
import sys
import threading
import time
from collections.abc import Callable

INTERRUPTED = 130
_SECONDS_TO_CLEAN_UP = 1


def until_interrupted(run: Callable[[], int]) -> int:
    """The exit code of a command, or INTERRUPTED."""
    ignored_until = 0.0

    def interrupt(*_: object) -> None:
        nonlocal ignored_until
        # A second Ctrl-C must not cut short the clean-up that the first one began.
        if (now := time.monotonic()) >= ignored_until:
            ignored_until = now + _SECONDS_TO_CLEAN_UP
            raise KeyboardInterrupt

    def interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
        """Repeat a Ctrl-C that came during a finalizer, where Python would print and ignore it."""
        nonlocal ignored_until
        if lost.exc_type is KeyboardInterrupt:
            threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
            ignored_until = 0
        elif time.monotonic() >= ignored_until:  # After Ctrl-C, finalizers may well fail.
            sys.__unraisablehook__(lost)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = interrupt_again
    try:
        return run()
    except (Exception, KeyboardInterrupt):
        # A library that is cut short may raise an error of its own instead.
        if time.monotonic() < ignored_until:
            return INTERRUPTED
        raise
