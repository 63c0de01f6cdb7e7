"""Environments for training a policy. PettingZoo and Gymnasium are imported only when one is made."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal

from showring_engine.errors import InputError

if TYPE_CHECKING:
    from showring.api.entering import Bot
    from showring.api.environments.all_seats import AllSeatsEnv
    from showring.api.environments.many_matches import ManyMatchesEnv
    from showring.api.environments.one_seat import OneSeatEnv


def env(
    game: str,
    *,
    players: int = 2,
    options: Mapping[str, object] | None = None,
    version: int = 1,
    render_mode: str | None = "ansi",
) -> "AllSeatsEnv":
    """A PettingZoo AEC environment, with an agent for each seat. `version` is the encoding's.

    >>> env = showring.env("fetch", players=2)
    >>> env.reset(seed=1)
    >>> observed, reward, terminated, truncated, info = env.last()
    """
    _require("env", "pettingzoo")
    from showring.api.environments.all_seats import AllSeatsEnv
    from showring.api.environments.encoded import EncodedGame

    return AllSeatsEnv(EncodedGame(game, players, options, version), render_mode)


def vector_env(
    game: str,
    count: int,
    *,
    players: int = 2,
    options: Mapping[str, object] | None = None,
    opponents: "Bot | Sequence[Bot] | None" = None,
    seat: int | None = None,
    version: int = 1,
) -> "ManyMatchesEnv":
    """A Gymnasium vector environment that steps `count` matches in one call, and starts finished ones again.

    `opponents` is any bot for all other seats, or a list of one for each. You then play `seat`, or each seat
    in turn. With no opponents you play every seat.

    >>> many = showring.vector_env("fetch", 256, opponents="greedy")
    >>> observed, info = many.reset(seed=1)
    >>> observed, rewards, ended, _, info = many.step(observed["action_mask"].argmax(axis=1))
    """
    _require("vector_env", "gymnasium")
    from showring.api.environments.encoded import EncodedGame
    from showring.api.environments.many_matches import ManyMatchesEnv

    return ManyMatchesEnv(EncodedGame(game, players, options, version, opponents, seat), count)


def gym_env(
    game: str,
    *,
    players: int = 2,
    options: Mapping[str, object] | None = None,
    opponents: "Bot | Sequence[Bot]" = "random",
    seat: int | None = None,
    masked: Literal["raise", "forfeit"] = "raise",
    version: int = 1,
    render_mode: str | None = "ansi",
) -> "OneSeatEnv":
    """A Gymnasium environment for one seat, against any bots that `play` takes.

    For code that ignores masks, `masked="forfeit"` makes a masked action lose the match instead of raising.
    """
    _require("gym_env", "gymnasium")
    from showring.api.environments.encoded import EncodedGame
    from showring.api.environments.one_seat import OneSeatEnv

    return OneSeatEnv(
        EncodedGame(game, players, options, version, opponents or (), seat), masked, render_mode
    )


def _require(function: str, package: str) -> None:
    if not find_spec(package):
        raise InputError(f"showring.{function} needs {package}; install it with: pip install {package}")
