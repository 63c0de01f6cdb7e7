"""Written deals of FETCH: its tiles, gates and rolls."""

from showring_engine.chance import Rng
from showring_engine.dealing import Deal, Dealer, DealFault, Pile, Stock
from showring_engine.errors import InputError, quoted
from showring_engine.fetch.dice import SeededDie, WrittenDie
from showring_engine.fetch.notation import CELL_NAMES, SIDE_SETS, SIDES
from showring_engine.fetch.state import FetchState
from showring_engine.game import Json, Rules, State
from showring_engine.names import pick

_EDGES = {"n": CELL_NAMES[:4], "e": CELL_NAMES[3::4], "s": CELL_NAMES[12:], "w": CELL_NAMES[::4]}
_FACES = {str(face): face for face in range(1, 9)}


class FetchDealer(Dealer):
    implied = ("skip", "stop")

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._any_start = _fetch(rules.start(""))
        self._turns = self._any_start.max_rounds * len(self._any_start.animals)
        self.piles = (
            Pile("tiles", _tile, "each tile's arrows as it lies, such as ne, row by row from a1", 16, 16),
            Pile("gates", _cell, "the cell that each home touches, in the order n, e, s, w", 4, 4),
            Pile("rolls", _roll, "a number from 1 to 8", 0, self._turns, verb="roll", opens_turn=True),
        )

    def fill(self, seed: str, written: Deal) -> Deal:
        seeded, die = self._rules.start(seed).view(None), SeededDie(seed)
        tiles = Stock("tile", [tile for row in seeded["tiles"] for tile in row], _upright)
        tiles.take(written, "tiles")
        for place, (side, gate) in enumerate(zip(SIDES, written["gates"], strict=False)):
            if gate not in _EDGES[side]:
                cells = ", ".join(_EDGES[side])
                raise DealFault("gates", place, f"the gate of home-{side} is one of {cells}, not {gate}")
        return {
            "tiles": written["tiles"] + tiles.rest(seed),
            "gates": written["gates"] + [seeded["gates"][side] for side in SIDES[len(written["gates"]) :]],
            "rolls": written["rolls"] + [die.roll(n) for n in range(len(written["rolls"]), self._turns)],
        }

    def start(self, whole: Deal) -> State:
        view = self._any_start.view(None) | {
            "tiles": [whole["tiles"][first : first + 4] for first in range(0, 16, 4)],
            "gates": dict(zip(SIDES, whole["gates"], strict=True)),
            "roll": whole["rolls"][0],
        }
        state = _fetch(self._rules.sample(view, 0, Rng("")))
        state.die = WrittenDie(bytes(whole["rolls"]))
        return state

    def drawn(self, state: State) -> dict[str, int]:
        match = _fetch(state)
        return {"rolls": (match.round - 1) * len(match.animals) + match.seat + 1}

    def components(self, written: Deal) -> Json | None:
        return {"tiles": list(map(_upright, written["tiles"]))} if len(written["tiles"]) == 16 else None


def _fetch(state: State) -> FetchState:
    assert isinstance(state, FetchState)
    return state


def _tile(word: str) -> str:
    arrows = "".join(side for side in SIDES if side in word.lower())
    if not arrows or len(arrows) != len(word):
        raise InputError(f"a tile is its arrows, each once, from n, e, s and w, not {quoted(word)}")
    return arrows


def _upright(tile: str) -> str:
    """The same for all four facings of a tile: n, ne, ns, nes or nesw."""
    bits = SIDE_SETS.index(tile)
    return SIDE_SETS[min((bits << turns | bits >> (4 - turns)) & 15 for turns in range(4))]


def _cell(word: str) -> str:
    return pick("cell", word, CELL_NAMES)


def _roll(word: str) -> int:
    if word not in _FACES:
        raise InputError(f"a roll is from 1 to 8, not {quoted(word)}")
    return _FACES[word]
