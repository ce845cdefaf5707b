"""Editions: numbered versions of a named rule set, so that changing it changes no stored game.

A set's own file is the latest edition. `sets/earlier/kniffel.1.toml` holds the house rules that
turn Kniffel's second edition back into its first. Each change to a set adds one such file.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import Json, options_given
from rollwise.games.parsing import parse_number
from rollwise.games.yacht.changes import changes
from rollwise.games.yacht.house import HOUSE_RULES, house_rules
from rollwise.games.yacht.named import USUAL, named_rules, parse_set_name
from rollwise.games.yacht.rule_file import parse_rule_file
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.text.messages import msg

FIRST = 1
_EARLIER = Path(__file__).with_name("sets") / "earlier"


@cache
def todays_edition(name: str) -> int:
    return FIRST + len(list(_EARLIER.glob(f"{name}.*.toml")))


@cache
def edition_rules(name: str, edition: int) -> RuleSet:
    """A named rule set as it was in one of its editions."""
    if edition == todays_edition(name):
        return named_rules(name)
    file = parse_rule_file((_EARLIER / f"{name}.{edition}.toml").read_text("utf-8"))
    return house_rules(edition_rules(name, edition + 1), file)


def in_todays_terms(rules: Mapping[str, object]) -> Mapping[str, object]:
    """Rules of any `edition`, as house rules on the latest one. Raises UnreadableError.

    >>> in_todays_terms({"rules": "kniffel", "edition": 1, "bonus": 25})
    {'rules': 'kniffel', 'joker': 'none', 'bonus': 25, 'extra': 0}
    """
    given = options_given(rules, msg("rules"))
    if (asked := given.pop("edition", None)) is None:
        return given
    name = parse_set_name(given.get("rules", USUAL))
    with about("edition"):
        usual = _as_played(name, _parse_edition(name, asked), given)
    if usual == named_rules(name):
        return given
    others = {option: value for option, value in given.items() if option not in HOUSE_RULES}
    return others | changes(house_rules(usual, given))


@lru_cache(128)
def edition_to_store(ruleset: RuleSet) -> int:
    """The edition to store: the first if these rules play the same on it, or else the latest.

    So a game that the change did not affect is stored alike by every release, and compares equal.
    """
    given = changes(ruleset)
    with suppress(UnreadableError):
        if house_rules(_as_played(ruleset.name, FIRST, given), given) == ruleset:
            return FIRST
    return todays_edition(ruleset.name)


def _parse_edition(name: str, asked: object) -> int:
    edition = parse_number(asked, FIRST, 999, msg("The edition"))
    if edition > todays_edition(name):
        raise UnreadableError(
            msg(
                "These rules are edition {edition} of {rules}, and this Rollwise knows up to "
                "edition {newest}. Upgrade Rollwise.",
                edition=edition,
                rules=name,
                newest=todays_edition(name),
            )
        )
    return edition


def _as_played(name: str, edition: int, given: Json) -> RuleSet:
    """An edition's rules. Boxes are printed in the latest order, unless that order affects play."""
    usual = edition_rules(name, edition)
    in_order = given.get("in_order", usual.in_order)
    return usual if in_order else replace(usual, order=named_rules(name).order)
