"""A real server in a process of its own, for tests and benchmarks. It listens on loopback."""

import json
import os
import subprocess
import sys
import tempfile

import httpx

#: With this `public_url`, every request is a visitor's, and so is held to the limits.
SHARED = "https://dice.invalid"

_MAIN = """
import contextlib, json, sys
from rollwise.server.limits import Limits, Rate
from rollwise.server.server import serve
options = json.loads(sys.argv[1])
limits = {k: Rate(*v) if isinstance(v, list) else v for k, v in options.pop("limits").items()}
with contextlib.suppress(KeyboardInterrupt):
    serve(**options, limits=Limits(**limits), on_ready=lambda site: print(site.port, flush=True))
"""


class Server:
    """`with Server() as server:` serves the present ROLLWISE_HOME at `server.url`.

    `limits` overrides fields of Limits, such as {"patience": 1}. After `kill`, `start` brings it
    back on the same port.
    """

    python, program = [sys.executable], _MAIN

    def __init__(self, database=None, public_url=None, limits=None, home=None, **more):
        self.options = {"database": database, "public_url": public_url, "limits": limits or {}}
        self.options |= more
        self.environment = os.environ | ({"ROLLWISE_HOME": str(home)} if home else {})
        self.port = 0
        self.process = None
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115 - closed on exit

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def launch(self):
        self.process = subprocess.Popen(
            [*self.python, "-c", self.program, json.dumps(self.options | {"port": self.port})],
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )

    def wait_until_ready(self):
        with self.process.stdout as output:
            line = output.readline()
        assert line, self.log
        self.port = int(line)
        httpx.get(f"{self.url}/healthz", timeout=60, trust_env=False).raise_for_status()
        return self

    def start(self):
        self.launch()
        return self.wait_until_ready()

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        log = self.log
        self._log.close()
        assert "Traceback" not in log, log
