"""Builds the Typer program. To start quickly, it imports only the command that was named, and
writes help as plain text without Rich."""

import inspect
import keyword
import shutil
import textwrap
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Any, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup
from typer.main import get_command

from rollwise.games.parsing import quote, suggest
from rollwise.terminal.streams import styled
from rollwise.text.messages import joined, msg

Rows = list[tuple[str, str]]

_SETTINGS = {"help_option_names": ["-h", "--help"]}


class LazyCommand(NamedTuple):
    """A command's line in the main help. Its module is imported only when it is run."""

    heading: str
    name: str
    module: str
    summary: str

    def load(self) -> Any:
        module = import_module(f"rollwise.terminal.commands.{self.module}")
        function = getattr(module, self.name + "_" * keyword.iskeyword(self.name))
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        help = f"{self.summary}\n\n{inspect.getdoc(function) or ''}"
        app.command(self.name, cls=_Command, help=help)(function)
        return get_command(app)


def build(root: Callable[..., None], commands: Sequence[LazyCommand]) -> Any:
    """The whole command line: `root` runs first, and then the command that was named."""
    app = typer.Typer(rich_markup_mode=None, context_settings=_SETTINGS)
    app.callback(cls=_Group, invoke_without_command=True)(root)
    group: Any = get_command(app)
    group.known = {command.name: command for command in commands}
    return group


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [label_of(each) for each in self.params if each.param_type_name == "argument"]
        formatter.write(_help(self, ctx, [*arguments, "[OPTIONS]"], {}))


class _Group(TyperGroup):
    known: dict[str, LazyCommand]

    def list_commands(self, ctx: Any) -> list[str]:
        return list(self.known)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in self.known:
            return self.known[cmd_name].load()
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        from rollwise.games import GAMES

        guess = f"play {cmd_name}" if cmd_name in GAMES else suggest(cmd_name.lower(), self.known)
        unknown = msg("There is no command called {name}.", name=quote(cmd_name))
        fix = guess and msg("Did you mean rollwise {command}?", command=guess)
        return ctx.fail(joined([unknown, fix]))

    def format_help(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, Rows] = {}
        for command in self.known.values():
            sections.setdefault(command.heading, []).append((command.name, command.summary))
        formatter.write(_help(self, ctx, ["[COMMAND]", "[OPTIONS]"], sections))


def label_of(parameter: Any) -> str:
    """An argument or an option as help shows it, such as `[NAME]` or `--seed N`."""
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        value += "..." * (parameter.nargs != 1 and "DICE" not in value)
        return value if parameter.required else f"[{value}]"
    # Typer keeps the names of --help in a set, so their order would vary from run to run.
    flags = ", ".join(sorted(parameter.opts, key=len))
    if parameter.secondary_opts:
        return flags.replace("--", "--[no-]")
    return flags if parameter.is_flag else f"{flags} {value}"


def _help(command: Any, context: Any, usage: list[str], sections: dict[str, Rows]) -> str:
    """A help page. A docstring's lines after "Examples:" come last, and are never rewrapped."""
    width = min(shutil.get_terminal_size().columns, 100) - 1
    about, _, examples = command.help.partition("Examples:\n")
    for parameter in command.get_params(context):
        argument = parameter.param_type_name == "argument"
        heading = parameter.rich_help_panel or ("Arguments" if argument else "Options")
        label = (argument and parameter.metavar) or label_of(parameter)
        sections.setdefault(heading, []).append((label, parameter.help or ""))
    parts = [f"{_bold('Usage:')} {context.command_path} {' '.join(usage)}"]
    parts += [textwrap.fill(text, width) for text in about.split("\n\n") if text.strip()]
    for heading in sorted(sections, key="Options".__eq__):
        parts.append("\n".join([_bold(f"{heading}:"), *_columns(sections[heading], width)]))
    return "\n\n".join([*parts, f"{_bold('Examples:')}\n{examples}"])


def _columns(rows: Rows, width: int) -> Iterable[str]:
    left = max(8, *(len(label) for label, _ in rows)) + 4
    stacked = width - left < 30
    indent = " " * (6 if stacked else left)
    for label, text in rows:
        lines = textwrap.fill(
            text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
        )
        yield f"  {_bold(label)}" + (f"\n{lines}" if stacked else lines[len(label) + 2 :])


def _bold(text: str) -> str:
    return typer.style(text, bold=True) if styled() else text
