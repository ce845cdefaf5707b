"""The report of an import: what was added or left out, as JSON and in sentences."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, NotRequired, TypedDict

from rollwise.games.parsing import quote
from rollwise.match.details import day_of, if_dated
from rollwise.match.seats import has_control_character
from rollwise.text.messages import joined, msg
from rollwise.transfer.import_sentences import summary
from rollwise.transfer.merge import Copy
from rollwise.transfer.problems import FATAL, Problem, ProblemKind
from rollwise.transfer.sheets.answers import DateOrder, Question
from rollwise.transfer.sheets.grid import place
from rollwise.transfer.sheets.names import SheetPerson
from rollwise.transfer.sheets.passed_over import PassedOver, Unused
from rollwise.transfer.updating import Outcome

#: A report lists this many problems, keys or games of one kind, and only counts the rest.
MOST_LISTED = 2000

#: In the order that a report lists them, which is that of how much they matter.
_CHANGES: dict[Outcome, str] = {
    "deleted": msg("To the bin"),
    "updated": msg("Corrected"),
    "extended": msg("Played on"),
    "stays deleted": msg("Stays deleted"),
    "added": msg("New"),
    "known": msg("Here already"),
}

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
    #: The address of the cell that an answer could correct, and what it holds.
    cell: str | None
    written: str


class ImportedGame(TypedDict):
    outcome: Outcome
    #: The outcome in a word or two.
    change: str
    title: str
    date: str | None
    started: float | None
    seats: list[str]
    scores: list[int]


class Listed(NamedTuple):
    title: str
    started: float
    seats: list[str]
    scores: list[int]


def listed_game(copy: Copy) -> Listed:
    match = copy.match
    scores = zip(match.names, match.listed_scores(match.state), strict=True)
    kept = {name: score for name, score in scores if score is not None}
    return Listed(match.game.heading, copy.started, list(kept), list(kept.values()))


class ImportedRename(TypedDict):
    was: str
    name: str


class ImportReport(TypedDict):
    kind: FileKind
    #: Whether this only tells what an import would do.
    dry_run: bool
    #: Numbers of games: new; carried further; corrected; and as they were.
    added: int
    extended: int
    updated: int
    known: int
    #: The games that the file deletes here, and those of its games that were deleted here.
    deleted: int
    #: The second kind alone. `restore` brings them back.
    restorable: int
    left_out: int
    #: The games that are added, changed or deleted, up to 2,000 of each.
    games: list[ImportedGame]
    renames: list[ImportedRename]
    #: Numbers of puzzles and of named rules. Each is absent if it is 0.
    persons_left_out: NotRequired[int]
    practice: NotRequired[int]
    practice_left_out: NotRequired[int]
    named_rules: NotRequired[int]
    named_rules_left_out: NotRequired[int]
    #: A sheet's headings, rows and tabs that were not used, or the keys that are not known.
    passed_over: list[str]
    #: For a sheet: the same with the reasons; its people; and how it was read.
    unused: list[Unused]
    people: list[SheetPerson]
    dates: DateOrder | None
    encoding: str | None
    #: What must be settled first. Nothing was stored.
    question: Question | None
    problems: list[ImportProblem]
    more_problems: int
    sentence: str


class Report:
    """Collects an `ImportReport` while a file is read."""

    def __init__(self, dry_run: bool = False) -> None:
        self._dry_run, self.counts = dry_run, Counter[str]()
        self.renames: list[tuple[str, str]] = []
        self.unused, self.people = PassedOver(), list[SheetPerson]()
        self.dates: DateOrder | None = None
        self.encoding: str | None = None
        self.question: Question | None = None
        self._games: dict[Outcome, list[ImportedGame]] = {}
        self._unlisted = 0
        self._problems: list[ImportProblem] = []
        self._unknown_keys: dict[str, None] = {}

    def count(self, outcome: Outcome, game: Listed, is_always_listed: bool = False) -> None:
        """A preview of a sheet lists even the games that are known, to show how it was read."""
        self.counts[outcome] += 1
        if outcome == "gone" or (outcome == "known" and not (is_always_listed and self._dry_run)):
            return
        if len(games := self._games.setdefault(outcome, [])) < MOST_LISTED:
            games.append(
                {
                    "outcome": outcome,
                    "change": _CHANGES[outcome],
                    "title": game.title,
                    "date": day_of(game.started),
                    "started": if_dated(game.started),
                    "seats": game.seats,
                    "scores": game.scores,
                }
            )

    def note_unknown_keys(self, keys: Iterable[str]) -> None:
        for key in keys:
            if len(self._unknown_keys) < MOST_LISTED:
                # JSON can spell half of a character, which cannot be sent back as UTF-8.
                self._unknown_keys[key[:40].encode(errors="replace").decode()] = None

    def leave_out(self, game: str, problems: list[Problem]) -> None:
        self.counts["left_out"] += 1
        self.note(game, problems)

    def note(self, game: str, problems: list[Problem]) -> None:
        problems = sorted(problems, key=lambda problem: problem.row or 0)
        room = MOST_LISTED - len(self._problems)
        self._unlisted += len(problems[room:])
        left_out = any(problem.kind in FATAL for problem in problems)
        self._problems += (_problem_json(game[:40], each, left_out) for each in problems[:room])

    def as_json(self, kind: FileKind) -> ImportReport:
        unused = self.unused.as_json()
        counts = self.counts + Counter(renamed=len(self.renames), unlisted=self._unlisted)
        report: ImportReport = {
            "kind": kind,
            "dry_run": self._dry_run,
            "added": self.counts["added"],
            "extended": self.counts["extended"],
            "known": self.counts["known"],
            "updated": self.counts["updated"],
            "deleted": self.counts["deleted"] + self.counts["stays deleted"],
            "restorable": self.counts["stays deleted"],
            "left_out": self.counts["left_out"],
            "games": [game for outcome in _CHANGES for game in self._games.get(outcome, ())],
            "renames": [{"was": was, "name": name} for was, name in self.renames],
            "passed_over": [*self._unknown_keys, *dict.fromkeys(each["name"] for each in unused)],
            "unused": unused,
            "people": self.people,
            "dates": self.dates,
            "encoding": self.encoding,
            "question": self.question,
            "problems": self._problems,
            "more_problems": self._unlisted,
            "sentence": summary(counts, self._unknown_keys, self._dry_run),
        }
        for key in (
            "persons_left_out",
            "practice",
            "practice_left_out",
            "named_rules",
            "named_rules_left_out",
        ):
            if self.counts[key]:
                report[key] = self.counts[key]
        return report


def _problem_json(game: str, problem: Problem, left_out: bool) -> ImportProblem:
    player = problem.player and problem.player[:40]
    numbered = msg("game {game}", game=game) if problem.row else msg("Game {game}", game=game)
    parts = [
        problem.row and place(problem.tab, problem.row),
        game and (numbered if game.isdigit() else quote(game)),
        player and (quote(player) if has_control_character(player) else player),
    ]
    where = joined(filter(None, parts), ", ")
    outcome = msg("The game is left out.") if left_out else msg("The game is kept.")
    if problem.kind == "accepted" and not left_out:
        outcome = msg("Only the game's totals are kept.")
    said = joined([problem.text, None if problem.kind in ("kept", "absent") else outcome])
    text = msg("{place}: {problem}", place=where, problem=said)
    return {
        "kind": problem.kind,
        "text": text,
        "row": problem.row,
        "player": player,
        "box": problem.box,
        "game": game or None,
        "left_out": left_out,
        "cell": problem.cell,
        "written": problem.written,
    }
