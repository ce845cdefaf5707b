"""Results, loss and luck over many games. Memory does not grow with their number."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from functools import lru_cache

from rollwise.coach import coach_for
from rollwise.coach.review import accounts
from rollwise.games import GAMES
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.games.parsing import FACES, counted, quote
from rollwise.match import Match
from rollwise.match.seats import name_key
from rollwise.store import games, summaries
from rollwise.store.errors import NoSuchTableError
from rollwise.store.summaries import Played
from rollwise.tables.room import Room

#: Raise this when `_summaries` would give other figures, and the kept ones are computed again.
METHOD = 2
MOST_POINTS = 60
_BATCH = 200


def stats(
    room: Room,
    name: str | None = None,
    token_hash: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Json:
    """Every person's finished games, or one player's. Raises UnreadableError for a stranger."""
    _sum_up_new_games(room, new_games(room, token_hash), progress)
    return kept_stats(room, name, token_hash)


def new_games(room: Room, token_hash: str | None) -> list[str]:
    """The finished games that are yet to be summed up."""
    with room.database.reading() as connection:
        return summaries.lacking(connection, METHOD, games.held_by(token_hash))


def sum_up(room: Room, id: str, match: Match) -> None:
    """Review one of the `new_games`, and keep its summary."""
    found = {id: _summaries(match)}
    with room.database.writing() as connection:
        summaries.keep(connection, METHOD, found)


def kept_stats(room: Room, name: str | None, token_hash: str | None, left_out: int = 0) -> Json:
    """`stats` from the summaries alone, when so many games have none."""
    wanted = games.held_by(token_hash)
    key = lru_cache(maxsize=1024)(name_key)
    players: dict[str, _Player] = {}
    with room.database.reading() as connection:
        count = summaries.count(connection, wanted) - left_out
        for seat in summaries.played(connection, wanted, bots=name is not None):
            if name is None or key(seat.name) == key(name):
                if key(seat.name) not in players:
                    players[key(seat.name)] = _Player()
                players[key(seat.name)].add(seat)
    if name is not None and not players:
        raise UnreadableError(f"Nobody called {quote(name)} has finished a game.")
    listed = sorted((player.as_json() for player in players.values()), key=lambda p: -p["games"])
    return {"games": count if name is None else listed[0]["games"], "players": listed}


def _sum_up_new_games(room: Room, new: list[str], progress: Callable[[float], None] | None) -> None:
    for first in range(0, len(new), _BATCH):
        batch = {}
        for done, id in enumerate(new[first : first + _BATCH], start=first + 1):
            with suppress(NoSuchTableError):
                batch[id] = _summaries(room.table(id).match)
            if progress:
                progress(done / len(new))
        with room.database.writing() as connection:
            summaries.keep(connection, METHOD, batch)


def _summaries(match: Match) -> list[Json]:
    game, winners = match.game, match.winners
    # A game without a coach has results and dice, but no account.
    reviewed = accounts(match) if coach_for(game).has_solver else [None] * game.seats
    found = []
    for seat, account in enumerate(reviewed):
        steps = {at: step for at, step in enumerate(match.steps) if step.seat == seat}
        by_bot = match.stand_in_steps.intersection(steps)
        faces = Counter(die for at, step in steps.items() if at not in by_bot for die in step.dice)
        won = "ties" if len(winners) > 1 else "wins"
        found.append(
            {
                "version": match.version,
                "game": game.name,
                "variant": game.variant,
                "result": None if game.seats == 1 else won if seat in winners else "losses",
                "score": match.scores[seat],
                "stand_in": bool(by_bot),
                "faces": [faces[face] for face in FACES],
                "unit": account.unit if account else "win",
                "exact": account.exact if account else False,
                "luck": account.luck if account else None,
                "loss": account.own_loss if account else 0.0,
                "decisions": account.decisions if account else 0,
            }
        )
    return found


@dataclass
class _Run:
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

    def add(self, seat: Played) -> None:
        self.games += 1
        self.assisted += seat.assisted
        self.started += seat.started
        self.loss += seat.summary["loss"]
        self.decisions += seat.summary["decisions"]
        if seat.summary.get("stand_in"):
            self.stand_in += 1
            return
        self.score += seat.summary["score"]
        if seat.summary["luck"] is not None:
            self.luck += seat.summary["luck"]
            self.games_with_luck += 1

    @staticmethod
    def joined(runs: "list[_Run]") -> "_Run":
        return _Run(*map(sum, zip(*map(astuple, runs), strict=True)))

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
class _Group:
    """One player's games under one choice of rules."""

    unit: str
    exact: bool = True
    results: Counter[str | None] = field(default_factory=Counter)
    best: int | None = None
    best_unassisted: int | None = None
    runs: list[_Run] = field(default_factory=list)
    run_length: int = 1

    def add(self, seat: Played) -> None:
        self.exact &= seat.summary["exact"]
        if not seat.summary.get("stand_in"):
            score = seat.summary["score"]
            self.results[seat.summary["result"]] += 1
            self.best = max(self.best or 0, score)
            if not seat.assisted:
                self.best_unassisted = max(self.best_unassisted or 0, score)
        if not self.runs or self.runs[-1].games == self.run_length:
            if len(self.runs) == MOST_POINTS:
                self.runs = [_Run.joined(self.runs[at : at + 2]) for at in range(0, MOST_POINTS, 2)]
                self.run_length *= 2
            self.runs.append(_Run())
        self.runs[-1].add(seat)

    def as_json(self) -> Json:
        whole = _Run.joined(self.runs)
        means = whole.as_json()
        return {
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
            "timeline": [run.as_json() for run in self.runs],
        }


def _stand_in_sentence(games: int) -> str:
    if not games:
        return ""
    return (
        f"A bot helped finish {counted(games, 'game')}. "
        f"Scores, results and luck leave {'it' if games == 1 else 'them'} out."
    )


@dataclass
class _Player:
    name: str = ""
    faces: list[int] = field(default_factory=lambda: [0] * len(FACES))
    groups: dict[tuple[str, str], _Group] = field(default_factory=dict)

    def add(self, seat: Played) -> None:
        summary = seat.summary
        self.name = seat.name
        self.faces = list(map(int.__add__, self.faces, summary["faces"]))
        rules = summary["game"], summary["variant"]
        if rules not in self.groups:
            self.groups[rules] = _Group(summary["unit"])
        self.groups[rules].add(seat)

    def as_json(self) -> Json:
        groups = [
            {"game": game, "title": GAMES[game].title, "variant": variant, **group.as_json()}
            for (game, variant), group in self.groups.items()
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
        return "Too few dice have been thrown to say anything about them."
    chance = chance_of_spread(faces)
    often = "less than 1%" if chance < 0.01 else f"{chance:.0%}"
    verdict = "that is rare" if chance < 0.01 else "nothing unusual"
    return f"In {thrown:,} throws, fair dice are this uneven {often} of the time: {verdict}."
