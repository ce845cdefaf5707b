"""Why the same dice are better scored in one box than in another."""

from rollwise.coach.yacht.endings import par
from rollwise.games.game import replaced
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import Score
from rollwise.games.yacht.rulesets import Card, RuleSet
from rollwise.games.yacht.titles import box_words, number_word
from rollwise.solvers.yacht.solitaire import Solitaire
from rollwise.text.messages import figure, joined, msg, plural


def why_other_box(solved: Solitaire, state: YachtState, move: Score, best: Score) -> str:
    rules, card = solved.ruleset, state.card
    places = rules.places[move.box], rules.places[best.box]
    used, right = box_words(move.box), box_words(best.box)
    got, offered = (rules.offers(card, state.dice)[place] for place in places)
    after, after_best = (
        rules.scored(card, state.dice, place, state.rolls_left) for place in places
    )
    if rules.bonus_earned(after_best) > rules.bonus_earned(after):
        return msg(
            "The {points} in {box} would have secured the bonus of {bonus}.",
            points=offered,
            box=right,
            bonus=rules.bonus,
        )

    # `later` is all that the best move gains in the turns to come. `kept_open` is the part that
    # comes from which box stays open; the rest comes from the bonus or from extra five alike.
    later = _worth(solved, after_best) - offered - _worth(solved, after) + got
    card = card._replace(saved=after.saved)
    kept_open = solved.to_come(_zeroed(card, places[1])) - solved.to_come(_zeroed(card, places[0]))
    now = plural(
        "It is {count} point in {used} against {offered} in {right}.",
        "It is {count} points in {used} against {offered} in {right}.",
        got,
        used=used,
        offered=offered,
        right=right,
    )
    if later - kept_open > max(kept_open, offered - got, 0) and later >= 0.05:
        return joined([now, _helps_later(rules, places[1], offered, later)])
    if offered > got:
        return joined([now, _later_turns(right, later)])
    if not got:
        return msg(
            "A 0 has to go somewhere, and {right} is the cheaper box to give up: "
            "{used} is worth {later} more in later turns.",
            right=right,
            used=used,
            later=_figure(later),
        )
    if got == offered:
        return msg(
            "Both score {points}, but {box} is the better box to keep open, by {later}.",
            points=got,
            box=used,
            later=_figure(later),
        )
    box = rules.boxes[places[0]]
    if rules.bonus and box.face and got < par(rules) * box.face and not rules.bonus_earned(after):
        return msg(
            "{box} scores {more} more than {right} now, but keeping it open for a better try "
            "at the bonus is worth {later:.1f} more in later turns.",
            box=box.title,
            more=got - offered,
            right=right,
            later=later,
        )
    return msg(
        "{box} scores {more} more than {right} now, but keeping it open "
        "is worth {later:.1f} more in later turns.",
        box=box.title,
        more=got - offered,
        right=right,
        later=later,
    )


def _helps_later(rules: RuleSet, place: int, points: int, later: float) -> str:
    if rules.boxes[place].face:
        return msg(
            "Those {points} count towards the bonus, "
            "and leave a card worth {later:.1f} more in later turns.",
            points=points,
            later=later,
        )
    return msg(
        "Those {points} unlock extra {five} alike, "
        "and leave a card worth {later:.1f} more in later turns.",
        five=number_word(rules.alike),
        points=points,
        later=later,
    )


def _later_turns(box: str, later: float) -> str:
    """What scoring the box with more points does to the turns to come."""
    if later >= 0.05:
        return msg(
            "Scoring {box} also leaves a card worth {later:.1f} more later on.",
            box=box,
            later=later,
        )
    if later > -0.05:
        return msg("The turns to come are worth the same either way.")
    return msg(
        "Saving {box} wins back only {later:.1f} of that in later turns.", box=box, later=-later
    )


def _figure(points: float) -> str:
    if points < 0.005:
        return msg("a hair")
    return figure(points, ".1f") if points >= 0.095 else figure(points, ".2f")


def _worth(solved: Solitaire, card: Card) -> float:
    return solved.ruleset.total(card) + solved.to_come(card)


def open_worth(solved: Solitaire, card: Card, place: int) -> float:
    """What a card would lose if the box were struck out."""
    return solved.to_come(card) - solved.to_come(_zeroed(card, place))


def _zeroed(card: Card, place: int) -> Card:
    return card._replace(boxes=replaced(card.boxes, place, 0))
