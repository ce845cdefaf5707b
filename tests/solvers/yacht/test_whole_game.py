"""The whole solve, on a game of seven boxes."""

import random
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest
from filelock import FileLock

from rollwise import RollwiseError, UnreadableError
from rollwise.games.yacht.rulesets import UPPER, RuleSet
from rollwise.solvers import cache, pinned
from rollwise.solvers.yacht.duel import whole_game
from rollwise.solvers.yacht.duel.endgame import Endgames
from rollwise.solvers.yacht.duel.layers import WIN, code_of
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from rollwise.solvers.yacht.winning import needs_solving, win_turn
from tests.solvers.yacht.plain import RULES, card, random_card

SMALL = RuleSet("small", (*UPPER, RULES["classic"].boxes[-1]))
START = [SMALL.blank_card()] * 2


@pytest.fixture
def whole(home, shared_cache):
    """Whole games go in a folder of this test's own; the rest of the cache is shared."""
    (shared_cache / "tables").mkdir(exist_ok=True)
    (home / "cache").unlink()
    (home / "cache").mkdir()
    (home / "cache" / "tables").symlink_to(shared_cache / "tables", target_is_directory=True)
    return whole_game.whole_game(SMALL)


def contents(whole):
    return {path.name: path.read_bytes() for path in whole.folder.glob("??.*")}


def stop_at(limit):
    def progress(fraction):
        if fraction > limit:
            raise KeyboardInterrupt

    return progress


def test_the_whole_game_agrees_with_the_endgames(whole):
    assert not win_turn(SMALL, START, 0).exact
    first = whole.solve()
    assert win_turn(SMALL, START, 0).exact
    assert win_turn(SMALL, START, 0).value == pytest.approx(first, abs=2e-5)
    outcomes, dice = outcomes_of(SMALL), random.Random(1)
    for turn in range(14):
        cards = random_card(SMALL, dice, turn // 2), random_card(SMALL, dice, (turn + 1) // 2)
        codes = [code_of(outcomes, each) for each in cards]
        assert not needs_solving(SMALL, cards, 0)
        on_demand = Endgames(WIN // 2, memory=0).solved(outcomes, *codes)
        for lead in (-999, -30, -1, 0, 12, 999):
            assert (whole.worth(*codes, lead) == on_demand.worth(lead)).all()


def test_a_position_that_no_game_reaches_is_still_answered(whole):
    whole.solve()
    assert win_turn(SMALL, [card(SMALL, "ones"), card(SMALL, "twos threes yacht")], 0).exact


def test_stopping_and_resuming_gives_the_same_values(whole):
    value, right = whole.solve(), contents(whole)
    with pytest.raises(KeyboardInterrupt):
        whole.solve(fresh=True, progress=stop_at(0.6))
    assert not whole.is_solved
    assert not win_turn(SMALL, START, 0).exact
    needs = whole.needs()
    assert 0.3 < needs.done <= 0.6
    assert 0 < needs.disk < sum(map(len, right.values())) * 0.7

    last, told = whole.folder / "14.layer", []
    written = last.stat().st_mtime_ns
    assert whole.solve(progress=told.append) == value
    assert contents(whole) == right
    assert last.stat().st_mtime_ns == written
    assert told == sorted(told)
    assert told[-1] == 1
    assert whole.needs().seconds == 0


@pytest.mark.parametrize("name", ["01.layer", "01.sums"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-2]),
        lambda path: path.write_bytes(b"\1" + path.read_bytes()[1:]),
    ],
    ids=["missing", "empty", "cut short", "one byte"],
)
def test_damage_is_never_trusted_and_is_mended(whole, name, damage):
    whole.solve()
    right = contents(whole)
    damage(whole.folder / name)
    assert not win_turn(SMALL, START, 0).exact
    assert not whole.is_solved
    whole.solve()
    assert contents(whole) == right
    assert win_turn(SMALL, START, 0).exact


def test_it_can_be_seen_and_removed(whole):
    whole.solve()
    (entry,) = (entry for entry in cache.entries() if entry.pinned)
    assert entry.name.startswith("yacht-small-two-players")
    assert entry.size >= sum(map(len, contents(whole).values()))
    cache.remove(entry)
    assert not win_turn(SMALL, START, 0).exact


def test_classic_keeps_the_name_that_the_first_release_stored_it_under():
    classic = RULES["classic"]
    stored = whole_game.whole_game(classic).folder
    assert stored.name == "yacht-classic-two-players-62fb56eb900d654e"
    assert whole_game.whole_game(replace(classic, rolls=4)).folder != stored


def test_classic_states_its_needs_without_starting(monkeypatch):
    monkeypatch.setattr(pinned, "free_memory", lambda: None)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**12))
    whole = whole_game.whole_game(RULES["classic"])
    needs = whole.needs()
    assert needs.memory < 6e9
    assert 1e9 < needs.disk < 4e9
    assert needs.seconds > 0
    assert not whole.folder.exists()
    assert whole_game.whole_game(RULES["house"]).needs().disk > needs.disk


@pytest.mark.parametrize("ask", ["needs", "solve"])
def test_too_little_memory_or_disk_is_refused(whole, monkeypatch, ask):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(RollwiseError, match="GB of disk"):
        getattr(whole, ask)()
    monkeypatch.setattr(pinned, "free_memory", lambda: 1000)
    with pytest.raises(RollwiseError, match="GB of memory"):
        getattr(whole, ask)()
    assert not whole.folder.exists()


def test_a_folder_that_cannot_be_written_is_refused(whole, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ROLLWISE_HOME", str(tmp_path / "file"))
    with pytest.raises(RollwiseError, match="Cannot write the values"):
        whole.solve()


def test_a_second_solve_at_once_is_refused(whole):
    whole.folder.mkdir(parents=True)
    with FileLock(whole.folder / "lock"), pytest.raises(RollwiseError, match="already being"):
        whole.solve()


@pytest.mark.parametrize("name", ["clubhouse", "yatzy", "forced"])
def test_rules_with_a_bonus_are_too_large(name):
    with pytest.raises(UnreadableError, match=r"too large.*bonus"):
        whole_game.whole_game(RULES[name])
