"""PettingZoo: an agent in every seat."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import ROLL, Game, Json
from rollwise.games.parsing import parse_flag
from rollwise.lab.envs.episode import (
    RENDER_MODES,
    Episode,
    HasEpisode,
    chosen_game,
    no_game_error,
    starting_position,
)
from rollwise.match.log import MOST_EVENTS


class ZooEnv(HasEpisode, AECEnv[str, Json, Any]):  # type: ignore[misc]
    """A game for two or more agents, given as a Game or as a name and rules.

    >>> env = ZooEnv("yacht", rules="yatzy", seats=3)
    >>> env.reset(seed=1)
    >>> env.step(env.moves.index("roll"))
    >>> env.agent_selection, env.position.rolls_left
    ('player_0', 2)

    Rewards come at the end: 1 for a win, and -1 shared among the losers. An action that the mask
    forbids raises IllegalMoveError, and changes nothing.
    """

    def __init__(
        self,
        game: Game[Any] | str,
        *,
        regret: bool = False,
        skip_forced: bool = False,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        self.game = chosen_game(game, rules, 2)
        if self.game.seats < 2:
            raise UnreadableError("ZooEnv needs two seats or more. For a lone agent use GymEnv.")
        self._episode = episode = Episode(self.game, render_mode)
        #: The move that each action stands for.
        self.moves = episode.moves
        self.render_mode = render_mode
        self.metadata = {
            "name": f"rollwise_{self.game.name}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = list(episode.names)
        self.agents: list[str] = []
        self._seats = {agent: seat for seat, agent in enumerate(episode.names)}
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episode.observation_space(),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self._seats
        }
        self._regret, self._skip_forced = regret, parse_flag(skip_forced, "skip_forced")
        self._random = seeding.np_random()[0]
        self._under_way = False

    def observation_space(self, agent: str) -> spaces.Space[Json]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        start = starting_position(self.game, options)
        if seed is not None:
            self._random = seeding.np_random(seed)[0]
        self._episode.reset(self._random, start)
        self.agents = agents = self.possible_agents[:]
        self.agent_selection = agents[self._episode.state.to_move]
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, Json] = {agent: {} for agent in agents}
        self._under_way, self._steps = True, 0
        self._pass_on()

    def observe(self, agent: str) -> Json:
        episode, seat = self._episode, self._seats[agent]
        legal = episode.legal if episode.state.to_move == seat else ()
        return {"observation": episode.observe(seat), "action_mask": episode.mask(legal)}

    def step(self, action: Any) -> None:
        if not self._under_way:
            if not self.agents:
                raise no_game_error()
            self._was_dead_step(action)
            return
        episode = self._episode
        move = episode.move_for(action)
        if move not in episode.legal:
            position = episode.adapter.describe(episode.state)
            raise IllegalMoveError(
                f"{self.agent_selection} cannot {move} at [{position}]. "
                + self.game.refusal(episode.state, move)
            )
        if self._regret:
            self.infos[self.agent_selection] = episode.regret(move)
        if self.render_mode:
            episode.narration = []
        episode.play(move)
        self._steps += 1
        self._pass_on()

    def _pass_on(self) -> None:
        """Select the agent that has to act next, or end the game."""
        episode = self._episode
        while self._skip_forced and episode.must_roll:
            episode.play(ROLL)
        if (seat := episode.state.to_move) is None:
            self.rewards = dict(zip(self.agents, episode.payoffs(), strict=True))
            self._accumulate_rewards()
            self.terminations, self._under_way = dict.fromkeys(self.agents, True), False
        else:
            self.agent_selection = self.possible_agents[seat]
            if self._steps >= MOST_EVENTS:
                self.truncations, self._under_way = dict.fromkeys(self.agents, True), False
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""
