import pytest

from rollwise import Pig, Yacht
from rollwise.match import export
from rollwise.match.dice import CheckableDice, ListedDice, RealDice
from rollwise.match.verify import verify
from rollwise.tables.room import USUAL_SEATS
from rollwise.tables.table import NotAllowedError
from tests.playing import people


def test_the_coach_names_a_blunders_cost_and_not_the_answer(room):
    dice = ListedDice((5, 5, 5, 1, 2))
    plain, coached = (room.open(Yacht(), people(1), dice, coaching=on) for on in (False, True))
    for table in (plain, coached):
        table.move("roll")
    assert "points" in coached.warning("keep 1 2")
    assert "5 5 5" not in coached.warning("keep 1 2")
    assert (coached.warning("keep 5 5 5"), plain.warning("keep 1 2")) == (None, None)
    assert coached.row.version == 1


def test_undo_against_a_bot_assists_and_leaves_the_dice_checkable(room):
    table, undone = room.open(Yacht(seats=2), USUAL_SEATS, CheckableDice.fresh(2)), False
    while not table.row.over:
        table.move("roll")
        for _ in range(1 if undone else 2):
            table.move(table.match.game.legal_moves(table.match.state)[-1])
            while table.bot_move():
                pass
            if not undone:
                table.undo()
                assert (len(table.match.steps), table.row.seats[0].assisted) == (1, True)
                undone = True
    assert verify(export.parse(table.export())).fair


def test_a_mistyped_ending_is_mended_in_the_history_and_the_record(room, home):
    table = room.open(Pig(goal=10), people(2), RealDice())
    for move in [("roll", "6"), ("roll", "6"), ("hold",)]:
        table.move(*move)
    assert "Ana\nTotal score 12" in table.write_record().read_text()
    table = room.table(table.id)
    table.undo()
    table.undo()
    assert (room.history()[0].over, list((home / "records").iterdir())) == (False, [])
    for move in [("roll", "1"), ("roll", "5"), ("roll", "5"), ("hold",)]:
        table.move(*move)
    assert room.history()[0].winners == [1]
    assert [table.write_record()] == list((home / "records").iterdir())
    assert "Ana\nTotal score 0" in table.write_record().read_text()
    room.rematch(table)
    with pytest.raises(NotAllowedError, match="rematch"):
        table.undo()
