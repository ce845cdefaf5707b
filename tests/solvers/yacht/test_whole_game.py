"""The whole solve, on a game of seven boxes."""

import random
import shutil
from types import SimpleNamespace

import pytest

from rollwise import UnreadableError
from rollwise.games.yacht.rulesets import UPPER, RuleSet
from rollwise.solvers import staged
from rollwise.solvers.yacht.duel import whole_game
from rollwise.solvers.yacht.duel.endgame import Endgames
from rollwise.solvers.yacht.duel.layers import code_of
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from rollwise.solvers.yacht.winning import needs_solving, win_turn
from tests.solvers.yacht.plain import RULES, card, random_card

SMALL = RuleSet("small", (*UPPER, RULES["classic"].boxes[-1]))
START = [SMALL.blank_card()] * 2


@pytest.fixture
def whole(home, shared_cache):
    """Whole games go in a folder of this test's own; the rest of the cache is shared."""
    (shared_cache / "values").mkdir(exist_ok=True)
    (home / "cache").unlink()
    (home / "cache").mkdir()
    (home / "cache" / "values").symlink_to(shared_cache / "values", target_is_directory=True)
    return whole_game.whole_game(SMALL)


def test_the_whole_game_agrees_with_the_endgames(whole):
    assert not win_turn(SMALL, START, 0).exact
    whole.solve()
    first = whole.first_players_chance()
    assert win_turn(SMALL, START, 0).exact
    assert win_turn(SMALL, START, 0).value == pytest.approx(first, abs=2e-5)
    outcomes, dice = outcomes_of(SMALL), random.Random(1)
    for turn in range(14):
        cards = random_card(SMALL, dice, turn // 2), random_card(SMALL, dice, (turn + 1) // 2)
        codes = [code_of(outcomes, each) for each in cards]
        assert not needs_solving(SMALL, cards, 0)
        on_demand = Endgames(memory=0).solved(outcomes, *codes)
        for lead in (-999, -30, -1, 0, 12, 999):
            assert (whole.worth(*codes, lead) == on_demand.worth(lead)).all()


def test_a_position_that_no_game_reaches_is_still_answered(whole):
    whole.solve()
    assert win_turn(SMALL, [card(SMALL, "ones"), card(SMALL, "twos threes yacht")], 0).exact


def test_estimates_take_the_place_of_damaged_values(whole):
    whole.solve()
    path = whole.folder / "values"
    path.write_bytes(bytes(path.stat().st_size))
    assert not win_turn(SMALL, START, 0).exact
    assert not whole.is_finished
    whole.solve()
    assert win_turn(SMALL, START, 0).exact


def test_classic_states_its_needs_without_starting(monkeypatch):
    monkeypatch.setattr(staged, "free_memory", lambda: 10**12)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**12))
    whole = whole_game.whole_game(RULES["classic"])
    needs = whole.needs()
    assert needs.memory < 6e9
    assert 1e9 < needs.disk < 4e9
    assert needs.seconds > 0
    assert not whole.folder.exists()
    assert whole_game.whole_game(RULES["house"]).needs().disk > needs.disk


@pytest.mark.parametrize("name", ["clubhouse", "yatzy", "forced"])
def test_rules_with_a_bonus_are_too_large(name):
    with pytest.raises(UnreadableError, match=r"too large.*bonus"):
        whole_game.whole_game(RULES[name])
