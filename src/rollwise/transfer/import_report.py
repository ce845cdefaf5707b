"""What came of an import, as JSON and in sentences."""

from collections import Counter
from collections.abc import Collection, Iterable

from rollwise.games.game import Json
from rollwise.games.parsing import quote
from rollwise.text.messages import joined, msg, plural
from rollwise.transfer.sheets.checking import FATAL, Problem

#: A report lists so many problems, and counts the rest.
MOST_PROBLEMS = 2000
_MOST_KEYS = 20


def passed_over_sentence(keys: Collection[str]) -> str:
    return plural(
        "This Rollwise does not know the key {keys}, so it was passed over.",
        "This Rollwise does not know the keys {keys}, so they were passed over.",
        len(keys),
        keys=joined([*map(quote, list(keys)[:_MOST_KEYS]), "…" * (len(keys) > _MOST_KEYS)], ", "),
    )


class Report:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.undated = self.unlisted = 0
        self._problems: list[Json] = []
        self._passed_over: dict[str, None] = {}

    def pass_over(self, keys: Iterable[str]) -> None:
        """Note some keys of the file that were not read."""
        for key in keys:
            if len(self._passed_over) < MOST_PROBLEMS:
                self._passed_over[key[:40]] = None

    def leave_out(self, game: str, problems: list[Problem]) -> None:
        self.counts["left_out"] += 1
        self.note(game, problems)

    def note(self, game: str, problems: list[Problem]) -> None:
        room = MOST_PROBLEMS - len(self._problems)
        self.unlisted += len(problems[room:])
        left_out = any(problem.kind in FATAL for problem in problems)
        self._problems += (_problem_json(game[:40], each, left_out) for each in problems[:room])

    def as_json(self) -> Json:
        return {
            **{key: self.counts[key] for key in ("added", "extended", "known", "left_out")},
            **{
                key: count
                for key in ("practice", "practice_left_out", "named_rules", "named_rules_left_out")
                if (count := self.counts[key])
            },
            "passed_over": list(self._passed_over),
            "problems": sorted(self._problems, key=lambda problem: problem["row"] or 0),
            "more_problems": self.unlisted,
            "sentence": self._sentence(),
        }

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
            self.undated
            and plural(
                "{count:,} has no date, and is listed under today.",
                "{count:,} have no date, and are listed under today.",
                self.undated,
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
            self._passed_over and passed_over_sentence(self._passed_over),
            self.unlisted
            and plural(
                "{count:,} more problem is not listed.",
                "{count:,} more problems are not listed.",
                self.unlisted,
            ),
        ]
        return joined(filter(None, sentences))


def _problem_json(game: str, problem: Problem, left_out: bool) -> Json:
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
    facts = {"game": game or None, "player": player, "left_out": left_out, "text": text}
    return problem._asdict() | facts
