"""Practice: a player's own errors on a spaced schedule, mixed with fresh positions."""

import json
import time
from collections import deque
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from rollwise.coach import Coach, coach_for
from rollwise.coach.grades import ERRORS
from rollwise.coach.training.level import RECENT
from rollwise.coach.training.new_puzzles import fresh_positions
from rollwise.coach.training.trainer import trainer_for
from rollwise.coach.verdict import judge
from rollwise.games import new_game
from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import Game, Json
from rollwise.games.parsing import parse_number
from rollwise.match.seats import PERSON, name_key, parse_name, spare_names
from rollwise.people import attempts as progress
from rollwise.people.attempts import Attempts
from rollwise.people.recent_play import Skill, errors_of, shown_position
from rollwise.people.store import SeatSummary
from rollwise.people.summaries import METHOD
from rollwise.tables.history import rules_in_words
from rollwise.tables.player import Player
from rollwise.text.messages import joined, msg, plural

USUAL_COUNT, MOST_PUZZLES = 5, 50
_WEAKEST = 3
_SOURCES = {
    "again": msg("Back for another try"),
    "own": msg("From a game of yours"),
    "fresh": msg("A new position"),
}


def training_coach(name: str, rules: Mapping[str, object] | None) -> Coach[Any, Any]:
    """The coach for puzzles and the chart: of the fewest seats. Raises RollwiseError."""
    game = new_game(name, rules)
    coach = coach_for(game.from_rules(game.rules, game.seat_counts[0]))
    trainer_for(game).require_values(coach)
    return coach


def chart(coach: Coach[Any, Any], step: int | None = None) -> Json:
    """The strategy on one page. It may have to solve the game."""
    game = coach.game
    return {
        **_heading(coach),
        "value": coach.values(game.start())[0],
        **trainer_for(game).chart(coach, step),
    }


def _heading(coach: Coach[Any, Any]) -> Json:
    game = coach.game
    note = "" if coach.exact else msg("These rules are not solved whole: values are estimates.")
    about_values = {"unit": coach.unit, "exact": coach.exact, "note": note}
    return {"game": game.name, "rules": game.rules, **rules_in_words(game), **about_values}


class Practice:
    """One player's practice under one choice of rules. Games count once they are summarised."""

    def __init__(self, player: Player, game: Game[Any], name: str | None = None) -> None:
        self._store, self._game = player.room.store, game
        self._owner = progress.owner_of(player.games)
        self._trainer, self._skill = trainer_for(game), Skill()
        self._player = player
        with about("name"):
            self._name = None if name is None else parse_name(name)

    def _read(self) -> None:
        """Find the player's recent games and attempts. By default it is whoever played last."""
        game, rules = self._game, json.dumps(self._game.rules, sort_keys=True)
        games: dict[str, deque[SeatSummary]] = {}
        latest, at_any_game = None, next(spare_names(PERSON, ()))
        for seat in self._store.summaries(self._player.games, METHOD, bots=False):
            summary, at_any_game = seat.summary, seat.name
            if summary["study"] and (summary["game"], summary["rules"]) == (game.name, rules):
                games.setdefault(name_key(latest := seat.name), deque(maxlen=RECENT)).append(seat)
        self.name = self._name or latest or at_any_game
        self._names = [seats[-1].name for seats in games.values()]
        self._games = games.get(name_key(self.name), deque())
        self._attempts = {
            each.key: each
            for each in progress.attempts_of(self._store, self._owner)
            if (name_key(each.name), each.game, each.rules)
            == (name_key(self.name), game.name, game.stored_rules)
        }

    def _untried(self, puzzle: Json) -> Attempts:
        return Attempts(self.name, self._game.name, self._game.stored_rules, puzzle)

    def _own_errors(self) -> dict[str, Attempts]:
        """The worst error of each kind in each recent game, the costliest first."""
        worst = [each["worst"] for seat in self._games for each in errors_of(seat).values()]
        worst.sort(key=lambda error: -error["loss"])
        return {each.key: each for each in (self._untried(error["puzzle"]) for error in worst)}

    def puzzles(self, count: object = USUAL_COUNT, seed: int | None = None) -> Json:
        """A session. It changes nothing, and gives no answer away. Raises UnreadableError."""
        with about("count"):
            count = parse_number(count, 1, MOST_PUZZLES, msg("The number of puzzles"))
        self._read()
        now, dice, coach = time.time(), Random(seed), coach_for(self._game)
        due = [each for each in self._attempts.values() if each.is_due(now)]
        due.sort(key=lambda each: each.due or 0)
        new = [each for key, each in self._own_errors().items() if key not in self._attempts]
        waiting = [*((each.puzzle, "again") for each in due), *((e.puzzle, "own") for e in new)]
        chosen = waiting[: count - count * 2 // 5]
        for seat in self._games:
            self._skill.add(seat)
        weakest = self._skill.weakest()[:_WEAKEST]
        fresh = fresh_positions(coach, count - len(chosen), weakest, dice)
        written = (self._trainer.write(state) for state, _ in fresh)
        chosen += [(each, "fresh") for each in written if all(each != old for old, _ in chosen)]
        if not chosen:
            raise UnreadableError(msg("These rules leave no choice hard enough for a puzzle."))
        dice.shuffle(chosen)
        return {
            **_heading(coach),
            "name": self.name,
            "players": self._names,
            "weakest": weakest,
            "puzzles": [self._puzzle_json(*each) for each in chosen],
            "progress": self._progress(now),
        }

    def _puzzle_json(self, puzzle: Json, source: str) -> Json:
        game, state = self._trainer.read(puzzle)
        shown = shown_position(game, state, self.name)
        return {"puzzle": puzzle, "source": source, "source_words": _SOURCES[source], **shown}

    def prepare_answer(
        self, puzzle: object, move: str | None
    ) -> tuple[Coach[Any, Any], Callable[[], Json]]:
        """The coach that an answer must wait for, and the call that grades it and keeps it.

        No move means giving up. Raises at once for a puzzle or a move that cannot be.
        """
        with about("puzzle"):
            game, state = progress.read_puzzle(self._game, puzzle)
        made = None if move is None else game.check(state, move)
        return coach_for(game), lambda: self._answer(game, state, made)

    def _answer(self, game: Game[Any], state: Any, move: str | None) -> Json:
        advice, verdict = coach_for(game).advise(state), move and judge(game, state, move)
        right = bool(verdict and verdict.grade not in ERRORS)
        self._read()
        now, untried = time.time(), self._untried(self._trainer.write(state))
        attempts = self._attempts.get(untried.key, untried)
        # A second try, or a second tap, comes before the puzzle is due and so does not count.
        if (counted := attempts.is_due(now)) and self._owner is not None:
            attempts = attempts.after(right, now, untried.key in self._own_errors())
            progress.keep(self._store, self._owner, [attempts])
            self._attempts[attempts.key] = attempts
        kind = self._trainer.kinds[verdict.kind] if verdict and verdict.kind else None
        return {
            "right": right,
            "verdict": verdict.as_json() if verdict else None,
            "lesson": kind and kind._asdict(),
            "advice": advice.as_json(),
            "counted": counted and self._owner is not None,
            "due": attempts.due or None,
            "due_sentence": _due_sentence(attempts, now),
            "progress": self._progress(now),
        }

    def _progress(self, now: float) -> Json:
        every = self._attempts.values()
        learnt, due = sum(e.due is None for e in every), sum(e.is_due(now) for e in every)
        waiting = due + len(self._own_errors().keys() - self._attempts.keys())
        sentences = [
            plural(
                "{learnt} of {count} puzzle learnt.",
                "{learnt} of {count} puzzles learnt.",
                len(every),
                learnt=learnt,
            )
            if every
            else "",
            plural("{count} error is waiting.", "{count} errors are waiting.", waiting)
            if waiting
            else "",
        ]
        return {
            "seen": len(every),
            "learnt": learnt,
            "waiting": waiting,
            "tries": sum(each.tries for each in every),
            "right": sum(each.right for each in every),
            "sentence": joined(sentences),
        }


def _due_sentence(attempts: Attempts, now: float) -> str:
    if not attempts.tries or attempts.due is None:
        return ""
    if days := round((attempts.due - now) / 86_400):
        return plural("It comes back in {count} day.", "It comes back in {count} days.", days)
    return msg("It comes back soon.")
