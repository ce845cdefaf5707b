import errno
from datetime import datetime
from pathlib import Path

import pytest

from rollwise import Pig, Yacht
from rollwise.store.records import write_record_file
from rollwise.tables.errors import StorageError
from rollwise.transfer.records import record_text
from tests.playing import random_match

MATCH = random_match(Pig(goal=10, seats=4))
ENDED = datetime(2027, 1, 2, 3, 4, 59).timestamp()


def test_games_of_one_minute_are_numbered_and_never_overwritten(tmp_path):
    paths = [write_record_file(record_text(MATCH), ENDED, tmp_path / "new") for _ in range(3)]
    assert [path.name for path in paths] == [
        "2027_01_02_03_04.txt",
        "2027_01_02_03_04_2.txt",
        "2027_01_02_03_04_3.txt",
    ]
    assert "\n\nZoë 🎲\nTotal score " in paths[0].read_text("utf-8")


def test_a_full_disk_leaves_no_half_record(tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(StorageError, match="No space left"):
        write_record_file(record_text(MATCH), ENDED, tmp_path / "records")
    assert list((tmp_path / "records").iterdir()) == []


def test_a_lone_player_neither_wins_nor_loses():
    assert record_text(random_match(Yacht())).endswith("\nFinished the game\n")
