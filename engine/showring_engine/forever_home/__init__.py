"""Forever Home, by Lottie and Jack Hazell (Birdwood Games). The built-in cards are not the publisher's."""

from showring_engine.dealing import Dealer
from showring_engine.forever_home import components as component_files
from showring_engine.forever_home import pickling as pickling
from showring_engine.forever_home.dealer import ForeverHomeDealer
from showring_engine.forever_home.rules import ForeverHomeRules
from showring_engine.forever_home.schema import view_schema
from showring_engine.game import Json, Option, Rules
from showring_engine.plug_in import Game

__all__ = ["GAME"]


class _ForeverHome(Game):
    id = "forever-home"
    title = "Forever Home"
    credit = (
        "Designed by Lottie and Jack Hazell (Birdwood Games). "
        "The built-in cards are Showring's own, not the publisher's."
    )
    min_players = 2
    max_players = 5
    rules_version = 1
    options = (
        Option("mirror", False, "mirror images of a pattern match too"),
        Option("graduation", "up-to", "whether all of a card's graduates must leave", ("up-to", "exact")),
        Option("across_counts", "homes", "what the across commendation counts", ("homes", "dogs")),
        Option("max_rounds", 100, "the match ends after this many rounds", least=1, most=1000),
    )

    def rules(self, players: int, options: Json, components: Json, version: int) -> Rules:
        return ForeverHomeRules(players, options, components)

    def view_schema(self) -> Json:
        return view_schema()

    def components(self, version: int) -> Json:
        return component_files.built_in()

    def check_components(self, typed: Json, players: int) -> Json:
        return component_files.check(typed, players)

    def dealer(self, rules: Rules) -> Dealer:
        return ForeverHomeDealer(rules)


GAME: Game = _ForeverHome()
