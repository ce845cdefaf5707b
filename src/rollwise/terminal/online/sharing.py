"""Links to give out: the table's for friends, and a seat's for another device."""

from functools import partial

from rollwise.terminal.console import say, say_whole
from rollwise.terminal.online.answers import making_sense, read_token
from rollwise.terminal.online.client import Client, patiently
from rollwise.terminal.online.link import Link
from rollwise.terminal.qr import show_qr


def shared_link(client: Client) -> str:
    """The link as the server would give it out, which may work where ours does not."""
    invitation = patiently(partial(client.get, "/invitation"))
    with making_sense():
        return str(Link.parse(invitation["url"])[0])


def show_invitation(client: Client) -> None:
    _show(shared_link(client))


def show_seat_link(client: Client) -> None:
    token = read_token(patiently(partial(client.post, "/tokens")))
    say("Whoever opens this link plays your seat, so keep it to yourself:")
    _show(f"{shared_link(client)}#seat={token}")


def _show(link: str) -> None:
    say_whole((link, "bold cyan"))
    show_qr(link)
