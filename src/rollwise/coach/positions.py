"""Reading the parts of a position that several games have."""

from collections.abc import Mapping

from rollwise.games.errors import UnreadableError
from rollwise.games.reading import tidy


def items(value: object) -> list[object]:
    """One value, or several in a list or with commas between them."""
    found: list[object] = []
    for item in value if isinstance(value, list | tuple | set | frozenset) else [value]:
        parts = tidy(item).split(",") if isinstance(item, str) else None
        found += [item] if parts is None else filter(None, map(str.strip, parts))
    return found


def me_and_them(position: Mapping[str, object], what: str) -> list[object]:
    """The mover's entry, and then each opponent's in the order of play."""
    them = items(position.get("them", []))
    if "me" not in position or not them:
        raise UnreadableError(f"Give your {what} and your opponent's, as --me and --them.")
    return [position["me"], *them]
