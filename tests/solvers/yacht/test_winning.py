import random
from itertools import pairwise

import pytest

from rollwise import Yacht
from rollwise.solvers import cache
from rollwise.solvers.yacht import winning
from rollwise.solvers.yacht.duel import endgame
from rollwise.solvers.yacht.duel.layers import code_of
from rollwise.solvers.yacht.duel.rest_of_game import RestOfGame
from rollwise.solvers.yacht.sizes import has_estimate
from rollwise.solvers.yacht.totals import estimate
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from rollwise.solvers.yacht.winning import (
    is_endgame,
    needs_solving,
    prepare,
    win_turn,
)
from tests.solvers.yacht import plain
from tests.solvers.yacht.plain import RULES, card, random_card, with_totals

CLASSIC = RULES["classic"]
LOWER = "four-of-a-kind full-house little-straight big-straight choice yacht"


def chance(value):
    return pytest.approx(value, abs=2e-5)


def turn_at(totals, rules, cards, seat, estimate=False):
    return win_turn(rules, with_totals(rules, cards, totals), seat, estimate)


@pytest.fixture
def forget(monkeypatch):
    """Start afresh, with room for a few small endgames."""
    return lambda: monkeypatch.setattr(winning, "_endgames", endgame.Endgames(2**20))


@pytest.mark.parametrize(("boxes", "value"), [("choice yacht", 0.483528), (LOWER, 0.491585)])
def test_level_endgames(boxes, value):
    cards = [card(CLASSIC, boxes)] * 2
    for seat in (0, 1):
        turn = win_turn(CLASSIC, cards, seat)
        assert (turn.value, turn.exact) == (chance(value), True)


def test_a_player_who_is_behind_gambles():
    turn = turn_at((27, 0), CLASSIC, [card(CLASSIC, ""), card(CLASSIC, "choice")], 1)
    assert turn.moves((4, 5, 5, 5, 6), 1)["keep 5 5 5 6"] == chance(0.083333)
    assert turn.moves((4, 5, 5, 5, 6), 0)["score choice"] == 0


@pytest.mark.parametrize(
    ("name", "mine", "theirs", "lead"),
    [
        ("classic", ("twos big-straight",), ("ones yacht",), -2),
        ("classic", ("ones",), ("twos yacht big-straight",), 9),
        ("classic", ("ones yacht little-straight",), ("",), -32),
        ("house", ("little-straight yacht",), ("threes big-straight",), 10),
        ("clubhouse", ("ones small-straight", 60), ("twos large-straight", 57), 5),
        ("yatzy", ("ones twos", 55), ("one-pair", 64), -40),
        ("yatzy", ("fours sixes", 41), ("fives", 56), 5),
        ("forced", ("ones yahtzee", 61), ("full-house small-straight", 0, 50), 0),
        ("free", ("twos full-house", 59, 50), ("large-straight yahtzee",), -60),
        ("any", ("ones full-house", 60, 50), ("twos kniffel", 55), -20),
        ("worthless", ("full-house yahtzee",), ("ones", 10), 0),
        ("one roll", ("ones chance", 61), ("twos chance", 59), 0),
        ("four rolls", ("twos yahtzee", 78), ("ones large-straight", 81, 50), 10),
        ("low bonus", ("ones sixes", 5), ("twos", 25), -30),
        ("sure bonus", ("ones yacht",), ("twos",), 0),
    ],
)
def test_small_endgames_agree_with_a_plain_recursion(name, mine, theirs, lead):
    rules = RULES[name]
    cards = card(rules, *mine), card(rules, *theirs)
    turn, right = turn_at((lead, 0), rules, cards, 0), plain.duel_turn(rules, *cards, lead)
    assert turn.exact
    assert 0.01 < right.value < 0.99
    assert plain.largest_difference(turn, right) < 3e-5


@pytest.mark.parametrize(("boxes", "estimate"), [(3, False), (3, True), (7, True)])
@pytest.mark.parametrize("name", ["classic", "yatzy", "forced"])
def test_win_chance_never_falls_as_the_lead_grows(name, boxes, estimate):
    rules, dice = RULES[name], random.Random(name)
    cards = [random_card(rules, dice, len(rules.boxes) - boxes) for _ in range(2)]
    leads = [-(10**5), *range(-500, -100, 20), *range(-100, 100), *range(100, 500, 20), 10**5]
    values = [turn_at((lead, 0), rules, cards, 0, estimate).value for lead in leads]
    assert all(less <= more + 1e-12 for less, more in pairwise(values))
    assert (values[0], values[-1]) == pytest.approx((0, 1), abs=1e-12)


def test_later_moves_reuse_the_endgame_and_get_the_same_values(forget):
    forget()
    rules, dice = RULES["forced"], random.Random(3)
    cards = [card(rules, "twos chance yahtzee", 56), card(rules, "ones sixes full-house", 44, 50)]
    assert needs_solving(rules, cards, 0)
    win_turn(rules, cards, 0)
    for seat in (0, 1, 0):
        roll = plain.random_dice(dice)
        cards[seat] = rules.scored(cards[seat], roll, min(rules.offers(cards[seat], roll)))
        assert not needs_solving(rules, cards, 1 - seat)
    reused = turn_at((0, 0), rules, cards, 1).value
    forget()
    assert needs_solving(rules, cards, 1)
    assert turn_at((0, 0), rules, cards, 1).value == reused


def test_old_endgames_are_forgotten(forget):
    forget()
    positions = [[card(CLASSIC, name)] * 2 for name in CLASSIC.places]
    for cards in positions:
        win_turn(CLASSIC, cards, 0)
    assert needs_solving(CLASSIC, positions[0], 0)
    assert not needs_solving(CLASSIC, positions[-1], 0)


@pytest.mark.parametrize("name", RULES)
def test_what_is_in_reach_is_enough_and_not_too_much(name):
    rules, dice = RULES[name], random.Random(name)
    outcomes, sure = outcomes_of(rules), 3 if rules.bonus or rules.joker else 6
    for _ in range(40):
        boxes = dice.randint(1, min(8, len(rules.boxes)))
        cards = [random_card(rules, dice, len(rules.boxes) - boxes) for _ in range(2)]
        codes = [code_of(outcomes, each) for each in cards]
        if is_endgame(rules, cards, 0):
            assert RestOfGame(outcomes, *codes).size < 2 * endgame.MOST_VALUES
        else:
            assert boxes > sure


def test_subtotals_that_need_the_same_throws_are_solved_once():
    rules = RULES["yatzy"]
    outcomes = outcomes_of(rules)
    full = code_of(outcomes, card(rules, ""))
    codes = {upper: code_of(outcomes, card(rules, "fives", upper)) for upper in (52, 53, 57, 58)}
    rest = RestOfGame(outcomes, codes[53], full)
    assert [upper for upper, code in codes.items() if rest.find(code, full)] == [53, 57]


def test_the_hardest_three_boxes_are_in_reach():
    rules = RULES["forced"]
    cards = [card(rules, "fours fives sixes", upper=18, five_alike=50)] * 2
    assert win_turn(rules, cards, 0).exact


def test_early_play_is_estimated_and_never_starts_the_whole_solve():
    cards = [CLASSIC.blank_card()] * 2
    assert not needs_solving(CLASSIC, cards, 0)
    turn = win_turn(CLASSIC, cards, 0)
    assert (turn.value, turn.exact) == (pytest.approx(0.5, abs=0.01), False)
    assert not any(entry.is_long_solve and "classic" in entry.name for entry in cache.entries())


@pytest.mark.parametrize(("boxes", "mean_error"), [(1, 0.001), (3, 0.015), (5, 0.03)])
@pytest.mark.parametrize("name", ["classic", "clubhouse", "yatzy", "forced"])
def test_the_estimate_is_near_the_exact_value(name, boxes, mean_error):
    rules, dice, errors = RULES[name], random.Random(name), []
    for _ in range(4):
        cards = [random_card(rules, dice, len(rules.boxes) - boxes) for _ in range(2)]
        for lead in range(-40, 41, 10):
            exact, rough = (turn_at((lead, 0), rules, cards, 0, only) for only in (False, True))
            assert not rough.exact
            errors += [abs(exact.value - rough.value)] * exact.exact
    assert sum(errors) / len(errors) < mean_error


@pytest.mark.parametrize("seats", [3, 6])
def test_several_seats_share_the_win(seats):
    rules, dice = RULES["forced"], random.Random(seats)
    for turns in range(len(rules.boxes)):
        seat = dice.randrange(seats)
        cards = [random_card(rules, dice, turns + (each < seat)) for each in range(seats)]
        shares = estimate.chances(rules, cards, [rules.total(each) for each in cards])
        turn = win_turn(rules, cards, seat)
        assert not turn.exact
        assert min(shares) >= 0
        assert sum(shares) == pytest.approx(1, abs=0.05)
        assert shares[seat] == pytest.approx(turn.value, abs=0.05)
    shares = estimate.chances(rules, [rules.blank_card()] * seats, [0] * seats)
    assert shares == pytest.approx([1 / seats] * seats, abs=0.01)


@pytest.mark.parametrize("turns", [3, 9])
def test_a_hopeless_third_seat_changes_nothing(turns):
    cards = [random_card(CLASSIC, random.Random(seat), turns) for seat in range(3)]
    two = turn_at((10, 0), CLASSIC, cards[:2], 1, estimate=True)
    assert turn_at((10, 0, -900), CLASSIC, cards, 1).value == pytest.approx(two.value, abs=1e-4)
    assert estimate.chances(CLASSIC, cards, (10, 0, -900))[2] == pytest.approx(0, abs=1e-9)


def test_the_last_seat_of_three_knows_just_what_to_beat():
    cards = [card(CLASSIC, ""), card(CLASSIC, ""), card(CLASSIC, "choice")]
    turn = turn_at((20, 27, 0), CLASSIC, cards, 2)
    assert turn.moves((4, 5, 5, 5, 6), 1)["keep 5 5 5 6"] == chance(0.083333)


def test_the_last_round_of_three_fits_no_smooth_curve():
    cards = [card(CLASSIC, "ones"), card(CLASSIC, "yacht"), card(CLASSIC, "yacht")]
    shares = estimate.chances(CLASSIC, cards, (10, 0, 0))
    neither = (1 - 0.046029) ** 2
    assert shares == pytest.approx((neither, (1 - neither) / 2, (1 - neither) / 2), abs=1e-4)


def test_preparing_solves_what_estimates_need():
    rules, told = Yacht(points={"yacht": 52}).ruleset, []
    assert not has_estimate(rules)
    prepare(rules, told.append)
    assert has_estimate(rules)
    assert told == sorted(told)
    assert told[-1] == 1
