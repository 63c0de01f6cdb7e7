"""The PettingZoo environment."""

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv

from showring.api.environments.encoded import (
    NOT_RESET,
    RENDER_MODES,
    EncodedGame,
    Observed,
    OneMatchAtATime,
    rewards_of,
)
from showring_engine.errors import InputError


class AllSeatsEnv(OneMatchAtATime, AECEnv):  # type: ignore[misc]
    """One match at a time, in which the agent `player_N` has seat N."""

    def __init__(self, game: EncodedGame, render_mode: str | None) -> None:
        super().__init__(game, render_mode)
        self.metadata = {"name": game.name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.observation_spaces = {agent: game.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: game.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | str | None = None, options: object = None) -> None:
        series = self._start_match(seed)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[series.seat]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {"seed": series.match_seed} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observed:
        return self._game.observed(self._series().state, self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        series = self._series()
        if not self.agents:
            raise InputError(NOT_RESET)
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if series.act(self._game.action(series, action)):
            self.agent_selection = self.agents[series.seat]
        else:
            self.rewards = dict(zip(self.agents, rewards_of(series.state), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()
