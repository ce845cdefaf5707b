"""The list of commands, and the exit code and error line for each way that one can end."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from contextvars import copy_context
from typing import Annotated, NoReturn

import typer

from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.terminal.commandline import LazyCommand, build
from rollwise.terminal.interrupts import INTERRUPTED, until_interrupted
from rollwise.terminal.language import FLAG, chosen_language, without_flag
from rollwise.terminal.streams import prepare_streams, print_error
from rollwise.text.languages import ENGLISH, catalogues
from rollwise.text.messages import joined, language, listed, msg

#: Each command is run by the function of the same name, in the given module of `commands`.
COMMANDS = (
    LazyCommand("Play", "play", "play", "Start a game of Pig, the race or Yacht."),
    LazyCommand("Play", "pad", "play", "Keep score for a game with real dice."),
    LazyCommand("Play", "daily", "challenges", "Play the day's dice, the same for everybody."),
    LazyCommand("Play", "resume", "play", "Go on with an unfinished game."),
    LazyCommand("Play", "handicap", "handicap", "Work out the head starts for an even game."),
    LazyCommand("Play", "rules", "rules", "Show how a game is played."),
    LazyCommand("Play", "score", "score", "Score one Yacht throw."),
    LazyCommand("Play with friends", "serve", "serve", "Play in a browser, or host online tables."),
    LazyCommand("Play with friends", "site", "site", "Write a web app that needs no server."),
    LazyCommand("Play with friends", "join", "join", "Sit at an online table."),
    LazyCommand("Play with friends", "club", "club", "Keep one history on several devices."),
    LazyCommand("Play with friends", "scoreboard", "challenges", "Rank games on the same dice."),
    LazyCommand("Play with friends", "verify", "verify", "Check the dice of an online game."),
    LazyCommand("Get better", "advise", "advise", "Rank every move in a position."),
    LazyCommand("Get better", "review", "review", "Show how luck and choices decided a game."),
    LazyCommand("Get better", "stats", "stats", "Show results, mistakes and luck over time."),
    LazyCommand("Get better", "practice", "training", "Solve puzzles from your own mistakes."),
    LazyCommand("Get better", "chart", "training", "Print the strategy on one page."),
    LazyCommand(
        "Your games", "standings", "people", "Show one table of everybody, and the records."
    ),
    LazyCommand("Your games", "history", "history", "List or search the games, newest first."),
    LazyCommand("Your games", "people", "people", "List everybody who has played."),
    LazyCommand("Your games", "add", "history", "Add a past game from its totals."),
    LazyCommand("Your games", "edit", "history", "Correct a game's date, note or players."),
    LazyCommand("Your games", "export", "export", "Print a game, or the whole history."),
    LazyCommand("Your games", "import", "import_", "Add exported games, or a spreadsheet's."),
    LazyCommand("Your games", "rename", "people", "Correct a player's name in every game."),
    LazyCommand("Your games", "delete", "history", "Put a game in the bin."),
    LazyCommand("Your games", "restore", "history", "Take a game out of the bin."),
    LazyCommand("Your games", "cache", "cache", "List or remove solved tables."),
    LazyCommand("The lab", "solve", "solve", "Work out a game's value with perfect play."),
    LazyCommand("The lab", "simulate", "simulate", "Play bots, or your own, against each other."),
    LazyCommand("The lab", "tournament", "tournament", "Rank a class's bots, all against all."),
    LazyCommand(
        "The lab", "positions", "positions", "Write positions with their values, to train on."
    ),
)

#: The commands that read or change the history. In a club, each syncs when it ends.
_SYNCED = {"play", "pad", "resume", "join", "practice", "stats", "standings", "history", "people"}
_SYNCED |= {"add", "edit", "import", "export", "rename", "delete", "restore", "daily", "scoreboard"}

FAILED, BAD_INPUT, PIPE_CLOSED = 1, 2, 141


def rollwise(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    lang: Annotated[
        str | None,
        typer.Option(
            FLAG,
            metavar="LANG",
            help=f"With any command: {listed([ENGLISH, *catalogues()], 'or')}.",
        ),
    ] = None,
) -> None:
    """Pig, the 20x2 race and Yacht, with a perfect opponent and a coach that tells luck from play.

    With no command, a short menu. Every command has its own --help.

    Examples:
      rollwise play yacht
      rollwise play pig Ana Ben bot:best
      rollwise advise yacht 33355
      rollwise review last
    """
    if version:
        from importlib import metadata

        print(f"rollwise {metadata.version('rollwise')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from rollwise.terminal.menu import menu

        menu()


def run(arguments: list[str] | None = None) -> int:
    """Run a command line, and give its exit code. A failure is a line or two on standard error."""
    # The language is set for this command alone.
    return copy_context().run(_run, *without_flag(sys.argv[1:] if arguments is None else arguments))


def _run(arguments: list[str], lang: str | None) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    try:
        language.set(chosen_language(lang) or (None if lang else language.get()))
        code = build(rollwise, COMMANDS).main(arguments, "rollwise", standalone_mode=False)
        sys.stdout.flush()
        if _uses_the_history(arguments):
            _sync_any_club()
    except typer.TyperException as error:
        path = getattr(getattr(error, "ctx", None), "command_path", "rollwise")
        wanted = getattr(getattr(error, "param", None), "help", None) or ""
        see_help = msg("See {command} --help.", command=path)
        print_error(joined([joined([error.format_message(), wanted]), see_help], "\n"))
        return BAD_INPUT
    except RollwiseError as error:
        print_error(error.message)
        return _exit_code(error)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except SystemExit as stop:  # Typer and Rich turn a closed pipe into SystemExit.
        return PIPE_CLOSED if isinstance(stop.__context__, BrokenPipeError) else int(stop.code or 0)
    except OSError as error:
        what = error.filename or msg("Input or output failed")
        print_error(msg("{what}: {cause}.", what=what, cause=error.strerror or error))
        return FAILED
    return code or 0


def _uses_the_history(arguments: list[str]) -> bool:
    return bool(_SYNCED.intersection(arguments[:1])) and not {"-h", "--help"} & {*arguments}


def _sync_any_club() -> None:
    from rollwise.store import opened_store
    from rollwise.terminal.club import is_in_a_club

    with suppress(RollwiseError), opened_store() as store:
        if is_in_a_club(store):
            from rollwise.terminal.club.syncing import sync_briefly

            sync_briefly()


def _exit_code(error: RollwiseError) -> int:
    from rollwise.tables.errors import StorageError
    from rollwise.terminal.online.errors import ServerError

    disk = isinstance(error.__cause__, OSError) and not isinstance(error, UnreadableError)
    return FAILED if disk or isinstance(error, StorageError | ServerError) else BAD_INPUT


def main() -> NoReturn:
    prepare_streams()
    # Start-up makes many objects and no garbage: collecting at the usual rate only slows it.
    gc.set_threshold(200_000)
    code = until_interrupted(run)
    flushed = False
    with suppress(OSError, KeyboardInterrupt):
        sys.stdout.flush()
        sys.stderr.flush()
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # There is nothing left to stop.
        flushed = True
    if not flushed or code == INTERRUPTED or threading.active_count() > 1:
        # Everything is saved by now. A normal exit has three faults: it can crash while a thread
        # compiles a solver or reads the keyboard; it prints an error about a closed pipe; and
        # after a Ctrl-C during an import, it ends by the signal and not with our exit code.
        os._exit(code)
    gc.freeze()  # Python would otherwise search every object for garbage on its way out.
    sys.exit(code)
