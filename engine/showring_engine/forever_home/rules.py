"""Setting up a match of Forever Home, from a seed or from a view."""

from showring_engine.chance import Rng
from showring_engine.forever_home import foresight, value, views
from showring_engine.forever_home.board import draw
from showring_engine.forever_home.box import Box
from showring_engine.forever_home.encoding import ForeverHomeEncoding
from showring_engine.forever_home.guessing import guess_secrets
from showring_engine.forever_home.notation import Notation
from showring_engine.forever_home.shelter import NONE
from showring_engine.forever_home.state import ForeverHomeState
from showring_engine.forever_home.table import set_up
from showring_engine.game import Capabilities, Encoding, Json, Rules, State, Valuation, unreadable_view


class ForeverHomeRules(Rules):
    def __init__(self, players: int, options: Json, components: Json) -> None:
        self._components = components
        self._box = Box(players, options, components)
        self._notation = Notation(self._box)

    def start(self, seed: str) -> State:
        return ForeverHomeState(self, set_up(self._box, seed), 0)

    def sample(self, view: Json, seat: int, rng: Rng) -> State:
        try:
            table = views.read_view(self._box, view)
            own = table.players[seat]
            while own.dealt and own.hand[0] == NONE:  # What a written deal leaves unnamed stays so.
                own.hand.pop(0)
                own.dealt -= 1
                own.unnamed += 1
            guess_secrets(table, seat, rng)
            table.deck_size = max(0, table.deck_size - own.unnamed)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise unreadable_view(error) from None
        return ForeverHomeState(self, table, table.round)

    def action_text(self, action: int) -> str:
        return self._notation.text(int(action))

    def parse_action(self, text: str) -> int:
        return self._notation.parse(text)

    def board(self, view: Json) -> str:
        return draw(view, self._components)

    def search_nodes(self) -> int:
        return foresight.NODES

    def valuation(self) -> Valuation:
        return Valuation(
            calibrated=True, trials=value.TRIALS, luck_scale=value.learned().luck_scale, lookahead=0
        )

    def capabilities(self) -> Capabilities:
        return Capabilities(encodings=1)

    def encoding(self, version: int) -> Encoding:
        return ForeverHomeEncoding(self._box)
