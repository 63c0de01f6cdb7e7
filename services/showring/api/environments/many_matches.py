"""The vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from showring.api.environments.encoded import NOT_RESET, CopiedWhole, EncodedGame, Observed, rewards_of
from showring_engine.errors import InputError, quoted
from showring_engine.training import ManySeries


class ManyMatchesEnv(CopiedWhole, VectorEnv[Observed, Any, NDArray[Any]]):
    """Many matches, stepped inside the engine. Every array that it gives is new, with a row for each."""

    def __init__(self, game: EncodedGame, count: int) -> None:
        if not isinstance(count, int | np.integer) or count < 1:
            raise InputError(f"the number of matches is a whole number from 1, not {quoted(count)}")
        self._game, self.num_envs = game, int(count)
        self._many: ManySeries | None = None
        self.unpack = game.unpack
        self.metadata = {"name": game.name, "autoreset_mode": AutoresetMode.SAME_STEP}
        self.single_observation_space = game.observation_space()
        self.single_action_space = game.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_many": self._many and self._many.series}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        vars(self).update(kept)
        if series := kept["_many"]:
            self._many = ManySeries(self._game.encoding, series)
            self._many.observe()

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Observed, dict[str, Any]]:
        if options:
            raise InputError("reset takes no options, and starts every match again")
        super().reset(seed=seed)
        if self._many and seed is None:
            for series in self._many.series:
                series.start_next()
        else:
            fresh = [self._game.series(seed, number) for number in range(self.num_envs)]
            self._many = ManySeries(self._game.encoding, fresh)
        return self._look(self._many)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observed, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """A reward goes to the seat that acted. `info["rewards"]` has every seat's."""
        if not self._many:
            raise InputError(NOT_RESET)
        count, indices = self.num_envs, np.asarray(actions)
        if indices.shape != (count,) or indices.dtype.kind not in "iu":
            raise InputError(
                f"step takes {count} whole numbers, one for each match, "
                f"not {indices.dtype} in the shape {indices.shape}"
            )
        finished = self._many.step(indices.tolist())
        observed, info = self._look(self._many)
        rewards, ended = np.zeros(count, np.float32), np.zeros(count, bool)
        by_seat = info["rewards"] = np.zeros((count, self._game.players), np.float32)
        if finished:
            last = np.full(count, None)
            for number, seat, state in finished:
                by_seat[number] = rewards_of(state)
                rewards[number], ended[number] = by_seat[number, seat], True
                last[number] = self._game.observed(state, seat)
            info |= {
                "final_obs": last,
                "_final_obs": ended.copy(),
                "final_info": {},
                "_final_info": ended.copy(),
            }
        return observed, rewards, ended, np.zeros(count, bool), info

    def _look(self, many: ManySeries) -> tuple[Observed, dict[str, Any]]:
        observations, masks, seats = many.observe()
        observed: Observed = {
            "observation": np.frombuffer(observations, np.uint8).reshape(self.num_envs, -1),
            "action_mask": np.frombuffer(masks, np.int8).reshape(self.num_envs, -1),
        }
        return observed, {"seat": np.frombuffer(seats, np.uint8).astype(np.int64)}

    def close_extras(self, **unused: Any) -> None:
        self._game.close()
