"""The Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from showring.api.environments.encoded import (
    NOT_RESET,
    RENDER_MODES,
    EncodedGame,
    Observed,
    OneMatchAtATime,
    rewards_of,
)
from showring_engine.errors import IllegalAction, InputError, quoted
from showring_engine.training import Series


class OneSeatEnv(OneMatchAtATime, gymnasium.Env[Observed, Any]):
    """One match at a time, in which bots have the other seats."""

    def __init__(self, game: EncodedGame, masked: str, render_mode: str | None) -> None:
        if masked not in ("raise", "forfeit"):
            raise InputError(f"masked is 'raise' or 'forfeit', not {quoted(masked)}")
        super().__init__(game, render_mode)
        self._forfeits = masked == "forfeit"
        self._over = False
        self.metadata = {"name": game.name, "render_modes": RENDER_MODES, "render_fps": 4}
        self.observation_space, self.action_space = game.observation_space(), game.action_space()

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Observed, dict[str, Any]]:
        super().reset(seed=seed)
        self._over = False
        return self._look(self._start_match(seed))

    def step(self, action: Any) -> tuple[Observed, float, bool, bool, dict[str, Any]]:
        series = self._series()
        if self._over:
            raise InputError(NOT_RESET)
        try:
            code = self._game.action(series, action)
        except IllegalAction:
            if not self._forfeits:
                raise
            self._over = True
            observed, info = self._look(series)
            return observed, -1.0, True, False, info | {"forfeit": True}
        self._over = not series.act(code)
        observed, info = self._look(series)
        return observed, rewards_of(series.state)[series.seat] if self._over else 0.0, self._over, False, info

    def _look(self, series: Series) -> tuple[Observed, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"seat": series.seat, "seed": series.match_seed}
        return self._game.observed(series.state, series.seat), info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, by the name under which masking algorithms ask an environment for it."""
        series = self._series()
        return self._game.observed(series.state, series.seat)["action_mask"].astype(bool)
