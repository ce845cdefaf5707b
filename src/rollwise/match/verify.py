"""Checking a finished game's dice against the commitment that was published before them."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.match.dice import CheckableDice, commitment_to, parse_hash
from rollwise.match.export import Document
from rollwise.text.messages import msg, plural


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
    """Recompute every die, and compare it with the game's.

    Give the commitment that you saw, the entropy that you added, and everybody's entropy at the
    first throw. Without them, the check shows only that the export agrees with itself.
    Raises UnreadableError if there is nothing to check.
    """
    source = document.dice
    if not isinstance(source, CheckableDice):
        raise UnreadableError(
            msg("Only dice that a server threw can be checked, and these were not.")
        )
    if source.seed is None:
        raise UnreadableError(msg("The seed is revealed when the game ends. Check it then."))
    seen = source.commitment
    if commitment is not None:
        seen = parse_hash(commitment, msg("The commitment"))
    if not commitment_to(source.seed) == source.commitment == seen:
        fault: str = msg("The revealed seed does not match the commitment {hash}.", hash=seen)
    elif not set(entropy) <= set(source.entropy):
        fault = msg("The randomness that you added was left out of the dice.")
    elif everybodys is not None and tuple(everybodys) != source.entropy:
        fault = msg("The players' randomness was changed after the first throw.")
    elif any(
        seat.bot and added for seat, added in zip(document.seats, source.entropy, strict=True)
    ):
        fault = msg("The server added randomness for a bot, and so could choose the dice.")
    else:
        fault = _wrong_later_seed(source) or _wrong_die(document) or _wrong_play(document, source)
    if fault:
        return Verification(False, fault)
    checked = plural(
        "{count} die checked: all follow from the seed whose hash is {hash}.",
        "{count} dice checked: all follow from the seed whose hash is {hash}.",
        sum(len(event.dice) for event in document.events),
        hash=seen,
    )
    return Verification(True, checked)


def _wrong_later_seed(source: CheckableDice) -> str:
    seeds = [source.seed, *(each.seed for each in source.later)]
    if all(later and commitment_to(later) == earlier for earlier, later in pairwise(seeds)):
        return ""
    return msg("A later seed does not match the one before it.")


def _wrong_die(document: Document) -> str:
    thrown = ((at, event, die) for at, event in enumerate(document.events) for die in event.dice)
    for position, (at, event, die) in enumerate(thrown):
        if die != (due := document.dice.die(position)):
            return msg(
                "Die {number} (event {event}, {player}) is a {face}, but the seed gives a {due}.",
                number=position + 1,
                event=at + 1,
                player=document.seats[event.seat].name,
                face=die,
                due=due,
            )
    return ""


def _wrong_play(document: Document, source: CheckableDice) -> str:
    """A move that the rules refuse, or a change of seed where no ending was taken back."""
    try:
        moments = document.replay().moments
    except UnreadableError as error:
        return error.message
    thrown, reopened = 0, []
    for before, after in pairwise(moments):
        thrown += len(after.event.dice) if after.event else 0
        if after.undone and before.state.to_move is None:
            reopened.append(thrown)
    if source.later and [each.position for each in source.later] != reopened:
        return msg("The seed was changed where no ending had been taken back.")
    return ""
