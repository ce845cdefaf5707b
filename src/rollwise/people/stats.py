"""Results, loss and luck over many games. Memory does not grow with their number."""

import heapq
import json
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from rollwise.games import new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.parsing import FACES, quote
from rollwise.match.seats import name_key
from rollwise.people.highlights import Feats
from rollwise.people.recent_play import Skill
from rollwise.people.store import SeatSummary
from rollwise.people.summaries import METHOD, RESULTS_ONLY, summarise_new_games
from rollwise.tables.history import rules_in_words
from rollwise.tables.room import EVERY_TABLE, Room
from rollwise.tables.store import Selection
from rollwise.text.messages import msg, plural

#: A timeline has at most this many points, each for some games in a row.
MOST_POINTS = 60


def stats(
    room: Room,
    name: str | None = None,
    wanted: Selection = EVERY_TABLE,
    progress: Callable[[float], None] | None = None,
) -> Json:
    """Every person's finished games, or one player's. Raises UnreadableError for a stranger."""
    return added_up(room, name, wanted, summarise_new_games(room, wanted, progress))


def added_up(room: Room, name: str | None, wanted: Selection, left_out: Sequence[str]) -> Json:
    """`stats` from the summaries that there are. `left_out` says why some games have none."""
    key = lru_cache(maxsize=1024)(name_key)
    players: dict[str, _Career] = {}
    pending = room.store.count_summarised(wanted, RESULTS_ONLY)
    methods = [METHOD, RESULTS_ONLY] if pending else [METHOD]
    kept = (room.store.summaries(wanted, method, bots=True) for method in methods)
    for _, game in groupby(heapq.merge(*kept, key=attrgetter("started")), attrgetter("id")):
        seats = {key(seat.name): seat for seat in game if not seat.summary["left"]}
        for who, seat in seats.items():
            if not seat.bot if name is None else who == key(name):
                if who not in players:
                    players[who] = _Career()
                players[who].add(seat, {other: seats[other] for other in seats if other != who})
    if name is not None and not players:
        raise UnreadableError(msg("Nobody called {name} has finished a game.", name=quote(name)))
    listed = sorted((player.as_json() for player in players.values()), key=lambda p: -p["games"])
    games = pending + room.store.count_summarised(wanted, METHOD)
    found = {"games": games if name is None else listed[0]["games"], "players": listed}
    notes = {"left_out": left_out, "pending": pending}
    return found | {name: note for name, note in notes.items() if note}


@dataclass
class _Period:
    """Some games in a row, added up. Of one that a bot helped in, only own choices count."""

    games: int = 0
    assisted: int = 0
    stand_in: int = 0
    started: float = 0
    score: float = 0
    luck: float = 0
    games_with_luck: int = 0
    loss: float = 0
    decisions: int = 0

    def add(self, seat: SeatSummary) -> None:
        self.games += 1
        self.assisted += seat.assisted
        self.started += seat.started
        self.loss += seat.summary["loss"]
        self.decisions += seat.summary["decisions"]
        if seat.summary["stand_in"]:
            self.stand_in += 1
            return
        self.score += seat.summary["score"]
        if seat.summary["luck"] is not None:
            self.luck += seat.summary["luck"]
            self.games_with_luck += 1

    @staticmethod
    def joined(periods: "list[_Period]") -> "_Period":
        return _Period(*map(sum, zip(*(vars(each).values() for each in periods), strict=True)))

    def as_json(self) -> Json:
        return {
            "started": self.started / self.games,
            "games": self.games,
            "assisted": self.assisted,
            "stand_in": self.stand_in,
            "score": _mean(self.score, self.games - self.stand_in),
            "luck": _mean(self.luck, self.games_with_luck),
            "loss_per_decision": _mean(self.loss, self.decisions),
        }


def _mean(total: float, count: int) -> float | None:
    return total / count if count else None


@dataclass
class _ByRules:
    """One player's games under one choice of rules."""

    unit: str
    exact: bool = True
    on_pad: int = 0
    feats: Feats = field(default_factory=Feats)
    skill: Skill = field(default_factory=Skill)
    results: Counter[str | None] = field(default_factory=Counter)
    best: int | None = None
    best_unassisted: int | None = None
    periods: list[_Period] = field(default_factory=list)
    period_length: int = 1

    def add(self, seat: SeatSummary, others: Mapping[str, SeatSummary]) -> None:
        self.skill.add(seat)
        if seat.summary["pad"]:
            self.on_pad += 1
        elif "pending" not in seat.summary:
            self.unit = seat.summary["unit"]
            self.exact &= seat.summary["exact"]
        if not seat.summary["stand_in"]:
            self.feats.add(seat, others)
            score = seat.summary["score"]
            self.results[seat.summary["result"]] += 1
            self.best = max(self.best or 0, score)
            if not seat.assisted:
                self.best_unassisted = max(self.best_unassisted or 0, score)
        if not self.periods or self.periods[-1].games == self.period_length:
            if len(self.periods) == MOST_POINTS:
                self.periods = [
                    _Period.joined(self.periods[at : at + 2]) for at in range(0, MOST_POINTS, 2)
                ]
                self.period_length *= 2
            self.periods.append(_Period())
        self.periods[-1].add(seat)

    def as_json(self, game: Game[Any]) -> Json:
        whole = _Period.joined(self.periods)
        means = whole.as_json()
        return {
            "game": game.name,
            **rules_in_words(game),
            "unit": self.unit,
            "exact": self.exact,
            "games": whole.games,
            "assisted": whole.assisted,
            "stand_in": whole.stand_in,
            "stand_in_sentence": _stand_in_sentence(whole.stand_in),
            "contests": self.results.total() - self.results[None],
            **{result: self.results[result] for result in ("wins", "ties", "losses")},
            "best": self.best,
            "best_unassisted": self.best_unassisted,
            "mean_score": means["score"],
            "decisions": whole.decisions,
            "loss_per_decision": means["loss_per_decision"],
            "mean_luck": means["luck"],
            "timeline": [period.as_json() for period in self.periods],
            "on_pad": self.on_pad,
            "on_pad_sentence": _pad_sentence(self.on_pad if self.on_pad < whole.games else 0),
            **self.feats.as_json(game),
            **self.skill.as_json(game),
        }


def _stand_in_sentence(games: int) -> str:
    if not games:
        return ""
    return plural(
        "A bot helped finish {count} game. Scores, results and luck leave it out.",
        "A bot helped finish {count} games. Scores, results and luck leave them out.",
        games,
    )


def _pad_sentence(games: int) -> str:
    if not games:
        return ""
    return plural(
        "{count} game was kept on a score pad. Loss and luck leave it out.",
        "{count} games were kept on a score pad. Loss and luck leave them out.",
        games,
    )


@dataclass
class _Career:
    """All of one player's games."""

    name: str = ""
    faces: list[int] = field(default_factory=lambda: [0] * len(FACES))
    groups: dict[tuple[str, str], _ByRules] = field(default_factory=dict)

    def add(self, seat: SeatSummary, others: Mapping[str, SeatSummary]) -> None:
        summary = seat.summary
        self.name = seat.name
        self.faces = list(map(int.__add__, self.faces, summary["faces"]))
        rules = summary["game"], summary["rules"]
        if rules not in self.groups:
            self.groups[rules] = _ByRules(summary["unit"])
        self.groups[rules].add(seat, others)

    def as_json(self) -> Json:
        groups = [
            group.as_json(new_game(game, json.loads(rules)))
            for (game, rules), group in self.groups.items()
        ]
        return {
            "name": self.name,
            "games": sum(group["games"] for group in groups),
            "faces": self.faces,
            "fair": sum(self.faces) / len(FACES),
            "faces_sentence": faces_sentence(self.faces),
            "groups": sorted(groups, key=lambda group: -group["games"]),
        }


def chance_of_spread(faces: list[int]) -> float:
    """How often fair dice fall at least this unevenly: Pearson's test, five degrees of freedom."""
    fair = sum(faces) / len(FACES)
    half = sum((count - fair) ** 2 / fair for count in faces) / 2
    tail = 2 * math.sqrt(half / math.pi) * math.exp(-half) * (1 + 2 * half / 3)
    return math.erfc(math.sqrt(half)) + tail


def faces_sentence(faces: list[int]) -> str:
    thrown = sum(faces)
    if thrown < 5 * len(FACES):
        return msg("Too few dice have been thrown to say anything about them.")
    if (chance := chance_of_spread(faces)) < 0.01:
        return msg(
            "In {thrown:,} throws, fair dice are this uneven less than 1% of the time: "
            "that is rare.",
            thrown=thrown,
        )
    return msg(
        "In {thrown:,} throws, fair dice are this uneven {chance:.0%} of the time: "
        "nothing unusual.",
        thrown=thrown,
        chance=chance,
    )
