"""The report of an import: what was added or left out, as JSON and in sentences."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal, NotRequired, TypedDict

from rollwise.games.parsing import quote
from rollwise.text.messages import joined, msg, plural
from rollwise.transfer.sheets.checking import FATAL, Problem, ProblemKind

#: A report lists this many problems, and only counts the rest.
MOST_PROBLEMS = 2000
#: A sentence names this many unknown keys.
_MOST_KEYS = 20

FileKind = Literal["game", "history", "sheet"]


class ImportProblem(TypedDict):
    kind: ProblemKind
    text: str
    row: int | None
    player: str | None
    box: str | None
    #: What the sheet calls the game. In a backup, it is the game's number, counting from 1.
    game: str | None
    left_out: bool


class ImportReport(TypedDict):
    kind: FileKind
    #: Numbers of games: new, carried further, already here, and refused.
    added: int
    extended: int
    known: int
    left_out: int
    #: Numbers of puzzles and of named rules. Each is absent if it is 0.
    practice: NotRequired[int]
    practice_left_out: NotRequired[int]
    named_rules: NotRequired[int]
    named_rules_left_out: NotRequired[int]
    #: The keys in the file that this release does not know.
    passed_over: list[str]
    problems: list[ImportProblem]
    more_problems: int
    sentence: str


def passed_over_sentence(keys: Collection[str]) -> str:
    return plural(
        "This Rollwise does not know the key {keys}, so it was passed over.",
        "This Rollwise does not know the keys {keys}, so they were passed over.",
        len(keys),
        keys=joined([*map(quote, list(keys)[:_MOST_KEYS]), "…" * (len(keys) > _MOST_KEYS)], ", "),
    )


class Report:
    """Collects an `ImportReport` while a file is read."""

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._unlisted = 0
        self._problems: list[ImportProblem] = []
        self._unknown_keys: dict[str, None] = {}

    def note_unknown_keys(self, keys: Iterable[str]) -> None:
        for key in keys:
            if len(self._unknown_keys) < MOST_PROBLEMS:
                # JSON can spell half of a character, which cannot be sent back as UTF-8.
                self._unknown_keys[key[:40].encode(errors="replace").decode()] = None

    def leave_out(self, game: str, problems: list[Problem]) -> None:
        self.counts["left_out"] += 1
        self.note(game, problems)

    def note(self, game: str, problems: list[Problem]) -> None:
        room = MOST_PROBLEMS - len(self._problems)
        self._unlisted += len(problems[room:])
        left_out = any(problem.kind in FATAL for problem in problems)
        self._problems += (_problem_json(game[:40], each, left_out) for each in problems[:room])

    def as_json(self, kind: FileKind) -> ImportReport:
        report: ImportReport = {
            "kind": kind,
            "added": self.counts["added"],
            "extended": self.counts["extended"],
            "known": self.counts["known"],
            "left_out": self.counts["left_out"],
            "passed_over": list(self._unknown_keys),
            "problems": sorted(self._problems, key=lambda problem: problem["row"] or 0),
            "more_problems": self._unlisted,
            "sentence": self._sentence(),
        }
        for key in ("practice", "practice_left_out", "named_rules", "named_rules_left_out"):
            if self.counts[key]:
                report[key] = self.counts[key]
        return report

    def _sentence(self) -> str:
        added, extended = self.counts["added"], self.counts["extended"]
        known, left_out = self.counts["known"], self.counts["left_out"]
        sentences = [
            plural("Imported {count:,} game.", "Imported {count:,} games.", added)
            if added
            else msg("No game was added."),
            extended
            and plural(
                "{count:,} was brought up to date.", "{count:,} were brought up to date.", extended
            ),
            known and plural("{count:,} was here already.", "{count:,} were here already.", known),
            (undated := self.counts["undated"])
            and plural(
                "{count:,} has no date, and is listed under today.",
                "{count:,} have no date, and are listed under today.",
                undated,
            ),
            left_out
            and plural(
                "{count:,} game was left out: mend it and import the file again.",
                "{count:,} games were left out: mend them and import the file again.",
                left_out,
            ),
            (puzzles := self.counts["practice"])
            and plural(
                "Practice of {count:,} puzzle was restored.",
                "Practice of {count:,} puzzles was restored.",
                puzzles,
            ),
            (damaged := self.counts["practice_left_out"])
            and plural(
                "{count:,} record of practice is damaged, and was left out.",
                "{count:,} records of practice are damaged, and were left out.",
                damaged,
            ),
            (named := self.counts["named_rules"])
            and plural(
                "{count:,} set of named rules was restored.",
                "{count:,} sets of named rules were restored.",
                named,
            ),
            (refused := self.counts["named_rules_left_out"])
            and plural(
                "{count:,} set of named rules was left out: it is damaged, or you keep too many.",
                "{count:,} sets of named rules were left out: they are damaged, "
                "or you keep too many.",
                refused,
            ),
            self._unknown_keys and passed_over_sentence(self._unknown_keys),
            self._unlisted
            and plural(
                "{count:,} more problem is not listed.",
                "{count:,} more problems are not listed.",
                self._unlisted,
            ),
        ]
        return joined(filter(None, sentences))


def _problem_json(game: str, problem: Problem, left_out: bool) -> ImportProblem:
    player = problem.player and problem.player[:40]
    place = [
        problem.row and msg("Row {row}", row=problem.row),
        game and (msg("game {game}", game=game) if problem.row else msg("Game {game}", game=game)),
        player,
    ]
    where = joined(filter(None, place), ", ")
    if left_out:
        text = msg("{place}: {problem} The game is left out.", place=where, problem=problem.text)
    else:
        text = msg("{place}: {problem} The game is kept.", place=where, problem=problem.text)
    return {
        "kind": problem.kind,
        "text": text,
        "row": problem.row,
        "player": player,
        "box": problem.box,
        "game": game or None,
        "left_out": left_out,
    }
