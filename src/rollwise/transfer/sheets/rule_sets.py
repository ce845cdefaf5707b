"""Which rule set a sheet's boxes belong to."""

import re
from collections.abc import Collection
from functools import lru_cache

from rollwise.games.parsing import quote, tidy
from rollwise.games.yacht.box_names import box_key
from rollwise.games.yacht.named import ALSO_CALLED, LABELS, TITLES, named_rules
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.games.yacht.titles import box_words
from rollwise.text.messages import listed, msg
from rollwise.transfer.sheets.answers import DoubtError
from rollwise.transfer.sheets.headings import place_of, spelling

#: The rule set that a title means, by a word in it. The first that fits counts.
_CALLED = {
    "maxi.?yatzy": "maxi",
    "kniffel": "kniffel",
    "yahtzee": "yahtzee",
    "yatzy": "yatzy",
    "yacht": "classic",
    "yam['’]?s?": "yahtzee",
}


def rule_set_called(title: str) -> str | None:
    """The rule set that a title such as "Kniffel 2024" names."""
    words = tidy(title)
    return next((name for word, name in _CALLED.items() if re.search(rf"\b{word}\b", words)), None)


def titles(names: Collection[str] = TITLES) -> dict[str, str]:
    """A title for each rule set that tells it from the others."""
    return {name: LABELS[name] for name in names}


def missing_boxes(headings: Collection[str], ruleset: RuleSet) -> list[str]:
    found = {place_of(heading, ruleset) for heading in headings}
    return [box_words(box) for box, place in ruleset.places.items() if place not in found]


def _foreign_boxes(headings: Collection[str], ruleset: RuleSet) -> list[str]:
    return sorted(quote(box) for box in headings if place_of(box, ruleset) is None)


@lru_cache(64)
def rule_set_of(boxes: frozenset[str], title: str) -> str:
    """The rule set that has just these boxes. Raises DoubtError."""
    keys = {ALSO_CALLED.get(key, key) for key in map(spelling, boxes)}
    # If several rule sets have the same boxes, prefer the one whose names for them the sheet uses.
    fits = {
        name: len(keys.intersection(map(box_key, ruleset.places)))
        for name, ruleset in zip(TITLES, map(named_rules, TITLES), strict=True)
        if not missing_boxes(boxes, ruleset) and not _foreign_boxes(boxes, ruleset)
    }
    if (called := rule_set_called(title)) and (called in fits or not boxes):
        return called
    best = [name for name in fits if fits[name] == max(fits.values())]
    if len(best) == 1:
        return best[0]
    if best:
        problem = msg(
            "These boxes fit {sets}. Say which rules.", sets=listed(titles(best).values())
        )
        raise DoubtError(problem, "rules", titles(best))
    only_totals = msg("Totals alone do not show which game was played. Say which rules.")
    raise DoubtError(_why_none_fits(boxes) if boxes else only_totals, "rules", titles())


def _why_none_fits(boxes: Collection[str]) -> str:
    nearest = min(
        map(named_rules, TITLES),
        key=lambda rules: len(missing_boxes(boxes, rules) + _foreign_boxes(boxes, rules)),
    )
    if missing := missing_boxes(boxes, nearest):
        return msg(
            "No named rule set has just these boxes. For {rules}, points for {boxes} are missing.",
            rules=LABELS[nearest.name],
            boxes=listed(missing),
        )
    return msg(
        "No named rule set has just these boxes. The nearest, {rules}, has no {boxes}.",
        rules=LABELS[nearest.name],
        boxes=listed(_foreign_boxes(boxes, nearest)[:5], "or"),
    )
