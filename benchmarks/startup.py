"""How soon the terminal answers: `score`, `--help`, and a game's first screen.

Each figure is the median wall-clock time of fresh processes, run in turn with an empty Typer
program so that both meet the same machine.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from report import report, sized

ROUNDS = sized(15, 1)
ROLLWISE = [sys.executable, "-c", "from rollwise.terminal.app import main; main()"]
EMPTY = [sys.executable, "-c", "import typer; typer.run(lambda: None)"]
PROMPT = b"Player > "


def whole_run(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def first_screen(game: str, home: Path) -> float:
    """The time until a new game asks for its first move."""
    began, shown = time.perf_counter(), b""
    with subprocess.Popen(
        [*ROLLWISE, "play", game],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        env=os.environ | {"ROLLWISE_HOME": str(home)},
    ) as process:
        assert process.stdout
        while PROMPT not in shown:
            chunk = process.stdout.read(65536)
            assert chunk, "the game ended before its first prompt"
            shown += chunk
        seconds = time.perf_counter() - began
        process.communicate(b"quit\n")
    return seconds


def main() -> None:
    quick = [["score", "33355", "full-house"], ["score", "33355"], ["--help"], ["play", "--help"]]
    commands = [EMPTY, *([*ROLLWISE, *arguments] for arguments in quick)]
    rounds = [[whole_run(command) for command in commands] for _ in range(ROUNDS)]
    empty, *ours = map(median, zip(*rounds, strict=True))
    report("An empty Typer program", empty * 1000, "ms")
    for arguments, seconds in zip(quick, ours, strict=True):
        report(f"rollwise {' '.join(arguments)}, against that", seconds / empty, "x", at_most=1.5)

    with tempfile.TemporaryDirectory() as folder:
        for game in ("pig", "race", "yacht"):
            homes = [Path(folder, f"{game}{at}") for at in range(sized(5, 1))]
            for when in ("first run ever", "later runs"):
                seconds = median(first_screen(game, home) for home in homes)
                report(f"First screen of {game}, {when}", seconds, "s", at_most=0.7)


if __name__ == "__main__":
    main()
