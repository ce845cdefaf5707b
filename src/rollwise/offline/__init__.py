"""The front end that runs inside a browser, under Pyodide: the page's requests, with no server."""

from rollwise.offline.engine import Engine
from rollwise.offline.values import solve

__all__ = ["Engine", "solve"]
