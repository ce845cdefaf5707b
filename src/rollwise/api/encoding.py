"""An answer as JSON. This is where its messages are put into the reader's language."""

import msgspec

from rollwise.text.messages import in_words


def _plain(value: object) -> str | float:
    """msgspec asks about each value that is not of a built-in type, and so about every message."""
    if isinstance(value, str):
        return str(in_words(value))
    if isinstance(value, float):  # one of NumPy's
        return float(value)
    raise TypeError(f"An answer cannot hold {type(value)}.")


_ENCODER = msgspec.json.Encoder(enc_hook=_plain)


def encoded(answer: object) -> bytes:
    return _ENCODER.encode(answer)
