import json

import pytest

from rollwise import Pig, UnreadableError
from rollwise.match import Event, Match, Seat, export
from rollwise.match.dice import CheckableDice, ListedDice
from rollwise.people.persons import Persons
from rollwise.transfer.importer import Importer, import_game
from rollwise.transfer.records import write_missing_records
from tests.book import export_game
from tests.playing import finish, people, played, random_match


def bring(room, text):
    table, outcome = import_game(room.store, export.parse(text))
    return table.id, outcome


@pytest.mark.parametrize("id", ["abcdef", None])
def test_importing_twice_makes_one_game_and_no_record(room, id):
    match = random_match(Pig(goal=10))
    match.reseat(Persons().identified(match.seats))
    text = export.as_text(export.as_json(match, id, 1.7e9, 1.7e9 + 60, coaching=True))
    (id, first), second = bring(room, text), bring(room, text)
    assert (first, second, len(room.history())) == ("added", (id, "known"), 1)
    assert json.loads(export_game(room.table(id))) == json.loads(text) | {"id": id}
    assert write_missing_records(room.store) == []


def test_a_game_played_on_elsewhere_is_extended_and_another_course_is_kept_beside_it(room):
    table = room.open(Pig(), people(2), ListedDice((4,)))
    table.move("roll")
    early = export_game(table)
    longer = export.dumps(played(Pig(), ("roll", "4"), "hold"), table.id)
    other = export.dumps(played(Pig(), ("roll", "5")), table.id)
    assert bring(room, longer) == (table.id, "extended")
    assert bring(room, early) == (table.id, "known")
    id, outcome = bring(room, other)
    assert (outcome, bring(room, other)) == ("added", (id, "known"))
    assert {row.id: row.scores for row in room.history()} == {id: [0, 0], table.id: [4, 0]}


@pytest.mark.parametrize("has_persons", [True, False])
def test_a_known_game_is_not_replayed(room, monkeypatch, has_persons):
    table = finish(room.open(Pig(goal=10), people(2)))
    table.commit(Event("leave", 1))  # An export leaves this event out.
    document = export.parse(export_game(table))
    if not has_persons:
        document = document._replace(seats=tuple(Seat(seat.name) for seat in document.seats))
    monkeypatch.setattr(Match, "apply", None)
    assert Importer(room.store).take_unless_known(document, in_bin=False) is None


def test_a_file_cannot_name_code_as_a_bot(room):
    match = played(Pig())
    match.seats = (Seat("Ana"), Seat("Ben", "os:system"))
    with pytest.raises(UnreadableError, match="bot"):
        bring(room, export.dumps(match))
    assert room.history() == []


def test_an_unfinished_server_game_goes_on_without_its_seed(room):
    match = random_match(Pig(goal=10), moves=1, dice=CheckableDice.fresh(2))
    assert finish(room.table(bring(room, export.dumps(match))[0])).row.over
