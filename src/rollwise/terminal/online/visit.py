"""A whole visit to a server: one table, and then each rematch."""

import shlex
from functools import partial

from rollwise.terminal.console import say, say_whole, show
from rollwise.terminal.online.arrival import arrive, move_on
from rollwise.terminal.online.client import patiently
from rollwise.terminal.online.inbox import Inbox
from rollwise.terminal.online.link import Link
from rollwise.terminal.online.mirror import Mirror
from rollwise.terminal.online.sitting import OnlineSitting
from rollwise.terminal.sitting import Quit


def visit(link: Link, name: str | None, token: str | None, watch: bool) -> bool:
    """Play or watch until the player stops, and say whether all dice that were checked passed."""
    fair, mirror = True, None
    try:
        ticket = arrive(link, name, token, watch)
        with Inbox() as inbox:
            while True:
                sitting = OnlineSitting(mirror := Mirror(ticket, inbox), inbox)
                try:
                    following = sitting.play()
                finally:
                    fair &= sitting.fair
                if not following:
                    break
                ticket = patiently(partial(move_on, mirror.ticket, following))
                show()
    except Quit:
        pass
    finally:
        if mirror and mirror.ticket.token and not mirror.match.over:
            _say_how_to_return(mirror)
    return fair


def _say_how_to_return(mirror: Mirror) -> None:
    if mirror.yours:
        say("Your seat is kept. To return to it:")
        say_whole(
            f"rollwise join {mirror.ticket.link} {shlex.quote(mirror.ticket.name)}", style="bold"
        )
    else:
        say("Your seat is open again." if mirror.in_lobby else "Your seat is no longer yours.")
