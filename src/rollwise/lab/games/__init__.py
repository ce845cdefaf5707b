"""What the lab knows of each game beyond its rules."""

from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, S
from rollwise.games.registry import find_part
from rollwise.lab.games.adapter import Adapter


def adapter_for(game: Game[S]) -> Adapter[S]:
    """A game's own adapter, or else the plain one."""
    if any(game.head_starts):
        raise UnreadableError("The lab plays without head starts. See rollwise handicap for those.")
    kind = find_part(type(game), "lab", Adapter)
    return kind(game) if kind.supports(game) else Adapter(game)
