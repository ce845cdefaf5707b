"""Turning a file's bytes into text. No other module guesses an encoding."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse, islice
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

#: Each encoding that is recognised, with the codec that then reads the file. Korean is recognised
#: by EUC-KR, the common part of CP949, because the rest of CP949 also matches names such as "Åsa".
_CODECS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1252": "cp1252", "euc_kr": "cp949"}
_HANGUL_WORD = re.compile("[가-힣]{2}")
#: The size of a piece is even, so that a sample of UTF-16 is still UTF-16.
_PIECE_SIZE, _MOST_PIECES = 16, 4096


def text_of(data: bytes) -> str:
    """The text of a small file. Damaged bytes become U+FFFD, and line ends become "\\n".

    >>> text_of(b"J\\xf6rg"), text_of("민준".encode("utf-16"))
    ('Jörg', '민준')
    """
    with open_text(io.BytesIO(data)) as text:
        return text.read()


@contextmanager
def open_text(file: IO[bytes]) -> Iterator[IO[str]]:
    """`text_of` as a stream, from the start of a seekable file. The file is left open."""
    file.seek(0)
    sample = _sample(file)
    file.seek(0)
    text = io.TextIOWrapper(file, _codec(sample) if sample else "utf-8", "replace")
    try:
        yield text
    finally:
        text.detach()


def _sample(file: IO[bytes]) -> bytes:
    """The parts of a file that are not ASCII. In ours they are a few names, which may come late."""
    pieces = iter(partial(file.read, _PIECE_SIZE), b"")
    found = list(islice(filterfalse(bytes.isascii, pieces), _MOST_PIECES))
    # The sample must end between two characters, even if the file was cut off within one.
    ends = (at for at, piece in enumerate(found, 1) if len(piece) % 2 == 0 and piece[-2:].isascii())
    return b"".join(found[: max(ends, default=None)])


def _codec(sample: bytes) -> str:
    from charset_normalizer import from_bytes  # here, so that `rollwise score` starts quickly

    # With no threshold, every encoding that can decode the sample is listed, likeliest first.
    readings = from_bytes(sample, cp_isolation=list(_CODECS), threshold=math.inf)
    best = min(readings, key=_rank, default=None)
    return _CODECS[best.encoding if best else "utf_8"]


def _rank(reading: "CharsetMatch") -> int:
    """Valid UTF-8 always wins. Korean loses unless it has two syllables in a row.

    Read as Korean, "Größe" has no Hangul, and "Ääni" has one syllable.
    """
    if reading.encoding == "euc_kr" and not _HANGUL_WORD.search(str(reading)):
        return 2
    return 0 if reading.encoding == "utf_8" else 1
