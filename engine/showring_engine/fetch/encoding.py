"""FETCH as numbers to learn from. docs/training.md describes it, and trained weights depend on it."""

from typing import Final, final

from mypy_extensions import i64

from showring_engine.fetch.notation import STOP
from showring_engine.fetch.park import SLOTS
from showring_engine.fetch.state import OVER, FetchState
from showring_engine.game import Encoding, State

_NUMBER_BY_SLOT: Final = bytes([{pow(2, n, SLOTS): n for n in range(20)}.get(at, 0) for at in range(SLOTS)])


def _number(place: i64) -> i64:
    """Cells are 0 to 15, and homes 16 to 19."""
    return _NUMBER_BY_SLOT[place % SLOTS]


def _mark(out: bytearray, at: i64, places: i64) -> None:
    while places:
        place = places & -places
        places ^= place
        out[at + _number(place)] = 1


@final
class FetchEncoding(Encoding):
    """Version 1. An action's index is its code."""

    def __init__(self, players: int) -> None:
        super().__init__(STOP + 1)
        self._arrows: i64 = self.add("arrows", (4, 4, 4))
        self._gates: i64 = self.add("gates", (4, 4))
        self._line: i64 = self.add("line", (4,))
        self._phase: i64 = self.add("phase", (3,))
        self._stepped: i64 = self.add("stepped", (1,))
        self._rounds_left: i64 = self.add("rounds_left", (1,), 255)
        self._to_act: i64 = self.add("to_act", (players,))
        self._at: i64 = self.add("at", (players, 20))
        self._home: i64 = self.add("home", (players, 4))
        self._treats_left: i64 = self.add("treats_left", (players, 4))

    def observe(self, state: State, seat: i64, out: bytearray, at: i64) -> None:
        assert isinstance(state, FetchState)
        park, players = state.park, i64(len(state.animals))
        for side in range(i64(4)):
            _mark(out, at + self._arrows + 16 * side, park.pointing(side))
            gate = _number(park.gate(side))
            out[at + self._gates + 4 * side + (gate >> 2 if side & 1 else gate & 3)] = 1
        out[at + self._line + ((state.roll - 1) & 3)] = 1
        out[at + self._stepped] = 2 - state.steps_left
        out[at + self._rounds_left] = min(state.max_rounds - state.round, 255)
        if state.phase != OVER:
            out[at + self._phase + state.phase] = 1
            out[at + self._to_act + (state.seat - seat) % players] = 1
        for later in range(players):
            animal = state.animals[(seat + later) % players]
            _mark(out, at + self._at + 20 * later, animal.at)
            _mark(out, at + self._home + 4 * later, animal.home >> 16)
            _mark(out, at + self._treats_left + 4 * later, animal.treats_left >> 16)
