"""Each simulated game has dice of its own, so it does not matter which core plays it, or when."""

from collections.abc import Iterator
from hashlib import shake_128
from itertools import chain, count

from rollwise.games.parsing import FACES

_BYTES_A_BLOCK = 168
_FACE_OF = bytes(FACES[byte % len(FACES)] for byte in range(256))
#: The bytes past the last multiple of six, which would favour the low faces.
_UNFAIR = bytes(range(256 - 256 % len(FACES), 256))


def dice_for(seed: int, number: int) -> Iterator[int]:
    """The endless dice of one game of a run. They are the same on any machine."""
    blocks = (shake_128(b"%d %d %d" % (seed, number, block)) for block in count())
    return chain.from_iterable(
        block.digest(_BYTES_A_BLOCK).translate(_FACE_OF, _UNFAIR) for block in blocks
    )
