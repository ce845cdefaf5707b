"""`rollwise join`."""

from typing import Annotated

import typer

from rollwise.games.errors import UnreadableError
from rollwise.match.seats import parse_name
from rollwise.terminal.online.link import Link
from rollwise.text.messages import msg


def join(
    url: Annotated[
        str, typer.Argument(metavar="URL", help="The table's link, or a link to your own seat.")
    ],
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="What to call you, the first time.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Take no seat, even if one is open.")
    ] = False,
) -> None:
    """Run it again to return to your seat. At a full table you watch. When the game ends, it joins
    your history and its dice are checked.

    Examples:
      rollwise join http://192.168.1.20:8000/t/k7m2p9q4x3bc Ana
    """
    link, token = Link.parse(url)
    player = None if name is None else parse_name(name)
    if watch and player:
        raise UnreadableError(msg("A watcher needs no name. Leave out either the name or --watch."))

    from rollwise.terminal.online.playing import play_online

    if not play_online(link, player, token, watch):
        raise typer.Exit(1)
