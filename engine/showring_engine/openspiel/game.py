"""One of OpenSpiel's games, as a `Game`."""

from showring_engine.game import Json, Option, Rules
from showring_engine.openspiel.catalogue import Entry
from showring_engine.openspiel.library import VERSION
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
        return view_schema(self._entry)
