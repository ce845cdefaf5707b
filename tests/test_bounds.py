"""No input makes a parser work hard. Work is counted in steps, so that no test here is timed."""

import json
import random
import sys
import unicodedata
from contextlib import suppress
from itertools import count, groupby, repeat

import pytest

from rollwise import Pig, Race, RollwiseError, UnreadableError, Yacht
from rollwise.api.operation import every_operation
from rollwise.api.operations.playing import game_and_seats
from rollwise.api.reading import arguments
from rollwise.coach import read_position
from rollwise.games import new_game
from rollwise.games.parsing import parse_dice, tidy
from rollwise.match import Event, Match, Seat, export
from rollwise.match.dice import ListedDice, parse_source
from rollwise.match.seats import name_key, parse_name
from rollwise.server.limits import LARGEST_BODY
from rollwise.tables.room import checked_seats
from rollwise.terminal.online.link import Link

#: Two combining marks in the wrong order, which normalising has to sort.
MARKS = "\u0301\u0316"
#: What reading one body may cost.
MOST_STEPS = 30_000


def allowed(path):
    # A file's list of dice may be long, and so is read to its end.
    return MOST_STEPS + (2 * LARGEST_BODY if path == ("dice", "dice") else 0)


def steps(work):
    """The lines of Python that it runs, plus a step for every ten that normalising may take."""
    total = 0
    normalize = unicodedata.normalize

    def trace(frame, event, arg):
        nonlocal total
        total += 1
        return trace

    def counting(form, text):
        nonlocal total
        sys.settrace(None)
        runs = groupby(map(bool, map(unicodedata.combining, text)))
        total += (len(text) + sum(len(list(run)) ** 2 // 4 for marks, run in runs if marks)) // 10
        sys.settrace(trace)
        return normalize(form, text)

    before = sys.gettrace()
    with pytest.MonkeyPatch.context() as patch, suppress(RollwiseError):
        patch.setattr(unicodedata, "normalize", counting)
        sys.settrace(trace)
        try:
            work()
        finally:
            sys.settrace(before)
    return total


OPERATIONS = {each.name: each for each in every_operation()}


def open_table(body):
    asked = arguments(OPERATIONS["open_table"], {}, {}, json.dumps(body))
    game_and_seats(asked["game"], asked["rules"], asked["seats"])


def advise(body):
    sent = json.dumps({key: body[key] for key in ("rules", "position")})
    asked = arguments(OPERATIONS["advise"], {"game": body["game"]}, {}, sent)
    read_position(new_game(asked["game"], asked["rules"]), asked["position"])


def move(body):
    match = Match(new_game(body["game"]), [Seat("Ana"), Seat("Ben")])
    if body["game"] == "yacht":
        match.play("roll", [1, 2, 3, 4, 5])
    match.move_event(body["move"], body["dice"])


def load(body):
    document = export.parse(json.dumps(body))
    checked_seats(document.game, document.seats)
    document.replay()


SEATS = [{"name": "Ana"}, {"name": "Ben", "bot": "best"}]
PIG = {"game": "pig", "rules": {"goal": 50, "wipeout": False}}
RACE = {"game": "race", "rules": {"length": 100, "holes": [7]}}
YACHT = {"game": "yacht", "rules": {"rules": "yahtzee", "joker": "free", "points": {"fh": 30}}}
FILE = {"format": "rollwise", "version": 1, "id": "abcdef", "started": "2026-01-01", "seats": SEATS}
ROLL = {"seat": 0, "move": "roll", "dice": [6]}
CHECKABLE = {"source": "checkable", "commitment": "0" * 64, "entropy": ["", ""], "seed": None}
BODIES = [
    *((open_table, {**game, "seats": SEATS}) for game in (PIG, RACE, YACHT)),
    (advise, {**PIG, "position": {"me": 4, "them": [9], "turn": 2}}),
    (advise, {**RACE, "position": {"me": 4, "them": "out"}}),
    (advise, {**YACHT, "position": {"dice": "33355", "open": ["fh"], "upper": 0}}),
    (move, {"game": "pig", "move": "roll", "dice": [3]}),
    (move, {"game": "yacht", "move": "keep 1 2", "dice": [3, 3, 3]}),
    (load, {**FILE, **PIG, "dice": CHECKABLE, "events": [ROLL]}),
    (load, {**FILE, **RACE, "dice": {"source": "list", "dice": [1]}, "events": []}),
    (lambda body: name_key(parse_name(body["name"])), {"name": "Ana"}),
    (lambda body: Link.parse(str(body["link"])), {"link": "http://a/t/abcdef"}),
]
STARTS = ["", "a", "keep ", "score ", "hold-at-", "http://"]
UNITS = [MARKS, "\ufdfa", "fh,", "fh ", "ful,", "fh=1,", "7,", "3", "3 - ", "⚂", " ", "out,", "/t"]
ITEMS = [3, "3", "fh", "ful", "fh=1", "out", "", None, {}, [], {"name": "A"}, MARKS * 90]


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def put(body, path, value):
    if not path:
        return body | value if isinstance(value, dict) else body
    changed = body.copy()
    changed[path[0]] = put(body[path[0]], path[1:], value) if path[1:] else value
    return changed


def swollen(chance):
    """Texts, lists and objects of one thing over and over: as long as fits, or near some limit."""

    def times(unit):
        size = len(json.dumps(unit, ensure_ascii=False).strip('"').encode())
        most = (LARGEST_BODY - 500) // size
        return chance.choice([most, most, min(most, chance.choice([6, 33, 66, 99, 199, 330]))])

    for unit in UNITS:
        yield chance.choice(["", chance.choice(STARTS)]) + unit * times(unit)
    for item in ITEMS:
        yield [item] * times([item])
    for value in (1, None):
        yield {f"f{'_' * (at % 10)}h{'.' * (at // 10)}": value for at in range(99)}
        yield dict.fromkeys(map(str, range(1200)), value)


@pytest.mark.parametrize(("read", "body"), BODIES, ids=[str(at) for at in range(len(BODIES))])
def test_nothing_that_fits_in_a_body_costs_much_to_read(read, body):
    read(body)  # It is sound as it stands, and what is loaded once is now loaded.
    with suppress(RollwiseError):
        Yacht("yahtzee").parse_move("score ful hose")
    chance = random.Random(12)
    costly = [
        (cost, path, repr(value)[:30])
        for path in places(body)
        for value in swollen(chance)
        if (cost := steps(lambda: read(put(body, path, value)))) > allowed(path)  # noqa: B023
    ]
    assert not sorted(costly, key=lambda each: -each[0])[:5]


def test_undos_cost_no_more_in_a_long_game():
    def undo_after(moves):
        match = Match(Pig(), [Seat("Ana"), Seat("Ben")], parse_source({"source": "real"}))
        match.apply(Event("away", 0))
        for _ in range(moves):
            match.play("roll", [2])
        cost = steps(lambda: match.apply(match.undo_event()))
        assert match.moments[-1].stand_in_moves == (moves - 1, 0)
        return cost

    assert undo_after(500) == undo_after(5)


def test_tidying_any_text_is_linear():
    assert steps(lambda: tidy(MARKS * 8000)) < 2.1 * steps(lambda: tidy(MARKS * 4000))


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("seats", 0, "name"), lambda: MARKS * 180_000, "at most 30 characters, not 360,000"),
        (("seats", 1, "bot"), lambda: MARKS * 180_000, "too long for a bot's level"),
        (("seats",), lambda: SEATS * 50_000, "2 to 8 seats, not 100000"),
        (("rules", "holes"), lambda: [7] * 1_500_000, "too many holes: 1,500,000"),
        (("dice", "dice"), lambda: [1] * 1_500_000, "too many dice: 1,500,000"),
        (("dice", "dice"), lambda: "1" * 1_500_000, "too long for dice"),
        (("events",), lambda: [ROLL | {"dice": [1] * 1_500_000}], "event 1: .*too many dice"),
    ],
)
def test_a_swollen_file_is_refused_unread(path, value, cause):
    body = {**FILE, **RACE, "dice": {"source": "list", "dice": [1]}, "events": []}
    text = json.dumps(put(body, path, value()))

    def refuse():
        with pytest.raises(UnreadableError, match=cause):
            export.loads(text)

    assert steps(refuse) < MOST_STEPS


@pytest.mark.parametrize("host", ["xn--a.é", "[::1]1:80", "[::1]]:80", "[::1]NaN"])
def test_a_link_with_an_impossible_host_is_no_link(host):
    with pytest.raises(UnreadableError, match="not a table's link"):
        Link.parse(f"http://{host}/t/abcdef")


def test_an_endless_list_is_refused():
    with pytest.raises(UnreadableError, match="too many holes"):
        Race(holes=count(2))
    with pytest.raises(UnreadableError, match="too many dice"):
        parse_dice(repeat(3), 5)


def test_the_longest_list_of_dice_that_a_command_line_holds_is_played_and_imported():
    assert parse_dice("⚂, 5 " * 20_000) == (3, 5) * 20_000
    match = Match(Pig(), [Seat("Ana"), Seat("Ben")], ListedDice((3, 5) * 2**19))
    text = export.dumps(match)
    assert export.loads(text).dice == match.dice
    assert steps(lambda: export.loads(text)) < MOST_STEPS


def test_a_stored_list_of_dice_opens_at_any_length():
    assert len(parse_source({"source": "list", "dice": [4] * 1_500_000}).dice) == 1_500_000


@pytest.mark.parametrize("stray", [True, 1.0, 7, "x", [1]])
def test_a_long_list_of_dice_is_checked_as_closely_as_a_short_one(stray):
    with pytest.raises(UnreadableError, match="not a face"):
        parse_dice([1] * 50 + [stray])


def test_the_longest_things_that_a_player_would_type_are_read():
    holes = (88, 98)
    assert Race(length=100, holes=" ,  ".join(map(str, holes * 50))).holes == holes
    decomposed = unicodedata.normalize("NFD", "ᾂ" * 30)
    assert (len(decomposed), parse_name(decomposed)) == (120, "ᾂ" * 30)
    yatzy = Yacht("yatzy")
    for between in (" , ", " " * 20):
        position = {"dice": "33355", "open": between.join(yatzy.ruleset.places)}
        assert read_position(yatzy, position)[1].card == yatzy.ruleset.blank_card()
