"""Arguments and flags that several commands share, so that they are spelled alike in all."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from typing import Annotated, Any

import typer

from rollwise.games import GAMES, local_rules, new_game, parse_game
from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.options import Option
from rollwise.games.parsing import parse_number
from rollwise.text.messages import joined, listed, msg

CommandFunction = Callable[..., None]


def _games() -> list[tuple[str, str]]:
    rule_sets = [each for game in GAMES.values() for each in game.rule_sets.items()]
    return [*((name, game.pitch) for name, game in GAMES.items()), *rule_sets]


def game_ids() -> list[tuple[str, str]]:
    """The latest games, for the shell to complete."""
    from rollwise.store import opened_room

    found = [("last", "the game played last")]
    with suppress(RollwiseError), opened_room() as room:
        for row in room.history(limit=50):
            found.append((row.id, f"{row.game}: {listed(seat.name for seat in row.seats)}"))
    return found


GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help=f"One of {listed(GAMES, 'or')}, or a rule set such as yahtzee.",
        autocompletion=_games,
    ),
]
ID_HELP = "A game's id or its first letters, or last."
GameId = Annotated[str, typer.Argument(metavar="ID", help=ID_HELP, autocompletion=game_ids)]
IdOrFile = Annotated[
    str,
    typer.Argument(
        metavar="ID|FILE", help=f"{ID_HELP} Or an exported game.", autocompletion=game_ids
    ),
]
Date = Annotated[
    str | None, typer.Option("--date", metavar="DATE", help="When it was played: 2024-03-17.")
]
Since = Annotated[str | None, typer.Option(metavar="DATE", help="From this day on: 2024-03-17.")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="Up to and including this day.")]
BestOf = Annotated[
    int | None, typer.Option(metavar="N", help="Make the evening a best of N games.")
]
HeadStart = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=N", help="Give a seat points, or blocks in the race. Repeatable."),
]
Even = Annotated[bool, typer.Option("--even", help="Take the head starts from handicap.")]
Plays = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=KIND",
        help="For an even game, how well somebody plays: child, beginner, regular or expert.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def with_options(
    into: str,
    options: Mapping[str, Sequence[Option]],
    heading: str,
    read: Callable[[str, Json], Json] | None = None,
) -> Callable[[CommandFunction], CommandFunction]:
    """Give a command a flag for each option of each game.

    The flags that were given reach the command as one dict, in its parameter named `into`.
    `read(game as typed, dict)` may change that dict first.

    If the command has a `game` parameter, a flag of any other game is refused. An option cannot
    share its name with a parameter of the command, such as `dice`, `seed` or `players`.
    """
    owners: dict[str, dict[str, Option]] = {}
    for game, own in options.items():
        for option in (each for each in own if each.has_flag):
            owners.setdefault(option.name, {})[game] = option

    def decorate(command: CommandFunction) -> CommandFunction:
        @wraps(command)
        def with_flags(**values: Any) -> None:
            given = {name: value for name in owners if (value := values.pop(name)) is not None}
            typed = values.get("game", next(iter(options)))
            if "game" in values:
                values["game"] = parse_game(typed)
                _refuse_other_games_flags(given, values["game"], owners)
            given = read(typed, given) if read else given
            command(**values, **{into: given})

        signature = inspect.signature(command)
        parameters = [each for each in signature.parameters.values() if each.name != into]
        parameters += [_parameter(by_game, heading) for by_game in owners.values()]
        with_flags.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_flags

    return decorate


def with_rules(*games: str) -> Callable[[CommandFunction], CommandFunction]:
    """Give a command the RULES flags of some games, or of all, as its keyword `rules`."""
    options = {name: GAMES[name].options for name in games or GAMES}
    return with_options("rules", options, "Rules", local_rules)


#: The RULES flags, for a command whose game may be left out. They reach it as they were typed.
rule_flags = with_options("rules", {name: game.options for name, game in GAMES.items()}, "Rules")


def game_for_players(name: str, rules: Json, players: str | None) -> Game[Any]:
    """The game for `--players`, or else for its usual seats. Raises UnreadableError."""
    game = new_game(name, rules)
    if players is None:
        return game
    counts = game.seat_counts
    return new_game(name, rules, parse_number(players, counts[0], counts[-1], "--players"))


def flag(name: str) -> str:
    """An option as the command line spells it."""
    return "--" + name.replace("_", "-")


def _refuse_other_games_flags(given: Iterable[str], game: str, owners: Mapping[str, Json]) -> None:
    for name in given:
        if game not in owners[name]:
            own = listed(flag(other) for other in owners if game in owners[other])
            wrong = msg(
                "{flag} is for {games}, not {game}.",
                flag=flag(name),
                games=listed(owners[name]),
                game=game,
            )
            fix = (
                msg("For {game} use {flags}.", game=game, flags=own)
                if own
                else msg("Leave it out.")
            )
            raise UnreadableError(joined([wrong, fix]))


def _parameter(by_game: Mapping[str, Option], heading: str) -> inspect.Parameter:
    option = next(iter(by_game.values()))
    name = flag(option.name)
    helps = {
        game: each.help + (f" One of {listed(each.choices, 'or')}." if each.choices else "")
        for game, each in by_game.items()
    }
    if len(helps) > 1:
        helps = {game: f"In {game}: {text[0].lower()}{text[1:]}" for game, text in helps.items()}
    info = typer.Option(
        f"{name}/--no-{name[2:]}" if option.kind == "flag" else name,
        metavar=option.example,
        help=" ".join(helps.values()),
        rich_help_panel=f"{heading} for {listed(by_game)}",
        autocompletion=lambda: list(option.choices),
    )
    kind = {"flag": bool | None, "list": list[str] | None}.get(option.kind, str | None)
    return inspect.Parameter(
        option.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, info]
    )
