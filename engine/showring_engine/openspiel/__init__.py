"""OpenSpiel's games, as `openspiel/NAME`. OpenSpiel itself is imported only when one is played."""

from importlib.util import find_spec

from showring_engine.errors import InputError, unknown
from showring_engine.names import fold
from showring_engine.openspiel.catalogue import CATALOGUE
from showring_engine.openspiel.game import PREFIX, OpenSpielGame
from showring_engine.openspiel.library import library, objection_to, require_installed
from showring_engine.openspiel.squares import SquareBoardGame
from showring_engine.plug_in import Game


def installed_games() -> list[Game]:
    """Every game on offer, or none if OpenSpiel is not installed."""
    return list(map(_game, CATALOGUE)) if find_spec("pyspiel") else []


def load(typed: str) -> Game:
    """The game with this name in OpenSpiel, or an `InputError` that says why it is not on offer."""
    require_installed()
    name = fold(typed).replace("-", "_")
    if name in CATALOGUE:
        return _game(name)
    if "(" in name:
        raise InputError(
            "an OpenSpiel game's parameters are options here: openspiel/hex with board_size=7, "
            "and not openspiel/hex(board_size=7)"
        )
    for kind in library().registered_games():
        if kind.short_name == name:
            raise InputError(f"{PREFIX}{name} is not on offer, because {objection_to(kind)}")
    raise InputError(unknown("OpenSpiel game", name, CATALOGUE))


def _game(name: str) -> Game:
    entry = CATALOGUE[name]
    return SquareBoardGame(name, entry) if entry.rows else OpenSpielGame(name, entry)
