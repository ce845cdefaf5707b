import itertools

import numpy as np
import pytest

from rollwise import Race
from rollwise.games.game import ROLL
from rollwise.games.race import RaceState
from rollwise.solvers.race.odds import RaceOdds


def test_the_usual_board():
    race = Race()
    odds = RaceOdds(race)
    assert odds.chances(race.start())[0] == pytest.approx(0.5079844404, abs=1e-9)
    assert odds.chances(RaceState((13, 15)))[0] == pytest.approx(0.2330758127, abs=1e-9)
    assert odds.chances(RaceState((15, 13), 1))[1] == pytest.approx(0.2330758127, abs=1e-9)
    assert race.average_turns() == pytest.approx(41.911502, abs=1e-6)
    assert odds.hole_hits == pytest.approx(4.083720, abs=1e-6)


@pytest.mark.parametrize(
    "race",
    [Race(length=9, holes=[3, 4, 8]), Race(length=6, holes=[4], seats=3), Race(length=5, holes=[])],
    ids=repr,
)
def test_agrees_with_solving_the_whole_game_as_equations(race):
    blocks = [None, *(block for block in range(race.length) if block not in race.holes)]
    pawns = itertools.product(blocks, repeat=race.seats)
    states = [RaceState(*state) for state in itertools.product(pawns, range(race.seats))]
    rows = {state: row for row, state in enumerate(states)}
    equations, wins = np.eye(len(states)), np.zeros((len(states), race.seats))
    for state, die in itertools.product(states, range(1, 7)):
        after = race.advance(state, ROLL, (die,))
        if after.to_move is None:
            wins[rows[state], state.to_move] += 1 / 6
        else:
            equations[rows[state], rows[after]] -= 1 / 6
    odds = RaceOdds(race)
    found = [odds.chances(state) for state in states]
    assert np.allclose(found, np.linalg.solve(equations, wins), rtol=0, atol=1e-11)


def test_a_slow_board_loses_no_chance_in_its_tail():
    race = Race(length=100, holes=[25, 50, 75], seats=6)
    assert RaceOdds(race).turns == pytest.approx(race.average_turns())
    assert race.average_turns() > 300
    chances = RaceOdds(race).chances(race.start())
    assert sum(chances) == pytest.approx(1, abs=1e-11)
    assert list(chances) == sorted(chances, reverse=True)
