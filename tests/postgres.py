"""A real PostgreSQL of our own, on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

_END_OTHER_CONNECTIONS = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
WHERE datname = current_database() AND pid <> pg_backend_pid()"""


def find_programs():
    """The folder of PostgreSQL's server programs, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return Path(initdb).resolve().parent if initdb else None


class Postgres:
    def __init__(self, fsync=True):
        """Only a power cut needs `fsync`, so tests are quicker without it."""
        self._fsync = "on" if fsync else "off"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="rollwise-postgres-"))
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "-U", "rollwise", "-A", "trust", "-E", "UTF8", "--locale=C", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [find_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c fsync={self._fsync} -c unix_socket_directories="
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        """Without a checkpoint, as a crash would."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    @contextmanager
    def frozen(self):
        """Stop every one of its processes for a while, as a hung machine would."""
        first = int((self.folder / "data/postmaster.pid").read_text().split()[0])
        with psycopg.connect(self._url("postgres")) as connection:
            others = [pid for (pid,) in connection.execute("SELECT pid FROM pg_stat_activity")]

        def tell(what):
            for pid in (first, *others):
                with suppress(ProcessLookupError):
                    os.kill(pid, what)

        tell(signal.SIGSTOP)
        try:
            yield
        finally:
            tell(signal.SIGCONT)

    def _url(self, name):
        return f"postgresql://rollwise@127.0.0.1:{self.port}/{name}"

    def new_database(self, encoding="UTF8"):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}'")
        return self._url(name)

    def emptied_database(self):
        """The same database each time, which is far quicker than making and deleting new ones."""
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(_END_OTHER_CONNECTIONS)
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return self._url("postgres")
