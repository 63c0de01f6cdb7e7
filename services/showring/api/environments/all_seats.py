"""The PettingZoo environment."""

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from showring.api.environments.encoded import (
    NOT_RESET,
    RENDER_MODES,
    CopiedWhole,
    EncodedGame,
    Observed,
    checked_render_mode,
    rewards_of,
)
from showring_engine.errors import InputError
from showring_engine.training import Series


class AllSeatsEnv(CopiedWhole, AECEnv):  # type: ignore[misc]
    """One match at a time, in which the agent `player_N` has seat N."""

    def __init__(self, game: EncodedGame, render_mode: str | None) -> None:
        super().__init__()
        self._game = game
        self.unpack = game.unpack
        self._series: Series | None = None
        self.metadata = {"name": game.name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.render_mode = checked_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.observation_spaces = {agent: game.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: game.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | str | None = None, options: object = None) -> None:
        if self._series and seed is None:
            self._series.start_next()
        else:
            self._series = self._game.series(seed)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[self._series.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {"seed": self._series.match_seed} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observed:
        if not self._series:
            raise InputError(NOT_RESET)
        return self._game.observed(self._series.state, self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        if not self._series or not self.agents:
            raise InputError(NOT_RESET)
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if self._series.act(self._game.action(self._series, action)):
            self.agent_selection = self.agents[self._series.seat]
        else:
            self.rewards = dict(zip(self.agents, rewards_of(self._series.state), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._game.render(self._series, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
