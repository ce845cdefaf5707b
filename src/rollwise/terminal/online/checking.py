"""Checking a game's dice against all that this machine remembers of its table."""

from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.match.export import Document
from rollwise.match.verify import verify
from rollwise.terminal.online.tickets import Seen, remembered


class Check(NamedTuple):
    fair: bool
    headline: str
    detail: str


def check_dice(document: Document, commitment: str | None = None) -> Check:
    """Raises UnreadableError if the dice never were checkable, or the game is not over."""
    seen, entropy, everybodys = remembered(document.id) if document.id else Seen()
    try:
        fair, sentence = verify(document, commitment or seen, entropy, everybodys)
    except UnreadableError as error:
        if not seen or commitment or not document.replay().over:
            raise
        fair, sentence = (
            False,
            f"A commitment was published, but no seed came with the game. {error}",
        )
    if not fair:
        return Check(False, "The dice FAIL the check.", sentence)
    if commitment:
        basis = "That is the commitment that you gave."
    elif seen:
        basis = "That is the commitment that you first saw"
        basis += ", and your own randomness is in the dice." if entropy else "."
    else:
        basis = "That commitment is the game's own: give --commitment to check the one you saw."
    return Check(True, "The dice are verified.", f"{sentence} {basis}")
