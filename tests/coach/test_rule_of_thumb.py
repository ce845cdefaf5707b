"""The bots that play while their rules are being solved."""

from random import Random

import pytest

from rollwise import Yacht
from rollwise.coach.lookup import coach_type
from rollwise.coach.training.trainer import after_move
from tests.playing import EVERY_GAME


def played(game, level, dice):
    coach, state = coach_type(game).for_game(game), game.start()
    bot = coach.bots.by_rule_of_thumb(level)
    while state.to_move is not None:
        move = bot(state)
        assert move in game.legal_moves(state)
        state = after_move(game, state, move, dice)
    assert not coach.solver.ready
    return game.scores(state)[0]


@pytest.mark.parametrize("game", EVERY_GAME, ids=repr)
def test_it_plays_a_whole_game_and_solves_nothing(game, home):
    (home / "cache").unlink()
    for level in ("easy", "best"):
        played(game, level, Random(0))
    assert not (home / "cache").exists()


def test_it_plays_yacht_well_and_the_levels_keep_their_order():
    easy, best = (
        sum(played(Yacht("yatzy"), level, Random(seed)) for seed in range(40)) / 40
        for level in ("easy", "best")
    )
    assert easy + 20 < best > 215  # Perfect play averages 248.
