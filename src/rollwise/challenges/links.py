"""A finished challenge as text that can be sent, and the links that somebody has been sent.

A link holds choices and no score: whoever opens it plays those choices again on the code's dice.
docs/reference/protocols.md describes the format.
"""

import base64
import hashlib
import json
import re
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rollwise.challenges.challenge import Challenge, choices_in
from rollwise.games import GAMES, parse_game, stored_game
from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.match.challenge import ChallengeMatch
from rollwise.match.dice import parse_code
from rollwise.match.seats import parse_stored_name
from rollwise.people.store import PeopleStore
from rollwise.text.messages import msg

VERSION = 1
LONGEST, MOST_KEPT = 4000, 200
_LONGEST_UNPACKED = 40_000
#: What a link's text begins with, alone or within an address. No code has an underscore.
_START = "rw_"
_DAMAGED = msg("This challenge's link is cut short or damaged. Ask for it again.")


class Link(NamedTuple):
    challenge: Challenge
    sender: str
    choices: Sequence[str]
    #: Whether this was not the sender's first try.
    again: bool

    @property
    def text(self) -> str:
        game, code = self.challenge
        fields = [VERSION, code, game.name, game.stored_rules, self.sender, self.again]
        packed = json.dumps([*fields, ",".join(self.choices)], separators=(",", ":"))
        letters = base64.urlsafe_b64encode(zlib.compress(packed.encode(), 9)).decode()
        # Chat programs leave a final "=", "-" or "_" out of a link, so it ends in a letter.
        return f"{_START}{letters.rstrip('=')}z"

    @property
    def key(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]

    def replayed(self) -> ChallengeMatch[Any]:
        """The sender's game. It may wait for a solve. Raises UnreadableError."""
        choices = iter(self.choices)
        try:
            match = self.challenge.played(self.sender, lambda _: next(choices))
        except (StopIteration, UnreadableError, IllegalMoveError) as error:
            raise UnreadableError(_DAMAGED, field="link") from error
        if next(choices, None) is not None:
            raise UnreadableError(_DAMAGED, field="link")
        return match


def link_of(match: ChallengeMatch[Any], again: bool) -> Link:
    challenge = Challenge(match.game, match.dice.code)
    return Link(challenge, match.seats[0].name, choices_in(match), again)


def is_link(text: str) -> bool:
    """Whether some text is meant as a link, and not as a code."""
    return _START in text or "://" in text


def parse_link(text: str) -> Link:
    """The link in some text, such as a whole message. Raises UnreadableError."""
    if len(text) > LONGEST:
        too_long = msg("A challenge's link has at most {most:,} characters.", most=LONGEST)
        raise UnreadableError(too_long, field="link")
    if not (found := re.search(rf"(?<![\w-]){_START}([\w-]*)", text, re.ASCII)):
        raise UnreadableError(msg("That is not a challenge's link."), field="link")
    match _unpacked(found[1]):
        case [int(version), *_] if version > VERSION:
            newer = msg("A newer Rollwise made this link. Upgrade Rollwise.")
            raise UnreadableError(newer, field="link")
        case [1, code, str(name), dict(rules), sender, bool(again), str(choices)]:
            with suppress(UnreadableError):
                game = stored_game(name, rules, GAMES[parse_game(name)].seat_counts[0])
                challenge, moves = Challenge(game, parse_code(code)), choices.split(",")
                return Link(challenge, parse_stored_name(sender), moves if choices else [], again)
    raise UnreadableError(_DAMAGED, field="link")


def _unpacked(letters: str) -> object:
    """None if they are damaged, which zlib's checksum shows."""
    with suppress(ValueError, zlib.error, RecursionError):
        reader = zlib.decompressobj()
        packed = base64.urlsafe_b64decode(letters[:-1] + "==")
        text = reader.decompress(packed, _LONGEST_UNPACKED)
        return json.loads(text) if reader.eof else None
    return None


class Received(NamedTuple):
    """A link as it is stored. It stays on its device, and is in no backup."""

    code: str
    text: str
    opened: float


def keep(store: PeopleStore, owner: str, link: Link) -> None:
    """Remember a link, so that its game can be compared with others later."""
    kept = store.items("link", owner)
    others = sorted(kept.keys() - {link.key}, key=lambda key: -kept[key]["opened"])
    new = Received(link.challenge.code, link.text, time.time())._asdict()
    store.keep_items("link", owner, {**dict.fromkeys(others[MOST_KEPT - 1 :]), link.key: new})


def received(store: PeopleStore, owner: str | None, code: str = "") -> Iterator[tuple[Link, float]]:
    """The links to one code or to any, each with when it was last opened."""
    for item in store.items("link", owner).values():
        if code in ("", item["code"]):
            with suppress(UnreadableError):
                yield parse_link(item["text"]), item["opened"]
