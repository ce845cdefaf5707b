"""Reading the name of a box, however people say it."""

import re
import unicodedata
from functools import cache, lru_cache

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import as_word, did_you_mean, quote, suggest
from rollwise.games.yacht.other_languages import OTHER_NAMES
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.games.yacht.titles import box_title, box_to_type
from rollwise.text.languages import catalogues
from rollwise.text.messages import joined, listed, msg

#: Each line lists the words for one box, including each rule set's own name for it. If a card has
#: the boxes of two lines that share a word, the word means the later one. Words after a colon may
#: be typed for that box, but a box with such a name is another box. Each language has its lists.
_SYNONYMS = (
    msg("ones, aces, ace, 1s, 1"),
    msg("twos, deuces, 2s, 2"),
    msg("threes, treys, 3s, 3"),
    msg("fours, 4s, 4"),
    msg("fives, 5s, 5"),
    msg("sixes, 6s, 6"),
    msg("one-pair, pair, 1 pair, 1p, two of a kind, 2 of a kind"),
    msg("two-pairs, two pair, 2 pairs, 2 pair, 2p"),
    msg("three-of-a-kind, 3 of a kind, 3 kind, three kind, 3k, 3oak, 3x, trips, three alike"),
    msg("four-of-a-kind, 4 of a kind, 4 kind, four kind, 4k, 4oak, 4x, quads, four alike"),
    msg("full-house, fh, house"),
    msg("little-straight, small-straight, low straight, short straight, sm straight, ss"),
    msg("big-straight, large-straight, high straight, long straight, lg straight, bs"),
    msg("choice, chance"),
    msg(
        "yacht, yatzy, yahtzee, kniffel, five of a kind, 5 of a kind, 5 kind, 5k, 5oak, five alike"
    ),
    msg("five-of-a-kind, 5 of a kind, 5 kind, five kind, 5k, 5oak, 5x, five alike"),
    msg("maxi-yatzy, maxi, six of a kind, 6 of a kind, 6k, 6oak, six alike: yacht, yatzy, yahtzee"),
    msg("three-pairs, three pair, 3 pairs, 3 pair, 3p"),
    msg("full-straight, royal straight"),
    msg("castle, villa"),
    msg("tower"),
)
_A_BOX = msg("a box")


def box_key(text: str) -> str:
    """A name without its case, accents, spaces and punctuation, for comparing spellings."""
    key = re.sub(r"[\s_.'’–-]", "", as_word(text, _A_BOX))
    if key.isascii():
        return key
    letters = unicodedata.normalize("NFD", key.casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


_GROUPS = [(words.partition(":")[0].split(", "), re.split("[,:] ", words)) for words in _SYNONYMS]
#: Each word, with the usual name of its box.
_MEANINGS = {box_key(word): names[0] for names, words in reversed(_GROUPS) for word in words}
#: Each word of `OTHER_NAMES`, with every name of its box. Only a whole one counts, so that they
#: make no short form ambiguous.
_OTHER = {
    box_key(word): next(names for names, _ in _GROUPS if box in names)
    for box, words in OTHER_NAMES.items()
    for word in re.split("[,;] ", words)
}


def is_box_name(ruleset: RuleSet, text: str) -> bool:
    """Whether the text is a whole name for a box of this card, or of any named rule set."""
    key = box_key(text)
    known = _known(tuple(ruleset.places))
    return key in _MEANINGS or key in known or key in _OTHER or key in _translated()


def whole_name(boxes: tuple[str, ...], text: str) -> str | None:
    """The one of these boxes that the text names in full, if any."""
    if name := _known(boxes).get(key := box_key(text)):
        return name
    found = _translated_for(boxes).get(key) or [b for b in boxes if b in _OTHER.get(key, ())]
    if not found and "yacht" in _OTHER.get(key, ()):
        return _known(boxes).get("yacht")
    return found[0] if len(found) == 1 else None


@cache
def _translated() -> dict[str, list[str]]:
    """Each word of another language, with every name of the boxes that it may mean."""
    titles = {box_title(name): [name] for names, _ in _GROUPS for name in names}
    meanings = {str(words): names for words, (names, _) in zip(_SYNONYMS, _GROUPS, strict=True)}
    for names, _ in _GROUPS:
        meanings |= {title: names for title, (name,) in titles.items() if name in names}
    found: dict[str, list[str]] = {}
    for catalogue in catalogues().values():
        for english, words in catalogue.translations_of(meanings).items():
            for word in re.split("[,:] ", words.lower()):
                # German is also typed with ae, oe and ue.
                for spelling in {word, re.sub("[äöü]", r"\g<0>e", word)}:
                    found.setdefault(box_key(spelling), []).extend(meanings[english])
    return found


@lru_cache(16)
def _translated_for(names: tuple[str, ...]) -> dict[str, list[str]]:
    """`_translated`, narrowed to the boxes of one card."""
    found = {key: [n for n in names if n in meant] for key, meant in _translated().items()}
    return {key: boxes for key, boxes in found.items() if boxes}


@lru_cache(16)
def _known(names: tuple[str, ...]) -> dict[str, str]:
    """Every whole name for one of a card's boxes, with the box."""
    synonyms = {
        box_key(word): name
        for boxes, words in _GROUPS
        for name in boxes
        if name in names
        for word in words
    }
    return synonyms | {box_key(name): name for name in names}


@lru_cache(16)
def _short_forms(names: tuple[str, ...]) -> dict[str, list[str]]:
    """Every short form for some of a card's boxes, with those boxes."""
    readings = (
        [(start, name) for name in names for start in _starts(box_key(name))],
        [("".join(word[0] for word in name.split("-")), name) for name in names],
        [(start, name) for key, name in _known(names).items() for start in _starts(key)],
        [(word, name) for name in names for word in name.split("-")],
    )
    forms: dict[str, list[str]] = {}
    for reading in readings:
        found: dict[str, list[str]] = {}
        for form, name in dict.fromkeys(reading):
            found.setdefault(form, []).append(name)
        forms = found | forms  # An earlier reading wins.
    return forms


def _starts(word: str) -> list[str]:
    return [word[:end] for end in range(len(word) + 1)]


def candidates(ruleset: RuleSet, text: str) -> list[str]:
    """The boxes that some letters may be short for: by their start, a word, or their initials."""
    names, key = tuple(ruleset.places), box_key(text)
    if english := _short_forms(names).get(key):
        # "Full" begins two boxes in English, but it is the whole name of one on a French card.
        return [name for name in english if box_key(box_to_type(name)) == key] or list(english)
    if whole := whole_name(names, key):
        return [whole]
    known = _translated_for(names)
    begun = known.get(key) or [
        name for word, boxes in known.items() if word.startswith(key) for name in boxes
    ]
    # Words such as "kleine Straße" and "große Straße" are told apart by how they begin.
    ended = [
        name
        for word, boxes in known.items()
        if len(key) > 3 and word.endswith(key)
        for name in boxes
    ]
    return [name for name in names if name in (begun or ended)]


def parse_box(ruleset: RuleSet, text: object) -> str:
    """The box that a name, a synonym or a unique prefix stands for. Raises UnreadableError."""
    # The cached look-ups may hold another card's spelling of the same name, so use this card's.
    return ruleset.box(_find_box(ruleset, text)).name


def _find_box(ruleset: RuleSet, text: object) -> str:
    key = box_key(text) if isinstance(text, str) else ""
    known = _known(tuple(ruleset.places))
    if key in known:
        return known[key]
    if not key:
        raise UnreadableError(joined([msg("Name a box."), _the_boxes(ruleset)]))
    if key in _MEANINGS:
        box = box_to_type(_MEANINGS[key])
        lacks = msg("The {rules} rules have no {box}.", rules=ruleset.name, box=box)
        raise UnreadableError(joined([lacks, _the_boxes(ruleset)]))
    if len(found := candidates(ruleset, key)) == 1:
        return found[0]
    if found:
        boxes = listed(map(box_to_type, found), "or")
        raise UnreadableError(
            msg("{given} could be {boxes}. Say which.", given=quote(text), boxes=boxes)
        )
    known = {box_key(box_to_type(name)): name for name in ruleset.places} | known
    guess = box_after_a_word(ruleset, str(text)) or known.get(suggest(key, known) or "")
    fix = did_you_mean(box_to_type(guess)) if guess else _the_boxes(ruleset)
    raise UnreadableError(joined([msg("There is no box called {given}.", given=quote(text)), fix]))


def box_after_a_word(ruleset: RuleSet, text: str) -> str | None:
    """The box that follows one unknown word, such as a verb in the player's language."""
    rest = text.strip().partition(" ")[2]
    is_after = is_box_name(ruleset, rest) and not is_box_name(ruleset, text)
    found = candidates(ruleset, rest) if is_after else []
    return found[0] if len(found) == 1 else None


def _the_boxes(ruleset: RuleSet) -> str:
    return msg(
        "The boxes are {boxes}.", boxes=listed(box_to_type(box.name) for box in ruleset.printed)
    )
