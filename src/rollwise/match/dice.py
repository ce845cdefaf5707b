"""Where dice come from.

A source keeps no count of what it has thrown. It is asked for the game's first, second or tenth
die (the die's "position"), so a resumed game goes on with the same dice.
"""

import hashlib
import hmac
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, NotRequired, Self, TypedDict

from rollwise.games.bounds import few, short
from rollwise.games.errors import IllegalMoveError, RollwiseError, UnreadableError
from rollwise.games.game import Json, replaced
from rollwise.games.parsing import FACES, Dice, parse_dice, parse_number, parse_word, quote
from rollwise.text.messages import msg

LARGEST_SEED = 10**18 - 1
#: How many times the ending of a game with checkable dice can be taken back.
MOST_LATER_SEEDS = 20


class OutOfDiceError(RollwiseError):
    """A given list of dice has run out."""


class LaterSeedView(TypedDict):
    position: int
    seed: str | None


class DiceView(TypedDict):
    """Where a game's dice come from. Which other keys it has depends on `source`."""

    source: str
    #: A number for seeded dice. For checkable dice, hexadecimal text, or None until the game ends.
    seed: NotRequired[int | str | None]
    dice: NotRequired[list[int]]
    commitment: NotRequired[str]
    entropy: NotRequired[Sequence[str]]
    later: NotRequired[list[LaterSeedView]]
    code: NotRequired[str]


def derive(key: bytes, message: str) -> int:
    """A fair die from HMAC-SHA-256. Bytes from 252 up are skipped: 252 is a multiple of six."""
    digest = hmac.digest(key, message.encode(), "sha256")
    return next(byte for byte in digest if byte < 252) % len(FACES) + 1


@dataclass(frozen=True)
class DiceSource:
    """Dice from the system's secure generator. It is also the base class of the other sources."""

    source: ClassVar[str] = "secure"

    def die(self, position: int) -> int:
        """The game's die at this position, counted from 0."""
        return secrets.choice(FACES)

    def throw(self, count: int, position: int) -> Dice:
        return tuple(map(self.die, range(position, position + count)))

    def for_rematch(self, thrown: int) -> "DiceSource":
        """The source for the next game, after this one threw so many dice."""
        return self

    def after_ending(self, thrown: int) -> "DiceSource":
        """The source to go on with if the ending is taken back. Raises IllegalMoveError."""
        return self

    def as_json(self) -> Json:
        """The source as it is stored, secrets included."""
        return dict(self.public_json(over=True))

    def public_json(self, over: bool) -> DiceView:
        """The source as players may see it. Secret seeds are shown once the game is over."""
        return {"source": self.source}


@dataclass(frozen=True)
class RealDice(DiceSource):
    """People throw their own dice and type them. Bots still use the secure generator."""

    source: ClassVar[str] = "real"


@dataclass(frozen=True)
class PadDice(RealDice):
    """Real dice on a score pad, which records only each turn's result."""

    source: ClassVar[str] = "pad"

    def for_rematch(self, thrown: int) -> "PadDice":
        return PadDice()


@dataclass(frozen=True)
class SheetDice(PadDice):
    """The dice of a game that was kept on paper, and copied in when it was over."""

    source: ClassVar[str] = "sheet"


@dataclass(frozen=True)
class TotalsDice(PadDice):
    """The dice of a past game, of which only the totals are known."""

    source: ClassVar[str] = "totals"


PAD_SOURCES = {each.source: each for each in (PadDice(), SheetDice(), TotalsDice())}


@dataclass(frozen=True)
class SeededDice(DiceSource):
    """The same dice for the same seed, on any machine."""

    source: ClassVar[str] = "seed"
    seed: int

    def __post_init__(self) -> None:
        seed = parse_number(self.seed, -LARGEST_SEED, LARGEST_SEED, msg("The seed"))
        object.__setattr__(self, "seed", seed)

    def die(self, position: int) -> int:
        return derive(str(self.seed).encode(), str(position))

    def for_rematch(self, thrown: int) -> Self:
        return replace(self, seed=(self.seed + 1) % LARGEST_SEED)

    def public_json(self, over: bool) -> DiceView:
        return {"source": self.source, "seed": self.seed}


@dataclass(frozen=True)
class ListedDice(DiceSource):
    """Dice from a given list. When it runs out the game stops; if resumed, dice are random."""

    source: ClassVar[str] = "list"
    dice: Dice
    stops: bool = field(default=True, compare=False)

    def die(self, position: int) -> int:
        if position < len(self.dice):
            return self.dice[position]
        if self.stops:
            raise OutOfDiceError(msg("The list of dice has run out."))
        return super().die(position)

    def for_rematch(self, thrown: int) -> Self:
        return replace(self, dice=self.dice[thrown:])

    def public_json(self, over: bool) -> DiceView:
        return {"source": self.source, "dice": list(self.dice)}


@dataclass(frozen=True)
class ChallengeDice(DiceSource):
    """Every throw has dice of its own, so players get the same ones whatever they keep."""

    source: ClassVar[str] = "challenge"
    code: str

    def throw_at(self, seat: int, turn: int, throw: int, count: int) -> Dice:
        """The first dice of one throw. The seat, its turn and the throw all count from 0."""
        key = self.code.encode()
        return tuple(derive(key, f"{seat}:{turn}:{throw}:{die}") for die in range(count))

    def for_rematch(self, thrown: int) -> DiceSource:
        return DiceSource()

    def public_json(self, over: bool) -> DiceView:
        return {"source": self.source, "code": self.code}


def parse_code(text: object) -> str:
    """A challenge's code. Capitals count. Raises UnreadableError."""
    if isinstance(text, str) and re.fullmatch(r"[A-Za-z0-9-]{1,64}", code := text.strip()):
        return code
    raise UnreadableError(
        msg("A code is 1 to 64 of A to Z, digits and hyphens, not {given}.", given=quote(text)),
        field="code",
    )


class LaterSeed(NamedTuple):
    """A new seed, needed when an ending is taken back, since the ending revealed the old one."""

    #: The position of its first die.
    position: int
    seed: str | None


@dataclass(frozen=True)
class CheckableDice(DiceSource):
    """Dice that players can check afterwards, to see that the server did not choose them.

    They follow from a secret seed and from random text that each seat adds (its "entropy"). The
    seed's hash (the "commitment") is published before play, and the seed when the game ends.

    Taking an ending back needs a new seed. Each seed is the hash of the next, so a revealed seed
    gives nothing away about the next one, and yet the one commitment fixes them all.
    """

    source: ClassVar[str] = "checkable"
    commitment: str
    entropy: tuple[str, ...]
    #: None in a copy that was exported before the game ended.
    seed: str | None = field(repr=False)
    later: tuple[LaterSeed, ...] = field(default=(), repr=False)
    #: The end of the chain of seeds, from which all the others follow. It is never shown.
    last_seed: str | None = field(default=None, repr=False)

    @classmethod
    def fresh(cls, seats: int) -> Self:
        seeds = _chain(secrets.token_hex(32))
        return cls(commitment_to(seeds[0]), ("",) * seats, seeds[0], last_seed=seeds[-1])

    def after_ending(self, thrown: int) -> Self:
        if not self.last_seed or len(self.later) >= MOST_LATER_SEEDS:
            raise IllegalMoveError(
                msg("The dice to come could be worked out by now, so this ending stands.")
            )
        seed = _chain(self.last_seed)[len(self.later) + 1]
        return replace(self, later=(*self.later, LaterSeed(thrown, seed)))

    def with_entropy(self, seat: int, entropy: str) -> Self:
        return replace(self, entropy=replaced(self.entropy, seat, _entropy(entropy)))

    def die(self, position: int) -> int:
        begun = (each.seed for each in reversed(self.later) if each.position <= position)
        seed = next(begun, self.seed)
        assert seed is not None
        return derive(bytes.fromhex(seed), f"{','.join(self.entropy)}:{position}")

    def for_rematch(self, thrown: int) -> Self:
        return self.fresh(len(self.entropy))

    def as_json(self) -> Json:
        return super().as_json() | {"last_seed": self.last_seed}

    def public_json(self, over: bool) -> DiceView:
        view: DiceView = {
            "source": self.source,
            "commitment": self.commitment,
            "entropy": self.entropy,
            "seed": self.seed if over else None,
        }
        if self.later:
            view["later"] = [
                {"position": at, "seed": seed if over else None} for at, seed in self.later
            ]
        return view


def _chain(last_seed: str) -> list[str]:
    """Every seed of a game, in the order of their use."""
    seeds = [last_seed]
    for _ in range(MOST_LATER_SEEDS):
        seeds.append(commitment_to(seeds[-1]))
    return seeds[::-1]


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def parse_hash(text: object, what: str) -> str:
    """32 bytes, in hexadecimal."""
    digits = short(text, msg("a hash")).strip().lower() if isinstance(text, str) else ""
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise UnreadableError(
            msg("{what} must be 64 hexadecimal digits, not {given}.", what=what, given=quote(text))
        )
    return digits


def _entropy(text: object) -> str:
    if not isinstance(text, str) or not re.fullmatch(r"[\w-]{0,64}", text, re.ASCII):
        raise UnreadableError(
            msg("Entropy is up to 64 letters, digits, _ or -, not {given}.", given=quote(text))
        )
    return text


def _seed(text: object) -> str | None:
    return None if text is None else parse_hash(text, msg("The seed"))


def _later_seeds(entries: object) -> tuple[LaterSeed, ...]:
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise UnreadableError(
            msg("The later seeds must be a list of objects, not {given}.", given=quote(entries))
        )
    what = msg("A later seed's position")
    return tuple(
        LaterSeed(parse_number(each.get("position"), 0, 10**9, what), _seed(each.get("seed")))
        for each in few(entries, msg("later seeds"), MOST_LATER_SEEDS)
    )


def parse_source(data: Json) -> DiceSource:
    """The source that `as_json` or `public_json` described. Raises UnreadableError."""
    kinds = (DiceSource, RealDice, SeededDice, ListedDice, CheckableDice, ChallengeDice)
    known = [*(kind.source for kind in kinds), *PAD_SOURCES]
    match parse_word(data.get("source"), known, msg("dice source")):
        case RealDice.source:
            return RealDice()
        case source if source in PAD_SOURCES:
            return PAD_SOURCES[source]
        case SeededDice.source:
            return SeededDice(data.get("seed", ""))
        case ListedDice.source:
            return ListedDice(parse_dice(data.get("dice")), stops=False)
        case ChallengeDice.source:
            return ChallengeDice(parse_code(data.get("code")))
        case CheckableDice.source:
            entropy = data.get("entropy")
            if not isinstance(entropy, list | tuple):
                raise UnreadableError(
                    msg("The entropy must be a list, not {given}.", given=quote(entropy))
                )
            return CheckableDice(
                parse_hash(data.get("commitment"), msg("The commitment")),
                tuple(map(_entropy, few(entropy, msg("entries of entropy")))),
                _seed(data.get("seed")),
                _later_seeds(data.get("later", [])),
                _seed(data.get("last_seed")),
            )
    return DiceSource()
