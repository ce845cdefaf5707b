"""Checking a game's dice against the commitment and randomness that this machine saved."""

from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.match.export import Document
from rollwise.match.verify import verify
from rollwise.terminal.online.saved_seat import DiceEvidence, dice_evidence
from rollwise.text.messages import joined, msg


class DiceCheck(NamedTuple):
    fair: bool
    headline: str
    detail: str


def check_dice(document: Document, commitment: str | None = None) -> DiceCheck:
    """Raises UnreadableError if the dice never were checkable, or the game is not over."""
    seen, entropy, all_entropy = dice_evidence(document.id) if document.id else DiceEvidence()
    try:
        fair, sentence = verify(document, commitment or seen, entropy, all_entropy)
    except UnreadableError as error:
        if not seen or commitment or not document.replay().over:
            raise
        no_seed = msg("A commitment was published, but no seed came with the game.")
        fair, sentence = False, joined([no_seed, error.message])
    if not fair:
        return DiceCheck(False, msg("The dice FAIL the check."), sentence)
    if commitment:
        basis = msg("That is the commitment that you gave.")
    elif seen and entropy:
        basis = msg(
            "That is the commitment that you first saw, and your own randomness is in the dice."
        )
    elif seen:
        basis = msg("That is the commitment that you first saw.")
    else:
        basis = msg(
            "That commitment is the game's own: give --commitment to check the one you saw."
        )
    return DiceCheck(True, msg("The dice are verified."), joined([sentence, basis]))
