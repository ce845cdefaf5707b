"""House rules: a rule set as one table changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rollwise.games.bounds import few
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import Json
from rollwise.games.parsing import parse_flag, parse_list, parse_number, parse_word, quote
from rollwise.games.yacht.boxes import Box
from rollwise.games.yacht.names import parse_box
from rollwise.games.yacht.rulesets import JOKERS, RULE_SETS, RuleSet
from rollwise.messages import listed, msg

MOST_POINTS = 200


def house_rules(rules: object, joker: object, points: object, five_alike_house: object) -> RuleSet:
    """The named rule set with a table's changes; None changes nothing. Raises UnreadableError."""
    with about("rules"):
        ruleset = RULE_SETS[parse_word(rules, RULE_SETS, msg("rule set"))]
    if joker is not None:
        with about("joker"):
            ruleset = _with_joker(ruleset, joker)
    if five_alike_house is not None:
        with about("five_alike_house"):
            counts = parse_flag(five_alike_house, msg("Whether five alike are a full house"))
        ruleset = ruleset.with_five_alike_house(counts)
    with about("points"):
        boxes = [_box_worth(ruleset, name, worth) for name, worth in _pairs(points)]
    for box in {box.name: box for box in boxes}.values():  # The last setting of a box wins.
        ruleset = ruleset.with_box(box)
    return ruleset


def _with_joker(ruleset: RuleSet, joker: object) -> RuleSet:
    if not ruleset.joker:
        raise UnreadableError(
            msg("The {rules} rules have no joker: only yahtzee has.", rules=ruleset.name)
        )
    return replace(ruleset, joker=parse_word(joker, JOKERS, msg("joker")))


def _box_worth(ruleset: RuleSet, name: object, worth: object) -> Box:
    box = ruleset.boxes[ruleset.places[parse_box(ruleset, name)]]
    if not isinstance(box.worth, int):
        fixed = listed(box.title for box in ruleset.boxes if isinstance(box.worth, int))
        raise UnreadableError(
            msg(
                "Points can be set only for a box with a fixed score ({fixed}), not {box}.",
                fixed=fixed,
                box=box.title,
            )
        )
    with about(f"points.{box.name}"):
        points = parse_number(worth, 0, MOST_POINTS, msg("The points for {box}", box=box.title))
    return box._replace(worth=points)


def changes(ruleset: RuleSet) -> Json:
    """How a rule set differs from the usual one of its name, as `house_rules` takes it."""
    usual = RULE_SETS[ruleset.name]
    found: Json = {}
    if ruleset.joker != usual.joker:
        found["joker"] = ruleset.joker
    pairs = zip(ruleset.boxes, usual.boxes, strict=True)
    if points := {box.name: box.worth for box, was in pairs if box.worth != was.worth}:
        found["points"] = points
    if ruleset.five_alike_house != usual.five_alike_house:
        found["five_alike_house"] = ruleset.five_alike_house
    return found


def title(ruleset: RuleSet) -> str:
    """What its players call the game, which is what they call five alike: Yacht, or Yatzy."""
    return ruleset.boxes[ruleset.five_alike_place].title


def _pairs(points: object) -> Iterable[tuple[object, object]]:
    if points is None:
        return
    if isinstance(points, Mapping):
        yield from few(points.items(), msg("points"))
        return
    given = points if isinstance(points, list | tuple) else [points]
    # Text with no setting in it is refused, not passed over.
    for setting in parse_list(given, msg("points")) or given:
        if not isinstance(setting, str) or "=" not in setting:
            raise UnreadableError(
                msg("Give points as BOX=N, such as yacht=40, not {given}.", given=quote(setting))
            )
        name, _, worth = setting.partition("=")
        yield name, worth
