from rollwise import Yacht
from rollwise.match import export
from rollwise.match.dice import CheckableDice, ListedDice
from rollwise.match.verify import verify
from rollwise.tables.room import USUAL_SEATS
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
