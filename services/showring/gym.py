"""Importing this registers each game with Gymnasium, as `showring/GAME-v1` for version 1 of its encoding."""

from typing import Any

import gymnasium

from showring.api.environments import vector_env
from showring.api.environments.many_matches import ManyMatchesEnv
from showring_engine.registry import game_ids


def _many(num_envs: int, **keywords: Any) -> ManyMatchesEnv:
    return vector_env(count=num_envs, **keywords)


for _game in game_ids():
    gymnasium.register(
        f"showring/{_game}-v1",
        entry_point="showring:gym_env",
        vector_entry_point="showring.gym:_many",
        kwargs={"game": _game, "opponents": "random", "version": 1},
    )
