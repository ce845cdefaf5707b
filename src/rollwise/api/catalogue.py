"""What a front end needs to offer the games: their options, how to play, and advice."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict

from rollwise.coach import Coach, coach_for, position_options, read_position
from rollwise.coach.advice import AdviceView
from rollwise.coach.bots import LEVELS
from rollwise.coach.grades import Unit
from rollwise.games import GAMES, new_game, parse_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Game, Json, Scene
from rollwise.games.in_words import RulesInWords, rules_in_words
from rollwise.games.options import FieldView, Option, OptionView
from rollwise.games.registry import REGISTRY, Parts
from rollwise.text.messages import msg

_LEVEL_LABELS = {
    "easy": msg("Easy bot"),
    "medium": msg("Medium bot"),
    "hard": msg("Hard bot"),
    "best": msg("Best bot"),
}


class SeatRange(TypedDict):
    min: int
    max: int


class RuleSetListing(TypedDict):
    name: str
    #: What the game is called under this rule set, and what a form calls the rule set.
    title: str
    label: str
    edition: int


class GameListing(TypedDict):
    name: str
    title: str
    pitch: str
    #: The module of the page that draws this game.
    page: str
    has_choices: bool
    seats: SeatRange
    #: The usual rules.
    rules: Json
    #: What set-up offers first, by the reader's language: `{"rules": "kniffel"}` in German.
    familiar_rules: Json
    rule_sets: list[RuleSetListing]
    options: list[OptionView]
    #: The bots' levels, and the label of each.
    levels: Sequence[str]
    level_labels: dict[str, str]
    position_options: list[OptionView]


class DescribedRules(RulesInWords):
    rules: Json
    #: The rules for an editor to start from, without any default that follows another rule.
    chosen_rules: Json
    rule_file: str | None
    has_solver: bool
    how_to_play: list[str]
    #: The position at the start of a game.
    scene: Scene
    #: The forms for choosing the rules, and for describing a position.
    rule_fields: list[FieldView]
    position_fields: list[FieldView]


class PerfectPlay(TypedDict):
    """What the first seat gets out of a game with perfect play."""

    #: None if these rules have no solver.
    value: float | None
    exact: bool
    unit: Unit


def list_games() -> list[GameListing]:
    """Every game, with its usual rules and what a table may choose."""
    return [_listing(parts) for parts in REGISTRY]


def describe_rules(
    name: str,
    rules: Mapping[str, object] | None,
    seats: int | None = None,
    rule_file: str | None = None,
) -> DescribedRules:
    """Describe some rules, or those in the text of a rule file. Raises UnreadableError."""
    if rule_file is None:
        game = new_game(name, rules, seats)
    elif rules:
        raise UnreadableError(msg("Give either rules or a rule file, not both."))
    else:
        game = GAMES[parse_game(name)].from_rule_file(rule_file, seats)
    return {
        "rules": game.rules,
        "chosen_rules": game.chosen_rules,
        "rule_file": game.rule_file,
        **rules_in_words(game),
        "has_solver": coach_for(game).has_solver,
        "how_to_play": game.how_to_play(),
        "scene": game.scene(game.start()),
        "rule_fields": _form(game, game.options, game.rules),
        "position_fields": _form(game, position_options(game.name), {}),
    }


def without_house_rules(game: Game[Any]) -> Game[Any]:
    return game.from_rules({"rules": game.rules["rules"]} if game.rule_sets else {})


def perfect_play(coach: Coach[Any, Any]) -> PerfectPlay:
    """This may have to solve the game."""
    value = coach.values(coach.game.start())[0] if coach.has_solver else None
    return {"value": value, "exact": coach.exact, "unit": coach.unit}


def prepare_advice(
    name: str, rules: Mapping[str, object] | None, position: Mapping[str, object]
) -> tuple[Coach[Any, Any] | None, Callable[[], AdviceView]]:
    """The coach whose values must be ready first, if any, and a call that ranks the moves.

    The call may have to solve the game, so the caller chooses where it runs. Raises
    UnreadableError at once for a position that cannot arise.
    """
    game, state = read_position(new_game(name, rules), position)
    coach = coach_for(game)
    return None if coach.solver.is_quick(state) else coach, lambda: coach.advise(state).as_json()


def _listing(parts: Parts) -> GameListing:
    game = new_game(parts.game.name)
    labels = next((each.choice_labels for each in game.options if each.name == "rules"), {})
    return {
        "name": game.name,
        "title": game.title,
        "pitch": game.pitch,
        "page": parts.page,
        "has_choices": game.has_choices,
        "seats": {"min": game.seat_counts[0], "max": game.seat_counts[-1]},
        "rules": game.rules,
        "familiar_rules": game.familiar_rules(),
        "rule_sets": [
            {
                "name": name,
                "title": title,
                "label": labels.get(name, name),
                "edition": game.edition_of(name),
            }
            for name, title in game.rule_sets.items()
        ],
        "options": [option.as_json() for option in game.options],
        "levels": LEVELS,
        "level_labels": {level: _LEVEL_LABELS[level] for level in LEVELS},
        "position_options": [option.as_json() for option in position_options(game.name)],
    }


def _form(game: Game[Any], options: Iterable[Option], values: Json) -> list[FieldView]:
    fields = (option.field(game, values.get(option.name)) for option in options)
    return [field.as_json() for field in fields if field]
