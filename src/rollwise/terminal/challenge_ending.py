"""The end of a challenge: what the choices cost, a friend's card beside it, and its link."""

from rollwise.api.local import LocalCaller, run
from rollwise.api.operations import challenges as operations
from rollwise.terminal.console import FAINT, say, say_unwrapped, show
from rollwise.terminal.reports.challenge import comparison_lines
from rollwise.text.messages import msg
from rollwise.transfer.store import TransferStore


def show_outcome(store: TransferStore, id: str) -> None:
    caller = LocalCaller(store)
    found = run(operations.challenge_outcome(caller, id))
    for sentence in found["sentences"]:
        say(sentence)
    if sender := found["sender"]:
        show("", *comparison_lines(run(operations.comparison(caller, id, sender["key"]))), "")
    if found["link"]:
        say(msg("To challenge a friend, send them this:"), style=FAINT)
        say_unwrapped(f"rollwise play {found['game']} --challenge {found['link']}")
