"""Setting up a match of FETCH, from a seed or from a view."""

from typing import Final, final

from mypy_extensions import i64

from showring_engine.chance import Chance, Rng
from showring_engine.errors import UnreadableAction, quoted
from showring_engine.fetch.board import draw
from showring_engine.fetch.dice import GuessedDie, SeededDie
from showring_engine.fetch.encoding import FetchEncoding
from showring_engine.fetch.notation import ACTION_TEXTS, CODES, PLACE_OF, SIDES, STOP
from showring_engine.fetch.park import HOMES, Park, cell, home
from showring_engine.fetch.state import PHASES, FetchState
from showring_engine.fetch.turns import Animal
from showring_engine.game import (
    Capabilities,
    Encoding,
    Json,
    Rules,
    Valuation,
    place_among,
    unreadable_view,
    within,
)

_HOMES_BY_SEAT: Final = {2: "ns", 3: "nes", 4: "nesw"}


@final
class FetchRules(Rules):
    def __init__(self, players: int, tiles: list[str], open_sides: bool, max_rounds: int) -> None:
        self._homes = [_home(side) for side in _HOMES_BY_SEAT[players]]
        self._tiles = [_arrows(tile) for tile in tiles]
        self._open_sides = open_sides
        self._max_rounds = max_rounds

    def start(self, seed: str) -> FetchState:
        chance = Chance(seed, "setup")
        tiles = self._tiles.copy()
        chance.shuffle(tiles)
        north, east, south, west = chance.below(4), chance.below(4), chance.below(4), chance.below(4)
        park = Park(cell(north), cell(4 * east + 3), cell(12 + south), cell(4 * west), self._open_sides)
        for number in range(i64(16)):
            park.lay(cell(number), tiles[number], chance.below(4))
        animals = [Animal(own, own, HOMES & ~own) for own in self._homes]
        state = FetchState(self, self._max_rounds, park, animals, SeededDie(seed))
        state.roll = state.die.roll(0)
        return state

    def sample(self, view: Json, seat: int, rng: Rng) -> FetchState:
        try:
            return self._read(view, rng)
        except (LookupError, TypeError, ValueError) as error:
            raise unreadable_view(error) from None

    def _read(self, view: Json, rng: Rng) -> FetchState:
        players = len(self._homes)
        within("the number of players", len(view["players"]), players, players)
        north, east, south, west = [PLACE_OF[view["gates"][side]] for side in SIDES]
        park = Park(north, east, south, west, self._open_sides)
        for number in range(16):
            park.lay(cell(number), _arrows(view["tiles"][number // 4][number % 4]), 0)
        animals = [
            Animal(_home(each["home"]), PLACE_OF[each["at"]], sum(map(_home, each["treats_left"])))
            for each in view["players"]
        ]
        state = FetchState(self, self._max_rounds, park, animals, GuessedDie(rng))
        state.phase = place_among("phase", view["phase"], PHASES)
        state.round = within("round", view["round"], 1, 1_000_000)
        state.seat = within("to_act", view["to_act"] or 0, 0, players - 1)
        state.roll = within("roll", view["roll"], 1, 8)
        state.steps_left = within("steps_left", view["steps_left"], 1, 2)
        return state

    def action_text(self, action: int) -> str:
        if not 0 <= action <= STOP:
            raise UnreadableAction(f"FETCH's action codes are 0 to {STOP}")
        return ACTION_TEXTS[action]

    def parse_action(self, text: str) -> int:
        code = CODES.get(text)
        if code is None:
            code = CODES.get(" ".join(text.lower().split()))
        if code is None:
            raise UnreadableAction(
                f"{quoted(text)} is not a FETCH action; they read like 'shift row left', 'rotate col cw', "
                "'turn b3 ccw', 'skip', 'move n' and 'stop'"
            )
        return code

    def board(self, view: Json) -> str:
        return draw(view)

    def search_nodes(self) -> int:
        return 100

    def valuation(self) -> Valuation:
        return Valuation(calibrated=True, trials=0, luck_scale=1.0, lookahead=0)

    def capabilities(self) -> Capabilities:
        return Capabilities(secrets=False, encodings=1)

    def encoding(self, version: int) -> Encoding:
        return FetchEncoding(len(self._homes))


def _home(side: str) -> int:
    return home(place_among("side", side, list(SIDES)))


def _arrows(tile: str) -> int:
    sides = list(SIDES)
    return sum([1 << place_among("side", side, sides) for side in tile])
