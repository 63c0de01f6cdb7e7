"""The two hot loops: built-in bots playing a match, and replaying packed actions."""

from collections.abc import Sequence
from time import perf_counter_ns
from typing import final

from mypy_extensions import i64

from showring_engine.bots.base import Bot, RandomBot
from showring_engine.errors import IllegalAction
from showring_engine.game import CODE_LIMIT, State


def pack(actions: Sequence[int]) -> bytes:
    """Action codes as unsigned LEB128 varints."""
    try:  # Most matches have only one-byte codes, and `bytearray` packs those at once.
        short = bytes(bytearray(actions))
        if short.isascii():
            return short
    except ValueError:
        pass
    packed = bytearray()
    for action in actions:
        while action > 127:
            packed.append(action & 127 | 128)
            action >>= 7
        packed.append(action)
    return bytes(packed)


def unpack(packed: bytes) -> list[int]:
    """The inverse of `pack`. Raises `IllegalAction` for bytes that `pack` would not write."""
    if packed.isascii():
        return list(packed)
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
    step = start
    try:
        while step < stop:
            action = actions[step]
            if not 0 <= action < CODE_LIMIT:
                raise IllegalAction("no action has that code")
            state.apply(action)
            step += 1
    except IllegalAction as error:
        raise IllegalAction(f"step {step}: {error}") from None


@final
class _Seat:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.timed = not isinstance(bot, RandomBot)
        self.moves: i64 = 0
        self.total_ns = 0
        self.longest_ns = 0

    def choose(self, state: State) -> i64:
        self.moves += 1
        if not self.timed:
            return self.bot.choose(state)
        began = perf_counter_ns()
        action = self.bot.choose(state)
        took = perf_counter_ns() - began
        self.total_ns += took
        self.longest_ns = max(self.longest_ns, took)
        return action


def play(state: State, bots: list[Bot]) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Play to the end. Gives the actions, and for each seat (moves, total µs, longest µs).

    `random` is quicker than a look at the clock, so its times are 0.
    """
    actions: list[int] = []
    seats = [_Seat(bot) for bot in bots]
    while (to_act := state.to_act()) is not None:
        action = seats[to_act].choose(state)
        state.apply(action)
        actions.append(action)
    return actions, [(int(seat.moves), seat.total_ns // 1000, seat.longest_ns // 1000) for seat in seats]
