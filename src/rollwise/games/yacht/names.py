"""Reading the name of a box, however people say it."""

import re

from rollwise.games.errors import UnreadableError
from rollwise.games.reading import listed, quote, suggest, tidy
from rollwise.games.yacht.rulesets import RuleSet

#: Words for one box. A rule set's own name for it is among them.
_SYNONYMS = (
    "ones, aces, ace, 1s, 1",
    "twos, deuces, 2s, 2",
    "threes, treys, 3s, 3",
    "fours, 4s, 4",
    "fives, 5s, 5",
    "sixes, 6s, 6",
    "one-pair, pair, 1 pair, 1p, two of a kind, 2 of a kind",
    "two-pairs, two pair, 2 pairs, 2 pair, 2p",
    "three-of-a-kind, 3 of a kind, 3 kind, three kind, 3k, 3oak, 3x, trips, three alike",
    "four-of-a-kind, 4 of a kind, 4 kind, four kind, 4k, 4oak, 4x, quads, four alike",
    "full-house, fh, house",
    "little-straight, small-straight, low straight, short straight, sm straight, ss",
    "big-straight, large-straight, high straight, long straight, lg straight, bs",
    "choice, chance",
    "yacht, yatzy, yahtzee, five of a kind, 5 of a kind, 5 kind, 5k, 5oak, five alike",
)


def _key(text: str) -> str:
    return re.sub(r"[\s_.'’–-]", "", tidy(text))


_GROUPS = [words.split(", ") for words in _SYNONYMS]
_MEANINGS = {_key(word): group for group in _GROUPS for word in group}


def _box_meant(ruleset: RuleSet, key: str) -> str | None:
    return next((word for word in _MEANINGS.get(key, ()) if word in ruleset.places), None)


def is_box_name(text: str) -> bool:
    """Whether the text is a whole name for a box of any rule set."""
    return _key(text) in _MEANINGS


def _known(ruleset: RuleSet) -> dict[str, str]:
    return {word: name for word in _MEANINGS if (name := _box_meant(ruleset, word))}


def candidates(ruleset: RuleSet, text: str) -> list[str]:
    """The boxes that some letters may be short for: by their start, a word, or their initials."""
    key, names = _key(text), ruleset.places
    synonyms = (name for word, name in _known(ruleset).items() if word.startswith(key))
    return (
        [name for name in names if _key(name).startswith(key)]
        or [name for name in names if key == "".join(word[0] for word in name.split("-"))]
        or list(dict.fromkeys(synonyms))
        or [name for name in names if key in name.split("-")]
    )


def parse_box(ruleset: RuleSet, text: object) -> str:
    """The box that a name, a synonym or a unique prefix stands for. Raises UnreadableError."""
    key = _key(text) if isinstance(text, str) else ""
    boxes = f"The boxes are {listed(ruleset.places)}."
    if not key:
        raise UnreadableError(f"Name a box. {boxes}")
    if name := _box_meant(ruleset, key):
        return name
    if key in _MEANINGS:
        raise UnreadableError(f"The {ruleset.name} rules have no {_MEANINGS[key][0]}. {boxes}")
    if len(found := candidates(ruleset, key)) == 1:
        return found[0]
    if found:
        raise UnreadableError(f"{quote(text)} could be {listed(found, 'or')}. Say which.")
    guess = suggest(key, known := _known(ruleset))
    fix = f"Did you mean {known[guess]}?" if guess else boxes
    raise UnreadableError(f"There is no box called {quote(text)}. {fix}")
