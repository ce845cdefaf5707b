import os
import stat
from contextlib import closing

import pytest

from rollwise import Pig
from rollwise.match.dice import SeededDice
from rollwise.store.sql import SqlStore
from rollwise.tables.room import Room
from rollwise.transfer.records import write_record
from tests.playing import finish, people

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")


@pytest.fixture(autouse=True)
def _usual_umask():
    earlier = os.umask(0o022)
    yield
    os.umask(earlier)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def record(store, folder=None):
    table = finish(Room(store).open(Pig(goal=10), people(2), SeededDice(1)))
    return write_record(store, table, folder)


def test_new_files_are_private(home):
    with closing(SqlStore()) as store:
        files = [record(store), *(home / f"rollwise.db{end}" for end in ("", "-wal", "-shm"))]
        assert ({*map(mode, files)}, mode(home / "records")) == ({0o600}, 0o700)


def test_what_an_earlier_release_left_open_is_closed(home, tmp_path):
    with closing(SqlStore()) as running:
        files = [record(running), record(running, tmp_path), *home.glob("rollwise.db*")]
        files = [path for path in files if path.suffix != ".lock"]
        for path in files:
            path.chmod(0o644)
        (home / "records").chmod(0o755)
        tmp_path.chmod(0o755)
        SqlStore().close()
        assert ({*map(mode, files)}, mode(home / "records")) == ({0o600}, 0o700)
        assert mode(tmp_path) == 0o755


def test_a_database_that_was_shared_with_a_group_stays_so(home):
    SqlStore().close()
    (home / "rollwise.db").chmod(0o660)
    SqlStore().close()
    assert mode(home / "rollwise.db") == 0o660
