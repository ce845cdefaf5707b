"""Links to give out: the table's for friends, and a seat's for another device."""

from functools import partial

from rollwise.api.caller import Invitation
from rollwise.api.operations.seats import SeatLink
from rollwise.terminal.console import LINK, say, say_unwrapped
from rollwise.terminal.online.client import Client, with_retries
from rollwise.terminal.online.link import Link
from rollwise.terminal.online.responses import checked_token, decoded, parsing_response
from rollwise.terminal.qr import show_others, show_qr
from rollwise.text.messages import msg


def shared_link(client: Client) -> str:
    """The link that the server gives out. Ours may be to localhost, which friends cannot use."""
    return _shared_links(client)[0]


def show_invitation(client: Client) -> None:
    _show(*_shared_links(client))


def show_seat_link(client: Client) -> None:
    token = checked_token(decoded(with_retries(partial(client.post, "/tokens")), SeatLink)["token"])
    say(msg("Whoever opens this link plays your seat, so keep it to yourself:"))
    _show(*(f"{link}#seat={token}" for link in _shared_links(client)))


def _shared_links(client: Client) -> list[str]:
    invitation = decoded(with_retries(partial(client.get, "/invitation")), Invitation)
    with parsing_response():
        links = [invitation, *invitation["others"]]
        return [str(Link.parse(link["url"])[0]) for link in links]


def _show(link: str, *others: str) -> None:
    say_unwrapped((link, LINK))
    show_qr(link)
    show_others(others)
