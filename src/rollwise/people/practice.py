"""Practice: puzzles from a player's own errors, repeated on a schedule, mixed with fresh ones."""

import time
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any, TypedDict

from rollwise.coach import Coach, coach_for
from rollwise.coach.advice import AdviceView
from rollwise.coach.grades import ERRORS, GRADES
from rollwise.coach.training.level import RECENT
from rollwise.coach.training.new_puzzles import fresh_positions, positions_for
from rollwise.coach.training.trainer import is_slip, trainer_for
from rollwise.coach.verdict import RunnerUpView, VerdictView, judge, runner_up
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import Game, Json
from rollwise.games.parsing import parse_number, parse_word
from rollwise.match.seats import name_key, parse_name
from rollwise.people.attempts import Attempts, keep
from rollwise.people.learner import Chosen, Learner, PracticeProgress, PuzzleSource, find_learner
from rollwise.people.owners import owner_of
from rollwise.people.puzzles import BoardView, board, puzzle_key, read_puzzle
from rollwise.people.store import PeopleStore
from rollwise.people.summaries import games_to_review
from rollwise.people.training import TrainingHeading, heading
from rollwise.tables.store import Selection
from rollwise.text.messages import msg, plural

USUAL_COUNT, MOST_PUZZLES = 5, 50
#: Fresh puzzles are sought for this many of the player's costliest kinds of error.
_KINDS_SOUGHT = 3

_SOURCES: dict[PuzzleSource, str] = {
    "again": msg("Back for another try"),
    "own": msg("From a game of yours"),
    "fresh": msg("A new position"),
}


class PuzzleView(BoardView):
    #: To be sent back with the answer.
    puzzle: Json
    source: PuzzleSource
    source_words: str


class LessonView(TypedDict):
    """A kind of error, and how to avoid it."""

    title: str
    advice: str


class PuzzleSession(TrainingHeading):
    #: Who is practising, and everybody who has finished a game under these rules.
    name: str
    players: list[str]
    #: The kinds of error that fresh puzzles were sought for.
    weakest: list[str]
    #: The one leak that is being practised, if there is one, and its words.
    leak: str | None
    lesson: LessonView | None
    puzzles: list[PuzzleView]
    progress: PracticeProgress


class PuzzleResult(TypedDict):
    right: bool
    #: None if the player gave up.
    verdict: VerdictView | None
    lesson: LessonView | None
    advice: AdviceView
    runner_up: RunnerUpView | None
    #: Whether the answer changed the schedule.
    counted: bool
    #: When the puzzle comes back, if it does.
    due: float | None
    due_sentence: str
    progress: PracticeProgress


class Practice:
    """One player's practice under one choice of rules.

    Puzzles come from those `games` that are already summarised. With a `leak`, every puzzle tests
    that one.
    """

    def __init__(
        self,
        store: PeopleStore,
        games: Selection,
        game: Game[Any],
        name: str | None = None,
        leak: str | None = None,
    ) -> None:
        self._store, self._games, self._owner = store, games, owner_of(games)
        self._game, self._trainer = game, trainer_for(game)
        with about("name"):
            self._name = None if name is None else parse_name(name)
        with about("leak"):
            leaks = self._trainer.leaks
            self._leak = None if leak is None else parse_word(leak, leaks, msg("leak"))

    def progress(self) -> PracticeProgress:
        """It needs no solved values."""
        return self._learner().progress(time.time())

    def source_games(self) -> set[str]:
        """The ids of the games whose errors can become puzzles: each person's recent ones."""
        counts, ids = Counter[str](), set()
        for row in games_to_review(self._store, self._games, self._game):
            people = [name_key(row.seats[at].name) for at in row.people]
            counts.update(people)
            if any(counts[person] <= RECENT for person in people):
                ids.add(row.id)
        return ids

    def puzzles(self, count: object = USUAL_COUNT, seed: int | None = None) -> PuzzleSession:
        """Choose some puzzles. It stores nothing, and shows no answer. Raises UnreadableError."""
        with about("count"):
            count = parse_number(count, 1, MOST_PUZZLES, msg("The number of puzzles"))
        learner = self._learner()
        now, dice, coach = time.time(), Random(seed), coach_for(self._game)
        if self._leak:
            weakest = [self._leak]
            chosen = self._for_leak(self._leak, learner.within_leak(), count, dice)
        else:
            weakest = learner.recent.weakest()[:_KINDS_SOUGHT]
            chosen = self._mixed(weakest, learner, count, dice)
        dice.shuffle(chosen)
        return {
            **heading(coach),
            "name": learner.name,
            "players": learner.players,
            "weakest": weakest,
            "leak": self._leak,
            "lesson": self._lesson(self._leak),
            "puzzles": [self._puzzle_view(learner.name, *each) for each in chosen],
            "progress": learner.progress(now),
        }

    def _for_leak(self, leak: str, learner: Learner, count: int, dice: Random) -> list[Chosen]:
        """Where fresh positions are rare, the player's own errors fill the session."""
        waiting = learner.waiting(time.time())
        first = waiting[: _most_own(count)]
        states = positions_for(coach_for(self._game), count - len(first), leak, dice)
        fresh: list[Chosen] = [(self._trainer.write(state), "fresh") for state in states]
        tried: list[Chosen] = [(each, "own") for each in learner.own_errors.values()]
        if not (chosen := _distinct([*first, *fresh, *waiting, *tried])[:count]):
            none = msg("No puzzle of that kind was found under these rules.")
            raise UnreadableError(none, field="leak")
        return chosen

    def _mixed(
        self, weakest: list[str], learner: Learner, count: int, dice: Random
    ) -> list[Chosen]:
        own = learner.waiting(time.time())[: _most_own(count)]
        found = fresh_positions(coach_for(self._game), count - len(own), weakest, dice)
        fresh: list[Chosen] = [(self._trainer.write(state), "fresh") for state, _ in found]
        if not (chosen := _distinct([*own, *fresh])):
            raise UnreadableError(msg("These rules leave no choice hard enough for a puzzle."))
        return chosen

    def _puzzle_view(self, name: str, puzzle: Json, source: PuzzleSource) -> PuzzleView:
        shown = board(*self._trainer.read(puzzle), name)
        return {"puzzle": puzzle, "source": source, "source_words": _SOURCES[source], **shown}

    def prepare_answer(
        self, puzzle: object, move: str | None
    ) -> tuple[Coach[Any, Any], Callable[[], PuzzleResult]]:
        """The coach whose values are needed, and a call that grades the answer and stores it.

        A move of None gives up. An unreadable puzzle or an illegal move raises at once.
        """
        with about("puzzle"):
            game, state = read_puzzle(self._game, puzzle)
        made = None if move is None else game.check(state, move)
        return coach_for(game), lambda: self._answer(game, state, made)

    def _answer(self, game: Game[Any], state: Any, move: str | None) -> PuzzleResult:
        advice = coach_for(game).advise(state)
        verdict = judge(game, state, move) if move else None
        # A slip is never an error, so in practising slips only the best move can be right.
        is_strict = self._leak and is_slip(self._leak) and advice.exact
        right = bool(verdict and verdict.grade not in (GRADES[1:] if is_strict else ERRORS))
        learner, now = self._learner(), time.time()
        key = puzzle_key(puzzle := self._trainer.write(state))
        tried = learner.attempts.get(key, Attempts("", game.name, self._game.stored_rules, puzzle))
        attempts = tried._replace(name=learner.name, person=learner.person)
        # After one answer the puzzle is not due, so a second try or a double tap does not count.
        counted = False
        if attempts.is_due(now) and self._owner is not None:
            is_own = key in learner.own_errors or key in learner.of_leak
            counted, attempts = True, attempts.after(right, now, is_own)
            keep(self._store, self._owner, [attempts])
            learner.attempts[key] = attempts
        return {
            "right": right,
            "verdict": verdict.as_json() if verdict else None,
            "lesson": self._lesson(verdict.kind if verdict else None),
            "advice": advice.as_json(),
            "runner_up": runner_up(game, state),
            "counted": counted,
            "due": attempts.due or None,
            "due_sentence": _due_sentence(attempts, now),
            "progress": learner.progress(now),
        }

    def _lesson(self, leak: str | None) -> LessonView | None:
        kind = self._trainer.leaks[leak] if leak else None
        return {"title": kind.title, "advice": kind.advice} if kind else None

    def _learner(self) -> Learner:
        return find_learner(self._store, self._games, self._game, self._name, self._leak)


def _most_own(count: int) -> int:
    """Two puzzles in five are kept for fresh positions."""
    return count - count * 2 // 5


def _distinct(chosen: list[Chosen]) -> list[Chosen]:
    first: dict[str, Chosen] = {}
    for each in chosen:
        first.setdefault(puzzle_key(each[0]), each)
    return list(first.values())


def _due_sentence(attempts: Attempts, now: float) -> str:
    if not attempts.tries or attempts.due is None:
        return ""
    if days := round((attempts.due - now) / 86_400):
        return plural(
            "You will get this puzzle again in {count} day.",
            "You will get this puzzle again in {count} days.",
            days,
        )
    return msg("You will get this puzzle again soon.")
