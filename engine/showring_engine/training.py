"""Matches stepped by action indices, one or many at a call. The training environments wrap them."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from showring_engine.bots.base import Bot
from showring_engine.errors import IllegalAction, InputError, quoted
from showring_engine.game import Encoding, Rules, State

_MOST_MATCHES_UNPLAYED: Final = 1000


def encoding_of(rules: Rules, version: int) -> Encoding:
    """That version of the game's encoding. Raises `InputError` if it has none."""
    newest = rules.capabilities().encodings
    if not newest:
        raise InputError("this game has no encoding, so it offers no observation, mask or action index")
    if not 1 <= version <= newest:
        raise InputError(f"this game's encoding has no version {version}; the newest here is {newest}")
    return rules.encoding(version)


def observation(encoding: Encoding, state: State, seat: int) -> bytearray:
    out = bytearray(encoding.size)
    encoding.observe(state, seat, out, 0)
    return out


def action_mask(encoding: Encoding, state: State, seat: int) -> bytearray:
    """A 1 for each legal action's index. It is all zeros unless the seat is to act."""
    out = bytearray(encoding.actions)
    if state.to_act() == seat:
        encoding.mask(state, out, 0)
    return out


def checked_action(encoding: Encoding, state: State, index: int, match: str) -> int:
    """The action with this index. Raises `IllegalAction`, naming the match, if the mask forbids it."""
    mask = bytearray(encoding.actions)
    encoding.mask(state, mask, 0)
    if not (0 <= index < len(mask) and mask[index]):
        raise _refusal(encoding, index, match)
    return encoding.action(state, index)


def _refusal(encoding: Encoding, index: int, match: str) -> IllegalAction:
    count = int(encoding.actions)
    why = "is masked" if 0 <= index < count else f"is not from 0 to {count - 1}"
    return IllegalAction(f"{match}: action {quoted(index)} {why}")


@final
class Series:
    """Matches that a learner plays one after another. Match `n` has the seed `f"{seed}/{n}"`.

    With no opponents, the learner plays every seat. Otherwise it has `seats[n % len(seats)]`, and the
    opponents follow it round the table. `played` is kept filled with the actions of the match in hand.
    """

    def __init__(
        self,
        rules: Rules,
        seed: str,
        opponents: list[Callable[[str], Bot]],
        seats: list[int],
        played: list[int] | None = None,
    ) -> None:
        self._played = played
        self._rules = rules
        self._seed = seed
        self._opponents = opponents
        self._seats = seats
        self._begun = 0
        self._bots: list[Bot] = []
        self.match_seed = ""
        self.seat = 0
        """The learner's: the seat that is to act, or that last did if the match is over."""
        self.state = self._next_match()

    def start_next(self) -> None:
        self.state = self._next_match()

    def _next_match(self) -> State:
        """The next match, at the learner's first action. One that ends before that is passed over."""
        for _ in range(_MOST_MATCHES_UNPLAYED):
            self.match_seed = f"{self._seed}/{self._begun}"
            self.seat = self._seats[self._begun % len(self._seats)]
            self._begun += 1
            if self._played is not None:
                self._played.clear()
            self._bots = [make(f"{self.match_seed} {later}") for later, make in enumerate(self._opponents)]
            state = self._rules.start(self.match_seed)
            if self._play_others(state):
                return state
        raise InputError(f"{_MOST_MATCHES_UNPLAYED} matches in a row ended before the learner could act")

    def act(self, action: i64) -> bool:
        """Make a legal action, and the opponents' that follow it. Gives whether the match goes on."""
        self._apply(self.state, action)
        return self._play_others(self.state)

    def _apply(self, state: State, action: i64) -> None:
        state.apply(action)
        if self._played is not None:
            self._played.append(action)

    def _play_others(self, state: State) -> bool:
        while (to_act := state.to_act()) is not None:
            if to_act == self.seat or not self._bots:
                self.seat = to_act
                return True
            self._apply(state, self._bots[(to_act - self.seat) % (len(self._bots) + 1) - 1].choose(state))
        return False


@final
class ManySeries:
    """Series that are stepped together. Each that finishes a match starts its next at once."""

    def __init__(self, encoding: Encoding, series: list[Series]) -> None:
        self._encoding = encoding
        self.series = series
        self._masks = b""

    def observe(self) -> tuple[bytearray, bytearray, bytearray]:
        """New buffers with each series' observation, mask and seat. It must be called before each step."""
        encoding, count = self._encoding, i64(len(self.series))
        observations, masks = bytearray(count * encoding.size), bytearray(count * encoding.actions)
        seats = bytearray(count)
        for number in range(count):
            series = self.series[number]
            encoding.observe(series.state, series.seat, observations, number * encoding.size)
            encoding.mask(series.state, masks, number * encoding.actions)
            seats[number] = series.seat
        self._masks = bytes(masks)  # The caller may write in its own.
        return observations, masks, seats

    def step(self, indices: list[int]) -> list[tuple[int, int, State]]:
        """Make an action in each series, or raise `IllegalAction` and make none.

        Gives the series' number, the learner's seat and the last state of each match that ended.
        """
        encoding, count = self._encoding, i64(len(self.series))
        for number in range(count):
            index = indices[number]
            if not (0 <= index < int(encoding.actions) and self._masks[number * encoding.actions + index]):
                raise _refusal(encoding, index, f"match {number} (seed {self.series[number].match_seed!r})")
        ended: list[tuple[int, int, State]] = []
        for number in range(count):
            series = self.series[number]
            if not series.act(encoding.action(series.state, indices[number])):
                ended.append((int(number), series.seat, series.state))
                series.start_next()
        return ended
