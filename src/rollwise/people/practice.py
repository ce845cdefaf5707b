"""Practice: puzzles from a player's own errors, repeated on a schedule, mixed with fresh ones."""

import json
import time
from collections import Counter, deque
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Any, Literal, NamedTuple, TypedDict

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
from rollwise.match.seats import PERSON, name_key, parse_name, spare_names
from rollwise.people.attempts import Attempts, attempts_of, keep
from rollwise.people.owners import owner_of
from rollwise.people.persons import Persons
from rollwise.people.puzzles import BoardView, board, read_puzzle
from rollwise.people.recent_play import RecentPlay
from rollwise.people.store import PeopleStore, SeatSummary
from rollwise.people.summaries import METHOD, games_to_review
from rollwise.people.training import TrainingHeading, heading
from rollwise.people.you import name_meant, your_name
from rollwise.tables.store import Selection
from rollwise.text.messages import joined, msg, plural

USUAL_COUNT, MOST_PUZZLES = 5, 50
#: Fresh puzzles are sought for this many of the player's costliest kinds of error.
_KINDS_SOUGHT = 3

PuzzleSource = Literal["again", "own", "fresh"]
_Chosen = tuple[Json, PuzzleSource]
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


class PracticeProgress(TypedDict):
    seen: int
    learnt: int
    #: The puzzles that are due again, and the player's own errors that are still untried.
    waiting: int
    tries: int
    right: int
    sentence: str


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


class _Learner(NamedTuple):
    """What is stored about the player who is practising. The dicts are by `_key`."""

    name: str
    person: str
    recent: RecentPlay
    attempts: dict[str, Attempts]
    #: The worst error of each kind in each recent game, as a puzzle, the costliest first.
    own_errors: dict[str, Json]
    #: The same for the leak that is being practised, which may be a kind of slip.
    of_leak: dict[str, Json]

    def waiting(self, now: float) -> list[_Chosen]:
        """The puzzles that are due again, the most overdue first, and then the untried errors."""
        due = [each for each in self.attempts.values() if each.is_due(now)]
        due.sort(key=lambda each: each.due or 0)
        untried = (puzzle for key, puzzle in self.own_errors.items() if key not in self.attempts)
        return [*((each.puzzle, "again") for each in due), *((each, "own") for each in untried)]

    def within_leak(self) -> "_Learner":
        """As if the errors of the leak that is being practised were the only puzzles."""
        attempts = {key: each for key, each in self.attempts.items() if key in self.of_leak}
        return self._replace(attempts=attempts, own_errors=self.of_leak)

    def progress(self, now: float) -> PracticeProgress:
        tried, waiting = self.attempts.values(), len(self.waiting(now))
        learnt = sum(each.due is None for each in tried)
        learnt_words = plural(
            "{learnt} of {count} puzzle learnt.",
            "{learnt} of {count} puzzles learnt.",
            len(tried),
            learnt=learnt,
        )
        waiting_words = plural("{count} error is waiting.", "{count} errors are waiting.", waiting)
        return {
            "seen": len(tried),
            "learnt": learnt,
            "waiting": waiting,
            "tries": sum(each.tries for each in tried),
            "right": sum(each.right for each in tried),
            "sentence": joined([learnt_words if tried else "", waiting_words if waiting else ""]),
        }


class Practice:
    """One player's practice under one choice of rules.

    Puzzles come from those of the `wanted` games that are already summarised. With no `name`, the
    player is whoever last finished such a game. What was done here as "Player" is yours. With a
    `leak`, every puzzle tests that one.
    """

    def __init__(
        self,
        store: PeopleStore,
        wanted: Selection,
        game: Game[Any],
        name: str | None = None,
        leak: str | None = None,
    ) -> None:
        self._store, self._wanted, self._owner = store, wanted, owner_of(wanted)
        self._game, self._trainer = game, trainer_for(game)
        with about("name"):
            self._name = None if name is None else parse_name(name)
        with about("leak"):
            self._leak = (
                None if leak is None else parse_word(leak, self._trainer.leaks, msg("leak"))
            )

    def progress(self) -> PracticeProgress:
        """It needs no solved values."""
        return self._load()[0].progress(time.time())

    def source_games(self) -> set[str]:
        """The ids of the games whose errors can become puzzles: each person's recent ones."""
        counts, ids = Counter[str](), set()
        for row in games_to_review(self._store, self._wanted, self._game):
            people = [name_key(row.seats[at].name) for at in row.people]
            counts.update(people)
            if any(counts[person] <= RECENT for person in people):
                ids.add(row.id)
        return ids

    def puzzles(self, count: object = USUAL_COUNT, seed: int | None = None) -> PuzzleSession:
        """Choose some puzzles. It stores nothing, and shows no answer. Raises UnreadableError."""
        with about("count"):
            count = parse_number(count, 1, MOST_PUZZLES, msg("The number of puzzles"))
        learner, players = self._load()
        now, dice, coach = time.time(), Random(seed), coach_for(self._game)
        if self._leak:
            weakest, chosen = (
                [self._leak],
                self._for_leak(self._leak, learner.within_leak(), count, dice),
            )
        else:
            weakest = learner.recent.weakest()[:_KINDS_SOUGHT]
            chosen = self._mixed(weakest, learner, count, dice)
        dice.shuffle(chosen)
        return {
            **heading(coach),
            "name": learner.name,
            "players": players,
            "weakest": weakest,
            "leak": self._leak,
            "lesson": self._lesson(self._leak),
            "puzzles": [self._puzzle_view(learner.name, *each) for each in chosen],
            "progress": learner.progress(now),
        }

    def _for_leak(self, leak: str, learner: _Learner, count: int, dice: Random) -> list[_Chosen]:
        """Where fresh positions are rare, the player's own errors fill the session."""
        waiting = learner.waiting(time.time())
        first = waiting[: _most_own(count)]
        states = positions_for(coach_for(self._game), count - len(first), leak, dice)
        fresh: list[_Chosen] = [(self._trainer.write(state), "fresh") for state in states]
        tried: list[_Chosen] = [(each, "own") for each in learner.own_errors.values()]
        if not (chosen := _distinct([*first, *fresh, *waiting, *tried])[:count]):
            none = msg("No puzzle of that kind was found under these rules.")
            raise UnreadableError(none, field="leak")
        return chosen

    def _mixed(
        self, weakest: list[str], learner: _Learner, count: int, dice: Random
    ) -> list[_Chosen]:
        own = learner.waiting(time.time())[: _most_own(count)]
        found = fresh_positions(coach_for(self._game), count - len(own), weakest, dice)
        fresh: list[_Chosen] = [(self._trainer.write(state), "fresh") for state, _ in found]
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
        advice, verdict = coach_for(game).advise(state), judge(game, state, move) if move else None
        # A slip is never an error, so in practising slips only the best move can be right.
        is_strict = self._leak and is_slip(self._leak) and advice.exact
        right = bool(verdict and verdict.grade not in (GRADES[1:] if is_strict else ERRORS))
        (learner, _), now = self._load(), time.time()
        key, rules = _key(puzzle := self._trainer.write(state)), self._game.stored_rules
        tried = learner.attempts.get(key, Attempts("", game.name, rules, puzzle))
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

    def _load(self) -> tuple[_Learner, list[str]]:
        """The player who is practising, and the names of all who have played these rules."""
        game, rules = self._game, json.dumps(self._game.rules, sort_keys=True)
        you = your_name(self._store, self._owner)
        meant = cache(partial(name_meant, you))
        games: dict[str, deque[SeatSummary]] = {}
        last_with_rules = None
        for seat in self._store.summaries(
            self._wanted._replace(game=game.name), [METHOD], bots=False
        ):
            if seat.summary["study"] and seat.summary["rules"] == rules:
                last_with_rules = meant(seat.name)
                games.setdefault(name_key(last_with_rules), deque(maxlen=RECENT)).append(seat)
        name = meant(self._name or last_with_rules or you or self._last_to_finish())
        recent, errors = RecentPlay(), []
        for seat in games.get(name_key(name), ()):
            recent.add(seat)
            if assessment := seat.summary["study"]:
                errors += [(kind, tally["worst"]) for kind, tally in assessment["errors"].items()]
        errors.sort(key=lambda error: -error[1]["loss"])
        puzzles = [(kind, worst["puzzle"]) for kind, worst in errors]
        own_errors = {_key(each): each for kind, each in puzzles if not is_slip(kind)}
        of_leak = {_key(each): each for kind, each in puzzles if kind == self._leak}
        attempts = {
            _key(each.puzzle): each
            for each in attempts_of(self._store, self._owner)
            if (name_key(meant(each.name)), each.game, each.rules)
            == (name_key(name), game.name, game.stored_rules)
        }
        person = Persons.of(self._store, self._owner).id_for(name)
        players = [meant(seats[-1].name) for seats in games.values()]
        return _Learner(name, person, recent, attempts, own_errors, of_leak), players

    def _last_to_finish(self) -> str:
        """A person of the newest finished game, whatever its rules, or else "Player"."""
        latest = self._store.rows(self._wanted._replace(statuses=("over",)), RECENT)
        names = (row.seats[at].name for row in latest for at in reversed(row.people))
        return next(names, next(spare_names(PERSON, ())))


def _most_own(count: int) -> int:
    """Two puzzles in five are kept for fresh positions."""
    return count - count * 2 // 5


def _distinct(chosen: list[_Chosen]) -> list[_Chosen]:
    first: dict[str, _Chosen] = {}
    for each in chosen:
        first.setdefault(_key(each[0]), each)
    return list(first.values())


def _key(puzzle: Json) -> str:
    return json.dumps(puzzle, sort_keys=True)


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
