"""The inverse of `house_rules`: how a rule set differs from the named one that it is based on."""

from dataclasses import replace

from rollwise.games.game import Json
from rollwise.games.yacht.house import ALIKE_AS_GROUPS, usual_bonus_at, without
from rollwise.games.yacht.named import named_rules
from rollwise.games.yacht.own_boxes import definition_of
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.games.yacht.titles import as_written

_PLAIN = "dice", "rolls", "saved_rolls", "in_order", "bonus", "bonus_at", "extra"


def changes(ruleset: RuleSet) -> Json:
    """The house rules that give this rule set. Equal rule sets give equal results."""
    if ruleset == (named := named_rules(ruleset.name)):
        return {}
    usual = _as_implied(named, ruleset)
    found: Json = {}
    if ruleset.joker != usual.joker:
        found["joker"] = ruleset.joker or "none"
    found |= {option: value for option, value in _card(ruleset, usual).items() if value}
    for option, groups in ALIKE_AS_GROUPS.items():
        if ruleset.box_for(groups) and ruleset.counts_alike(groups) != usual.counts_alike(groups):
            found[option] = ruleset.counts_alike(groups)
    for option in _PLAIN:
        if getattr(ruleset, option) != getattr(usual, option):
            found[option] = getattr(ruleset, option)
    return found


def _as_implied(usual: RuleSet, ruleset: RuleSet) -> RuleSet:
    """The named rules, with the changes that follow automatically from other house rules.

    For example, dropping the five-alike box also drops the joker. That is not listed as a house
    rule, so that putting the box back restores the joker.
    """
    has_box = ruleset.five_alike_place is not None
    return replace(
        usual,
        joker=usual.joker if has_box else None,
        extra=usual.extra if has_box else 0,
        bonus=usual.bonus if ruleset.most_upper else 0,
        bonus_at=usual_bonus_at(usual, ruleset) if ruleset.bonus else usual.bonus_at,
        saved_rolls=usual.saved_rolls and ruleset.rolls > 1,
    )


def _card(ruleset: RuleSet, usual: RuleSet) -> Json:
    """The changes to the boxes. `boxes` is a list, because a JSON object may lose its order."""
    points, boxes, stay, last = {}, [], set(), -1
    for box in ruleset.boxes:
        # Once one box is new or out of the usual order, it and all after it count as added.
        place = usual.places.get(box.name, -1)
        last = place if place > last else len(usual.boxes)
        if last == place:
            stay.add(box.name)
        if last != place or box.patterns[0] != usual.boxes[place].patterns[0]:
            boxes.append({"name": as_written(box.name), **definition_of(box)})
        elif box.worth != usual.boxes[place].worth:
            points[box.name] = box.worth
    drop = [name for name in usual.places if name not in stay]
    is_moved = ruleset.printed != replace(ruleset, order=without(usual, drop).order).printed
    order = [str(box.name) for box in ruleset.printed if is_moved and not box.face]
    return {"points": points, "drop": drop, "boxes": boxes, "order": order}
