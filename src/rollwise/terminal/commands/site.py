"""`rollwise site`."""

from pathlib import Path
from typing import Annotated

import typer

from rollwise.terminal.console import FAINT, say
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.text.messages import msg


def site(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="Where to write it. An earlier build is replaced.")
    ],
) -> None:
    """Any web host can serve it, and after one visit it plays with no network.

    Building it needs npm and pip, which fetch Python for the browser.

    Examples:
      rollwise site public
    """
    from rollwise.offline.site.build import build

    with ProgressBar(msg("Building the site")) as progress:
        size = build(folder, progress)
    say(msg("The site is in {folder}: {size:.0f} MB.", folder=str(folder), size=size / 1e6))
    say(msg("Publish that folder at any https address."), style=FAINT)
