"""`BotTurn`s made straight from an engine's states, equal to those that a bot's own process is sent."""

import json
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.json import Encoder, decode

from showring.bots.turn import BotMatch, BotTurn
from showring_engine.game import Json, State
from showring_engine.history import Step
from showring_engine.setups import Setup

PROTOCOL = 1

to_json = Encoder(enc_hook=lambda value: json.loads(json.dumps(value))).encode
"""Encodes what bots are sent. The hook is for a game's own subclasses of `str`, `int` and `float`."""


@lru_cache(maxsize=16)
def greeting(setup: Setup, params_json: str = "{}", helpers: str = "") -> str:
    """The `hello` line. It names the helpers only if some are withheld."""
    hello = {"type": "hello", "protocol": PROTOCOL, "game": setup.game, "rules_version": setup.rules_version}
    details = {"players": setup.players, "options": setup.options, "components": setup.components}
    if helpers not in ("", "all"):
        details["helpers"] = helpers
    return to_json(hello | details | {"params": decode(params_json)}).decode() + "\n"


def bot_match(setup: Setup, params_json: str, seat: int, bot_seed: str, helpers: str = "") -> BotMatch:
    """What a bot has as a match starts. Its options and components are its own copies."""
    hello = greeting(setup, params_json or "{}", helpers).encode()
    return BotMatch(hello, decode(hello), seat, bot_seed)


class TurnMaker:
    """Makes the turns of one setup. A view and a history are worked out only if the bot reads them."""

    def __init__(self, setup: Setup) -> None:
        self.text = lru_cache(maxsize=1 << 15)(setup.rules.action_text)

    def turn(self, match: BotMatch, state: State, history: Sequence[Step], time_left: float) -> BotTurn:
        """`state` may be played on afterwards, and `history` added to."""
        return BotTurn(
            match,
            list(map(self.text, state.legal_actions())),
            time_left,
            partial(_view, state.clone(), match.seat),
            partial(_told, history, len(history), match.seat),
        )


def _told(history: Sequence[Step], steps: int, seat: int) -> list[tuple[int, str]]:
    return [step.seen_by(seat) for step in history[:steps]]


def _view(state: State, seat: int) -> Json:
    view: Json = decode(to_json(state.view(seat)))
    return view
