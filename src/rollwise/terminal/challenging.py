"""Beginning a challenge in the terminal, from its code or its link."""

import json
from pathlib import Path

from rollwise.api.local import LocalCaller, run
from rollwise.api.operations import challenges as operations
from rollwise.challenges import links, tries
from rollwise.challenges.challenge import USUAL, Challenge, new_challenge
from rollwise.challenges.results import ResultView
from rollwise.challenges.scoreboard import ScoreboardView
from rollwise.games import new_game
from rollwise.games.errors import UnreadableError
from rollwise.games.game import Json
from rollwise.tables.room import EVERY_TABLE, Room
from rollwise.terminal import local_loop
from rollwise.terminal.console import FAINT, WARNING, say, show
from rollwise.terminal.keyboard import confirm
from rollwise.terminal.progress_bar import ProgressBar
from rollwise.terminal.reports.challenge import scoreboard_lines
from rollwise.terminal.streams import input_is_terminal
from rollwise.text.messages import msg
from rollwise.transfer.store import TransferStore


def challenge_meant(
    caller: LocalCaller, game: str | None, rules: Json, typed: str
) -> tuple[Challenge, ResultView | None]:
    """The challenge of a code or a link, and a link's result. Raises UnreadableError."""
    if not links.is_link(typed):
        return new_challenge(game or USUAL, rules, typed), None
    challenge = links.parse_link(typed).challenge
    sent = challenge.game
    if game not in (None, sent.name) or new_game(sent.name, sent.rules | rules, sent.seats) != sent:
        raise UnreadableError(
            msg(
                "That link is to a game of {title}. Give {game} as the game, with no rules.",
                title=sent.heading,
                game=sent.name,
            )
        )
    return challenge, run(operations.open_link(caller, typed))["sender"]


def scoreboard_of(caller: LocalCaller, challenge: Challenge, name: str | None) -> ScoreboardView:
    game, code = challenge
    return run(operations.challenge(caller, code, game.name, json.dumps(game.rules), name))


def play_typed(
    store: TransferStore, game: str, rules: Json, typed: str, name: str | None, folder: Path | None
) -> None:
    """`play`, given a code or a link."""
    with ProgressBar(msg("Solving the game")) as progress:
        challenge, sender = challenge_meant(LocalCaller(store, progress), game, rules, typed)
    if sender:
        said = {"name": sender["name"], "total": sender["shown_total"]}
        say(msg("{name} scored {total} with these dice.", **said))
    play(store, challenge, name, folder)


def play(
    store: TransferStore, challenge: Challenge, name: str | None, folder: Path | None = None
) -> None:
    """Begin a try, or go on with the person's unfinished one."""
    caller, (game, code) = LocalCaller(store), challenge
    name = run(operations.player_meant(caller, name))
    own = tries.own_tries(store, EVERY_TABLE, challenge, name)
    if own and not tries.unfinished(own):
        if input_is_terminal():
            with ProgressBar(msg("Solving the game")) as progress:
                board = scoreboard_of(LocalCaller(store, progress), challenge, name)
            show(*scoreboard_lines(board))
        again = msg("{name} has played these dice, so another try does not count.", name=name)
        say(again, style=WARNING)
        if input_is_terminal() and not confirm(msg("Start it anyway?")):
            return say(msg("No game was started."), style=FAINT)
    id = run(operations.open_challenge(caller, game.name, game.rules, code, name))["id"]
    return local_loop.play(store, Room(store).table(id), folder)
