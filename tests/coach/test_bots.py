import os
import random
import subprocess
import sys
from statistics import mean, stdev

import numpy as np
import pytest

from rollwise import Pig, UnreadableError, Yacht
from rollwise.coach import coach_for
from rollwise.coach.bots import LEVELS, any_move
from rollwise.coach.review import accounts
from rollwise.games.pig import PigState
from rollwise.games.yacht.rulesets import Card
from tests.coach.playing import played, position


def test_levels_as_people_type_them():
    parse = coach_for(Pig()).bots.parse_level
    typed = ("BEST", "Hold at 025", "keep_pace")
    assert [parse(text) for text in typed] == ["best", "hold-at-25", "keep-pace"]
    for text in ("hold-at-0", "hold-at-", "hold-at--3", "hold-at-x", "meduim", "", None):
        with pytest.raises(UnreadableError):
            parse(text)
    with pytest.raises(UnreadableError, match="Choose easy, medium, hard or best"):
        coach_for(Yacht()).bots.at_level("hold-at-20")


@pytest.mark.parametrize("level", [*LEVELS, "keep-pace", "hold-at-1000"])
@pytest.mark.parametrize("game", [Pig(), Pig(wipeout=True), Pig(seats=3)], ids=repr)
def test_every_pig_bot_holds_to_win_and_never_on_nothing(game, level):
    bot = coach_for(game).bots.at_level(level)
    for total in range(0, 99, 7):
        totals = (total,) + (40,) * (game.seats - 1)
        assert [bot(PigState(totals, score)) for score in (0, 100 - total)] == ["roll", "hold"]


@pytest.mark.parametrize(
    ("totals", "fits_at"),
    [((0, 0), 21), ((0, 4), 22), ((4, 0), 21), ((5, 0), 20), ((10, 70), 29), ((10, 71), 90)],
)
def test_keep_pace(totals, fits_at):
    bot = coach_for(Pig()).bots.at_level("keep-pace")
    assert next(n for n in range(2, 101) if bot(PigState(totals, n)) == "hold") == fits_at


def test_best_still_banks_when_the_game_is_as_good_as_won():
    bot = coach_for(Pig(goal=400)).bots.at_level("best")
    assert 5 < next(n for n in range(2, 400) if bot(PigState((330, 0), n)) == "hold") < 30


def turn_ends(level):
    """By the two totals: the chance that the level's turn ends on each total, 100 being a win."""
    plan, ends = coach_for(Pig()).bots.plan(level), np.zeros((100, 100, 107))
    holds = np.ones((100, 100, 107), bool)
    for me, them in np.ndindex(100, 100):
        holds[me, them, me:100] = list(plan((me, them)))
        ends[me, them, me] = 1
    for total in range(100):
        rolls = ends[..., total] * ~holds[..., total]
        ends[..., total] -= rolls
        ends[..., total + 2 : total + 7] += rolls[..., None] / 6
    ends[range(100), :, range(100)] = 1 - ends.sum(axis=2)
    return ends[..., :100]


def test_exact_pig_match_ups():
    def first_wins(first, second):
        mine = theirs = np.zeros((100, 100))
        for _ in range(80):
            mine = 1 - np.einsum("ijk,jk->ij", first, theirs)
            theirs = 1 - np.einsum("ijk,jk->ij", second, mine)
        return mine[0, 0], 1 - theirs[0, 0]

    best, twenty = turn_ends("best"), turn_ends("hold-at-20")
    assert first_wins(best, twenty) == pytest.approx((0.571498, 0.508342), abs=1e-6)
    assert first_wins(twenty, twenty)[0] == pytest.approx(0.534698, abs=1e-6)
    shares = [mean(first_wins(turn_ends(level), best)) for level in LEVELS[:-1]]
    assert 0.3 < shares[0] < 0.4 < shares[1] < 0.47 < shares[2] < 0.5


@pytest.mark.parametrize(
    "game",
    [Yacht(), Yacht("clubhouse"), Yacht("yatzy"), Yacht("yahtzee"), Yacht(points={"yacht": 200})],
    ids=repr,
)
@pytest.mark.slow
def test_best_averages_the_solved_value_in_played_games(game):
    coach, pick, scores = coach_for(game), random.Random(7), []
    bot = coach.bots.at_level("best")
    for _ in range(500):
        state = game.start()
        while state.to_move is not None:
            move = bot(state)
            state = game.play(
                state, move, pick.choices(range(1, 7), k=game.dice_needed(state, move))
            )
        scores.append(game.scores(state)[0])
    assert mean(scores) == pytest.approx(
        coach.solver.solve().value, abs=3.5 * stdev(scores) / 500**0.5
    )


def test_yacht_levels_are_in_order():
    losses = [
        mean(accounts(played(Yacht(), [level], seed))[0].loss for seed in range(15))
        for level in LEVELS
    ]
    assert 60 > losses[0] > 30 > losses[1] > 12 > losses[2] > losses[3] == 0


@pytest.mark.parametrize("level", LEVELS)
def test_no_yacht_bot_is_absurd(level):
    bot = coach_for(Yacht()).bots.at_level(level)
    for boxes in ("all", "yacht,big-straight,sixes,twos", "yacht,big-straight,choice,sixes"):
        for rolls_left in range(3):
            for dice, move in (("66666", "score yacht"), ("23456", "score big-straight")):
                assert (
                    bot(position(Yacht(), dice=dice, open=boxes, rolls_left=rolls_left)[1]) == move
                )
        assert "6 6 6" in bot(position(Yacht(), dice="36665", open=boxes)[1])


def test_a_seed_gives_the_same_game_in_any_process():
    script = """
from rollwise import Pig, Yacht
from rollwise.coach.bots import LEVELS, any_move
from rollwise.games.yacht.rulesets import Card
from tests.coach.playing import played
for game in (Pig(), Yacht(seats=2)):
    print([step.move for step in played(game, ["easy", "medium"], 3, most=60).steps])
"""
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", script],
            env={**os.environ, "PYTHONHASHSEED": salt, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        for salt in "12"
    ]
    assert runs[0] == runs[1]
    assert b"keep" in runs[0]


@pytest.mark.parametrize(
    ("game", "level"), [(Yacht(seats=2), "easy"), (Yacht(), "any"), (Pig(), "any")], ids=repr
)
def test_a_bot_does_not_depend_on_how_a_state_prints(game, level, monkeypatch):
    states = [step.before for step in played(game, [None, None], 1, most=60).steps]
    bot = any_move(game) if level == "any" else coach_for(game).bots.at_level(level)
    moves = list(map(bot, states))
    for kind in (type(states[0]), Card):
        monkeypatch.setattr(kind, "__repr__", lambda _: "changed")
    assert list(map(bot, states)) == moves
