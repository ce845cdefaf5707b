"""What each box is called, in each of the forms that a card or a sentence needs."""

import re

from rollwise.text.messages import in_words, language, msg

#: By a box's name: its title, its form inside a sentence, and one with an article if it takes one.
_FORMS: dict[str, tuple[str, ...]] = {
    "ones": (msg("Ones"), msg("ones")),
    "twos": (msg("Twos"), msg("twos")),
    "threes": (msg("Threes"), msg("threes")),
    "fours": (msg("Fours"), msg("fours")),
    "fives": (msg("Fives"), msg("fives")),
    "sixes": (msg("Sixes"), msg("sixes")),
    "one-pair": (msg("One pair"), msg("one pair")),
    "two-pairs": (msg("Two pairs"), msg("two pairs")),
    "three-pairs": (msg("Three pairs"), msg("three pairs")),
    "three-of-a-kind": (msg("Three of a kind"), msg("three of a kind")),
    "four-of-a-kind": (msg("Four of a kind"), msg("four of a kind")),
    "five-of-a-kind": (msg("Five of a kind"), msg("five of a kind")),
    "castle": (msg("Castle"), msg("castle"), msg("a castle")),
    "tower": (msg("Tower"), msg("tower"), msg("a tower")),
    "full-straight": (msg("Full straight"), msg("full straight"), msg("a full straight")),
    "full-house": (msg("Full house"), msg("full house"), msg("a full house")),
    "little-straight": (msg("Little straight"), msg("little straight"), msg("a little straight")),
    "big-straight": (msg("Big straight"), msg("big straight"), msg("a big straight")),
    "small-straight": (msg("Small straight"), msg("small straight"), msg("a small straight")),
    "large-straight": (msg("Large straight"), msg("large straight"), msg("a large straight")),
    "choice": (msg("Choice"), msg("choice")),
    "chance": (msg("Chance"), msg("chance")),
    "yacht": (msg("Yacht"), msg("yacht"), msg("a yacht")),
    "yatzy": (msg("Yatzy"), msg("yatzy"), msg("a yatzy")),
    "yahtzee": (msg("Yahtzee"), msg("yahtzee"), msg("a yahtzee")),
    "kniffel": (msg("Kniffel"), msg("kniffel"), msg("a kniffel")),
    "maxi-yatzy": (msg("Maxi Yatzy"), msg("maxi yatzy"), msg("a maxi yatzy")),
}
_GAME_TITLES: dict[str, str] = {
    title: title for title in (msg("Swedish Maxi Yatzy"), *(forms[0] for forms in _FORMS.values()))
}
_NUMBERS = {4: msg("four"), 5: msg("five"), 6: msg("six")}


class OwnName(str):
    """The id of a player's own box, such as "mum-&-dad", with its spelling, "Mum & Dad"."""

    written: str


def named_as(name: str, written: str) -> str:
    """A box's id. It is an OwnName only if the spelling cannot be worked out from the id."""
    if name in _FORMS or written in (name, box_words(name)):
        return name
    own = OwnName(name)
    own.written = written
    return own


def as_written(name: str) -> str:
    """A box's name as a rule file spells it: the inverse of `named_as`."""
    return name.written if isinstance(name, OwnName) else name


def game_title(text: str) -> str:
    """The title that a shipped rule file gives, as a message if it is a known one."""
    return _GAME_TITLES.get(text, text)


def number_word(dice: int) -> str:
    """A number of dice as a word, as in "all five"."""
    return _NUMBERS[dice]


def _forms(name: str) -> tuple[str, ...]:
    """The forms in `_FORMS`. Any other box uses its own name, which has no translation."""
    if name in _FORMS:
        return _FORMS[name]
    # A hyphen in an id stands for a space, except between digits, as in 1-2-3.
    words = name.written if isinstance(name, OwnName) else re.sub(r"(?<!\d)-|-(?!\d)", " ", name)
    return words.capitalize() if words.islower() else words, words


def box_title(name: str) -> str:
    """A box on the card, or at the start of a sentence: "Full house"."""
    return _forms(name)[0]


def box_words(name: str) -> str:
    """A box inside a sentence: "full house"."""
    return _forms(name)[1]


def box_to_type(name: str) -> str:
    """A box as a player would type it: "full-house" in English, or else its translation."""
    return in_words(box_words(name)) if language.get() else name


def box_goal(name: str) -> str:
    """What a player makes for a box: "a full house", but "two pairs"."""
    return _forms(name)[-1]
