"""What runs in a bot's own process: it is sent positions, and sends back actions.

It counts its calls of the bot in a small file that both processes map into memory. That costs
almost nothing, and tells the referee at which position the bot hung or died.
"""

import mmap
import os
import pickle
import random
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rollwise.games.errors import RollwiseError
from rollwise.games.game import Game, Move
from rollwise.games.parsing import quote
from rollwise.lab.bots import describe_error, why_no_move
from rollwise.lab.games import adapter_for
from rollwise.lab.loading import find_function

#: In place of an action, from a bot that has forfeited the game.
NO_ACTION = -1
#: The places in the shared file: how many calls have begun, and whether one may be running.
CALLS, BUSY = 0, 1


class BotSetup(NamedTuple):
    game: Game[Any]
    source: str
    is_level: bool
    seed: int
    time_limit: float
    shared_file: str


class Reply(NamedTuple):
    actions: list[int]
    #: By the place of its position, why the bot forfeits.
    faults: dict[int, str]
    #: Whether it stopped early, at a move that was over the time limit.
    overran: bool = False


def work() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the bot reads or prints must not get into the pipes.
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()

    def send(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    setup: BotSetup = pickle.load(requests)
    shared = memoryview(mmap.mmap(os.open(setup.shared_file, os.O_RDWR), 0)).cast("q")
    adapter = adapter_for(setup.game)
    actions = {move: action for action, move in enumerate(adapter.actions())}
    random.seed(f"{setup.seed} {setup.source}")
    shared[BUSY] = 1
    try:
        bot = adapter.bot(setup.source) if setup.is_level else find_function(setup.source)
    except RollwiseError as error:
        send(str(error))
        return
    shared[BUSY] = 0
    send(None)
    while True:
        fields = pickle.load(requests)
        shared[BUSY] = 1
        reply = _answer(setup, bot, actions, fields, shared)
        shared[BUSY] = 0
        send(reply)


def _answer(
    setup: BotSetup,
    bot: Callable[[Any], Any],
    actions: dict[Move, int],
    fields: Sequence[Sequence[Any]],
    shared: memoryview,
) -> Reply:
    game, limit, clock = setup.game, setup.time_limit, time.perf_counter
    chosen: list[int] = []
    faults: dict[int, str] = {}
    states = map(type(game.start())._make, zip(*fields, strict=True))
    for calls, state in enumerate(states, shared[CALLS] + 1):
        shared[CALLS], began = calls, clock()
        try:
            move = bot(state)
        except Exception as error:
            move, faults[len(chosen)] = None, f"It raised {describe_error(error)}."
        if clock() - began > limit:
            return Reply(chosen, faults, overran=True)
        if type(move) is str and move in game.legal_moves(state):
            chosen.append(actions[move])  # type: ignore[index]
            continue
        try:
            chosen.append(actions[game.check(state, move)])
        except RollwiseError as error:
            faults.setdefault(len(chosen), f"It returned {quote(move)}. {why_no_move(move, error)}")
            chosen.append(NO_ACTION)
    return Reply(chosen, faults)


def _end_with(parent: int) -> None:
    """A bot in an endless loop must not outlive a referee that was killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
