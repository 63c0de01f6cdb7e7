"""The rules of tabletop games, with no network or storage. `__all__` is what games and bots may rely on."""

from typing import TYPE_CHECKING

from showring_engine import pickling as pickling
from showring_engine import playout
from showring_engine.chance import Chance, Rng
from showring_engine.dealing import Dealer, DealFault, Pile, Stock
from showring_engine.errors import IllegalAction, InputError, ShowringError, UnreadableAction
from showring_engine.game import Capabilities, Encoding, Json, Option, Rules, State, Valuation
from showring_engine.plug_in import Game
from showring_engine.setups import new_match

COMPILED = not playout.__file__.endswith(".py")
"""Whether the engine was compiled when it was installed. Matches are the same either way."""

__all__ = [
    "COMPILED",
    "Capabilities",
    "Chance",
    "DealFault",
    "Dealer",
    "Encoding",
    "Game",
    "IllegalAction",
    "InputError",
    "Json",
    "Option",
    "Pile",
    "Rng",
    "Rules",
    "ShowringError",
    "State",
    "Stock",
    "UnreadableAction",
    "Valuation",
    "check_game",
    "new_match",
]

if TYPE_CHECKING:
    from showring_engine.conformance import check_game
else:

    def __getattr__(name: str) -> object:
        if name != "check_game":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from showring_engine.conformance import check_game

        return check_game
