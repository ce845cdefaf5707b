from concurrent.futures import ThreadPoolExecutor

import pytest

from rollwise import Pig, Race, UnreadableError, Yacht
from rollwise.games.errors import StaleVersionError
from rollwise.match import Seat
from rollwise.match.dice import ListedDice, OutOfDiceError, RealDice, SeededDice
from rollwise.store.errors import NoSuchTableError, StorageError
from rollwise.tables.room import USUAL_SEATS, Room, parse_seat
from rollwise.tables.table import NotAllowedError
from tests.playing import finish, people

SHORT = Pig(goal=10)


def test_a_move_is_in_the_database_before_it_is_returned(room, database_url):
    table = room.open(Yacht("yatzy", seats=2), people(2))
    step = table.move("roll")
    assert Room(database_url).table(table.id).match.steps == [step]


def test_of_racing_writers_one_wins_and_the_rest_are_told(room):
    id = room.open(Pig(), people(2)).id
    tables = [room.table(id) for _ in range(8)]

    def roll(table):
        try:
            return table.move("roll")
        except StaleVersionError:
            assert table.match.version == 0

    with ThreadPoolExecutor(8) as pool:
        steps = list(filter(None, pool.map(roll, tables)))
    assert sum(table.refresh() for table in tables) == 7
    assert all(table.match.steps == steps for table in tables)


def test_a_seed_reproduces_a_game_across_a_resume(room):
    whole = finish(room.open(Pig(goal=30), USUAL_SEATS, SeededDice(5)))
    part = room.open(Pig(goal=30), USUAL_SEATS, SeededDice(5))
    part.move("roll")
    assert finish(room.table(part.id)).match.steps == whole.match.steps


def test_listed_dice_stop_the_game_until_it_is_resumed(room):
    table = room.open(Pig(), people(2), ListedDice((4,)))
    table.move("roll")
    table.refresh()
    with pytest.raises(OutOfDiceError):
        table.move("roll")
    assert room.table(table.id).move("roll").before.turn_score == 4


def test_only_real_dice_may_be_given_and_they_must_be(room):
    with pytest.raises(UnreadableError, match="its own dice"):
        room.open(Pig(), people(2)).move("roll", "6")
    table = room.open(Pig(), people(2), RealDice())
    with pytest.raises(UnreadableError, match="what you threw"):
        table.move("roll")
    assert table.move("roll", "6").dice == (6,)
    table.undo()
    assert not room.table(table.id).row.seats[0].assisted


def test_nobody_moves_for_a_bot_or_undoes_before_it(room):
    table = room.open(Pig(seats=3), [*USUAL_SEATS, Seat("Ben")], ListedDice((4,)))
    table.move("roll")
    table.move("hold")
    with pytest.raises(NotAllowedError, match="A bot is playing"):
        table.move("roll")
    with pytest.raises(NotAllowedError, match="throws at once"):
        table.undo()


@pytest.mark.parametrize(
    ("help", "assisted"),
    [
        (lambda table: None, [False, False]),
        (lambda table: table.hint(), [True, False]),
        (lambda table: (table.move("hold"), table.undo()), [True, False]),
        (lambda table: table.start_coaching(), [True, True]),
    ],
)
def test_help_marks_a_seat_as_assisted(room, help, assisted):
    table = room.open(SHORT, people(2), ListedDice((4,)))
    table.move("roll")
    help(table)
    assert [seat.assisted for seat in room.table(table.id).row.seats] == assisted


def test_the_record_is_written_once(room, home):
    table = room.open(SHORT, people(2))
    assert table.write_record() is None
    twins = [finish(table), room.table(table.id), room.table(table.id)]
    with ThreadPoolExecutor(3) as pool:
        paths = set(pool.map(lambda twin: twin.write_record(), twins))
    assert len(paths) == 1
    assert paths == set((home / "records").iterdir())


def test_a_record_that_could_not_be_written_stays_owed(room, tmp_path):
    (blocked := tmp_path / "blocked").touch()
    table = finish(room.open(SHORT, people(2), records=blocked))
    with pytest.raises(StorageError, match="safe in the history"):
        table.write_record()
    assert room.write_owed_records() == []
    blocked.unlink()
    assert [path.parent for path in room.write_owed_records()] == [blocked]
    assert room.write_owed_records() == []


def test_a_rematch_passes_the_first_turn_on_and_is_made_once(room):
    table = room.open(Pig(goal=10, seats=3), people(3))
    with pytest.raises(NotAllowedError, match="wait"):
        room.rematch(table)
    again = room.rematch(finish(table))
    assert (again.match.names, again.match.game) == (["Ben", "陳大文", "Ana"], table.match.game)
    assert room.rematch(room.table(table.id)).id == again.id


@pytest.mark.parametrize(("seats", "first"), [(USUAL_SEATS, "Player"), (people(2), "Ben")])
def test_you_always_start_the_race_against_the_computer(room, seats, first):
    assert room.rematch(finish(room.open(Race(length=5), seats))).match.names[0] == first


def test_games_are_found_by_last_or_a_prefix(room):
    with pytest.raises(NoSuchTableError, match="no games yet"):
        room.find("last")
    first, second = room.open(SHORT, people(2)), room.open(SHORT, people(2))
    first.move("roll")
    online = room.open(SHORT, [Seat("Ana"), Seat()])
    assert room.latest_unfinished().id == first.id
    assert room.find("last").id == online.id
    assert room.find(second.id[:8].upper()).id == second.id
    assert [row.id for row in room.history()] == [online.id, second.id, first.id]
    for stranger in ("%", "", "\x00", "' or 1=1 --"):
        with pytest.raises(NoSuchTableError):
            room.find(stranger)


def test_a_deleted_game_is_gone_even_for_somebody_playing_it(room):
    table = room.open(SHORT, people(2))
    table.move("roll")
    room.delete(table.id)
    with pytest.raises(NoSuchTableError):
        table.move("roll")
    with room.database.reading() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM events").scalar() == 0


def test_rename_changes_every_game_or_none(room):
    for names in (["Anna", "Ben"], ["Cy", "Anna"]):
        room.open(SHORT, [Seat(name) for name in names])
    with pytest.raises(UnreadableError, match="already has"):
        room.rename("Anna", "ben")
    with pytest.raises(UnreadableError, match="Nobody"):
        room.rename("Dee", "Di")
    assert room.rename("anna", "Ana") == 2
    assert [[seat.name for seat in row.seats] for row in room.history()] == [
        ["Cy", "Ana"],
        ["Ana", "Ben"],
    ]


def test_seats_as_the_command_line_gives_them():
    seats = [parse_seat(text) for text in ("Bot", "bot:best", "Botham")]
    assert seats == [Seat(bot="medium"), Seat(bot="best"), Seat("Botham")]
