"""Gymnasium's vector interface: many games a step, as arrays."""

from collections.abc import Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers import TimeLimit

from rollwise.games.errors import RollwiseError, UnreadableError
from rollwise.games.game import Game, Json
from rollwise.games.parsing import parse_number, quote
from rollwise.lab.envs.episode import no_game_error, starting_position
from rollwise.lab.envs.gym import GymEnv
from rollwise.lab.games import adapter_for
from rollwise.lab.games.batch import OVER, Batch, DiceRows, Observations, dice_block
from rollwise.match.log import MOST_EVENTS
from rollwise.solvers.arrays import Flags, Floats, Ints

MOST_ENVS = 100_000
#: These attributes of a GymEnv would play, or hand out, a game that is only a row of a batch.
_NOT_IN_A_BATCH = ("reset", "step", "unwrapped", "get_wrapper_attr", "set_wrapper_attr")


def vector_env(
    game: Game[Any] | str,
    num_envs: int = 1,
    *,
    max_episode_steps: int | None = None,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    disable_env_checker: bool | None = None,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    """So many of `GymEnv(game, **options)`, which is what `gymnasium.make_vec` gives.

    It is a BatchedEnv where there is one, and otherwise Gymnasium's generic wrapper. A seed gives
    the same games in both. There is no checker to disable, but `gymnasium.make` takes that word.
    """
    size = parse_number(num_envs, 1, MOST_ENVS, "The number of environments")
    one = GymEnv(game, **options)
    can_batch = not one.render_mode and AutoresetMode(autoreset_mode) == AutoresetMode.NEXT_STEP
    can_batch &= one.game.seats == 1 or one.has_fast_opponent
    if can_batch and (batch := adapter_for(one.game).batch(size)):
        return BatchedEnv(one, batch, max_episode_steps)

    def make() -> Any:
        env = GymEnv(game, **options)
        return TimeLimit(env, max_episode_steps) if max_episode_steps else env

    return SyncVectorEnv([make] * size, autoreset_mode=autoreset_mode)


class _Settings(NamedTuple):
    """The attributes of a GymEnv that decide how its game goes on after the agent's move."""

    seat: int
    #: The opponent's; empty in solitaire.
    level: str
    skip_forced: bool


class BatchedEnv(VectorEnv[Any, Any, Any]):
    """Many GymEnvs as arrays. The step after an episode's last ignores its action and resets it.

    >>> envs = vector_env("yacht", 1024, skip_forced=True)
    >>> observations, info = envs.reset(seed=1)
    >>> observations.shape, info["action_mask"].shape
    ((1024, 23), (1024, 223))
    """

    def __init__(self, one: GymEnv, batch: Batch[Any], most_steps: int | None = None) -> None:
        self._one, self._batch, self._adapter = one, batch, adapter_for(one.game)
        self.game, self.moves, self.encode = one.game, one.moves, one.encode
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = size = len(batch.to_move)
        self.single_action_space = one.action_space
        self.single_observation_space = one.observation_space
        self.action_space = batch_space(one.action_space, size)
        self.observation_space = batch_space(one.observation_space, size)
        self._most_steps = most_steps
        self._rows = np.arange(size)
        self._follow([one] * size)
        #: Each game's generator of dice, and its seed.
        self._randoms: list[tuple[np.random.Generator, int]] = []
        self._dice: DiceRows | None = None
        self._steps, self._scores = np.zeros((2, size), np.intp)
        self._terminated, self._ended = np.zeros((2, size), np.bool_)
        self._masks = np.ones((size, len(self.moves)), np.int8)

    def _follow(self, envs: list[GymEnv]) -> None:
        """Take each game's attributes from a GymEnv. Those never play: the batch has the games."""
        groups: dict[_Settings, Flags] = {}
        settings = {env: self._settings_of(env) for env in dict.fromkeys(envs)}
        for each in dict.fromkeys(settings.values()):
            groups[each] = np.array([settings[env] == each for env in envs])
        #: Which games have each of the settings. Until `set_attr`, they all have the same.
        self._envs, self._groups = envs, groups
        self._seats = np.array([settings[env].seat for env in envs])
        self._tells_regret = np.array([env.tells_regret for env in envs], np.bool_)

    def _settings_of(self, env: GymEnv) -> _Settings:
        seats = self.game.seats
        if seats > 1 and not env.has_fast_opponent:
            raise _needs_own_envs("A function as the opponent")
        level = self._adapter.parse_level(env.opponent) if seats > 1 else ""
        return _Settings(parse_number(env.seat, 0, seats - 1, "The seat"), level, env.skip_forced)

    @property
    def positions(self) -> tuple[Any, ...]:
        """Each game's own state, as a bot or `advise` takes it."""
        return tuple(map(self._batch.state, range(self.num_envs)))

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> tuple[Observations, Json]:
        options = dict(options or {})
        chosen = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.shape != self._rows.shape or chosen.dtype != np.bool_:
            raise UnreadableError(f"reset_mask is an array of {self.num_envs} booleans.")
        for settings in self._groups:  # The position must suit each seat that the agent has.
            start = starting_position(self.game, options, settings.seat)
        rows = self._rows[chosen]
        self._seed(rows, seed)
        self._batch.put(rows, self.game.start() if start is None else start)
        self._play_on(rows)
        self._steps[rows], self._terminated[rows], self._ended[rows] = 0, False, False
        self._scores = self._batch.scores()[:, 0].copy()
        return self._observe({})

    def _seed(self, rows: Ints, seed: int | Sequence[int | None] | None) -> None:
        seeds: Sequence[int | None] = [None] * self.num_envs
        if isinstance(seed, int):
            super().reset(seed=seed)
            seeds = range(seed, seed + self.num_envs)
        elif seed is not None and len(seeds := seed) != self.num_envs:
            raise UnreadableError(f"Give one seed, or {self.num_envs}, not {len(seeds)}.")

        if self._dice is None:
            self._randoms = list(map(seeding.np_random, seeds))
            self._dice = DiceRows([partial(dice_block, random) for random, _ in self._randoms])
        elif seed is not None:
            for row in (row for row in rows.tolist() if seeds[row] is not None):
                self._randoms[row] = seeding.np_random(seeds[row])
                self._dice.replace(row, partial(dice_block, self._randoms[row][0]))

    def step(self, actions: Any) -> tuple[Observations, Floats, Flags, Flags, Json]:
        if self._dice is None:
            raise no_game_error()
        batch, actions, again = self._batch, self._read(actions), self._ended
        acting = ~again & (batch.to_move != OVER)
        illegal = acting & (self._masks[self._rows, actions] == 0)
        acting ^= illegal
        info = self._refusals(illegal, actions) if illegal.any() else {}
        if (told := acting & self._tells_regret).any():
            info |= self._regret(told, actions)

        rows = np.flatnonzero(acting)
        batch.play(rows, actions[rows], self._dice)
        if again.any():
            batch.put(np.flatnonzero(again), self.game.start())
        self._play_on(np.flatnonzero(acting | again))

        finished = (batch.to_move == OVER) & ~again
        rewards = self._rewards(finished, again) - illegal
        self._steps = np.where(again, 0, self._steps + 1)
        self._terminated = finished | illegal
        truncated = (self._steps >= MOST_EVENTS) & ~self._terminated
        if self._most_steps:
            truncated |= self._steps >= self._most_steps
        self._ended = self._terminated | truncated
        observations, info = self._observe(info)
        return observations, rewards, self._terminated.copy(), truncated, info

    def _read(self, given: Any) -> Ints:
        actions = np.asarray(given)
        if actions.shape != self._rows.shape:
            raise UnreadableError(
                f"Give {self.num_envs} actions, one a game, not an array of shape {actions.shape}."
            )
        if actions.dtype.kind not in "biu":
            raise UnreadableError(f"Actions are whole numbers, not {quote(actions.dtype.name)}.")
        for extreme in (actions.min(), actions.max()):
            self._one.move_for(int(extreme))
        return actions.astype(np.intp, copy=False)

    def _play_on(self, rows: Ints) -> None:
        """Play each of these games until the agent has to act, or it is over."""
        for settings, chosen in self._groups.items():
            self._play_on_with(settings, rows[chosen[rows]])

    def _play_on_with(self, settings: _Settings, rows: Ints) -> None:
        batch, dice = self._batch, self._dice
        assert dice
        while len(rows):
            for place in range(1, self.game.seats):
                seat = (settings.seat + place) % self.game.seats
                if len(theirs := rows[batch.to_move[rows] == seat]):
                    self._adapter.play_turns(batch, theirs, seat, settings.level, dice)
            if not settings.skip_forced:
                return
            # Rolling is forced where it is the first legal action and there is no second.
            masks = batch.masks()
            rows = rows[masks[rows, 0] > 0]
            rows = rows[~masks[rows, 1:].any(axis=1)]
            batch.play(rows, np.zeros_like(rows), dice)
            rows = rows[batch.to_move[rows] != settings.seat]

    def _rewards(self, finished: Flags, again: Flags) -> Floats:
        seats, rewards = self.game.seats, np.zeros(self.num_envs)
        if seats == 1:
            before, self._scores = self._scores, self._batch.scores()[:, 0].copy()
            rewards += (self._scores - before) * ~again
        elif len(rows := np.flatnonzero(finished)):
            shares = self._batch.shares(rows)[np.arange(len(rows)), self._seats[rows]]
            rewards[rows] = (shares * seats - 1) / (seats - 1)
        return rewards

    def _observe(self, info: Json) -> tuple[Observations, Json]:
        self._masks = self._batch.masks()
        self._masks[self._terminated | (self._batch.to_move == OVER)] = 1
        info |= {"action_mask": self._masks.copy(), "_action_mask": np.ones_like(self._ended)}
        return self._observations(), info

    def _observations(self) -> Observations:
        (first, _), *others = self._groups.items()
        seen = self._batch.observe(self._rows, first.seat)
        for settings, chosen in others:
            seen[chosen] = self._batch.observe(self._rows[chosen], settings.seat)
        return seen

    def _refusals(self, illegal: Flags, actions: Ints) -> Json:
        reasons = np.full(self.num_envs, None)
        for row in np.flatnonzero(illegal).tolist():
            reasons[row] = self.game.refusal(self._batch.state(row), self.moves[actions[row]])
        return {"illegal": reasons, "_illegal": illegal}

    def _regret(self, acting: Flags, actions: Ints) -> Json:
        regret = np.where(acting, self.regrets()[self._rows, actions], 0.0)
        exact = acting.copy()
        if not (coach := self._adapter.coach).exact:
            exact[acting] = [coach.advise(self._batch.state(r)).exact for r in self._rows[acting]]
        return {"regret": regret, "_regret": acting, "regret_exact": exact, "_regret_exact": acting}

    def action_masks(self) -> Flags:
        return self._masks.astype(np.bool_)

    def regrets(self) -> Floats:
        """What each action would give up in each game; infinity if it is illegal."""
        values = self._adapter.move_values(self._observations())
        regrets: Floats = np.fmax.reduce(values, axis=1, keepdims=True) - values
        regrets[np.isnan(regrets)] = np.inf
        return regrets

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, a GymEnv's attribute, or the result of calling its method."""
        if name in _NOT_IN_A_BATCH:
            raise _needs_own_envs(f"call({name!r})")
        if name in ("action_masks", "regrets"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name == "position":
            return self.positions
        if name in ("np_random", "np_random_seed") and self._randoms:
            return tuple(random if name == "np_random" else seed for random, seed in self._randoms)
        found = (getattr(env, name) for env in self._envs)
        return tuple(each(*args, **kwargs) if callable(each) else each for each in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """Set a GymEnv's attribute. A list or a tuple has a value for each game."""
        if name == "np_random":
            raise _needs_own_envs("Setting np_random")
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if len(values) != self.num_envs:  # Gymnasium raises this kind of error.
            raise ValueError(f"Give one value, or {self.num_envs}, not {len(values)}.")
        envs = list(map(copy, self._envs))
        for env, value in zip(envs, values, strict=True):
            setattr(env, name, value)
        self._follow(envs)


def _needs_own_envs(what: str) -> RollwiseError:
    return RollwiseError(
        f'{what} needs an environment for each game. Give make_vec vectorization_mode="sync".'
    )
