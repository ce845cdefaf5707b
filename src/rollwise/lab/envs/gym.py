"""Gymnasium: one agent, alone or against a bot."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from rollwise.coach import DEFAULT_LEVEL
from rollwise.games.game import Game, Json, Move
from rollwise.games.parsing import parse_number
from rollwise.lab.bots import Bot
from rollwise.lab.envs.episode import (
    RENDER_MODES,
    Episode,
    Observation,
    chosen_game,
    no_game_error,
)
from rollwise.lab.run import endless_game_error
from rollwise.match.log import MOST_EVENTS


class GymEnv(gymnasium.Env[Observation, Any]):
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
        self._seat = parse_number(seat, 0, self.game.seats - 1, "The seat")
        self._regret = regret
        self._bot = bot = episode.adapter.parse_bot(opponent)
        self._opponent = episode.adapter.bot(bot) if isinstance(bot, str) else bot.ask
        # A rendering tells every move, so it needs them one by one.
        self._opponent_turn = (
            episode.adapter.fast_turn(bot) if isinstance(bot, str) and not render_mode else None
        )
        self._under_way = False

    @property
    def position(self) -> Any:
        """The game's own state, as a bot or `advise` takes it."""
        return self._episode.state

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        super().reset(seed=seed)
        episode = self._episode
        episode.reset(self.np_random)
        self._under_way, self._steps, self._score = True, 0, 0
        self._let_the_others_play()
        if self.render_mode == "human":
            self.render()
        return episode.observe(self._seat), {"action_mask": episode.mask(self._allowed)}

    @property
    def _allowed(self) -> tuple[Move, ...]:
        # An opponent who starts may win before the agent moves. Then any action ends the episode.
        return (self._episode.legal or self.moves) if self._under_way else ()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Json]:
        if not self._under_way:
            raise no_game_error()
        episode, seat = self._episode, self._seat
        move = episode.move_for(action)
        info: Json = {}
        reward, over = 0.0, False
        if self.render_mode:
            episode.narration = []
        if move in episode.legal:
            if self._regret:
                info = episode.regret(move)
            episode.play(move)
            if episode.state.to_move != seat:
                self._let_the_others_play()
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
        self._under_way = not (over or truncated)
        info["action_mask"] = episode.mask(() if over else episode.legal)
        if self.render_mode == "human":
            self.render()
        return episode.observe(seat), reward, over, truncated, info

    def _let_the_others_play(self) -> None:
        episode, moves = self._episode, 0
        while episode.legal and episode.state.to_move != self._seat:
            if self._opponent_turn:
                episode.play_turn(self._opponent_turn)
            else:
                episode.play(self._opponent(episode.state))
            if (moves := moves + 1) == MOST_EVENTS:
                raise endless_game_error(episode.adapter, [self._bot], episode.state)

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, under the name that sb3-contrib's MaskablePPO asks for."""
        return self._episode.mask(self._allowed).astype(bool)

    def regrets(self) -> NDArray[np.float64]:
        """What each action would give up now against perfect play; infinity if it is illegal."""
        return self._episode.regrets()

    def render(self) -> Any:
        return self._episode.render()
