"""The floor for `move_cost.py`: a FastAPI route that inserts one row as durably as a move is kept.

It prints its port.
"""

import socket
import sqlite3
import sys

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()
database = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)
database.execute("PRAGMA journal_mode = WAL")
database.execute("PRAGMA synchronous = FULL")
database.execute("CREATE TABLE events (id TEXT, version INTEGER, move TEXT)")


class Move(BaseModel):
    version: int
    move: str


@app.post("/api/tables/{id}/moves")
def move(id: str, made: Move) -> dict[str, int]:
    database.execute("INSERT INTO events VALUES (?, ?, ?)", (id, made.version, made.move))
    return {"version": made.version + 1}


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_keep_alive=75)).run([listener])
