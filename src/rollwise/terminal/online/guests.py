"""Guests: other devices that somebody has allowed to play this terminal's seat."""

from collections.abc import Sequence
from datetime import datetime

from rollwise.tables.guests import GuestView
from rollwise.terminal.console import FAINT, alert, say
from rollwise.terminal.units import day_and_time
from rollwise.text.messages import msg


def who_let_in(guest: GuestView, names: Sequence[str]) -> str:
    by, name = guest["by"], names[guest["seat"]]
    when = day_and_time(datetime.fromtimestamp(guest["time"]))
    if not guest["device"]:
        return msg("{by} let another device play as {name} ({when}).", by=by, name=name, when=when)
    return msg(
        "{by} let {device} play as {name} ({when}).",
        by=by,
        device=guest["device"],
        name=name,
        when=when,
    )


class Guests:
    """The guests in our seat. Each new one is announced once."""

    def __init__(self, present: Sequence[GuestView]) -> None:
        self.present = present
        self._told: set[str] = set()

    def tell(self, names: Sequence[str]) -> None:
        untold = [each for each in self.present if each["new"] and each["id"] not in self._told]
        if untold:
            self._told |= {guest["id"] for guest in untold}
            for guest in untold:
                alert(who_let_in(guest, names))
            say(msg("Type devices to put it out, or to say that it is yours."), style=FAINT)
