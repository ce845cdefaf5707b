"""Who owns the things that are stored besides games: answers to puzzles, and named rules."""

from rollwise.tables.player import Player
from rollwise.tables.store import Selection

#: The owner on somebody's own machine. On a shared server, an owner is the hash of a token.
OWNER = ""


def owner_of(games: Selection) -> str | None:
    """The owner who may list these games. None for a visitor who has no token."""
    return OWNER if games.held_by is None else games.held_by or None


def require_owner(player: Player) -> str:
    """The owner to store something under. Raises an error for a visitor who has no token."""
    return OWNER if player.is_owner else player.require_token()
