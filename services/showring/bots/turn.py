"""`BotTurn`, which a Python bot's `act` is given wherever it plays.

A bot's own interpreter loads this file too, so at its top it needs only the standard library of Python 3.9.
"""

from __future__ import annotations

import json
import operator
import random
import sys
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from showring_engine import Encoding, Rng, Rules, State
    from showring_engine.bots.base import Bot

ENGINE_METHODS = frozenset({"sample", "board", "ask", "observation", "action_mask", "action"})
"""The methods of a turn that need the engine. It is loaded ahead for a bot whose code names one."""
_OFFERED = {"simple": ("random", "greedy"), "none": ()}
"""The built-in bots that `ask` offers, where the terms do not allow them all."""


class HelperRefused(RuntimeError):
    """A bot asked for the move of a built-in bot that its tournament or league does not offer."""


class BotTurn:
    """What a bot knows when it is asked for an action. Changing any of it changes nothing in the match.

    >>> def act(turn: BotTurn) -> str:
    ...     return turn.rng.choice(turn.legal)
    """

    seat: int
    players: int
    legal: list[str]
    """The texts of the legal actions. `act` returns one of them."""
    time_left: float
    """Seconds allowed for this action, counted from when it was asked for."""
    options: dict[str, Any]
    components: dict[str, Any]
    params: dict[str, Any]
    """The bot's own parameters, as from its manifest and from `bot.py:KEY=VALUE`."""
    rng: random.Random
    """Seeded for this match and seat, so that a bot which draws from it can be replayed."""

    def __init__(
        self,
        match: BotMatch,
        legal: list[str],
        time_left: float,
        view: Callable[[], dict[str, Any]],
        history: Callable[[], list[tuple[int, str]]],
    ) -> None:
        """Showring makes turns. For one to test with, use `Match.turn`."""
        self.seat, self.players, self.rng = match.seat, match.players, match.rng
        self.options, self.components, self.params = match.options, match.components, match.params
        self.legal, self.time_left = legal, time_left
        self._match, self._fresh_view, self._fresh_history = match, view, history

    def __repr__(self) -> str:
        return f"<BotTurn of seat {self.seat} at step {len(self.history)}: {len(self.legal)} legal actions>"

    @cached_property
    def view(self) -> dict[str, Any]:
        """The position, as far as this seat may know it."""
        return self._fresh_view()

    @cached_property
    def history(self) -> list[tuple[int, str]]:
        """The seat and text of each action so far."""
        return self._fresh_history()

    def sample(self) -> State:
        """An engine state that agrees with the view. Each call guesses secrets and future luck anew."""
        return self._match.rules.sample(self._unedited_view, self._match.seat, self._match.guesses)

    def board(self) -> str:
        """The view drawn as text."""
        return self._match.rules.board(self._unedited_view)

    def ask(self, spec: str) -> str:
        """What a built-in bot, such as "greedy" or "search:nodes=50", would play from this view alone.

        Where bots are graded, it raises `HelperRefused` for any but "random" and "greedy".
        """
        state = self._guess
        return state.rules.action_text(self._match.adviser(spec).choose(state))

    def observation(self, version: int = 1) -> NDArray[np.uint8]:
        """The view as the numbers that `showring.env` gives, in that version of the game's encoding."""
        import numpy as np

        from showring_engine.training import observation

        return np.frombuffer(
            observation(self._match.encoding(version), self._guess, self._match.seat), np.uint8
        )

    def action_mask(self, version: int = 1) -> NDArray[np.int8]:
        """A 1 at the index of each legal action, as `showring.env` gives it."""
        import numpy as np

        from showring_engine.training import action_mask

        return np.frombuffer(
            action_mask(self._match.encoding(version), self._guess, self._match.seat), np.int8
        )

    def action(self, index: SupportsIndex, version: int = 1) -> str:
        """The text of the action with this index. Raises `IllegalAction` if it is masked."""
        from showring_engine.training import checked_action

        encoding, where = self._match.encoding(version), f"seat {self._match.seat} of this match"
        return self._match.rules.action_text(
            checked_action(encoding, self._guess, operator.index(index), where)
        )

    @cached_property
    def _guess(self) -> State:
        """A state to read the view through. Making it uses up none of the guesses of `sample`."""
        rules = self._match.rules
        from showring_engine import Rng

        return rules.sample(self._unedited_view, self._match.seat, Rng("ask"))

    @cached_property
    def _unedited_view(self) -> dict[str, Any]:
        return self._fresh_view()


class Draws(NamedTuple):
    """How far each of a seat's generators has gone."""

    rng: tuple[Any, ...]
    guesses: int
    advisers: dict[str, int]


class BotMatch:
    """What all the turns of one seat in one match share. `hello` is the parsed `greeting`."""

    def __init__(self, greeting: bytes, hello: dict[str, Any], seat: int, seed: str) -> None:
        self.greeting, self.seat, self.seed = greeting, seat, seed
        self.players, self.options, self.components = hello["players"], hello["options"], hello["components"]
        self.params = dict(hello.get("params", {}))
        self.helpers = hello.get("helpers", "all")
        self.rng = random.Random(seed)
        self.advisers: dict[str, Bot] = {}
        self._encodings: dict[int, Encoding] = {}

    @cached_property
    def rules(self) -> Rules:
        return rules_for(self.greeting)

    @cached_property
    def guesses(self) -> Rng:
        from showring_engine import Rng

        return Rng(self.seed)

    def encoding(self, version: int) -> Encoding:
        if version not in self._encodings:
            rules = self.rules
            from showring_engine.training import encoding_of

            self._encodings[version] = encoding_of(rules, version)
        return self._encodings[version]

    def adviser(self, spec: str) -> Bot:
        """A built-in bot, seeded as it would be in this seat."""
        if spec not in self.advisers:
            from showring_engine.bots import built_in

            bot, offered = built_in(spec), _OFFERED.get(self.helpers)
            if offered is not None and bot.name not in offered:
                raise HelperRefused(
                    f"turn.ask does not offer {bot.name} here: with --helpers {self.helpers}, "
                    f"it offers {' and '.join(offered) or 'no bot'}"
                )
            self.advisers[spec] = bot.make(self.seed)
        return self.advisers[spec]

    def draws(self) -> Draws:
        advisers = {spec: bot.rng._state for spec, bot in self.advisers.items()}
        return Draws(self.rng.getstate(), self.guesses._state, advisers)

    def go_back_to(self, draws: Draws) -> None:
        self.rng.setstate(draws.rng)
        self.guesses._state = draws.guesses
        for spec, state in draws.advisers.items():
            self.adviser(spec).rng._state = state


def plain(value: Any) -> Any:
    """The value with Python's own types in place of NumPy's, such as 3 for `np.int64(3)`."""
    if type(value) in (tuple, list):
        return type(value)(map(plain, value))
    return value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value


def answer_text(answer: object) -> str:
    """What `act` returned, as the text that the referee reads."""
    if not isinstance(answer, str):
        answer = plain(answer)
    return answer.strip() if isinstance(answer, str) else repr(answer)


def module_seed(bot_seed: str) -> str:
    """What the functions of `random` are seeded with for a match."""
    return f"{bot_seed}/module"


def numpy_seed(seed: str) -> int:
    """What those of `numpy.random` are seeded with, when `random`'s are with `seed`."""
    return random.Random(f"{seed}/numpy").getrandbits(32)


@lru_cache(maxsize=8)
def rules_for(greeting: bytes) -> Rules:
    """The rules that a `hello` line describes. The fork server calls it, so forked bots find them built."""
    try:
        from showring_engine.registry import load_game
    except ImportError as error:
        raise RuntimeError(
            f"turn.sample() needs showring installed for {sys.executable}, as do the turn's other methods"
        ) from error
    hello = json.loads(greeting)
    game = load_game(hello["game"])
    return game.rules(hello["players"], hello["options"], hello["components"], hello["rules_version"])
