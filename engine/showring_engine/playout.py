"""The two hot loops: built-in bots playing a match, and replaying packed actions."""

from collections.abc import Sequence
from time import perf_counter_ns

from showring_engine.bots.base import Bot
from showring_engine.errors import IllegalAction
from showring_engine.game import State


def pack(actions: Sequence[int]) -> bytes:
    """Action codes as unsigned LEB128 varints."""
    packed = bytearray()
    for action in actions:
        while action > 127:
            packed.append(action & 127 | 128)
            action >>= 7
        packed.append(action)
    return bytes(packed)


def unpack(packed: bytes) -> list[int]:
    """The inverse of `pack`. Raises `IllegalAction` for bytes that `pack` would not write."""
    actions: list[int] = []
    action = shift = 0
    for byte in packed:
        if shift > 28 or (shift and not byte):
            raise IllegalAction(f"step {len(actions)}: the packed action is malformed")
        action |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            actions.append(action)
            action = shift = 0
    if shift:
        raise IllegalAction(f"step {len(actions)}: the packed action is cut off")
    return actions


def replay(state: State, actions: list[int], start: int, stop: int) -> None:
    """Apply `actions[start:stop]`. An `IllegalAction` begins with its step, as in "step 4: "."""
    for step in range(start, stop):
        try:
            state.apply(actions[step])
        except IllegalAction as error:
            raise IllegalAction(f"step {step}: {error}") from None


def play(state: State, bots: list[Bot]) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Play to the end. Gives the actions, and for each seat (moves, total µs, longest µs)."""
    actions: list[int] = []
    moves, total, longest = [0] * len(bots), [0] * len(bots), [0] * len(bots)
    while (seat := state.to_act()) is not None:
        began = perf_counter_ns()
        action = bots[seat].choose(state)
        took = perf_counter_ns() - began
        moves[seat] += 1
        total[seat] += took
        longest[seat] = max(longest[seat], took)
        state.apply(action)
        actions.append(action)
    return actions, [(moves[at], total[at] // 1000, longest[at] // 1000) for at in range(len(bots))]
