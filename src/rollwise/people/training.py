"""The rules that somebody trains under: their coach, their heading, and their strategy chart."""

from collections.abc import Mapping
from typing import Any

from rollwise.coach import Coach, coach_for
from rollwise.coach.grades import Unit
from rollwise.coach.training.chart import StrategyChart
from rollwise.coach.training.trainer import trainer_for
from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.games.in_words import RulesInWords, rules_in_words
from rollwise.text.messages import msg


class TrainingHeading(RulesInWords):
    game: str
    rules: Json
    unit: Unit
    exact: bool
    #: Empty unless the values are estimates.
    note: str


class ChartView(TrainingHeading, StrategyChart):
    #: What perfect play gets out of a game.
    value: float


def training_coach(name: str, rules: Mapping[str, object] | None) -> Coach[Any, Any]:
    """The coach for puzzles and the chart, with as few seats as possible. Raises RollwiseError."""
    game = new_game(name, rules)
    coach = coach_for(game.from_rules(game.rules, game.seat_counts[0]))
    trainer_for(game).require_values(coach)
    return coach


def heading(coach: Coach[Any, Any]) -> TrainingHeading:
    game, note = coach.game, msg("These rules are not solved whole: values are estimates.")
    return {
        "game": game.name,
        "rules": game.rules,
        **rules_in_words(game),
        "unit": coach.unit,
        "exact": coach.exact,
        "note": "" if coach.exact else note,
    }


def chart(coach: Coach[Any, Any], step: int | None = None) -> ChartView:
    """The strategy on one page. It may have to solve the game."""
    return {
        **heading(coach),
        "value": coach.values(coach.game.start())[0],
        **trainer_for(coach.game).chart(coach, step),
    }
