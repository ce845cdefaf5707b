"""What the Gymnasium and the PettingZoo environment share: a game played by numbered actions."""

import warnings
from collections.abc import Iterator, Mapping
from itertools import islice
from operator import index, length_hint
from typing import Any, Generic, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rollwise.coach import coach_for, read_position
from rollwise.games import Game, local_rules, new_game
from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.game import ROLL, Json, Move, S, Step
from rollwise.games.parsing import parse_number, parse_word, quote
from rollwise.lab.games import adapter_for
from rollwise.lab.games.adapter import TURN_DICE, FastTurn
from rollwise.lab.games.batch import dice_block

Observation = NDArray[np.float32]
Mask = NDArray[np.int8]

RENDER_MODES = ["ansi", "human", "rgb_array"]
_MOST_MASKS = 4096


def chosen_game(game: Game[Any] | str, rules: Mapping[str, Any], seats: int | None) -> Game[Any]:
    """A game as it was given, or by name with rules. `seats` is for a name that has none."""
    if not isinstance(game, Game):
        own = dict(rules)
        seats = own.pop("seats", seats)
        return new_game(game, local_rules(game, own), seats)
    if rules:
        raise UnreadableError(f"{game!r} has its rules already: leave out {', '.join(rules)}.")
    return game


def starting_position(game: Game[S], options: Json | None, seat: int | None = None) -> S | None:
    """The "position" among a reset's options: a state, or the keywords that `advise` takes.

    Keywords speak for the seat to move, so that must be the agent's `seat`, if there is one.
    """
    # PettingZoo's own check passes the option "options".
    for name in (options or {}).keys() - {"position", "options"}:
        warnings.warn(f'reset has no option {quote(name)}, only "position".', stacklevel=3)
    if (given := (options or {}).get("position")) is None:
        return None
    is_described = isinstance(given, Mapping)
    state = adapter_for(game).checked(read_position(game, given)[1] if is_described else given)
    if state.to_move is None:
        raise UnreadableError("That game is over, so no episode can start from it.")
    if is_described and seat not in (None, state.to_move):
        raise UnreadableError(
            f"Those keywords describe seat {state.to_move}, and the agent has seat {seat}. "
            "Give a state instead."
        )
    return state


class Episode(Generic[S]):
    """The game in play. A copy goes on with the same dice."""

    def __init__(self, game: Game[S], render_mode: str | None) -> None:
        self.game, self.adapter = game, adapter_for(game)
        self.moves = self.adapter.actions()
        self.names = [f"player_{seat}" for seat in range(game.seats)]
        self._moves = dict(enumerate(self.moves))
        self._actions = {move: action for action, move in self._moves.items()}
        self._masks: dict[tuple[Move, ...], Mask] = {}
        self._mode = render_mode and parse_word(render_mode, RENDER_MODES, "render mode")
        #: A picture shows only the position, so asking for pictures does not slow training.
        self.narrates = self._mode in ("ansi", "human")
        self._random: np.random.Generator | None = None
        self._dice: Iterator[int] = iter(())
        self.state = game.start()
        #: The legal moves. There are none until the first reset.
        self.legal: tuple[Move, ...] = ()
        #: What happened since the agent last acted, if there is anybody to show it to.
        self.narration: list[str] = []

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, np.array(self.adapter.highest(), np.float32), dtype=np.float32)

    def reset(self, random: np.random.Generator, start: S | None = None) -> None:
        if random is not self._random:
            self._random, self._dice = random, iter(())
        self.state = self.game.start() if start is None else start
        self.legal = self.game.legal_moves(self.state)
        self.narration = []

    def move_for(self, action: SupportsIndex | None) -> Move:
        """The move that an action stands for, legal or not. Raises UnreadableError."""
        try:
            return self._moves[index(action)]  # type: ignore[arg-type]
        except (KeyError, TypeError):
            raise UnreadableError(
                f"An action is a whole number from 0 to {len(self.moves) - 1}, not {quote(action)}."
            ) from None

    def play(self, move: Move) -> None:
        """Make a legal move."""
        game, before = self.game, self.state
        dice = tuple(islice(self._enough_dice(), game.dice_needed(before, move)))
        self.state = after = game.advance(before, move, dice)
        self.legal = game.legal_moves(after)
        if self.narrates:
            seat = before.to_move
            assert seat is not None
            self.narration.append(
                game.narrate(Step(seat, before, move, dice, after), self.names[seat])
            )

    @property
    def must_roll(self) -> bool:
        return self.legal == (ROLL,)

    def play_turn(self, turn: FastTurn[S]) -> None:
        self.state = turn(self.state, self._enough_dice())
        self.legal = self.game.legal_moves(self.state)

    def _enough_dice(self) -> Iterator[int]:
        if length_hint(self._dice) < TURN_DICE:
            assert self._random
            self._dice = iter(bytes(self._dice) + dice_block(self._random).tobytes())
        return self._dice

    def observe(self, seat: int) -> Observation:
        return np.array(self.adapter.observe(self.state, seat), np.float32)

    def encode(self, state: S, seat: int | None) -> Observation:
        state = self.adapter.checked(state)
        seat = (state.to_move or 0) if seat is None else seat
        seat = parse_number(seat, 0, self.game.seats - 1, "The seat")
        return np.array(self.adapter.observe(state, seat), np.float32)

    def mask(self, legal: tuple[Move, ...]) -> Mask:
        if (mask := self._masks.get(legal)) is None:
            if len(self._masks) == _MOST_MASKS:
                self._masks.clear()
            mask = self._masks[legal] = np.zeros(len(self.moves), np.int8)
            mask.put([self._actions[move] for move in legal], 1)
        return mask.copy()

    def regrets(self) -> NDArray[np.float64]:
        regrets = np.full(len(self.moves), np.inf)
        if self.legal:
            for ranked in coach_for(self.game).advise(self.state).moves:
                regrets[self._actions[ranked.move]] = ranked.loss
        return regrets

    def regret(self, move: Move) -> Json:
        """What a legal move gives up against the hint, as an `info` has it."""
        advice = coach_for(self.game).advise(self.state)
        return {"regret": advice.of(move).loss, "regret_exact": advice.exact}

    def payoffs(self) -> list[float]:
        """Each seat's reward for a finished contest: 1 for a win. The rewards add up to 0."""
        winners, seats = self.game.winners(self.state), self.game.seats
        return [
            ((seat in winners) * seats / len(winners) - 1) / (seats - 1) for seat in range(seats)
        ]

    def render(self) -> Any:
        if not self._mode:
            return None
        state = self.state
        if state.to_move is None:
            scores = zip(self.names, self.game.scores(state), strict=True)
            now = f"Game over: {', '.join(f'{name} {score}' for name, score in scores)}."
        else:
            now = f"{self.names[state.to_move]} to move: {self.adapter.describe(state)}."
        text = "\n".join([*self.narration, now])
        if self._mode == "ansi":
            return text
        if self._mode == "rgb_array":
            from rollwise.lab.envs.picture import picture

            return picture(text)
        print(text)
        return None


class HasEpisode:
    """The methods that both kinds of environment add to their library's own."""

    _episode: Episode[Any]

    @property
    def position(self) -> Any:
        """The game's own state, as a bot or `advise` takes it."""
        return self._episode.state

    def encode(self, state: Any, seat: int | None = None) -> Observation:
        """Any state as an observation: from a seat's side, or else from the mover's."""
        return self._episode.encode(state, seat)

    def regrets(self) -> NDArray[np.float64]:
        """What each action would give up now against perfect play; infinity if it is illegal."""
        return self._episode.regrets()


def no_game_error() -> RollwiseError:
    return RollwiseError("No game is under way: call reset() first.")
