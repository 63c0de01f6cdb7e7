"""The rules of tabletop games, with no network or storage. `__all__` is what games and bots may rely on."""

from showring_engine.chance import Chance, Rng
from showring_engine.errors import IllegalAction, InputError, ShowringError, UnreadableAction
from showring_engine.game import Game, Json, Option, Rules, State
from showring_engine.setups import new_match

__all__ = [
    "Chance",
    "Game",
    "IllegalAction",
    "InputError",
    "Json",
    "Option",
    "Rng",
    "Rules",
    "ShowringError",
    "State",
    "UnreadableAction",
    "new_match",
]
