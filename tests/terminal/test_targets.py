"""A game for a target at the prompt, and a hinted zero."""

import pytest

from rollwise import Yacht
from tests.terminal.running import answer, finish

KEPT = ("ones", "yacht", "choice")
DICE = ("--dice", "111231234666654" * 2)
MOVES = ["", "ones", "", "yacht", "", "choice"]


@pytest.fixture
def short_game(tmp_path):
    path = tmp_path / "short.toml"
    dropped = [box.name for box in Yacht().ruleset.boxes if box.name not in KEPT]
    path.write_text(Yacht(drop=dropped, rolls=1).rule_file, encoding="utf-8")
    return "play", "yacht", "Ana", "--rules", path


def test_a_target_is_said_to_be_gone_once_and_then_missed(rollwise, short_game):
    out = rollwise(*short_game, *DICE, "--target", 60, lines=MOVES).out
    assert out.count("The target of 60 is out of reach.") == 1
    assert "\nAna finished with 30, and missed the target of 60.\n" in out


def test_a_beaten_target_moves_up_for_the_next_game(rollwise, short_game):
    out = rollwise(*short_game, *DICE, "--target", 25, lines=[*MOVES, "yes"]).out
    assert "★ Ana finished with 30, and reached the target of 25! ★" in out
    assert "target 31" in out


def test_a_hinted_zero_is_not_questioned(terminal, short_game):
    child = terminal(*short_game, "--dice", "22346" * 3)
    answer(child, "Ana > ", "", "yacht")
    answer(child, "anyway?", "n")
    answer(child, "Ana > ", "hint", "yacht", "quit")
    assert "Saved." in finish(child).out
