"""Checking a finished game's dice against the commitment that was published before them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import counted
from rollwise.match.dice import CheckableDice, commitment_to, parse_hash
from rollwise.match.export import Document


class Verification(NamedTuple):
    fair: bool
    #: What was checked, or the first thing that failed.
    sentence: str


def verify(
    document: Document,
    commitment: str | None = None,
    entropy: Collection[str] = (),
    everybodys: Sequence[str] | None = None,
) -> Verification:
    """Recompute every die. Give the commitment that you saw, the entropy that you added, and
    everybody's entropy as it stood at the first throw.

    Without them the game is checked against its own commitment, which shows only that it is
    consistent. Raises UnreadableError if there is nothing to check.
    """
    source = document.dice
    if not isinstance(source, CheckableDice):
        raise UnreadableError("Only dice that a server threw can be checked, and these were not.")
    if source.seed is None:
        raise UnreadableError("The seed is revealed when the game ends. Check it then.")
    seen = source.commitment if commitment is None else parse_hash(commitment, "The commitment")
    if not commitment_to(source.seed) == source.commitment == seen:
        return Verification(False, f"The revealed seed does not match the commitment {seen}.")
    if not set(entropy) <= set(source.entropy):
        return Verification(False, "The randomness that you added was left out of the dice.")
    if everybodys is not None and tuple(everybodys) != source.entropy:
        return Verification(False, "The players' randomness was changed after the first throw.")
    if any(seat.bot and added for seat, added in zip(document.seats, source.entropy, strict=True)):
        return Verification(
            False, "The server added randomness for a bot, and so could choose the dice."
        )
    position = 0
    for number, event in enumerate(document.events, start=1):
        for die in event.dice:
            if die != (due := source.die(position)):
                return Verification(
                    False,
                    f"Die {position + 1} (event {number}, {document.seats[event.seat].name}) "
                    f"is a {die}, but the seed gives a {due}.",
                )
            position += 1
    try:
        document.replay()
    except UnreadableError as error:
        return Verification(False, str(error))
    checked = counted(position, "die", "dice")
    return Verification(True, f"{checked} checked: all follow from the seed whose hash is {seen}.")
