"""OpenSpiel's games, as `openspiel/NAME`. OpenSpiel itself is imported only when one is played."""

from importlib.util import find_spec

from showring_engine.errors import InputError, unknown
from showring_engine.game import Json, Option, Rules
from showring_engine.names import fold
from showring_engine.openspiel.catalogue import CATALOGUE, Entry
from showring_engine.openspiel.library import VERSION, library, objection_to, require_installed
from showring_engine.openspiel.rules import OPENING_MOVES, OpenSpielRules, view_schema
from showring_engine.plug_in import Game

PREFIX = "openspiel/"


class OpenSpielGame(Game):
    credit = f"Played by OpenSpiel {VERSION}, from Google DeepMind and its contributors."
    min_players = 2
    rules_version = 1

    def __init__(self, name: str, entry: Entry) -> None:
        self._name, self._entry = name, entry
        self.id, self.title, self.max_players = PREFIX + name, entry.title, entry.most_players
        self.options = entry.options
        if entry.opening:
            told = "How many actions are made at random, from the deal's seed, before the bots play."
            self.options += (Option(OPENING_MOVES, entry.opening, told, most=entry.longest_opening),)

    def rules(self, players: int, options: Json, components: Json, version: int) -> Rules:
        return OpenSpielRules(self._name, self._entry, players, options)

    def view_schema(self) -> Json:
        return view_schema()


def installed_games() -> list[Game]:
    """Every game on offer, or none if OpenSpiel is not installed."""
    return [OpenSpielGame(*each) for each in CATALOGUE.items()] if find_spec("pyspiel") else []


def load(typed: str) -> Game:
    """The game with this name in OpenSpiel, or an `InputError` that says why it is not on offer."""
    require_installed()
    name = fold(typed).replace("-", "_")
    if name in CATALOGUE:
        return OpenSpielGame(name, CATALOGUE[name])
    if "(" in name:
        raise InputError(
            "an OpenSpiel game's parameters are options here: openspiel/hex with board_size=7, "
            "and not openspiel/hex(board_size=7)"
        )
    for kind in library().registered_games():
        if kind.short_name == name:
            raise InputError(f"{PREFIX}{name} is not on offer, because {objection_to(kind)}")
    raise InputError(unknown("OpenSpiel game", name, CATALOGUE))
