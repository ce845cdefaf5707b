"""Playing a pair's games side by side, so that one message to a bot carries many positions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import count
from typing import Any

import numpy as np

from rollwise.lab.games.adapter import Adapter
from rollwise.lab.games.batch import (
    OVER,
    Batch,
    Block,
    DiceRows,
    Observations,
    PlainBatch,
    dice_block,
)
from rollwise.lab.tally import wilson
from rollwise.lab.tournament.process import BotProcess
from rollwise.lab.tournament.results import Fault, TournamentStanding
from rollwise.lab.tournament.worker import NO_ACTION
from rollwise.match.log import MOST_EVENTS
from rollwise.solvers.arrays import Ints

MOST_FAULTS_TOLD = 5
_GAMES_AT_ONCE = 2000
#: Choices are valued together once their values would come to this many numbers.
_VALUES_AT_ONCE = 2_000_000
#: A pair's games may be given up as endless once none of them has ended for this many moves.
_LONGEST_STALL = 2000
_ENDLESS = "The game would not end, so both bots forfeited it."


class Competitor:
    """A bot, and how it has done so far."""

    def __init__(self, name: str, process: BotProcess) -> None:
        self.name, self.process = name, process
        self.games = self.games_valued = self.decisions = self.forfeits = 0
        self.wins = self.loss = 0.0
        self.has_moved = False
        self._causes: Counter[str] = Counter()
        self._first_at: dict[str, str | None] = {}

    def forfeit(self, cause: str, position: str | None, games: int = 1) -> None:
        self.forfeits += games
        if cause in self._causes or len(self._causes) < MOST_FAULTS_TOLD or position is None:
            self._causes[cause] += games
            self._first_at.setdefault(cause, position)

    def standing(self) -> TournamentStanding:
        # A bot that never made a legal move gets no wins, even from opponents that failed first.
        rate = self.wins / self.games if self.has_moved or not self.forfeits else 0.0
        return TournamentStanding(
            self.name,
            rate,
            wilson(rate, self.games),
            self.games,
            self.forfeits,
            self.loss / self.decisions if self.decisions else None,
            self.loss / self.games_valued if self.decisions else None,
            tuple(Fault(cause, self._first_at[cause], n) for cause, n in self._causes.items()),
        )


class Referee:
    def __init__(self, adapter: Adapter[Any], seed: int, games_valued: int) -> None:
        """The choices in each pair's first `games_valued` games are set against perfect play."""
        self._adapter, self._moves = adapter, adapter.actions()
        has_values = adapter.coach.has_solver and adapter.game.has_choices
        self._games_valued = games_valued * has_values
        self._choices: list[tuple[Competitor, Observations, Ints]] = []
        self._waiting = 0

        @lru_cache(2 * _GAMES_AT_ONCE)
        def block(deal: int, number: int) -> Block:
            return dice_block(np.random.default_rng([abs(seed), seed < 0, deal, number]))

        self._block = block

    def play(self, pair: Sequence[Competitor], games: int) -> Iterator[int]:
        """Play a pair's games, and tell now and then how many are done."""
        for first in range(0, games, _GAMES_AT_ONCE):
            numbers = range(first, min(first + _GAMES_AT_ONCE, games))
            self._play(pair, numbers)
            yield numbers.stop

    def _play(self, pair: Sequence[Competitor], numbers: range) -> None:
        adapter, size = self._adapter, len(numbers)
        batch = adapter.batch(size) or PlainBatch(adapter.game, size, self._moves, adapter.observe)
        batch.put(everyone := np.arange(size), adapter.game.start())
        # Two games in a row have the same dice, and the bots change seats between them.
        dice = DiceRows([map(partial(self._block, n // 2), count()).__next__ for n in numbers])
        seats = everyone % 2, 1 - everyone % 2
        choices: list[tuple[Competitor, Ints, Observations, Ints]] = []
        forfeited = np.zeros((2, size), np.bool_)
        for player, lost in zip(pair, forfeited, strict=True):
            if player.process.out:
                player.forfeit(player.process.out, None, size)
                lost[:] = True

        rows, stalled = everyone[~forfeited.any(axis=0)], 0
        valued = min(max(self._games_valued - numbers.start, 0), len(rows))
        while len(rows):
            asked = [rows[batch.to_move[rows] == own[rows]] for own in seats]
            turns = [each for each in zip(pair, asked, forfeited, strict=True) if len(each[1])]
            for player, own, _ in turns:
                player.process.ask(batch.fields(own))
            for player, own, lost in turns:
                actions = self._actions(player, batch, own)
                lost[own] = failed = actions == NO_ACTION
                own, actions = own[~failed], actions[~failed]
                player.has_moved |= len(own) > 0
                for seat in (0, 1) if len(own) and own[0] < valued else ():
                    if (at := (own < valued) & (batch.to_move[own] == seat)).any():
                        choices.append((player, own[at], batch.observe(own[at], seat), actions[at]))
                batch.play(own, actions, dice)
            going = (batch.to_move[rows] != OVER) & ~forfeited[:, rows].any(axis=0)
            rows, stalled = rows[going], stalled + 1 if going.all() else 0
            if stalled > _LONGEST_STALL and stalled * len(rows) > MOST_EVENTS:
                for player in pair:
                    player.forfeit(_ENDLESS, adapter.describe(batch.state(rows[0])), len(rows))
                forfeited[:, rows] = True
                break

        finished = everyone[~forfeited.any(axis=0)]
        # Choices in a game that was cut short would make the loss for a game look small.
        for player, own, seen, actions in choices:
            whole = ~forfeited[:, own].any(axis=0)
            self._note_choices(player, seen[whole], actions[whole])
        shares = batch.shares(finished)
        for player, own, lost, given in zip(pair, seats, forfeited, forfeited[::-1], strict=True):
            player.games += size
            player.wins += float(shares[np.arange(len(finished)), own[finished]].sum())
            player.wins += int((given & ~lost).sum())
            player.games_valued += int((finished < valued).sum())

    def _actions(self, player: Competitor, batch: Batch[Any], rows: Ints) -> Ints:
        actions, faults, _ = player.process.answers()
        for at, cause in faults.items():
            is_out = cause == player.process.out
            player.forfeit(cause, None if is_out else self._adapter.describe(batch.state(rows[at])))
        return np.array(actions, np.intp)

    def _note_choices(self, player: Competitor, seen: Observations, actions: Ints) -> None:
        if len(seen):
            self._choices.append((player, seen, actions))
            self._waiting += len(seen)
        if self._waiting * len(self._moves) > _VALUES_AT_ONCE:
            self.value_choices()

    def value_choices(self) -> None:
        """Charge each bot with what its choices since the last call gave up."""
        if not self._choices:
            return
        players, seen, actions = zip(*self._choices, strict=True)
        values = self._adapter.move_values(np.concatenate(seen))
        chosen = values[np.arange(len(values)), np.concatenate(actions)]
        starts = np.cumsum([0, *map(len, actions[:-1])])
        losses = np.add.reduceat(np.fmax.reduce(values, axis=1) - chosen, starts)
        decisions = np.add.reduceat((~np.isnan(values)).sum(axis=1) > 1, starts, dtype=np.intp)
        for player, loss, made in zip(players, losses.tolist(), decisions.tolist(), strict=True):
            player.loss += loss
            player.decisions += made
        self._choices, self._waiting = [], 0
