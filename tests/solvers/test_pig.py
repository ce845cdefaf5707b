import itertools
import random
import subprocess
import sys

import numpy as np
import pytest

from rollwise import Pig
from rollwise.solvers.pig import in_numpy, is_exact, is_solved, turn_model, values
from rollwise.solvers.pig.model import TurnModel
from rollwise.solvers.pig.odds import PigOdds
from tests.solvers.plain_pig import start_chances


def starts(odds, totals):
    return [player[0] for player in odds.turn(totals).roll]


@pytest.mark.parametrize(
    ("game", "chance"),
    [
        (Pig(), 0.5305927253),
        (Pig(goal=50), 0.5461508442),
        (Pig(goal=20), 0.6155585498),
        (Pig(wipeout=True), 0.5025623096),
    ],
    ids=repr,
)
def test_first_players_chance(game, chance):
    assert starts(PigOdds(game), (0, 0)) == pytest.approx([chance, 1 - chance], abs=1e-9)


def test_one_threshold_for_each_pair_of_totals_is_not_enough():
    turn = PigOdds(Pig()).turn((41, 49))
    assert (turn.holds[22], turn.hold[0][22]) == (True, pytest.approx(0.602305, abs=1e-6))
    assert (turn.holds[27], turn.roll[0][27]) == (False, pytest.approx(0.655582, abs=1e-6))


@pytest.mark.parametrize(
    "game",
    [Pig(goal=10), Pig(goal=33), Pig(goal=25, wipeout=True), Pig(goal=14, wipeout=True, seats=3)],
    ids=repr,
)
def test_agrees_with_plain_value_iteration(game):
    assert is_exact(game)
    plain, odds = start_chances(game.goal, game.seats, game.wipeout), PigOdds(game)
    for totals in itertools.product(range(game.goal), repeat=game.seats):
        assert np.allclose(starts(odds, totals), plain[totals], rtol=0, atol=1e-10)


def test_a_solve_shared_between_cores_satisfies_its_own_equations():
    goal, told = 400, []
    odds, pick = PigOdds(Pig(goal=goal), fresh=True, progress=told.append), random.Random(1)
    assert told == sorted(told)
    assert told[-1] == pytest.approx(1, abs=0.01)
    for _ in range(200):
        turn = odds.turn((pick.randrange(goal - 7), pick.randrange(goal)))
        roll, hold = turn.roll[0], turn.hold[0]
        onward = sum(max(roll[die], hold[die]) for die in range(2, 7))
        assert roll[0] == pytest.approx((hold[0] + onward) / 6, abs=1e-11)


@pytest.mark.parametrize(
    "model",
    [
        turn_model(Pig(goal=10)),
        turn_model(Pig()),
        TurnModel(70, 1, (0, 2, 3, 4, 5, 0)),
        TurnModel(40, 1, (1, 0, 0, 0, 0, 12)),
    ],
    ids=str,
)
def test_the_kernel_and_numpy_agree(model):
    pytest.importorskip("numba")
    plain, compiled = (
        solve(model, lambda _: None) for solve in (in_numpy.two_player_wins, values.compiled_wins)
    )
    assert np.allclose(plain, compiled, rtol=0, atol=3e-14)


@pytest.mark.parametrize(
    "code",
    [
        "advise(Pig(), me=0, them=[0, 0]); assert 'numba' not in sys.modules",
        "sys.modules['numba'] = None; jit.LOAD_SECONDS = 0; advise(Pig(), me=0, them=0)",
    ],
    ids=["never loaded for a game to 100", "absent"],
)
def test_pig_does_without_numba(code, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLLWISE_HOME", str(tmp_path))
    imports = "import sys; from rollwise import Pig, advise; from rollwise.solvers import jit; "
    assert subprocess.run([sys.executable, "-c", imports + code]).returncode == 0


def test_three_seats_are_estimated_closely():
    game, pick = Pig(goal=40, seats=3), random.Random(1)
    assert not is_exact(game)
    plain, odds = start_chances(40, 3, sweeps=25), PigOdds(game)
    sample = [tuple(pick.choices(range(40), k=3)) for _ in range(2000)]
    errors = abs(np.array([starts(odds, totals) - plain[totals] for totals in sample]))
    assert errors.mean() < 0.004
    assert errors.max() < 0.025


@pytest.mark.parametrize(
    "totals", [(0, 0, 0, 0, 0, 0), (299, 0, 0, 0, 0, 0), (0, 299, 0, 7, 9, 299)]
)
def test_estimates_are_chances_even_in_a_lopsided_game(totals):
    turn = PigOdds(Pig(goal=300, seats=6)).turn(totals)
    for chances in (np.array(turn.roll), np.array(turn.hold)):
        assert chances.min() >= 0
        assert np.allclose(chances.sum(axis=0), 1)


@pytest.mark.parametrize("seats", [2, 5])
def test_a_long_turn_is_the_same_without_its_short_cut(seats, monkeypatch):
    game, pick = Pig(goal=300, seats=seats), random.Random(seats)
    sample = [tuple(pick.choices(range(300), k=seats)) for _ in range(60)]
    quick = list(map(PigOdds(game).turn, sample))
    monkeypatch.setattr("rollwise.solvers.pig.odds.LONG_TURN", 1000)
    for one, other in zip(quick, map(PigOdds(game).turn, sample), strict=True):
        assert (one.holds, one.hold) == (other.holds, other.hold)
        assert np.allclose(one.roll, other.roll, rtol=0, atol=1e-14)


def test_chance_to_gather():
    chance_to_gather = PigOdds(Pig()).chance_to_gather
    assert chance_to_gather(1) == chance_to_gather(2) == pytest.approx(5 / 6)
    assert chance_to_gather(3) == pytest.approx(4 / 6 + 1 / 6 * 5 / 6)


def test_stored_values_are_not_solved_again(monkeypatch):
    game = Pig(goal=17, seats=3)
    first = starts(PigOdds(game), (0, 0, 0))
    assert is_solved(game)
    monkeypatch.setattr(values, "two_player_wins", lambda *_: pytest.fail("solved again"))
    assert starts(PigOdds(game), (0, 0, 0)) == first


def test_a_stopped_solve_stores_nothing():
    def stop(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        PigOdds(Pig(goal=123), progress=stop)
    assert not is_solved(Pig(goal=123))
