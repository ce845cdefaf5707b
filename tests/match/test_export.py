import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwise import Pig, UnreadableError, Yacht
from rollwise.match import Match, Seat, export
from tests.playing import played, random_match

MATCH = random_match(Yacht("yahtzee", points={"fh": 30}, seats=3), moves=6)
TEXT = json.dumps(json.loads(export.dumps(MATCH, "abcdef", 1.8e9)), ensure_ascii=False, indent=1)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(encoding, newline):
    match = export.loads(TEXT.replace("\n", newline).encode(encoding))
    assert (match.names, match.steps) == (MATCH.names, MATCH.steps)


@pytest.mark.parametrize(("name", "encoding"), [("Åsa", "cp1252"), ("민준", "cp949")])
def test_a_file_is_read_in_the_older_encodings_of_windows(name, encoding):
    document = export.as_json(Match(Pig(), [Seat(name), Seat("Ben")]))
    saved = json.dumps(document, ensure_ascii=False).encode(encoding)
    assert export.loads(saved).names == [name, "Ben"]


def test_format_version_1_still_opens():
    match = export.read(Path(__file__).with_name("format_1.json")).replay()
    assert (match.names, match.scores, match.version) == (["Zoë", "Computer"], (12, 4), 9)
    assert match.seats[0].assisted
    assert match.result == "Zoë wins!"


def test_a_lobby_exports_whatever_its_players_are_called():
    match = Match(Pig(), [Seat("Open seat"), Seat()])
    assert export.loads(export.dumps(match)).names == ["Open seat", "Open seat 2"]


def test_undos_are_exported():
    match = played(Pig(), ("roll", "5"), "hold")
    match.apply(match.undo_event())
    assert export.loads(export.dumps(match)).events == match.events


def changed(path, value):
    document = place = json.loads(TEXT)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return json.dumps(document)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (TEXT[:200], r"line \d+, column \d+"),
        ("[" * 100_000, "too deep"),
        (b" " * (export.LARGEST_FILE + 1), "at most 5 MB"),
        ("[]", "not a Rollwise game"),
        (changed(["version"], 6), "version 6.*Upgrade"),
        (changed(["game"], "chess"), "no game called 'chess'"),
        (changed(["rules", "goal"], 5), "rules: Yacht has no rule 'goal'"),
        (changed(["rules", "rules"], None), "rules: 'rules' has no value"),
        (changed(["seats", 1, "name"], "ana"), "seats: Two seats"),
        (changed(["seats", 1, "name"], "\x1b[2J"), "seats: .*control"),
        (changed(["id"], "../x"), "at id"),
        (changed(["started"], "yesterday"), "at started"),
        (changed(["events", 0, "dice"], [1, 2, 3, 4, 7]), "event 1: 7 is not a face"),
        (changed(["events", 0, "dice"], [1]), "event 1: That takes 5 dice"),
        (changed(["events", 1, "move"], "roll"), "event 2: The dice are already thrown"),
        (changed(["events", 1, "move"], "undo"), "event 2: A die has been thrown"),
        (changed(["events", 0, "seat"], 1), "event 1: .*seat 0's"),
        (changed(["events"], [{}] * 50_001), "at most 50,000"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        export.loads(data)


def paths(value, path=()):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield (*path, key)
        yield from paths(value[key], (*path, key))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=3,
)


@given(value=JSON)
def test_any_value_anywhere_is_read_or_refused(value):
    for path in paths(json.loads(TEXT)):
        try:
            outcome = export.loads(changed(path, value)).game.variant
        except UnreadableError as error:
            outcome = str(error)
        assert outcome.isprintable()
