"""The games as a front end offers them: what can be chosen, how to play, and their forms."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rollwise.coach import Coach, coach_for, position_options, read_position
from rollwise.games import GAMES, new_game, parse_game
from rollwise.games.errors import UnreadableError
from rollwise.games.field import Field
from rollwise.games.game import Game, Json, Option
from rollwise.games.registry import REGISTRY, Parts
from rollwise.tables.history import rules_in_words
from rollwise.text.messages import msg

_OPTION_KEYS = ("name", "kind", "help", "example", "choices")
_LEVEL_LABELS = {
    "easy": msg("Easy bot"),
    "medium": msg("Medium bot"),
    "hard": msg("Hard bot"),
    "best": msg("Best bot"),
}


def list_games() -> list[Json]:
    """Every game, with its usual rules and what a table may choose."""
    return [_listing(parts) for parts in REGISTRY]


def describe_rules(
    name: str,
    rules: Mapping[str, object] | None,
    seats: int | None = None,
    rule_file: str | None = None,
) -> Json:
    """Some rules, or a rule file's text, filled in and with how to play. Raises UnreadableError."""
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


def coaches_to_compare(
    name: str, rules: Mapping[str, object] | None
) -> tuple[Coach[Any, Any], Coach[Any, Any]]:
    """The coach for some rules, and the one for the rules that they are based on."""
    game = new_game(name, rules)
    usual = game.from_rules({"rules": game.rules["rules"]} if game.rule_sets else {})
    return coach_for(game), coach_for(usual)


def perfect_play(coach: Coach[Any, Any]) -> Json:
    """What the first seat gets out of a game with perfect play. It may have to solve the game."""
    value = coach.values(coach.game.start())[0] if coach.has_solver else None
    return {"value": value, "exact": coach.exact, "unit": coach.unit}


def prepare_advice(
    name: str, rules: Mapping[str, object] | None, position: Mapping[str, object]
) -> tuple[Coach[Any, Any] | None, Callable[[], Json]]:
    """The coach that a position must wait for, if any, and the call that ranks its moves.

    The call may have to solve the game, so the caller chooses where it runs. Raises
    UnreadableError at once for a position that cannot arise.
    """
    game, state = read_position(new_game(name, rules), position)
    coach = coach_for(game)
    return None if coach.is_quick(state) else coach, lambda: dict(coach.advise(state).as_json())


def _listing(parts: Parts) -> Json:
    game = new_game(parts.game.name)
    levels = coach_for(game).levels
    labels = next((each.choice_labels for each in game.options if each.name == "rules"), {})
    return {
        "name": game.name,
        "title": game.title,
        "pitch": game.pitch,
        "page": parts.page,
        "has_choices": game.has_choices,
        "seats": {"min": game.seat_counts[0], "max": game.seat_counts[-1]},
        "rules": game.rules,
        "rule_sets": [
            {
                "name": name,
                "title": title,
                "label": labels.get(name, name),
                "edition": game.edition_of(name),
            }
            for name, title in game.rule_sets.items()
        ],
        "options": [_option_json(option) for option in game.options],
        "levels": levels,
        "level_labels": {level: _LEVEL_LABELS.get(level, level) for level in levels},
        "position_options": [_option_json(option) for option in position_options(game.name)],
    }


def _option_json(option: Option) -> Json:
    return {key: getattr(option, key) for key in _OPTION_KEYS}


def _form(game: Game[Any], options: Iterable[Option], values: Json) -> list[Json]:
    fields = (option.field(game, values.get(option.name)) for option in options)
    return [_field_json(field) for field in fields if field]


def _field_json(field: Field) -> Json:
    return field._asdict() | {
        "fields": [_field_json(each) for each in field.fields],
        "switch": field.switch and _field_json(field.switch),
    }
