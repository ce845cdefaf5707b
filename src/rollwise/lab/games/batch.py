"""Many games at once, a row each, for the batched environment and for tournaments."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray

from rollwise.coach.base import shares_of_the_win
from rollwise.games.game import Game, Move, S
from rollwise.games.parsing import FACES
from rollwise.solvers.arrays import Floats, Ints

Observations = NDArray[np.float32]
Block = NDArray[np.uint8]

#: Stands in `to_move` for a game that is over.
OVER = -1
#: Dice are drawn so many at a time. A seed's games depend on this number.
_BLOCK = 2048
#: The most dice that a row may look at before it uses them.
_AHEAD = 64


def dice_block(random: np.random.Generator) -> Block:
    return random.integers(FACES.start, FACES.stop, _BLOCK, np.uint8)


class DiceRows:
    """A separate stream of dice for each game, so that no game's dice depend on another's moves."""

    def __init__(self, sources: Sequence[Callable[[], Block]]) -> None:
        self._sources = list(sources)
        self._dice = np.ones((len(sources), _AHEAD + _BLOCK), np.uint8)
        self._next = np.full(len(sources), _AHEAD + _BLOCK)

    def replace(self, row: int, source: Callable[[], Block]) -> None:
        self._sources[row], self._next[row] = source, _AHEAD + _BLOCK

    def peek(self, rows: Ints, count: int) -> Block:
        """The next dice of each of these rows. They stay next until `use` is called."""
        for row in rows[self._next[rows] > _BLOCK].tolist():
            dice = self._dice[row]
            dice[:_AHEAD] = dice[_BLOCK:]
            dice[_AHEAD:] = self._sources[row]()
            self._next[row] -= _BLOCK
        firsts = rows * (_AHEAD + _BLOCK) + self._next[rows]
        ahead: Block = self._dice.take(firsts[:, None] + np.arange(count))
        return ahead

    def use(self, rows: Ints, counts: Ints | int) -> None:
        self._next[rows] += counts


class Batch(ABC, Generic[S]):
    """Many games as arrays. Moves and positions are numbered as the game's adapter numbers them."""

    #: The seat to move in each game, or OVER.
    to_move: Ints

    @abstractmethod
    def put(self, rows: Ints, state: S) -> None:
        """Set these games to a position that is not over."""

    @abstractmethod
    def state(self, row: int) -> S: ...

    @abstractmethod
    def play(self, rows: Ints, actions: Ints, dice: DiceRows) -> None:
        """Make a legal move in each of these games."""

    @abstractmethod
    def masks(self) -> NDArray[np.int8]:
        """For every game, 1 for each legal action."""

    @abstractmethod
    def observe(self, rows: Ints, seat: int) -> Observations: ...

    @abstractmethod
    def scores(self) -> Ints:
        """For every game, each seat's score."""

    def shares(self, rows: Ints) -> Floats:
        """For each of these finished games, each seat's share of the win."""
        scores = self.scores()[rows]
        won = scores == scores.max(axis=1, keepdims=True)
        shares: Floats = won / won.sum(axis=1, keepdims=True)
        return shares

    def fields(self, rows: Ints) -> Sequence[Sequence[Any]]:
        """The states of unfinished games as a column for each field, which is quick to pickle."""
        return list(zip(*map(self.state, rows.tolist()), strict=True))


class PlainBatch(Batch[S]):
    """Any game, by its own rules, one move after another."""

    def __init__(
        self,
        game: Game[S],
        size: int,
        moves: Sequence[Move],
        observe: Callable[[S, int], Sequence[int]],
    ) -> None:
        self._game, self._moves, self._observe = game, moves, observe
        self._states = [game.start()] * size
        self.to_move = np.zeros(size, np.intp)

    def put(self, rows: Ints, state: S) -> None:
        for row in rows.tolist():
            self._states[row] = state
        self.to_move[rows] = state.to_move or 0

    def state(self, row: int) -> S:
        return self._states[row]

    def play(self, rows: Ints, actions: Ints, dice: DiceRows) -> None:
        game, used = self._game, []
        ahead = dice.peek(rows, _AHEAD // 4).tolist()
        for row, action, faces in zip(rows.tolist(), actions.tolist(), ahead, strict=True):
            state, move = self._states[row], self._moves[action]
            used.append(game.dice_needed(state, move))
            self._states[row] = state = game.advance(state, move, tuple(faces[: used[-1]]))
            self.to_move[row] = OVER if state.to_move is None else state.to_move
        dice.use(rows, np.array(used, np.intp))

    def masks(self) -> NDArray[np.int8]:
        legal = (set(self._game.legal_moves(state)) for state in self._states)
        return np.array([[move in each for move in self._moves] for each in legal], np.int8)

    def observe(self, rows: Ints, seat: int) -> Observations:
        seen = [self._observe(self._states[row], seat) for row in rows.tolist()]
        return np.array(seen, np.float32)

    def scores(self) -> Ints:
        return np.array(list(map(self._game.scores, self._states)))

    def shares(self, rows: Ints) -> Floats:
        shares = [shares_of_the_win(self._game, self._states[row]) for row in rows.tolist()]
        return np.array(shares).reshape(-1, self._game.seats)
