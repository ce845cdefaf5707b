"""Two dice and equal turns, against right answers and a plain brute force."""

import random
from itertools import islice, product

import numpy as np
import pytest

from rollwise import Pig
from rollwise.coach import coach_for
from rollwise.games.pig import PigState
from rollwise.solvers import jit
from rollwise.solvers.pig import in_numpy, turn_model, values
from tests.solvers.plain_pig import chances_by_seat, settled

OPTIONS = ("wipeout", "two_dice", "equal_turns")
EVERY_CHOICE = [dict(zip(OPTIONS, on, strict=True)) for on in product((False, True), repeat=3)]


@pytest.mark.parametrize(
    ("game", "chance"),
    [
        (Pig(two_dice=True), 0.5195588939),
        (Pig(goal=50, two_dice=True), 0.5375589821),
        (Pig(goal=30, two_dice=True), 0.5614187585),
        (Pig(equal_turns=True), 0.4564204297),
        (Pig(goal=50, equal_turns=True), 0.4411574553),
        (Pig(goal=20, equal_turns=True), 0.4103929637),
    ],
    ids=str,
)
def test_the_first_players_chance(game, chance):
    coach = coach_for(game)
    assert coach.exact
    assert coach.values(game.start()) == pytest.approx([chance, 1 - chance], abs=1e-9)


@pytest.mark.parametrize("options", EVERY_CHOICE, ids=str)
def test_two_seats_agree_with_a_brute_force(options):
    goal = random.Random(str(options)).randint(10, 16)
    coach = coach_for(Pig(goal=goal, **options))
    plain = settled(chances_by_seat(goal, 2, past=40, **options))
    starts = list(product(range(goal), range(goal), range(2)))
    if options["equal_turns"]:
        starts += product(range(goal, goal + 30), range(goal), [1])
    for first, second, seat in starts:
        found = coach.values(PigState((first, second), 0, seat))
        assert found == pytest.approx(plain[seat, first, second], abs=1e-9), (first, second, seat)


def test_the_last_round_of_three_agrees_with_it_too():
    coach = coach_for(Pig(goal=10, equal_turns=True, seats=3))
    [(plain, _)] = islice(chances_by_seat(10, 3, equal_turns=True, past=36), 1)
    for first, second, third in product((10, 13), (0, 9, 13, 17), (0, 8)):
        for seat in (1, 2) if second < 10 else (2,):
            found = coach.values(PigState((first, second, third), 0, seat))
            assert found == pytest.approx(plain[seat, first, second, third], abs=1e-9)


@pytest.mark.skipif(not jit.worth_compiling(1e9), reason="needs Numba")
@pytest.mark.parametrize("options", [each for each in EVERY_CHOICE if each["two_dice"]], ids=str)
def test_the_kernel_agrees_with_numpy(options):
    model = turn_model(Pig(goal=27, **options))
    if model.all_or_nothing:
        model = turn_model(Pig(goal=27, equal_turns=True))
    ours, plain = (
        solve(model, float) for solve in (values.compiled_wins, in_numpy.two_player_wins)
    )
    assert np.allclose(ours, plain, rtol=0, atol=1e-10)


@pytest.mark.parametrize("seats", [2, 8])
def test_scores_far_past_the_goal_have_their_plain_values(seats):
    game, rest = Pig(goal=20, equal_turns=True, seats=seats), (0,) * (seats - 2)
    coach, last = coach_for(game), seats - 1
    for lead in (500, 1_000_000):
        assert coach.values(PigState((0, 0, *rest), lead))[0] == pytest.approx(1)
        totals = (lead, 0, *rest)
        assert coach.advise(PigState(totals, 30, last)).best == "roll"
        tied = coach.move_values(PigState(totals, lead, last))
        assert (tied["hold"][last], tied["roll"][last]) == pytest.approx((1 / 2, 5 / 6))
        assert coach.move_values(PigState(totals, lead + 1, last))["hold"][last] == 1


@pytest.mark.parametrize(
    ("options", "within"),
    [({"two_dice": True}, 0.02), ({"equal_turns": True}, 0.05)],
    ids=str,
)
def test_the_estimate_for_three_is_close(options, within):
    coach = coach_for(Pig(goal=10, seats=3, **options))
    plain = settled(chances_by_seat(10, 3, **options), within=1e-2)
    assert not coach.exact
    for seat, *totals in product(range(3), (0, 4, 9), (0, 8), (0, 6)):
        found = coach.values(PigState(tuple(totals), 0, seat))
        assert found == pytest.approx(plain[seat, *totals], abs=within)
