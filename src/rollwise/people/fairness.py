"""Whether the faces that a player has thrown look like those of fair dice."""

import math

from rollwise.games.parsing import FACES
from rollwise.text.messages import msg


def chance_of_spread(faces: list[int]) -> float:
    """How often fair dice fall at least this unevenly: Pearson's test, five degrees of freedom."""
    fair = sum(faces) / len(FACES)
    half = sum((count - fair) ** 2 / fair for count in faces) / 2
    tail = 2 * math.sqrt(half / math.pi) * math.exp(-half) * (1 + 2 * half / 3)
    return math.erfc(math.sqrt(half)) + tail


def faces_sentence(faces: list[int]) -> str:
    thrown = sum(faces)
    if thrown < 5 * len(FACES):
        return msg("Too few dice have been thrown to say anything about them.")
    if (chance := chance_of_spread(faces)) < 0.01:
        return msg(
            "In {thrown:,} throws, fair dice are this uneven less than 1% of the time: "
            "that is rare.",
            thrown=thrown,
        )
    return msg(
        "In {thrown:,} throws, fair dice are this uneven {chance:.0%} of the time: "
        "nothing unusual.",
        thrown=thrown,
        chance=chance,
    )
