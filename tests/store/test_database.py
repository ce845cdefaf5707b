import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext

from rollwise import Pig, UnreadableError
from rollwise.people import named_rules
from rollwise.people.practice import Practice
from rollwise.store import schema
from rollwise.store.database import Database
from rollwise.store.migrating import upgrade
from rollwise.store.sql import SqlStore
from rollwise.tables.errors import DamagedGameError, StorageError
from rollwise.tables.player import Player
from rollwise.tables.room import Room
from rollwise.tables.store import Selection
from tests.playing import people


def test_the_migrations_make_the_schema_that_a_new_database_gets(room):
    with room.store.database.writing() as connection:
        assert MigrationContext.configure(connection).get_current_revision() == schema.REVISION
        schema.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        upgrade(connection, room.store.database.place)
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, schema.metadata) == []
        assert context.get_current_revision() == schema.REVISION


@pytest.fixture
def room_of_revision(home, database_url):
    """Opens a released database, after some SQL has been run on it."""

    def opened(revision, sql=""):
        path = home / "rollwise.db"
        script = Path(__file__).with_name(f"revision_{revision}.sql").read_text("utf-8")
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script + sql)
        if database_url:
            copy_to_postgres(path, revision, database_url)
        return Room(stores.enter_context(closing(SqlStore(database_url))))

    with ExitStack() as stores:
        yield opened


def copy_to_postgres(path, revision, url):
    """The samples are SQLite's. This makes the same database, as that revision's migrations do."""
    sqlite = sa.create_engine(f"sqlite:///{path}", poolclass=sa.NullPool)
    postgres = sa.create_engine(url.replace("://", "+psycopg://"), poolclass=sa.NullPool)
    with sqlite.connect() as source, postgres.begin() as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", "rollwise.store:migrations")
        command.upgrade(config, revision)
        (old := sa.MetaData()).reflect(source, only=lambda name, _: name != "alembic_version")
        for table in old.sorted_tables:
            for row in source.execute(table.select()).mappings():
                target.execute(table.insert(), dict(row))


def test_a_database_of_revision_0004_still_opens(room_of_revision):
    room = room_of_revision("0004")
    online, pad, kniffel = (room.table(row.id) for row in room.history())
    [guest] = Player(room, "ben").own_view(online)["guests"]
    assert (guest["by"], guest["device"]) == ("Ana", "Firefox (Android)")
    assert (pad.match.listed_scores(pad.match.state), kniffel.match.scores) == (
        [4, None, 0],
        (105,),
    )
    assert named_rules.listed(room.store, "")[0]["rules"]["name"] == "Omas"


def test_a_database_of_revision_0003_still_opens(room_of_revision):
    room = room_of_revision("0003")
    session = Practice(room.store, Selection(), Pig(), "Ana").puzzles(5, seed=1)
    assert (session["progress"]["seen"], session["progress"]["tries"]) == (2, 2)


def test_a_database_of_revision_0002_still_opens(room_of_revision):
    room = room_of_revision("0002")
    yatzy, pig = (room.table(row.id) for row in room.history())
    assert (pig.match.stand_in_steps, pig.seats_held("ben")) == ({2, 3, 4}, {1})
    assert [row.id for row in room.history(Selection(not_put_away_by="ben"))] == [yatzy.id]
    assert [request.tokens for request in room.store.requests(pig.id)] == [["phone"]]
    assert yatzy.move("score full house").after.to_move == 1


def test_a_database_of_revision_0001_still_opens(room_of_revision):
    room = room_of_revision("0001")
    tables = [room.table(row.id) for row in room.history()]
    assert {table.row.game for table in tables} == {"pig", "race", "yacht"}
    assert all(list(table.match.scores) == table.row.scores for table in tables)
    unfinished = [table for table in tables if table.row.status == "person"]
    assert [table.row.to_move for table in unfinished] == [0, 0]
    assert room.latest_unfinished().move("score chance").after.to_move == 1


#: Ana scores, so it is Ben's turn.
ANA_SCORES = """
INSERT INTO events VALUES ('fxxkgw45fa5x', 4, 'move', 0, 'score chance', '');
UPDATE tables SET version = 4 WHERE id = 'fxxkgw45fa5x';
"""


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET move = 'fly' WHERE table_id = :id",
        "UPDATE tables SET dice = '[]' WHERE id = :id",
        "UPDATE tables SET game = 'chess' WHERE id = :id",
        "DELETE FROM seats WHERE table_id = :id",
    ],
)
def test_the_migration_finds_whose_turn_it_is_past_a_damaged_game(room_of_revision, damage):
    room = room_of_revision("0001", ANA_SCORES + damage.replace(":id", "'z9tn5yymzv4w'"))
    assert room.row("fxxkgw45fa5x").to_move == 1
    with pytest.raises(DamagedGameError):
        room.table("z9tn5yymzv4w")


def test_processes_that_start_together_migrate_once(database_url):
    code = "import filelock, sys; from rollwise.store.database import Database\n"
    code += f"print(flush=True); sys.stdin.read(); Database({database_url!r})"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    assert [process.wait(60) for process in processes] == [0, 0, 0]


def test_an_interrupted_transaction_leaves_nothing(room):
    id = room.open(Pig(), people(2)).id

    def fail_halfway():
        with room.store.database.writing() as connection:
            connection.exec_driver_sql("UPDATE seats SET name = 'Changed'")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert room.table(id).match.names == ["Ana", "Ben"]
    room.table(id).move("roll")
    assert room.table(id).row.version == 1


def test_a_newer_database_is_refused(room, database_url):
    with room.store.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Rollwise"):
        Database(database_url)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 500,
        lambda data: data[:6000],
        lambda data: b"x",
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_file_is_reported_and_left_alone(home, damage):
    room = Room(SqlStore())
    room.open(Pig(), people(2))
    room.store.database.close()
    path = home / "rollwise.db"
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(StorageError, match="damaged"):
        Room(SqlStore()).history()
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET move = 'fly'",
        "UPDATE events SET dice = 'x'",
        "UPDATE events SET kind = 'x'",
        "DELETE FROM events",
        "UPDATE tables SET game = 'chess'",
    ],
)
def test_a_damaged_game_is_reported(room, damage):
    table = room.open(Pig(), people(2))
    table.move("roll")
    with room.store.database.writing() as connection:
        connection.exec_driver_sql(damage)
    with pytest.raises(StorageError, match=f"damaged .game {table.id}"):
        room.table(table.id)


def test_a_folder_that_cannot_be_made_is_explained(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("ROLLWISE_HOME", str(home / "file" / "below"))
    with pytest.raises(StorageError, match="Cannot use the database"):
        Room(SqlStore())


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hunter2@localhost/x",
        "postgresql://me:p@hunter2@localhost/x",
        "hunter2",
        "sqlite://",
    ],
)
def test_a_bad_url_is_refused_without_repeating_it(url):
    with pytest.raises(UnreadableError, match="postgresql://") as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(("user", "query"), [(":hunter2", ""), ("", "?password=hunter2")])
def test_an_error_never_shows_the_password(postgres, user, query):
    url = postgres.new_database().replace("rollwise@", f"rollwise{user}@") + f"_missing{query}"
    with pytest.raises(StorageError, match="does not exist") as refusal:
        Database(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused(postgres, encoding):
    with pytest.raises(StorageError, match=f"encoded in {encoding}"):
        Database(postgres.new_database(encoding))


def test_a_long_statement_is_not_taken_for_a_frozen_server(postgres):
    database = Database(postgres.new_database())
    with database.reading() as connection:
        assert connection.exec_driver_sql("SELECT 7 FROM pg_sleep(1.6)").scalar() == 7
    database.close()


def test_sqlite_flushes_all_the_way_to_the_disk():
    with Room(SqlStore()).store.database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_read_only_folder_is_named():
    # Nothing is read-only for root, so the child gives that up once it has imported everything.
    code = """
import os, sys
from rollwise.store.database import Database
Database()
if os.getuid() == 0:
    os.setuid(65534)
try:
    Database(f"sqlite:///{sys.argv[1]}/rollwise.db")
except Exception as error:
    print(error)
"""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o555)
        said = subprocess.check_output([sys.executable, "-c", code, folder], text=True)
    assert f"the folder {folder} is read-only" in said
