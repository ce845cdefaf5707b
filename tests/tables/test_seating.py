import pytest

from rollwise import Pig
from rollwise.match import Seat
from rollwise.match.dice import CheckableDice, ListedDice, RealDice
from rollwise.tables import bots, seating, undoing
from rollwise.tables.errors import NotAllowedError


def online(room, dice, *seats):
    table = room.open(Pig(seats=len(seats) + 1), [*seats, Seat()], dice, tokens=["ana"])
    seating.join(table, "Ben", ["ben"], "ben")
    return table


@pytest.mark.parametrize("dice", [ListedDice((4,) * 3), RealDice()])
def test_undoing_cannot_go_on_for_ever(room, dice):
    table, thrown = online(room, dice, Seat("Ana")), "4" if dice == RealDice() else None
    table.move("roll", thrown)
    table.move("hold")
    undoing.undo(table)
    table.move("hold")
    with pytest.raises(NotAllowedError, match="one undo"):
        undoing.undo(table)
    table.move("roll", thrown)
    table.move("hold")
    undoing.undo(table)
    assert table.match.state == ((4, 0), 4, 1)


def test_only_the_movers_own_return_gives_it_more_time(room):
    table = online(room, RealDice(), Seat("Ana"))
    since = table.row.updated
    seating.leave(table, 1)
    seating.come_back(table, 1)
    assert room.table(table.id).row.updated == since
    seating.leave(table, 0)
    seating.come_back(table, 0)
    assert room.table(table.id).row.updated > since


def test_a_game_waits_while_everybody_is_away(room):
    table = online(room, RealDice(), Seat("Ana"))
    for seat in (0, 1):
        seating.leave(table, seat)
    assert (table.row.status, bots.move(table)) == ("paused", None)
    seating.come_back(table, 1)
    assert bots.move(table).seat == 0


def test_comings_and_goings_are_limited(room, monkeypatch):
    monkeypatch.setattr(seating, "MOST_ARRIVALS", 1)
    monkeypatch.setattr(seating, "MOST_TOKENS", 2)
    table = online(room, RealDice(), Seat("Ana"))
    seating.share(table, ["phone"], {1})
    assert table.seats_held("phone") == {1}
    with pytest.raises(NotAllowedError, match="too many devices"):
        seating.share(table, ["tablet"], {1})
    seating.leave(table, 1)
    with pytest.raises(NotAllowedError, match="too often"):
        seating.come_back(table, 1)


def test_a_bot_leaves_time_to_add_entropy(room, monkeypatch):
    monkeypatch.setattr(seating, "ENTROPY_WAIT", 3600)
    table = online(room, CheckableDice.fresh(3), Seat(bot="easy"), Seat("Ana"))
    assert seating.awaits_entropy(table)
    with monkeypatch.context() as patch:
        patch.setattr(seating, "ENTROPY_WAIT", 0)
        assert not seating.awaits_entropy(table)
    seating.add_entropy(table, 1, "ana")
    assert not seating.awaits_entropy(table)
    assert table.match.dice.entropy == ("", "ana", "ben")
