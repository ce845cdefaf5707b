"""The prompts' words in the reader's language: in French, "garder 3 3" means "keep 3 3"."""

from collections.abc import Collection

from rollwise.games.parsing import tidy
from rollwise.text.messages import in_words, language, msg

#: Each translation lists what may be typed for the English word, with commas between.
_OWN_WORDS = {
    "roll": msg("words for roll"),
    "reroll": msg("words for reroll"),
    "hold": msg("words for hold"),
    "keep": msg("words for keep"),
    "score": msg("words for score"),
    "strike": msg("words for strike"),
    "bust": msg("words for bust"),
    "mend": msg("words for mend"),
    "again": msg("words for again"),
    "hint": msg("words for hint"),
    "undo": msg("words for undo"),
    "review": msg("words for review"),
    "rules": msg("words for rules"),
    "help": msg("words for help"),
    "quit": msg("words for quit"),
}
#: The words that begin a move in a game, and an entry on a pad.
MOVE_WORDS = "roll", "reroll", "hold", "keep", "score"
ENTRY_WORDS = "strike", "bust"


def in_english(typed: str, wanted: Collection[str]) -> str:
    """The line with its first word in English, if that is the reader's for a wanted word."""
    if language.get() is None:
        return typed
    first, space, rest = typed.strip().partition(" ")
    for english, own in _OWN_WORDS.items():
        if english in wanted and tidy(first) in in_words(own).split(", "):
            return english + space + rest
    return typed
