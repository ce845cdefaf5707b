"""An answer as JSON. This is where its messages are put into the reader's language."""

from collections.abc import Mapping

import msgspec

from rollwise.text.messages import in_words, language


def _plain(value: object) -> str | float:
    """msgspec asks about each value that is not of a built-in type, and so about every message."""
    if isinstance(value, str):
        return str(value if language.get() is None else in_words(value))
    if isinstance(value, float):  # one of NumPy's
        return float(value)
    raise TypeError(f"An answer cannot hold {type(value)}.")


_ENCODER = msgspec.json.Encoder(enc_hook=_plain)


class Encoded(dict[str, object]):
    """An answer whose JSON is known already. Change only a copy of it."""

    def __init__(self, answer: Mapping[str, object], json: bytes) -> None:
        super().__init__(answer)
        self.json = json

    def plus(self, more: Mapping[str, object]) -> "Encoded":
        """With some new keys. Only those are encoded.

        >>> Encoded({"a": 1}, b'{"a":1}').plus({"b": 2}).json
        b'{"a":1,"b":2}'
        """
        return Encoded({**self, **more}, b"%b,%b" % (self.json[:-1], encoded(more)[1:]))


def encoded(answer: object) -> bytes:
    return answer.json if isinstance(answer, Encoded) else _ENCODER.encode(answer)
