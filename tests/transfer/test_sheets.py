"""Cards from a spreadsheet, and a whole history out and in again."""

import csv
import io
import json
import random

import pytest

from rollwise import Pig, UnreadableError, Yacht
from rollwise.match import Seat
from rollwise.match.dice import PadDice, SeededDice
from rollwise.store.memory import MemoryStore
from rollwise.tables import pads
from rollwise.tables.room import EVERY_TABLE, Room
from rollwise.transfer import import_report
from rollwise.transfer.export_file import history_json
from rollwise.transfer.sheets import sorting
from rollwise.transfer.sheets.cells import escaped, unescaped
from tests.book import Device
from tests.people.adding_up import stats
from tests.playing import finish, people
from tests.transfer.samples import BOXES, CARDS, HIGH, LOW, by_box, by_card, on_paper, text

FIRST, SECOND = {"Åsa": 300, "Ben": 134}, {"Åsa": 134, "Ben": 300}


@pytest.fixture
def fresh():
    return Room(MemoryStore())


def take(room, data, rules=None, **options):
    data = data.encode() if isinstance(data, str) else data
    return Device(room.store).take(data, rules=rules or "", **options)


def results(room):
    rows = room.history()[::-1]
    return [dict(zip((seat.name for seat in row.seats), row.scores, strict=True)) for row in rows]


def told(report):
    return [(each["row"], each["kind"], each["left_out"]) for each in report["problems"]]


def exported(write, room):
    return "".join(write(room.store, EVERY_TABLE, pytest.fail))


def cards_csv(room):
    with Device(room.store).export_cards().content as file:
        return file.read().decode("utf-8-sig")


MESSES = {
    "plain": str.encode,
    "title": lambda sheet: f"Our games, all of them\n\n,,\n{sheet}\n\n".encode(),
    "semicolons": lambda sheet: sheet.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "mark": lambda sheet: sheet.encode("utf-8-sig"),
    "unicode text": lambda sheet: sheet.replace(",", "\t").encode("utf-16"),
    "dashes": lambda sheet: sheet.replace(",0,", ",–,").replace(",0\n", ",-\n").encode("cp1252"),
}


@pytest.mark.parametrize("mess", MESSES)
@pytest.mark.parametrize("layout", [by_box, by_card, on_paper])
def test_each_layout_is_read_through_each_mess(fresh, layout, mess):
    report = take(fresh, MESSES[mess](layout()))
    assert results(fresh) == ([FIRST] if layout is on_paper else [FIRST, SECOND])
    assert report["problems"] == []
    assert {row.rules["rules"] for row in fresh.history()} == {"yatzy"}
    assert take(fresh, layout())["added"] == 0


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp949", ("민준", "서연")),
        ("cp949", ("솔", "민준")),
        ("cp1252", ("Åsa", "Jörg")),
        ("cp1252", ("Zoë", "Éloïse")),
        ("cp1252", ("Müßig", "Ben")),
        ("utf-8", ("민준", "Jörg")),
        ("utf-16", ("민준", "Jörg")),
    ],
)
@pytest.mark.parametrize("layout", [by_box, by_card, on_paper])
def test_names_come_out_right_in_each_encoding(fresh, layout, encoding, names):
    take(fresh, layout().replace("Åsa", names[0]).replace("Ben", names[1]).encode(encoding))
    assert set(results(fresh)[0]) == set(names)


def test_a_sheet_gives_the_ids_that_earlier_releases_stored_its_games_under(fresh):
    take(fresh, by_card())
    assert [row.id for row in fresh.history()] == ["d983d571b242cac3", "d4728e33cfc59773"]


def test_rows_may_come_in_any_order_and_equal_games_are_both_kept(room, monkeypatch):
    monkeypatch.setattr(sorting, "_BATCH", 7)
    monkeypatch.setattr(sorting, "_FAN", 3)
    cards = [(game, "2024-03-17", name, card) for game in (1, 2) for *_, name, card in CARDS[:2]]
    header, *rows = by_box(cards).splitlines(keepends=True)
    random.Random(1).shuffle(rows)
    assert take(room, header + "".join(rows))["added"] == 2
    assert results(room) == [FIRST, FIRST]
    assert take(room, by_card(cards))["known"] == 2
    assert [len(room.table(row.id).match.steps) for row in room.history()] == [2, 2]


def test_each_fault_is_named_by_its_row_and_only_its_game_is_left_out(fresh):
    cards = [(game, "2024-03-17", "Ana", list(LOW)) for game in range(1, 6)]
    cards[0][3][4], cards[0][3][13] = 12, 0
    sheet = by_card(cards).splitlines()
    sheet[2] = sheet[2].replace(",134", ",143")
    sheet[3] = sheet[3].replace(",19,", ",,")
    sheet[4] = sheet[4].replace(",19,", ",l9,")
    report = take(fresh, "\n".join(["Title", "", *sheet, "Average,,,1,4"]))
    assert told(report) == [
        (4, "impossible", True),
        (4, "impossible", True),
        (5, "total", False),
        (6, "unfinished", True),
        (7, "unreadable", True),
    ]
    assert report["problems"][0]["text"].startswith("Row 4, game 1, Ana: 12 is impossible in fives")
    assert (report["added"], report["left_out"], results(fresh)) == (2, 3, [{"Ana": 134}] * 2)


def test_a_report_counts_the_problems_that_it_cannot_list(fresh, monkeypatch):
    monkeypatch.setattr(import_report, "MOST_LISTED", 2)
    report = take(fresh, by_card([(game, "", "Ana", [9, *LOW[1:]]) for game in range(1, 6)]))
    assert (len(report["problems"]), report["more_problems"], report["left_out"]) == (2, 3, 5)


@pytest.mark.parametrize("extras", [[200], [2], [100, 100]])
def test_yahtzee_has_rows_for_the_bonus_and_the_extra(fresh, extras):
    boxes = "Aces,2s,3s,4s,5s,6s,3 of a kind,4 of a kind,Full House (25),Sm. Straight,Lg. Straight"
    points = [3, 6, 9, 12, 15, 30, 20, 0, 25, 30, 40, 22, 50]
    cells = [*zip([*boxes.split(","), "Chance", "YAHTZEE"], points, strict=True)]
    cells += [("upper_bonus", 0), *(("yahtzee_bonus", each) for each in extras)]
    report = take(fresh, text([("player", "box", "points"), *(("Ana", *each) for each in cells)]))
    assert results(fresh) == [{"Ana": sum(points) + 35 + 200}]
    assert told(report) == [(15, "bonus", False)]


def test_without_game_numbers_a_game_ends_where_a_player_comes_round_again(fresh):
    take(fresh, text([("Name", *BOXES), *((name, *card) for *_, name, card in CARDS)]))
    assert results(fresh) == [FIRST, SECOND]


def test_game_numbers_may_start_again_each_day_and_be_written_once(fresh):
    places = [(1, "17.3.2024"), ("", ""), (1, "24.3.2024"), ("", "")]
    take(fresh, by_card([(*at, *card[2:]) for at, card in zip(places, CARDS, strict=True)]))
    assert results(fresh) == [FIRST, SECOND]


def test_a_first_row_with_no_game_is_not_made_a_game_of_its_own(fresh):
    with pytest.raises(UnreadableError, match="Row 2 does not say which game"):
        take(fresh, by_card().replace("\n1,", "\n,", 1))
    assert fresh.history() == []
    take(fresh, by_card().replace("\n1,", "\n,"))
    assert results(fresh) == [FIRST, SECOND]


def test_a_date_in_doubt_is_settled_by_another_or_asked_about(fresh):
    doubtful = by_card().replace("2024-03-17", "02/03/2024")
    with pytest.raises(UnreadableError, match="Row 2 has the date '02/03/2024'"):
        take(fresh, doubtful)
    assert take(fresh, doubtful.replace("2024-03-24", "24/03/2024"))["added"] == 2
    assert take(fresh, doubtful, dates="day-first")["known"] == 2


@pytest.mark.parametrize(
    ("data", "rules", "cause"),
    [
        (by_card().replace("Two Pairs", "Notes"), None, "points for two pairs are missing"),
        (by_card(), "maxi", "no points for three pairs"),
        (by_card().replace("Ben", '"Ben', 1), None, "Row 3 has a stray quotation mark"),
        (by_card().splitlines()[0], None, "no points under it"),
        ("a,b\n1,2\n", None, "no header"),
        ("a," * 100_000, None, "at most 1,000 columns"),
        (b"PK\x03\x04,", None, "workbook is damaged"),
        ('{"format": "rollwise-history", "version": 4, "games": []}', None, "3, not 4"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_changes_nothing(fresh, data, rules, cause):
    with pytest.raises(UnreadableError, match=cause):
        take(fresh, data, rules)
    assert fresh.history() == []


def test_a_box_that_the_rules_lack_is_not_dropped_in_silence(fresh):
    report = take(fresh, on_paper(), "yahtzee")
    assert "These rules have no box called 'one pair'" in str(report["problems"])


def test_on_paper_a_column_of_words_is_nobody_s_but_one_of_odd_numbers_is_named(fresh):
    rows = [(box, "Add them up", *pair) for box, *pair in zip(BOXES, HIGH, LOW, strict=True)]
    take(fresh, text([("Date", "17.3.2024"), ("", "How to score", "Åsa", "Ben"), *rows]))
    assert results(fresh) == [FIRST]
    odd = text([("", "Åsa", "Ben"), *((box, f"{high}e0", low) for box, _, high, low in rows)])
    assert take(fresh, odd)["left_out"] == 1


def test_sets_with_the_same_boxes_are_told_apart_by_their_spelling_or_asked_about(fresh):
    sheet = ",Ana\n" + text(zip(Yacht("kniffel").ruleset.places, [0] * 11 + [5, 0], strict=True))
    take(fresh, sheet)
    assert fresh.history()[0].rules == Yacht("kniffel").stored_rules
    with pytest.raises(UnreadableError, match="fit Yahtzee and Kniffel"):
        take(fresh, sheet.replace("kniffel", "five alike"))


def furnish(room):
    house = Yacht("yatzy", name="=A1", bonus_at=42, boxes={"winner": {"points": "all"}}, seats=2)
    finish(room.open(house, [Seat("=1+1"), Seat("a;@b")], SeededDice(1)))
    finish(room.open(Yacht(), people(1), SeededDice(2)))
    finish(room.open(Pig(goal=10), people(2), SeededDice(3)))
    pads.enter(room.open(Pig(), people(2), PadDice()), 0, "12")
    take(room, by_card())


def test_the_whole_history_goes_out_and_in_again(room, fresh):
    furnish(room)
    document = exported(history_json, room)
    assert take(room, document)["known"] == 6
    laid_out_anew = json.dumps(json.loads(document), indent=8, sort_keys=True)
    assert take(fresh, laid_out_anew)["added"] == 6
    assert exported(history_json, fresh) == document


def test_a_damaged_history_gives_up_only_its_damaged_games(fresh):
    furnish(fresh)
    lines = exported(history_json, fresh).splitlines()
    lines[4] = lines[4].replace('"roll"', '"hold"', 1)
    report = take(Room(MemoryStore()), "\n".join(lines)[:-50])
    assert (report["added"], [each["game"] for each in report["problems"]]) == (4, ["4", "6"])


def test_the_cards_go_out_with_no_formula_and_in_again_once(fresh):
    furnish(fresh)
    sheet = cards_csv(fresh)
    for delimiter in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(sheet), delimiter=delimiter) for cell in row
        ]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert len(sheet.splitlines()) == 1 + 7
    assert (take(fresh, sheet)["known"], len(fresh.history())) == (4, 6)
    elsewhere = Room(MemoryStore())
    assert take(elsewhere, sheet)["problems"] == []
    there, here = (
        {frozenset(row.items()) for row in csv.DictReader(io.StringIO(each))}
        for each in (cards_csv(elsewhere), sheet)
    )
    assert there == here


@pytest.mark.parametrize("name", ["-", "'=x", "''+1", " =x", "a;'-b", "＝1", "O'Neil", "'t Hooft"])
def test_guarding_a_name_can_be_undone(name):
    assert unescaped(escaped(name)) == name


def test_statistics_tell_who_leads_streaks_bests_and_boxes(room):
    anas = [HIGH, HIGH, LOW, LOW, HIGH]
    bens = [LOW, LOW, HIGH, LOW, LOW]
    cards = [
        (game, f"2024-01-0{game}", name, card)
        for game, pair in enumerate(zip(anas, bens, strict=True), start=1)
        for name, card in zip(("Ana", "Ben"), pair, strict=True)
    ]
    take(room, by_card(cards))
    [ana] = stats(room.store, "ana")["players"]
    [yatzy] = ana["groups"]
    assert [rival["sentence"] for rival in yatzy["rivals"]] == [
        "Ana leads Ben 3 to 1. 1 game was tied."
    ]
    assert (yatzy["streak"], yatzy["longest_streak"]) == (1, 2)
    assert [best["score"] for best in yatzy["bests"]] == [300] * 3
    boxes = {box["box"]: (box["mean"], box["best"], box["zero"]) for box in yatzy["boxes"]}
    assert (boxes["ones"], boxes["bonus"]) == ((2.2, 3, 0), (30, 50, 0.4))
    assert (yatzy["loss_per_decision"], yatzy["mean_luck"], sum(ana["faces"])) == (None, None, 0)


def test_a_pad_counts_for_results_alone_and_not_for_one_who_left(fresh):
    seats = [Seat("Ana"), Seat("Ben"), Seat("Cy")]
    finish(fresh.open(Pig(goal=20, seats=2), seats[:2], SeededDice(1)))
    [before] = stats(fresh.store, "Ana")["players"]
    pad = fresh.open(Pig(goal=20, seats=3), seats, PadDice())
    pads.enter(pad, 2, "leave")
    pads.enter(pad, 0, "25")
    found = {player["name"]: player for player in stats(fresh.store)["players"]}
    was, now = before["groups"][0], found["Ana"]["groups"][0]
    assert (set(found), now["wins"], now["on_pad"]) == ({"Ana", "Ben"}, was["wins"] + 1, 1)
    for key in ("loss_per_decision", "mean_luck", "exact", "unit"):
        assert now[key] == was[key]
    assert [rival["name"] for rival in now["rivals"]] == ["Ben"]


def test_a_kniffel_card_that_rollwise_exported_keeps_its_edition(fresh):
    boxes = ",".join(Yacht("kniffel").ruleset.places)
    card = "Ana,kniffel," + "0," * 11 + "5,50"
    sheet = f"game,player,rules,{boxes},extra\nabcdef123456,{card},0\n7,{card},50\n"
    take(fresh, sheet)
    take(again := Room(MemoryStore()), cards_csv(fresh))
    for room in (fresh, again):
        games = {row.scores[0]: room.table(row.id).match.game for row in room.history()}
        assert games[55].rules == {"rules": "kniffel", "joker": "none", "extra": 0}
        assert games[105].rules == {"rules": "kniffel"}
