"""Reading a backup's JSON as a stream."""

import io
import json

import pytest

from rollwise import UnreadableError
from rollwise.match.dice import LARGEST_SEED
from rollwise.transfer import backup

pytestmark = pytest.mark.filterwarnings("error")

GAMES = [{"id": name, "events": [{"dice": [1, 2]}, {}], "bot": None} for name in ("a", "bé", "c]")]


def entries(text):
    return list(backup.read(io.StringIO(text)))


def read_before_damage(file):
    found = []
    with pytest.raises(UnreadableError, match="cut short or damaged"):
        found.extend(entry.value for entry in backup.read(file))
    return found


@pytest.mark.parametrize("chunk", [1, 7, 4096])
def test_values_come_back_as_they_were_written(monkeypatch, chunk):
    monkeypatch.setattr(backup, "_CHUNK", chunk)
    values = [-LARGEST_SEED, 12345, 1.0, 0.1 + 0.2, 1798761234.1234567, 1e-7, True, "🎲\\", *GAMES]
    found = entries("".join(backup.write([], {"practice": values})))
    assert json.dumps([entry.value for entry in found]) == json.dumps(values)


def test_wherever_a_file_is_cut_the_games_before_the_cut_are_read():
    text = "".join(backup.write(GAMES, {})).rstrip()
    for cut in range(1, len(text)):
        whole = [game for game in GAMES if json.dumps(game) in text[:cut]]
        assert read_before_damage(io.StringIO(text[:cut])) == whole


@pytest.mark.parametrize("damage", ["@", "9" * 5000, "[" * 100_000], ids=range(3))
def test_the_games_just_before_any_damage_are_read(damage):
    text = json.dumps({"games": [*GAMES, "HERE", *GAMES]}).replace('"HERE"', damage)
    assert read_before_damage(io.StringIO(text)) == GAMES


@pytest.mark.parametrize(
    "swollen", [f'"{"x" * 10**6}"', f"[{'0,' * 10**6}0]"], ids=["text", "list"]
)
def test_reading_stops_at_an_entry_that_would_fill_the_memory(monkeypatch, swollen):
    monkeypatch.setattr(backup, "_LONGEST_ENTRY", 50_000)
    file = io.StringIO(f'{{"games": [1, {swollen}]}}')
    assert (read_before_damage(file), file.tell() < 200_000) == ([1], True)


def test_the_size_limit_is_for_each_entry_and_not_for_the_file(monkeypatch):
    monkeypatch.setattr(backup, "_LONGEST_ENTRY", 50_000)
    assert len(entries(json.dumps({"games": GAMES * 1000}))) == 3000


@pytest.mark.parametrize(
    ("entry", "cause"),
    [('{"dice": {"a": 1, "a": 2}}', "'a' comes twice"), (f'"{"x" * 5_400_000}"', "at most 5 MB")],
    ids=["repeated key", "too large"],
)
def test_a_bad_entry_in_valid_json_does_not_cost_the_others(entry, cause):
    before, bad, after = entries(f'{{"games": [1, {entry}, 2]}}')
    assert (before.checked(), after.checked()) == (1, 2)
    with pytest.raises(UnreadableError, match=cause):
        bad.checked()


def test_a_comma_that_is_left_after_the_last_game_does_no_harm():
    text = "".join(backup.write(GAMES, {})).replace("\n]", ",\n]")
    assert [entry.checked() for entry in entries(text)] == GAMES
