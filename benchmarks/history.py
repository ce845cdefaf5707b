"""Restoring a history of played games, and its first statistics, beside the last release.

Figures are the CPU time of whole `rollwise` processes, with the rules already solved. An import's
and an export's are without the time that they take for one game. It needs Unix. `--transfers` or
`--stats` runs only that part.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

import pexpect
from released import COMMIT, released_python
from report import report, sized

from rollwise import Pig, Yacht
from rollwise.coach import coach_for
from rollwise.match import Match, Seat, export

#: How many games are reviewed, and how many are imported and exported.
REVIEWED, MOVED = sized((300, 1000), (4, 20))
#: Each is played as often as the others.
GAMES = [
    Pig(),
    Yacht("classic"),
    Pig(seats=3),
    Yacht("classic", seats=2),
    Yacht("yahtzee"),
    Yacht("yahtzee", seats=2),
    Yacht("yahtzee", seats=3),
    Yacht("yatzy"),
    Yacht("yatzy", seats=2),
    Yacht("yatzy", seats=4),
][: sized(None, 2)]
#: The games are written in the format that both can read.
RELEASED_KEYS = "format", "id", "started", "game", "rules", "seats", "dice", "events"
#: Each person plays as this bot does.
PEOPLE = {"Ana": "hard", "Ben": "medium", "Cy": "medium", "Di": "easy"}


def played(count: int) -> Iterator[dict[str, Any]]:
    """Seeded games, an hour apart. Where there are opponents, every third has a bot among them."""
    chance = Random(1)
    for number, game in enumerate(islice(cycle(GAMES), count)):
        names = chance.sample(list(PEOPLE), game.seats)
        seats = [Seat(name) for name in names]
        if game.seats > 1 and number % 3 == 0:
            seats[-1] = Seat("Computer", PEOPLE[names[-1]])
        match, bots = Match(game, seats), coach_for(game).bots
        while not match.over:
            move = bots.at_level(PEOPLE[names[match.state.to_move]])(match.state)
            match.play(move, chance.choices(range(1, 7), k=game.dice_needed(match.state, move)))
        started = 1.7e9 + 3600 * number
        written = export.as_json(match, f"game{number:08}", started)
        yield {key: written[key] for key in RELEASED_KEYS} | {"version": 1}


class Install:
    """One version of Rollwise, with a home and a cache of its own."""

    def __init__(self, python: list[str], home: Path) -> None:
        self._command = [*python, "-c", "from rollwise.terminal.app import main; main()"]
        self._home, self._environment = home, os.environ | {"ROLLWISE_HOME": str(home)}

    def forget_games(self) -> None:
        for file in self._home.glob("rollwise.db*"):
            file.unlink()

    def run(self, *arguments: object) -> tuple[float, bytes]:
        """A command's CPU seconds, and what it prints."""
        before, command = sum(os.times()[2:4]), [*self._command, *map(str, arguments)]
        done = subprocess.run(command, env=self._environment, capture_output=True, check=True)
        return sum(os.times()[2:4]) - before, done.stdout

    def restore(self, history: Path) -> float:
        self.forget_games()
        return self.run("import", history)[0]

    def moving(self, history: Path) -> tuple[list[float], bytes]:
        """The seconds to import a history, to import it again and to export it; and that export."""
        first, (again, _) = self.restore(history), self.run("import", history)
        seconds, exported = self.run("export", "--all")
        return [first, again, seconds], exported

    def until_results(self) -> float:
        """The seconds by the clock until `stats` shows a result at a terminal."""
        began, (program, *arguments) = time.perf_counter(), self._command
        with pexpect.spawn(program, [*arguments, "stats"], env=self._environment) as child:
            child.expect("Mean score", timeout=600)
            return time.perf_counter() - began


def transfers(old: Install, new: Install, one: Path, many: Path) -> None:
    each_game, logs = [], []
    for install in old, new:
        install.restore(one)  # Python compiles its modules the first time.
        (starting, _), (seconds, exported) = install.moving(one), install.moving(many)
        pairs = zip(starting, seconds, strict=True)
        each_game.append([max(1000 * (b - a) / (MOVED - 1), 0.01) for a, b in pairs])
        logs.append({game["id"]: game["events"] for game in json.loads(exported)["games"]})
    assert len(logs[0]) == MOVED
    assert logs[0] == logs[1], "The two exports have different games."
    jobs = "Import a played game", "Import it again", "Export it"
    for job, before, now in zip(jobs, *each_game, strict=True):
        report(f"{job}: {COMMIT}", before, "ms")
        report(f"{job}: now", now, "ms")
        report("Times faster", before / now, at_least=4)


def statistics(old: Install, new: Install, one_of_each: Path, history: Path) -> None:
    seconds, lucks = [], []
    for install in old, new:
        install.restore(one_of_each)
        install.run("stats", "--json")  # This solves the rules, and compiles the kernels.
        install.restore(history)
        taken, output = install.run("stats", "--json")
        seconds.append(taken)
        groups = (group for each in json.loads(output)["players"] for group in each["groups"])
        lucks.append(sorted(group["mean_luck"] for group in groups))
    assert all(abs(a - b) < 0.01 for a, b in zip(*lucks, strict=True)), "The two differ on luck."
    report(f"The first stats of {REVIEWED} restored games, whole: {COMMIT}", seconds[0], "s")
    report("The same, now", seconds[1], "s")
    report("Times sooner", seconds[0] / seconds[1], at_least=4)
    new.restore(history)
    report("Until its results are shown, by the clock", new.until_results(), "s", at_most=2)


def main(folder: Path) -> None:
    games = list(played(REVIEWED if "--stats" in sys.argv else MOVED))

    def first(count: int) -> Path:
        history = {"format": "rollwise-history", "version": 1, "games": games[:count]}
        (file := folder / f"{count}.json").write_text(json.dumps(history))
        return file

    old, new = Install(released_python(), folder / "old"), Install([sys.executable], folder / "new")
    if "--stats" not in sys.argv:
        transfers(old, new, first(1), first(MOVED))
    if "--transfers" not in sys.argv:
        statistics(old, new, first(len(GAMES)), first(REVIEWED))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
