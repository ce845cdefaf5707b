"""A simulation is a game, some bots and a seed. Any one of its games can be played from those."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Generic

from rollwise.games.errors import RollwiseError
from rollwise.games.game import Game, Move, S, rotated
from rollwise.lab.bots import UserBot, bot_name
from rollwise.lab.dice import dice_for
from rollwise.lab.games import adapter_for
from rollwise.lab.games.adapter import Adapter
from rollwise.match.log import MOST_EVENTS
from rollwise.text.messages import listed

#: The bot that moved first, each seat's score, and the seats that won.
Result = tuple[int, tuple[int, ...], tuple[int, ...]]


def play_out(game: Game[S], bots: Sequence[Callable[[S], Move]], dice: Iterator[int]) -> S:
    """Play by the plain rules, to the end or for as many moves as a game may have."""
    state = game.start()
    for _ in range(MOST_EVENTS):
        if state.to_move is None:
            break
        move = bots[state.to_move](state)
        state = game.advance(state, move, tuple(islice(dice, game.dice_needed(state, move))))
    return state


def endless_game_error(
    adapter: Adapter[S], bots: Sequence[str | UserBot[S]], state: S
) -> RollwiseError:
    return RollwiseError(
        f"With {listed(map(bot_name, bots))} playing, a game had not ended after "
        f"{MOST_EVENTS:,} moves, at [{adapter.describe(state)}].\n"
        "It may never end: change a bot so that it goes on to finish."
    )


class Simulation(Generic[S]):
    def __init__(
        self, game: Game[S], bots: Sequence[str | UserBot[S]], seed: int, fixed_seats: bool
    ) -> None:
        self.game, self.bots, self.seed, self.fixed_seats = game, bots, seed, fixed_seats
        self._adapter = adapter = adapter_for(game)
        self._players = [adapter.bot(bot) if isinstance(bot, str) else bot for bot in bots]
        self.levels = levels = [bot for bot in bots if isinstance(bot, str)]
        #: Whether no bot is a user's function.
        self.has_only_levels = len(levels) == len(bots)
        self._fast_paths = [
            adapter.fast_path(rotated(levels, first)) if self.has_only_levels else None
            for first in range(1 if fixed_seats else len(bots))
        ]

    def play(self, number: int) -> Result:
        """One game, counted from 0. Raises RollwiseError if it does not end."""
        first = number % len(self._fast_paths)
        end = None
        if fast_path := self._fast_paths[first]:
            # With so few dice no game is over the limit. A longer one is left to the plain rules.
            end = fast_path(islice(dice_for(self.seed, number), MOST_EVENTS // 2))
        if end is None:
            end = play_out(self.game, rotated(self._players, first), dice_for(self.seed, number))
        if end.to_move is not None:
            raise endless_game_error(self._adapter, self.bots, end)
        return first, self.game.scores(end), self.game.winners(end)
