import io
from itertools import cycle, product

import numpy as np
import pytest

from rollwise import Pig, UnreadableError
from rollwise.coach import coach_for
from rollwise.lab.games import adapter_for
from rollwise.lab.simulation import simulate
from rollwise.solvers.pig.against_best import share_against_best
from tests.games.variants import HoldFromTen, SixBusts, TwoDice


@pytest.mark.parametrize(
    ("game", "bots", "first", "second"),
    [
        (Pig(), ["best", "hold-at-20"], 0.571498, 0.508342),
        (Pig(), ["hold-at-20"] * 2, 0.534698, 1 - 0.534698),
        (Pig(goal=50), ["best"] * 2, 0.5461508442, 1 - 0.5461508442),
        (Pig(goal=30, two_dice=True), ["best"] * 2, 0.5614187585, 1 - 0.5614187585),
        (Pig(goal=20, equal_turns=True), ["best"] * 2, 0.4103929637, 1 - 0.4103929637),
        (Pig(wipeout=True), ["best"] * 2, 0.5025623096, 1 - 0.5025623096),
    ],
    ids=str,
)
def test_known_match_ups(game, bots, first, second):
    report = simulate(game, bots, exact=True)
    assert report.seats[0].win_rate_by_seat == pytest.approx((first, second), abs=5e-7)
    assert report.seats[0].win_rate == pytest.approx((first + second) / 2, abs=5e-7)
    assert (report.exact, report.games, report.seed) == (True, 0, None)


def share(winners):
    return 1 / len(winners) if 0 in winners else 0


def by_the_rules(game, bots):
    """The first seat's win chance and mean score, from one equation for every position."""
    states, steps = [game.start()], []
    places = {states[0]: 0}
    for state in states:
        if state.to_move is not None:
            move = game.check(state, bots[state.to_move](state))
            throws = list(product(range(1, 7), repeat=game.dice_needed(state, move)))
            for dice in throws:
                if (after := game.advance(state, move, dice)) not in places:
                    places[after] = len(states)
                    states.append(after)
                steps.append((places[state], places[after], 1 / len(throws)))
    system = np.eye(len(states))
    for before, after, chance in steps:
        system[before, after] -= chance
    ends = [(share(game.winners(s)), s.totals[0] * (s.to_move is None)) for s in states]
    return tuple(np.linalg.solve(system, np.array(ends, float))[0])


def odd(state):
    """It minds its seat, has no one threshold, and rolls on past the goal."""
    return "hold" if state.turn_score in (4 + state.to_move, 7) or state.turn_score > 12 else "roll"


@pytest.mark.parametrize(
    "game",
    [
        Pig(goal=10),
        Pig(goal=10, wipeout=True),
        SixBusts(goal=10),
        TwoDice(goal=10),
        Pig(goal=10, two_dice=True, equal_turns=True),
    ],
    ids=str,
)
def test_it_agrees_with_the_rules_themselves(game):
    level = adapter_for(game).bot("hold-at-4")
    for given, plain in (([odd, "hold-at-4"], [odd, level]), (["hold-at-4", odd], [level, odd])):
        seat = simulate(game, given, exact=True, fixed_seats=True).seats[0]
        assert (seat.win_rate, seat.mean_score) == pytest.approx(by_the_rules(game, plain))


@pytest.mark.parametrize("wipeout", [False, True])
def test_against_best_the_loss_is_the_wins_given_up(wipeout):
    seat = simulate(Pig(goal=25, wipeout=wipeout), [odd, "best"], exact=True).seats[0]
    assert seat.regret.loss_per_game == pytest.approx(0.5 - seat.win_rate)


@pytest.mark.parametrize("game", [Pig(goal=40), Pig(goal=30, two_dice=True)], ids=str)
def test_the_coachs_quicker_solver_agrees(game):
    coach, seat = coach_for(game), simulate(game, ["easy", "best"], exact=True).seats[0]
    odds = coach.solver.solved
    share = share_against_best(odds.model, odds.two_player_wins, coach.bots.plan("easy"))
    assert share == pytest.approx(seat.win_rate, abs=1e-5)


def stalls(state):
    return "hold" if state.turn_score == 5 and state.totals[state.to_move] < 10 else "roll"


@pytest.mark.parametrize("wipeout", [False, True])
@pytest.mark.parametrize("bot", [lambda state: "roll", stalls])
def test_a_game_that_could_never_end_is_refused(bot, wipeout):
    game = Pig(goal=20, wipeout=wipeout)
    with pytest.raises(UnreadableError, match="could never end"):
        simulate(game, [bot, bot], exact=True)
    assert simulate(game, [bot, "easy"], exact=True).seats[1].win_rate == pytest.approx(1)


def test_so_is_one_that_would_take_for_ever():
    with pytest.raises(UnreadableError, match="as good as never end"):
        simulate(Pig(goal=1000), ["hold-at-1000"] * 2, exact=True)


def test_what_cannot_be_exact_is_refused():
    moves = cycle(["roll", "hold"])
    for game, bots, options, words in [
        ("pig", [lambda s: next(moves) if s.turn_score else "roll", "easy"], {}, "position alone"),
        ("pig", ["easy"] * 3, {}, "two bots"),
        ("pig", ["easy"] * 2, {"csv": io.StringIO()}, "no rows"),
        (HoldFromTen(goal=20), ["hold-at-20"] * 2, {}, "no exact match-up"),
        ("yacht", ["easy"] * 2, {}, "no exact match-ups"),
    ]:
        with pytest.raises(UnreadableError, match=words):
            simulate(game, bots, exact=True, **options)
