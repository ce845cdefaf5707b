"""The named rule sets. Each is a rule file in the folder `sets`, and has that file's name.

Before you change one of those files, read editions.py: stored games must not change with it.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

from rollwise.games.parsing import as_word, parse_word
from rollwise.games.yacht.house import house_rules
from rollwise.games.yacht.rule_file import parse_rule_file
from rollwise.games.yacht.rulesets import UPPER, RuleSet
from rollwise.games.yacht.titles import game_title
from rollwise.text.messages import joined, language, msg

USUAL = "classic"
#: These are listed first, and the others in alphabetical order.
_BEST_KNOWN = USUAL, "clubhouse", "yatzy", "yahtzee"
#: The French know the Yahtzee rules as Yams.
ALSO_CALLED = {"yams": "yahtzee"}
#: By language, the rule set that its speakers grew up with, where that is not Yahtzee.
_FAMILIAR = {"de": "kniffel", "ko": "clubhouse", "sv": "yatzy"}

_PATHS = {path.stem: path for path in Path(__file__).with_name("sets").glob("*.toml")}
_FILES = {
    name: parse_rule_file(_PATHS[name].read_text("utf-8"))
    for name in dict.fromkeys([*_BEST_KNOWN, *sorted(_PATHS)])
}
#: What players call the game under each rule set.
TITLES = {name: game_title(file.get("name", name)) for name, file in _FILES.items()}
#: These rule sets share the title Yacht, so a note tells them apart.
SET_NOTES = {"classic": msg("classic"), "clubhouse": msg("clubhouse")}
#: What a list of rule sets calls each: "Yatzy", or "Yacht · classic".
LABELS = {name: joined([title, SET_NOTES.get(name)], " · ") for name, title in TITLES.items()}


def parse_set_name(name: object) -> str:
    """The name of a rule set, as somebody typed it. Raises UnreadableError."""
    word = as_word(name, msg("the rule set")).replace("_", "-").replace(" ", "-")
    word = ALSO_CALLED.get(word, word)
    return parse_word(word if word in TITLES else name, TITLES, msg("rule set"))


def familiar_set() -> str:
    """The rule set that the reader most likely knows, going by their language."""
    reader = language.get()
    return _FAMILIAR.get(reader.tag.partition("-")[0] if reader else "", "yahtzee")


@cache
def named_rules(name: str) -> RuleSet:
    file = _FILES[name]
    base = RuleSet(name, UPPER) if name == USUAL else named_rules(file.get("rules", USUAL))
    return replace(house_rules(base, file), name=name)
