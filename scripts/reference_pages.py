"""The manual's pages of commands, routes and rule sets, as Markdown. generate.py writes them."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import groupby
from typing import Any

from rollwise.api.operation import Operation, every_operation
from rollwise.games.game import Json
from rollwise.games.yacht.named import TITLES, named_rules
from rollwise.terminal.app import COMMANDS
from rollwise.terminal.commandline import label_of

_RULES_PANEL = "Rules for "
#: A program starts with the routes of these modules. The others follow in alphabetical order.
_FIRST_MODULES = ("playing", "seats", "records", "pads", "coaching", "games")
#: An answer with more keys than this is given by its type's name.
_MOST_KEYS = 7

_COMMANDS = """# Commands

This page has every command's `--help`. Square brackets mark what you may leave out, and RULES
stands for the [options that choose a game's rules](#rule-options). [The terminal](terminal.md) says
what to type during a game, and what all commands share: `--lang`, `--json` and the exit codes."""

_ROUTES = """# Routes

This page lists every route of the HTTP API. Read [HTTP](http.md) first: it explains tables, tokens
and errors. "You" and "the caller" mean whoever sends the request. Put `/api` before each path.

- **Takes** lists the inputs, with the required ones in bold. A name after `?` goes in the query,
  and any other in the JSON body. "A token" means that the route needs one.
- **Gives** has the status, unless it is 200, and the answer's keys. A large answer is given by the
  name of its type. Look that up in [types.d.ts](../../src/rollwise/page/lib/types.d.ts), or at
  `/api/openapi.json` on a running server. Both have every key and its type."""

_RULE_SETS = """# Yacht's rule sets

Each rule set is one score card. Choose one by its name, as in `rollwise play yatzy`.
[The rules](rules.md#yacht) explain a turn, the bonus and the joker.

Every card begins with the six upper boxes, `ones` to `sixes`. Each of those scores the sum of the
dice that show its face. The tables list the lower boxes in the order that they are printed.
"3 alike" means three or more. If the dice fit a box in two ways, the higher counts."""


def commands() -> str:
    loaded = {each.name: each.load() for each in COMMANDS}
    index = [
        (heading, ", ".join(f"[{each.name}](#{each.name})" for each in group))
        for heading, group in groupby(COMMANDS, lambda each: each.heading)
    ]
    rules = [
        (_code(label_of(each)), game, each.help)
        for each in loaded["play"].params
        if (game := _game_of(each))
    ]
    return _page(
        _COMMANDS,
        _table(("Group", "Commands"), index),
        *map(_command, loaded.values()),
        "## Rule options",
        "[The rules](rules.md) explain each of these.",
        _table(("Option", "Game", "Meaning"), rules),
    )


def _game_of(parameter: Any) -> str | None:
    """The game whose rule an option sets, if it sets one."""
    panel = parameter.rich_help_panel or ""
    return panel.removeprefix(_RULES_PANEL) if panel.startswith(_RULES_PANEL) else None


def _command(command: Any) -> str:
    about, _, examples = command.help.partition("Examples:\n")
    own = [each for each in command.params if not _game_of(each)]
    usage = ["rollwise", command.name]
    usage += [label_of(each) for each in own if each.param_type_name == "argument"]
    usage += ["[RULES]"] * (own != command.params)
    rows = [
        (_code(label_of(each)), f"{panel}. {each.help}" if panel else each.help)
        for each in own
        for panel in [each.rich_help_panel]
    ]
    parts = [
        f"## {command.name}",
        _code(" ".join(usage)),
        _one_line(about),
        _table(("Argument or option", "Meaning"), rows),
        "\n".join(["```sh", *map(str.strip, examples.strip().splitlines()), "```"]),
    ]
    return "\n\n".join(parts)


def routes(document: Json) -> str:
    modules: dict[str, list[Operation]] = {name: [] for name in _FIRST_MODULES}
    for operation in sorted(every_operation(), key=_place_in_the_source):
        modules.setdefault(operation.function.__module__.rpartition(".")[2], []).append(operation)
    parts = []
    for name, operations in modules.items():
        rows = [_route(each, document) for each in operations]
        parts += [
            f"## {name.replace('_', ' ').capitalize()}",
            _one_line(import_module(operations[0].function.__module__).__doc__),
            _table(("Route", "Purpose", "Takes", "Gives"), rows),
        ]
    return _page(_ROUTES, *parts)


def _place_in_the_source(operation: Operation) -> tuple[str, int]:
    """A module's operations are written in an order that reads well."""
    return operation.function.__module__, operation.function.__code__.co_firstlineno


def _route(operation: Operation, document: Json) -> Sequence[str]:
    described = document["paths"][f"/api{operation.path}"][operation.method.lower()]
    takes = ["a token"] * (operation.who == "token")
    takes += ["a file as the body" for _ in operation.parameters_in("upload")]
    takes += [
        _input(f"?{each['name']}", each["required"])
        for each in described["parameters"]
        if each["in"] == "query"
    ]
    if operation.parameters_in("body"):
        body = described["requestBody"]["content"]["application/json"]["schema"]
        takes += [_input(name, name in body["required"]) for name in body["properties"]]
    gives = [str(operation.status)] * (operation.status != 200)
    if content := described["responses"][str(operation.status)].get("content"):
        schema = content[operation.media_type]["schema"]
        gives.append(_answer(schema, document["components"]["schemas"]))
    route = _code(f"{operation.method} {operation.path}")
    return route, _one_line(described["description"]), ", ".join(takes), ", ".join(gives)


def _input(name: str, required: bool) -> str:
    return f"**{_code(name)}**" if required else _code(name)


def _answer(schema: Json, named: Json) -> str:
    match schema:
        case {"items": item}:
            return f"a list of {_answer(item, named)}"
        case {"$ref": reference}:
            name = reference.rpartition("/")[2]
            keys = named[name]["properties"]
            return _code(name if len(keys) > _MOST_KEYS else f"{{{', '.join(keys)}}}")
    return "a file"


def rule_sets() -> str:
    parts = []
    for name, title in TITLES.items():
        rules = named_rules(name)
        facts = [
            f"{title}: {rules.dice} dice and {len(rules.boxes)} boxes.",
            f"The bonus is {rules.bonus}, for {rules.bonus_at} or more in the upper boxes."
            if rules.bonus
            else "There is no bonus.",
            rules.joker and f"The joker is `{rules.joker}`, and the extra is {rules.extra}.",
            rules.saved_rolls and "Unused rolls are saved for later turns.",
        ]
        rows = [
            (
                _code(box.name),
                ", or ".join(each.words for each in box.patterns),
                box.pays(rules.dice),
            )
            for box in rules.printed
            if not box.face
        ]
        parts += [
            f"## {name}",
            " ".join(filter(None, facts)),
            _table(("Box", "Needs", "Scores"), rows),
        ]
    return _page(_RULE_SETS, *parts)


def _page(*parts: str) -> str:
    return "\n\n".join(["<!-- Written by scripts/generate.py. Do not edit it. -->", *parts]) + "\n"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(
        "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
        for row in (headings, ["---"] * len(headings), *rows)
    )


def _code(text: str) -> str:
    return f"`{text}`"


def _one_line(text: str) -> str:
    return " ".join(text.split())
