"""A table's link, as people paste it."""

import re
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from rollwise.games.bounds import short
from rollwise.games.errors import UnreadableError
from rollwise.match.export import ID
from rollwise.text.messages import msg

_LONGEST = 2000
TOKEN = re.compile(r"[\w-]{8,200}", re.ASCII)
_PATH = re.compile(rf"(?P<prefix>[\w./~%-]*?)/(?:t|api/tables)/(?P<id>{ID.pattern})/?", re.ASCII)


class Link(NamedTuple):
    #: The server's address, up to where its own paths begin.
    server: str
    id: str

    @classmethod
    def parse(cls, text: str) -> tuple[Self, str | None]:
        """The link, and the seat's token if it carries one. Raises UnreadableError.

        >>> Link.parse("dice.example.org:8000/t/k7m2p9q4x3bc#seat=0123456789")
        (Link(server='http://dice.example.org:8000', id='k7m2p9q4x3bc'), '0123456789')
        """
        import httpx  # Imported here, because it is slow to load.

        # The error does not quote the text, which may hold a token.
        refusal = UnreadableError(
            msg(
                "That is not a table's link. One looks like http://192.168.1.20:8000/t/k7m2p9q4x3bc."
            )
        )
        text = short(text, msg("a link"), _LONGEST).strip().strip("<>")
        try:
            parts = urlsplit(text if "://" in text else f"http://{text}")
            named = parts.hostname and parts.port != 0 and text.isprintable() and " " not in text
            # The client that will use the address is stricter about its host.
            named = named and bool(httpx.URL(f"http://{parts.netloc}").host)
        except (ValueError, httpx.InvalidURL):
            raise refusal from None
        path = _PATH.fullmatch(parts.path)
        if not (named and path and parts.scheme in ("http", "https")):
            raise refusal
        key, _, token = parts.fragment.partition("=")
        if key == "seat" and not TOKEN.fullmatch(token):
            raise UnreadableError(
                msg("The part of that link after #seat= is damaged. Copy it again.")
            )
        server = f"{parts.scheme}://{parts.netloc.lower()}{path['prefix']}"
        return cls(server, path["id"]), token if key == "seat" else None

    def __str__(self) -> str:
        return f"{self.server}/t/{self.id}"
