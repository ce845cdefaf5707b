"""What has happened at one table: its log, its positions and its records."""

from io import BytesIO

from rollwise.api.caller import WorkerCaller
from rollwise.api.operation import File, Operation
from rollwise.match.export import GameExport
from rollwise.tables import replay
from rollwise.transfer import records


@Operation("GET /tables/{id}/log", queue="study")
async def log(caller: WorkerCaller, id: str) -> list[replay.LogEntry]:
    """Every event, in words."""
    return replay.log(caller.table(id))


@Operation("GET /tables/{id}/positions", queue="study")
async def positions(caller: WorkerCaller, id: str) -> list[replay.PositionView]:
    """The position before each move that stands, and after the last."""
    return replay.positions(caller.table(id))


@Operation("GET /tables/{id}/record", queue="study")
async def export_game(caller: WorkerCaller, id: str) -> File[GameExport]:
    """The game as `rollwise export` writes it. A watcher gets it without its note."""
    document = records.export_game(caller.store, caller.player, caller.table(id))
    return File(f"rollwise-{id}.json", BytesIO(document.encode()))


@Operation("GET /tables/{id}/record.txt", media_type="text/plain", queue="study")
async def text_record(caller: WorkerCaller, id: str) -> File[str]:
    """The text record of a finished game."""
    name, text = records.text_record(caller.table(id))
    return File(name, BytesIO(text.encode()))
