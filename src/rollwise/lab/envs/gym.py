"""Gymnasium: one agent, alone or against a bot."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from rollwise.coach import DEFAULT_LEVEL
from rollwise.games.game import ROLL, Game, Json, Move
from rollwise.games.parsing import parse_flag, parse_number
from rollwise.lab.bots import Bot
from rollwise.lab.envs.episode import (
    RENDER_MODES,
    Episode,
    HasEpisode,
    Observation,
    chosen_game,
    no_game_error,
    starting_position,
)
from rollwise.lab.run import endless_game_error
from rollwise.match.log import MOST_EVENTS


class GymEnv(HasEpisode, gymnasium.Env[Observation, Any]):
    """One seat of a game, given as a Game or as a name and rules. `opponent` plays the others.

    >>> env = GymEnv("pig", goal=20, opponent="best", regret=True)
    >>> observation, info = env.reset(seed=1)
    >>> env.moves, info["action_mask"].tolist()
    (('roll', 'hold'), [1, 0])
    >>> observation, reward, terminated, truncated, info = env.step(0)
    >>> info["regret"]
    0.0

    Alone, the reward is the points scored. In a contest it comes at the end: 1 for a win, and -1
    shared among the losers. An action that the mask forbids forfeits the game.
    """

    metadata: Json = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game[Any] | str,
        *,
        opponent: Bot[Any] = DEFAULT_LEVEL,
        seat: int = 0,
        regret: bool = False,
        skip_forced: bool = False,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self.game = chosen_game(game, rules, None)
        self._episode = episode = Episode(self.game, render_mode)
        #: The move that each action stands for.
        self.moves = episode.moves
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        self.observation_space = episode.observation_space()
        self.seat = parse_number(seat, 0, self.game.seats - 1, "The seat")
        self.tells_regret, self.skip_forced = regret, parse_flag(skip_forced, "skip_forced")
        self.opponent = opponent
        self._under_way = self._terminated = False

    @property
    def opponent(self) -> Bot[Any]:
        """The level or the function that plays the other seats. A new one plays from then on."""
        return self._given_opponent

    @opponent.setter
    def opponent(self, opponent: Bot[Any]) -> None:
        episode = self._episode
        self._bot = bot = episode.adapter.parse_bot(opponent)
        self._given_opponent = opponent
        self._opponent = episode.adapter.bot(bot) if isinstance(bot, str) else bot.ask
        # A rendering tells every move, so it needs them one by one.
        self._opponent_turn = None
        if isinstance(bot, str) and not episode.narrates:
            self._opponent_turn = episode.adapter.fast_turn(bot)

    def __getstate__(self) -> Json:
        """Leave out the bot, whose closures cannot be pickled. `__setstate__` makes it again."""
        return {**vars(self), "_bot": None, "_opponent": None, "_opponent_turn": None}

    def __setstate__(self, state: Json) -> None:
        vars(self).update(state)
        self.opponent = self._given_opponent

    @property
    def has_fast_opponent(self) -> bool:
        return self._opponent_turn is not None

    def move_for(self, action: Any) -> Move:
        """The move that an action stands for, legal or not. Raises UnreadableError."""
        return self._episode.move_for(action)

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        start = starting_position(self.game, options, self.seat)
        super().reset(seed=seed)
        episode = self._episode
        episode.reset(self.np_random, start)
        self._under_way, self._steps, self._score = True, 0, self.game.scores(episode.state)[0]
        self._terminated = False
        # A given position may be in the middle of a turn, and a fast turn begins at its start.
        self._play_on(move_by_move=start is not None)
        if self.render_mode == "human":
            self.render()
        return episode.observe(self.seat), {"action_mask": episode.mask(self._allowed)}

    @property
    def _allowed(self) -> tuple[Move, ...]:
        """The moves that the mask allows.

        Once the game is over that is all of them, since a masked sampler needs at least one. An
        opponent who starts may win before the agent moves, and any action then ends the episode.
        """
        return self.moves if self._terminated else self._episode.legal or self.moves

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Json]:
        if not self._under_way:
            raise no_game_error()
        episode, seat = self._episode, self.seat
        move = episode.move_for(action)
        info: Json = {}
        reward, over = 0.0, False
        if self.render_mode:
            episode.narration = []
        if move in episode.legal:
            if self.tells_regret:
                info = episode.regret(move)
            episode.play(move)
            if episode.state.to_move != seat or self.skip_forced:
                self._play_on()
        elif episode.legal:
            info["illegal"] = self.game.refusal(episode.state, move)
            reward, over = -1.0, True

        if self.game.seats == 1:
            score = self.game.scores(episode.state)[0]
            reward, self._score = reward + score - self._score, score
        elif not episode.legal:
            reward = episode.payoffs()[seat]
        over = over or not episode.legal
        self._steps += 1
        truncated = not over and self._steps >= MOST_EVENTS
        self._under_way, self._terminated = not (over or truncated), over
        info["action_mask"] = episode.mask(self._allowed)
        if self.render_mode == "human":
            self.render()
        return episode.observe(seat), reward, over, truncated, info

    def _play_on(self, move_by_move: bool = False) -> None:
        """Play until the agent has to act, or the game is over."""
        episode, moves = self._episode, 0
        while episode.legal:
            if episode.state.to_move == self.seat:
                if not (self.skip_forced and episode.must_roll):
                    break
                episode.play(ROLL)
            elif self._opponent_turn and not move_by_move:
                episode.play_turn(self._opponent_turn)
            else:
                episode.play(self._opponent(episode.state))
            if (moves := moves + 1) == MOST_EVENTS:
                raise endless_game_error(episode.adapter, [self._bot], episode.state)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, under the name that sb3-contrib's MaskablePPO asks for."""
        return self._episode.mask(self._allowed).astype(bool)

    def render(self) -> Any:
        return self._episode.render()
