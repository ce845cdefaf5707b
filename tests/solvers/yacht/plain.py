"""Slow solvers that know nothing but the RuleSet's own methods, and cards to try them on."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, combinations_with_replacement, product

from rollwise.games.yacht import Yacht
from rollwise.games.yacht.moves import Keep, Score
from rollwise.games.yacht.rulesets import UPPER, Card, RuleSet

FACES = range(1, 7)

RULES = {
    "classic": Yacht().ruleset,
    "house": Yacht(points={"yacht": 200, "little-straight": 0}, five_alike_house=True).ruleset,
    "clubhouse": Yacht("clubhouse").ruleset,
    "yatzy": Yacht("yatzy").ruleset,
    "forced": Yacht("yahtzee").ruleset,
    "free": Yacht("yahtzee", joker="free").ruleset,
    "any": Yacht("kniffel", points={"full-house": "all+30"}).ruleset,
    "worthless": Yacht("yahtzee", points={"yahtzee": 0, "full-house": 7}).ruleset,
}
_CLASSIC_LOWER = RULES["classic"].boxes[len(UPPER) :]
_SHORT_YAHTZEE = replace(RULES["forced"], boxes=(*UPPER, *RULES["forced"].boxes[-3:]))
#: Rules that no option offers. Their cards are short, so that they solve quickly.
RULES |= {
    "one roll": replace(_SHORT_YAHTZEE, rolls=1),
    "four rolls": replace(_SHORT_YAHTZEE, rolls=4, bonus_at=84, extra=30),
    "low bonus": RuleSet("low", (*UPPER, _CLASSIC_LOWER[-2]), bonus=20, bonus_at=21, rolls=2),
    "sure bonus": RuleSet("sure", UPPER + _CLASSIC_LOWER[-2:], bonus=20, bonus_at=0),
    "hopeless bonus": RuleSet("hopeless", UPPER + _CLASSIC_LOWER[-2:], bonus=20, bonus_at=10**6),
}
_FEW_UPPER = ["ones", "twos", "threes", "fours"]
SHORT_CARDS = {
    "six dice": Yacht("yahtzee", dice=6, drop=[*_FEW_UPPER, "3k", "4k", "ss"], bonus_at=33).ruleset,
    "saved": Yacht(
        "yahtzee", saved_rolls=True, drop=[*_FEW_UPPER, "3k", "4k"], bonus_at=33
    ).ruleset,
    "any, no extra": Yacht("kniffel", extra=0, drop=[*_FEW_UPPER, "3k", "4k", "ss"]).ruleset,
    "printed order": Yacht(
        "kniffel", in_order=True, drop=[*_FEW_UPPER, "3k"], order=["kniffel"]
    ).ruleset,
    "in order": Yacht("maxi-swedish", in_order=True, drop=["lower"], extra=0).ruleset,
}


def card(rules, names, upper=0, five_alike=0):
    """A card with the named boxes open, an upper subtotal, and what the five-alike box holds."""
    boxes = [0] * len(rules.boxes)
    if five_alike:
        boxes[rules.five_alike_place] = five_alike
    for name in names.split():
        boxes[rules.places[name]] = None
    if upper:
        boxes[boxes.index(0)] = upper
    return Card(tuple(boxes))


def with_totals(rules, cards, totals):
    """The cards, with their extra points changed so that they have these totals."""
    return [
        sheet._replace(extra=sheet.extra + total - rules.total(sheet))
        for sheet, total in zip(cards, totals, strict=True)
    ]


def random_card(rules, chance, turns):
    """The card after some turns of scoring random dice anywhere, five alike now and then."""
    sheet = rules.blank_card()
    for _ in range(turns):
        dice = random_dice(chance, rules.dice)
        offers = rules.offers(sheet, dice)
        place = max(offers, key=lambda place: chance.random() + 0.3 * bool(offers[place]))
        sheet = rules.scored(sheet, dice, place)
    return sheet


def random_dice(chance, count=5):
    return tuple(chance.choices(chance.sample(FACES, chance.choice([1, 2, 6, 6])), k=count))


@cache
def rolls_of(count):
    return list(combinations_with_replacement(FACES, count))


@cache
def throws(kept, count):
    ways = Counter(tuple(sorted(kept + more)) for more in product(FACES, repeat=count - len(kept)))
    return [(roll, each / ways.total()) for roll, each in ways.items()]


@cache
def choices(roll):
    return {kept for size in range(len(roll)) for kept in combinations(roll, size)}


class PlainTurn:
    def __init__(self, rules, sheet, worth):
        """`worth` values the card that the turn ends with."""
        self.rolls = rolls = rolls_of(rules.dice)
        self.scores, self.keeps, best = {}, {}, {}
        for left in range(rules.rolls + sheet.saved):
            scores = self.scores[left] = {
                roll: {name: worth(after) for name, after in ends.items()}
                for roll, ends in endings(rules, sheet, left * rules.saved_rolls).items()
            }
            keeps = self.keeps[left] = {
                kept: sum(best[roll] * p for roll, p in throws(kept, rules.dice))
                for size in range(rules.dice if left else 0)
                for kept in rolls_of(size)
            }
            best = {
                roll: max([*scores[roll].values(), *map(keeps.get, choices(roll) if left else ())])
                for roll in rolls
            }
        self.value = sum(best[roll] * p for roll, p in throws((), rules.dice))

    def moves(self, roll, rolls_left):
        keeps = choices(roll) if rolls_left else ()
        return {Keep(kept): self.keeps[rolls_left][kept] for kept in keeps} | {
            Score(name): value for name, value in self.scores[rolls_left][roll].items()
        }


@cache
def endings(rules, sheet, rolls_left=0):
    return {
        roll: {
            rules.boxes[place].name: rules.scored(sheet, roll, place, rolls_left)
            for place in rules.offers(sheet, roll)
        }
        for roll in rolls_of(rules.dice)
    }


def simplified(rules, sheet):
    """A card with the same future, so that the recursion meets fewer."""
    names = " ".join(name for name, at in rules.places.items() if sheet.boxes[at] is None)
    upper = rules.upper(sheet) if rules.bonus else 0
    pays = bool((rules.extra or rules.joker) and rules.in_five_alike_box(sheet))
    return card(rules, names, upper, pays)._replace(saved=sheet.saved)


def solitaire_turn(rules, sheet):
    @cache
    def to_come(sheet):
        return turn(sheet).value if None in sheet.boxes else 0

    def turn(sheet):
        @cache
        def worth(after):
            return rules.total(after) - rules.total(sheet) + to_come(simplified(rules, after))

        return PlainTurn(rules, sheet, worth)

    return turn(sheet)


def duel_turn(rules, mine, theirs, lead):
    @cache
    def chance(mine, theirs, lead):
        if None in mine.boxes:
            return turn(mine, theirs, lead).value
        if None in theirs.boxes:
            return 1 - chance(theirs, mine, -lead)
        return (lead > 0) + (lead == 0) / 2

    def turn(mine, theirs, lead):
        @cache
        def worth(after):
            gain = rules.total(after) - rules.total(mine)
            return 1 - chance(theirs, simplified(rules, after), -lead - gain)

        return PlainTurn(rules, mine, worth)

    return turn(mine, theirs, lead)


def largest_difference(turn, plain):
    """Over the turn's value and a spread of rolls, having checked that the moves are the same."""
    differences = [turn.value - plain.value]
    for roll in plain.rolls[::9] + [roll for roll in plain.rolls if roll.count(roll[2]) >= 5]:
        for rolls_left in plain.keeps:
            ours, right = turn.moves(roll, rolls_left), plain.moves(roll, rolls_left)
            assert ours.keys() == right.keys()
            differences += [ours[move] - right[move] for move in right]
    return max(map(abs, differences))
