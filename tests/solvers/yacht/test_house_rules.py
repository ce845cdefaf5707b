"""The solvers under a table's own rules."""

import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rollwise import RollwiseError, UnreadableError, Yacht, advise
from rollwise.coach import coach_for
from rollwise.coach.review import review
from rollwise.games.yacht.rulesets import UPPER
from rollwise.solvers import cache
from rollwise.solvers.yacht import sizes
from rollwise.solvers.yacht.solitaire import Solitaire, long_solve, solitaire
from rollwise.solvers.yacht.winning import win_turn
from tests.coach.playing import played
from tests.solvers.yacht import plain


@pytest.mark.parametrize(
    ("name", "house", "value"),
    [
        ("kniffel", {}, 250.765109),
        ("kniffel", {"extra": 0}, 246.587730),
        ("kniffel", {"joker": "forced"}, 250.000078),
        ("kniffel", {"joker": "none", "extra": 0}, 245.870775),
        ("yahtzee", {"joker": "none"}, 253.970241),
        ("yatzy", {"in_order": True}, 122.558527),
        ("yatzy", {"in_order": True, "bonus_at": 42}, 150.216797),
        ("yatzy", {"four_alike_pairs": True}, 248.644059),
        ("classic", {"rolls": 1}, 80.279980),
        ("classic", {"rolls": 2}, 125.899515),
        ("classic", {"rolls": 4}, 202.250936),
        ("classic", {"rolls": 5}, 229.865395),
        ("classic", {"saved_rolls": True}, 194.669375),
        ("classic", {"in_order": True}, 93.218704),
        ("classic", {"bonus": 35}, 180.416117),
    ],
)
def test_best_averages(name, house, value):
    assert solitaire(Yacht(name, **house).ruleset).value == pytest.approx(value, abs=2e-3)


_FACES = st.lists(st.integers(1, 6), min_size=1, max_size=3)
_NEEDS = st.one_of(
    st.fixed_dictionaries({"groups": st.sampled_from([[2], [2, 2], [3, 2], [5], [2, 2, 2]])}),
    st.fixed_dictionaries({"run": st.integers(2, 5)}),
    st.fixed_dictionaries({"faces": _FACES}),
    st.fixed_dictionaries({"only": _FACES}),
    st.just({}),
)
_POINTS = st.one_of(
    st.integers(0, 60), st.sampled_from(["all", "matched", "all+30", "matched+200"])
)


@st.composite
def small_games(draw):
    upper = draw(st.lists(st.sampled_from(UPPER), max_size=2, unique=True))
    boxes = {"own": draw(_NEEDS) | {"points": draw(_POINTS)}}
    house = {"dice": draw(st.sampled_from([5, 5, 6])), "rolls": draw(st.integers(1, 3))}
    house["saved_rolls"] = house["rolls"] == 2 and draw(st.booleans())
    if len(upper) < 2 and draw(st.booleans()):
        yacht = {
            "yacht": {"groups": [draw(st.integers(5, house["dice"]))], "points": draw(_POINTS)}
        }
        boxes = yacht | boxes if draw(st.booleans()) else boxes | yacht
        house["joker"] = draw(st.sampled_from(["forced", "free", "any", "none"]))
        house["extra"] = draw(st.sampled_from([0, 70]))
    if upper:
        house["bonus"] = draw(st.sampled_from([0, 25, 25]))
    if house.get("bonus"):
        house["bonus_at"] = draw(st.integers(0, 3 * sum(box.face for box in upper)))
    house["order"] = draw(st.permutations(list(boxes)))
    drop = ["lower", *(box.name for box in UPPER if box not in upper)]
    try:
        return Yacht("yahtzee", drop=drop, boxes=boxes, in_order=draw(st.booleans()), **house)
    except UnreadableError:
        assume(False)


@settings(max_examples=16)
@given(small_games())
def test_small_rule_sets_agree_with_brute_force(game):
    rules = game.ruleset
    assert Yacht.from_rule_file(game.rule_file).ruleset == rules
    right = plain.solitaire_turn(rules, rules.blank_card())
    solved = solitaire(rules)
    assert solved.value == pytest.approx(right.value, abs=1e-3)
    assert plain.largest_difference(solved.turn(rules.blank_card()), right) < 1e-3


@pytest.mark.parametrize(
    ("name", "house", "boxes", "upper", "saved"),
    [
        ("maxi", {}, "sixes tower", 57, 0),
        ("maxi-swedish", {}, "ones tower", 81, 1),
        ("yahtzee", {"dice": 6}, "fives large-straight", 50, 0),
        ("yahtzee", {"saved_rolls": True, "joker": "free"}, "full-house chance", 0, 1),
    ],
)
def test_the_end_of_a_game_is_exact_without_the_whole(
    name, house, boxes, upper, saved, monkeypatch
):
    rules = Yacht(name, **house).ruleset
    card = plain.card(rules, boxes, 0, 50)
    spread = [min(max(upper - 30 * at, 0), 30) for at in range(3)]
    card = card._replace(boxes=(card.boxes[0], *spread, *card.boxes[4:]), saved=saved)
    monkeypatch.setattr(Solitaire, "prepare", None)
    turn = Solitaire(rules).turn(card)
    assert turn.exact
    assert plain.largest_difference(turn, plain.solitaire_turn(rules, card)) < 1e-3


@pytest.mark.parametrize("house", [{"saved_rolls": True}, {"bonus": 35, "extra": 50}])
def test_an_end_has_the_very_values_of_the_whole_game(house):
    rules, chance = Yacht(**house).ruleset, random.Random(1)
    for turns in (6, 8, 11):
        card = plain.random_card(rules, chance, turns)._replace(saved=3 * rules.saved_rolls)
        assert (Solitaire(rules).after(card) == solitaire(rules).after(card)).all()


@pytest.mark.parametrize("house", [{"saved_rolls": True}, {"bonus": 35}])
def test_the_estimate_is_near_the_exact_value_and_says_what_it_is(house):
    rules = Yacht(**house).ruleset
    estimate, exact = Solitaire(rules, estimate=True), solitaire(rules)
    assert 1e-3 < abs(estimate.value - exact.value) < 4
    assert not estimate.turn(rules.blank_card()).exact


def test_the_account_of_an_estimated_game_adds_up():
    report = review(played(Yacht("maxi"), ["medium"], 1))
    (seat,) = report.seats
    assert not report.exact
    assert seat.expected + seat.luck - seat.loss == pytest.approx(seat.result, abs=1e-2)
    assert [move.verdict.exact for move in report.moves if move.verdict.choice][-1]


@pytest.fixture
def long_game(monkeypatch, home, request):
    """A small game, taken for one whose solve is long, with a cache of its own."""
    (home / "cache").unlink()
    monkeypatch.setattr(sizes.Size, "is_quick", False)
    return Yacht(bonus=35, bonus_at=62, name=request.node.name[:40])  # It gets a coach of its own.


def test_a_long_solve_runs_only_when_asked_and_goes_on_where_it_stopped(long_game):
    def stop_half_way(done):
        if done > 0.5:
            raise KeyboardInterrupt

    assert not advise(long_game, dice="33355").exact
    with pytest.raises(KeyboardInterrupt):
        coach_for(long_game).solver.solve(progress=stop_half_way)
    assert not advise(long_game, dice="33355").exact
    assert coach_for(long_game).solver.needs().done == 0.5
    told = []
    solution = coach_for(long_game).solver.solve(progress=told.append)
    assert told[-1] == 1
    assert solution.exact
    assert advise(long_game, dice="33355").exact
    assert coach_for(long_game).solver.needs() is None
    assert 180.42 < solution.value < 183
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sizes.Size, "is_quick", True)
        assert solitaire(long_game.ruleset).value == solution.value


def test_damaged_long_values_are_never_used_and_are_mended(long_game):
    solve = long_solve(long_game.ruleset)
    solve.solve()
    path = solve.folder / "values"
    sound = path.read_bytes()
    path.write_bytes(sound[:-9] + b"damaged!!")
    with pytest.raises(RollwiseError, match="damaged"):
        advise(long_game, rolls_left=3)
    assert not advise(long_game, dice="33355").exact
    solve.solve()
    assert path.read_bytes() == sound
    cache.remove(next(entry for entry in cache.entries() if entry.is_long_solve))
    assert not coach_for(long_game).exact


@pytest.mark.parametrize("house", [{"dice": 6}, {"in_order": True, "rolls": 2}, {"joker": "none"}])
def test_the_two_player_endgame_follows_house_rules(house):
    rules = Yacht("yahtzee", **house).ruleset
    cards = [plain.card(rules, box, 0, 50) for box in ("large-straight", "full-house")]
    cards = plain.with_totals(rules, cards, [200, 215])
    turn = win_turn(rules, cards, 0)
    assert turn.exact
    assert plain.largest_difference(turn, plain.duel_turn(rules, *cards, -15)) < 1e-4


def test_with_saved_rolls_win_chances_are_called_estimates_and_count_the_rolls():
    rules = Yacht(saved_rolls=True).ruleset
    mine, theirs = plain.card(rules, "yacht choice")._replace(saved=1), plain.card(rules, "")
    cards = plain.with_totals(rules, [mine, theirs], [100, 130])
    turn = win_turn(rules, cards, 0)
    assert not turn.exact
    # Against a full card the estimate has nothing to guess, ties apart.
    assert plain.largest_difference(turn, plain.duel_turn(rules, *cards, -30)) < 0.01
