"""Importing and exporting years of cards: the time, and the memory as the file grows.

Each figure is of a whole `rollwise` process, on seeded four-player Yatzy cards. It needs Unix.
"""

import io
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from report import report, sized

from rollwise import Yacht
from rollwise.games.pad.box_points import possible_points

ROLLWISE = [sys.executable, "-c", "from rollwise.terminal.app import main; main()"]
RULES = Yacht("yatzy").ruleset
NAMES = "Ana", "Ben", "Cy", "Di"
CARDS, MORE = sized(10_000, 8), 4


def rows(cards: int, by_box: bool, seats: int) -> Iterator[list[object]]:
    chance = random.Random(1)
    values = [sorted(possible_points(RULES, place)) for place in RULES.places.values()]
    yield ["game", "player", *(("box", "points") if by_box else RULES.places)]
    for card in range(cards):
        whose, points = [card // seats + 1, NAMES[card % seats]], list(map(chance.choice, values))
        if by_box:
            yield from ([*whose, *cell] for cell in zip(RULES.places, points, strict=True))
        else:
            yield [*whose, *points]


def run(
    home: Path, *arguments: object, output: Path = Path(os.devnull), code: int = 0
) -> tuple[float, float]:
    """The seconds that a command takes, and its peak memory in MB."""
    began, environment = time.perf_counter(), os.environ | {"ROLLWISE_HOME": str(home)}
    with output.open("wb") as file:
        process = subprocess.Popen([*ROLLWISE, *map(str, arguments)], stdout=file, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) == code, arguments
    return time.perf_counter() - began, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 1024
    )


def imported(home: Path, cards: int, by_box: bool, seats: int = 4) -> tuple[float, float]:
    sheet, said = home.with_suffix(".csv"), home.with_suffix(".txt")
    with sheet.open("w") as file:
        file.writelines(",".join(map(str, row)) + "\n" for row in rows(cards, by_box, seats))
    figures = run(home, "import", sheet, output=said)
    assert f"Imported {cards // seats:,} games" in said.read_text()
    return figures


def workbook_with(file: Path, name: str, parts: Iterable[bytes]) -> None:
    """A workbook of one cell, in which one file of the archive is replaced."""
    (book := Workbook()).active.append(["ones"])
    book.save(plain := io.BytesIO())
    with ZipFile(plain) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for each in old.namelist():
            with new.open(each, "w") as part:
                part.writelines(parts if each == name else [old.read(each)])


def refusals(folder: Path) -> None:
    """Small files that are past a limit."""
    tab, mega = "xl/worksheets/sheet1.xml", b"a" * 2**20
    row = b"<worksheet><sheetData><row>"
    (folder / "A long cell").write_text(f"game,player,box,points\n{'g' * 100_000},Ana,ones,1\n")
    (folder / "16,000 columns").write_text(("ones," * 16_000 + "\n") * 2)
    workbook_with(folder / "A workbook that unpacks to 300 MB", tab, [mega] * 300)
    workbook_with(folder / "A workbook with a cell of 190 MB", tab, [row, b"<c><v>", *[mega] * 190])
    workbook_with(folder / "A row of 40 million cells", tab, [row, *[b"<c/>" * 2**18] * 160])
    for file in sorted(folder.iterdir())[: sized(None, 1)]:
        seconds, memory = run(folder.with_name("refusing"), "import", file, code=2)
        report(f"{file.name}: refused in", seconds, "s", at_most=2)
        report("Its peak memory", memory, "MB", at_most=100)


def main(folder: Path) -> None:
    home, history = folder / "cards", folder / "history.json"
    seconds, _ = imported(home, CARDS, by_box=False)
    report(f"Import {CARDS:,} cards, a row for each card", seconds, "s", at_most=30)
    again = run(home, "import", home.with_suffix(".csv"))[0]
    report("The same file again, when all are known", again, "s", at_most=round(seconds, 1))
    seconds, _ = imported(folder / "alone", CARDS, by_box=False, seats=1)
    report("The same, each card a game of its own", seconds, "s", at_most=30)
    seconds, memory = imported(folder / "boxes", CARDS, by_box=True)
    report("Four cards a game, a row for each box", seconds, "s", at_most=30)
    report("Its peak memory", memory, "MB")
    _, larger = imported(folder / "more", CARDS * MORE, by_box=True)
    report(
        f"Its peak memory with {MORE} times the cards", larger, "MB", at_most=round(memory * 1.1)
    )
    report("export --all of the first file", run(home, "export", "--all", output=history)[0], "s")
    seconds, _ = run(folder / "again", "import", history)
    report("Import of that", seconds, "s", at_most=30)
    again = run(folder / "again", "import", history)[0]
    report("The same again, when all are known", again, "s", at_most=round(seconds, 1))
    report("Taking it back", run(folder / "again", "import", "--undo")[0], "s")
    book = folder / "cards.xlsx"
    report("export --all --xlsx", run(home, "export", "--all", "--xlsx", output=book)[0], "s")
    report("Import of that", run(folder / "book", "import", book)[0], "s", at_most=30)
    report("export --all --csv", run(home, "export", "--all", "--csv")[0], "s")
    (folder / "past").mkdir()
    refusals(folder / "past")
    report("stats", run(home, "stats")[0], "s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
