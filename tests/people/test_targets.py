"""The end of a game for a target, and the game after it."""

import pytest

from rollwise import Yacht
from rollwise.match import Seat
from rollwise.match.dice import RealDice
from rollwise.tables.views import table_at

ONLY_CHOICE = [box.name for box in Yacht().ruleset.boxes if box.name != "choice"]


@pytest.mark.parametrize(
    ("target", "met", "next_target"),
    [(20, True, 28), (27, True, 28), (28, False, 28), (30, False, 30)],
)
def test_the_ending_tells_of_the_target_and_a_beaten_one_moves_up(room, target, met, next_target):
    table = room.open(Yacht(drop=ONLY_CHOICE, target=target), [Seat("Ana")], RealDice())
    table.move("roll", "66654")
    assert table_at(table, table.row.version)["target_met"] is None
    table.move("score choice")
    view = table_at(table, table.row.version)
    assert view["target_met"] is met
    assert f"{'reached' if met else 'missed'} the target of {target}" in view["result"]
    assert view["result"] == table.match.result
    assert room.table(room.rematch(table).id).match.game.target == next_target
