"""FETCH, a race across a park whose tiles keep moving."""

from showring_engine.dealing import Dealer
from showring_engine.fetch import components as tile_sets
from showring_engine.fetch import pickling as pickling
from showring_engine.fetch.dealer import FetchDealer
from showring_engine.fetch.rules import FetchRules
from showring_engine.fetch.schema import view_schema
from showring_engine.game import Json, Option, Rules
from showring_engine.plug_in import Game


class Fetch(Game):
    id = "fetch"
    title = "FETCH"
    credit = "Designed by Chris Castagnetto. The built-in tiles are Showring's own, not the publisher's."
    min_players = 2
    max_players = 4
    rules_version = 1
    options = (
        Option("open_sides", False, "A tile cannot be entered through a side that has an arrow."),
        Option("max_rounds", 100, "The match ends when this many rounds are complete.", least=1, most=1000),
    )

    def rules(self, players: int, options: Json, components: Json, version: int) -> Rules:
        return FetchRules(players, list(components["tiles"]), options["open_sides"], options["max_rounds"])

    def view_schema(self) -> Json:
        return view_schema()

    def components(self, version: int) -> Json:
        return tile_sets.built_in()

    def check_components(self, typed: Json, players: int) -> Json:
        return tile_sets.check(typed)

    def dealer(self, rules: Rules) -> Dealer:
        return FetchDealer(rules)


GAME = Fetch()
