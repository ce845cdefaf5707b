import io
import os
import signal
from contextlib import closing, suppress

import pexpect
import pytest
from hypothesis import settings

from rollwise.store.memory import MemoryStore
from rollwise.store.sql import SqlStore
from rollwise.tables.room import Room
from rollwise.text.messages import language
from tests.postgres import Postgres, find_programs
from tests.templates import Dotted
from tests.terminal.running import ROLLWISE, environment

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
os.environ["ROLLWISE_LANG"] = "en"  # Whatever the machine's own language is.
# A run in the background ignores Ctrl-C, and so would every program that its tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    """One cache for the whole run, so that each table is solved once."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    cache.mkdir(exist_ok=True)
    return cache


def _furnish(home, cache, patch):
    home.mkdir()
    (home / "cache").symlink_to(cache, target_is_directory=True)
    patch.setenv("ROLLWISE_HOME", str(home))
    patch.delenv("ROLLWISE_DATABASE", raising=False)
    return home


@pytest.fixture(scope="session", autouse=True)
def _never_the_real_home(tmp_path_factory, shared_cache):
    """Fixtures that outlive a test must not touch the user's folders either."""
    with pytest.MonkeyPatch.context() as patch:
        yield _furnish(tmp_path_factory.mktemp("run") / "home", shared_cache, patch)


@pytest.fixture(autouse=True)
def home(tmp_path, shared_cache, monkeypatch):
    """An empty ROLLWISE_HOME for each test."""
    return _furnish(tmp_path / "home", shared_cache, monkeypatch)


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        assert not os.environ.get("CI"), "PostgreSQL must be installed for CI"
        pytest.skip("PostgreSQL is not installed")
    with Postgres(fsync=False) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """An empty database of each kind; None is the default file in ROLLWISE_HOME."""
    if request.param == "sqlite":
        return None
    return request.getfixturevalue("postgres").emptied_database()


@pytest.fixture
def sql_room(database_url):
    with closing(SqlStore(database_url)) as store:
        yield Room(store)


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def room(request):
    """An empty room on each kind of store."""
    is_postgres = request.param == "postgres"
    url = request.getfixturevalue("postgres").emptied_database() if is_postgres else None
    with closing(MemoryStore() if request.param == "memory" else SqlStore(url)) as store:
        yield Room(store)


@pytest.fixture
def dotted():
    token = language.set(Dotted())
    yield
    language.reset(token)


@pytest.fixture
def terminal():
    """Starts a command at a real pseudo-terminal."""
    children = []

    def start(*arguments, **variables):
        child = pexpect.spawn(
            ROLLWISE[0],
            [*ROLLWISE[1:], *map(str, arguments)],
            env=environment(**{"TERM": "xterm", "NO_COLOR": "1", **variables}),
            encoding="utf-8",
            dimensions=(24, 80),
            timeout=60,
        )
        child.delaybeforesend = None
        child.logfile_read = io.StringIO()
        children.append(child)
        return child

    yield start
    for child in children:
        with suppress(pexpect.ExceptionPexpect):
            child.close(force=True)
