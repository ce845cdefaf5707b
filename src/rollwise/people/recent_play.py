"""One player's level and leaks under one choice of rules, added up from their games' studies."""

from collections import Counter, deque
from itertools import accumulate, pairwise
from statistics import fmean
from typing import Any

from rollwise.coach.grades import Unit
from rollwise.coach.training.level import RECENT, level, sample_of
from rollwise.coach.training.trainer import ErrorKind, trainer_for
from rollwise.coach.wording import amount
from rollwise.games.game import Game, Json, S
from rollwise.people.store import SeatSummary
from rollwise.tables.replay import position
from rollwise.text.messages import msg, plural

#: The last of the leaks: all the choices that cost too little to be errors.
_SLIPS = "small-slips"
_SMALL_SLIPS = ErrorKind(msg("Small slips"), msg("Each of these costs little, but they add up."))


class Skill:
    def __init__(self) -> None:
        self._games = deque[SeatSummary](maxlen=2 * RECENT)
        self._helped = 0

    def add(self, seat: SeatSummary) -> None:
        """A seat is only known to have had help at some point, so its whole game is left out."""
        if not seat.summary["study"]:
            return
        if seat.assisted or seat.summary["stand_in"]:
            self._helped += 1
        else:
            self._games.append(seat)

    def as_json(self, game: Game[Any]) -> Json:
        left_out = plural(
            "The level and the leaks leave out {count} game with a hint, an undo or a stand-in.",
            "The level and the leaks leave out {count} games with a hint, an undo or a stand-in.",
            self._helped,
        )
        found = self._level()
        leaks = self._leaks(game, found)
        return {
            "rules": game.rules,
            "level": found,
            "leaks": leaks,
            "leaks_note": _leaks_note(found) if found and leaks else "",
            "level_note": left_out if self._helped else "",
        }

    @property
    def _for_the_level(self) -> list[SeatSummary]:
        # A share of wins is against one opponent. An average is the same at any table.
        return [
            seat
            for seat in self._games
            if seat.summary["unit"] == "points" or seat.summary["study"]["seats"] == 2
        ]

    def _level(self) -> Json | None:
        if not (games := self._for_the_level):
            return None
        latest = games[-1].summary
        perfect = latest["expected"] if latest["unit"] == "points" else 0.5
        samples = [sample_of(seat.summary["study"], seat.started) for seat in games]
        return dict(
            level(latest["unit"], perfect, all(seat.summary["exact"] for seat in games), samples)
        )

    @property
    def _recent(self) -> list[SeatSummary]:
        """The games of the leaks. They are the level's, if there is one, so that the two agree."""
        return (self._for_the_level or list(self._games))[-RECENT:]

    def weakest(self) -> list[str]:
        """The kinds of error in the recent games, the costliest first."""
        costs = Counter[str]()
        for seat in self._recent:
            costs.update({kind: each["cost"] for kind, each in errors_of(seat).items()})
        return [kind for kind, _ in costs.most_common()]

    def _leaks(self, game: Game[Any], level: Json | None) -> list[Json]:
        games = self._recent
        kinds = self.weakest() + [_SLIPS] * any(_SLIPS in _losses_of(seat) for seat in games)
        costs = [
            fmean(_losses_of(seat).get(kind, {}).get("cost", 0.0) for seat in games)
            for kind in kinds
        ]
        shown = costs
        if level and level["unit"] == "win" and costs:
            # The level allows for weak opponents, so its parts must as well.
            scale = (level["perfect"] - level["value"]) / sum(costs)
            costs = [cost * scale for cost in costs]
            shown = _rounded_to_add_up(costs)
        return [self._leak(game, *each) for each in zip(kinds, costs, shown, strict=True)]

    def _leak(self, game: Game[Any], kind: str, cost: float, shown: float) -> Json:
        games = self._recent
        unit: Unit = games[-1].summary["unit"]
        made = [(seat, _losses_of(seat)[kind]) for seat in games if kind in _losses_of(seat)]
        exact = all(seat.summary["exact"] for seat, _ in made)
        count = sum(errors["count"] for _, errors in made)
        seat, errors = max(made, key=lambda each: each[1]["worst"]["loss"])
        return {
            "kind": kind,
            **(_SMALL_SLIPS if kind == _SLIPS else trainer_for(game).kinds[kind])._asdict(),
            "count": count,
            "games": len(games),
            "per_game": count / len(games),
            "cost": cost,
            "unit": unit,
            "exact": exact,
            "sentence": plural(
                "{count} time, costing {cost} a game.",
                "{count} times, costing {cost} a game.",
                count,
                cost=amount(unit, shown, exact),
            ),
            "example": _example(game, seat, errors["worst"]),
        }


def _rounded_to_add_up(chances: list[float]) -> list[float]:
    """Each to a tenth of a percent, so that their sum is rounded too. None becomes 0."""
    sums = (round(each, 3) for each in accumulate(chances, initial=0.0))
    steps = (round(after - before, 3) for before, after in pairwise(sums))
    return [step or chance for step, chance in zip(steps, chances, strict=True)]


def _leaks_note(level: Json) -> str:
    return msg(
        "Together these cost {cost} a game, which is the gap between this level and perfect play.",
        cost=amount(level["unit"], level["perfect"] - level["value"], level["exact"]),
    )


def _losses_of(seat: SeatSummary) -> Json:
    """A seat's errors in one game, by kind, with its small slips as one more kind."""
    slips = seat.summary["study"].get("slips")
    return errors_of(seat) | ({_SLIPS: slips} if slips else {})


def errors_of(seat: SeatSummary) -> Json:
    """A seat's errors in one game, by kind."""
    errors: Json = seat.summary["study"]["errors"]
    return errors


def shown_position(game: Game[S], state: S, name: str) -> Json:
    """A position with no table: the seat to move is the player's, and the others have no names."""
    others = iter(range(1, game.seats))
    names = [
        name
        if seat == state.to_move
        else msg("Opponent")
        if game.seats == 2
        else msg("Opponent {number}", number=next(others))
        for seat in range(game.seats)
    ]
    return {"names": names, "position": position(game, state, None)}


def _example(game: Game[Any], seat: SeatSummary, worst: Json) -> Json:
    seated, state = trainer_for(game).read(worst["puzzle"])
    words, best_words = (seated.check(state, worst[key]).words for key in ("move", "best"))
    cost = amount(seat.summary["unit"], worst["loss"], seat.summary["exact"])
    return {
        **worst,
        "table": seat.id,
        "started": seat.started,
        "words": words,
        "best_words": best_words,
        "sentence": msg(
            "{name} chose {move}, but {best} was better by {cost}.",
            name=seat.name,
            move=words,
            best=best_words,
            cost=cost,
        ),
        **shown_position(seated, state, seat.name),
    }
