"""Luck: the value of the position that came, less the mean value of those that might have come.

Its mean is zero whatever the value and whoever plays, since the value depends only on what went before.
"""

from collections.abc import Iterator, Sequence

from showring_engine.chance import Rng, derive
from showring_engine.errors import InputError
from showring_engine.game import Rules, State, shares
from showring_engine.playout import replay

_SET_UPS = 8


class LuckUnavailable(InputError):
    """The game cannot tell its luck from its play."""

    reason = "LUCK_UNAVAILABLE"


def has_luck(rules: Rules) -> bool:
    """Whether the game has `State.redraw`, which measuring luck takes."""
    try:
        rules.start("").redraw(Rng(""))
    except NotImplementedError:
        return False
    return True


def match_luck(rules: Rules, seed: str, actions: Sequence[int]) -> list[float]:
    """What the set-up, dice and draws gave each seat. Subtract it from the seat's score of 0 to 1."""
    return [sum(parts) for parts in zip(*luck_by_event(rules, seed, actions), strict=True)]


def luck_by_event(
    rules: Rules, seed: str, actions: Sequence[int], start: State | None = None
) -> Iterator[list[float]]:
    """Each seat's luck in the set-up, and then in what was rolled or drawn after each action."""
    if not has_luck(rules):
        raise LuckUnavailable("luck is not available for this game, because its State has no redraw method")
    # Samples that were the same for every deal would put their own error into every match alike.
    key, codes = derive(seed, "luck"), list(actions)
    state = rules.start(seed) if start is None else start.clone()
    set_ups = [(1 / _SET_UPS, rules.start(derive(key, f"set-up {number}"))) for number in range(_SET_UPS)]
    meter = _Meter(len(state.scores()))
    yield meter.luck(state, set_ups, key)
    for step, action in enumerate(codes):
        before = state.clone()
        replay(state, codes, step, step + 1)
        if outcomes := before.outcomes(action, Rng(f"{key} outcomes {step}")):
            meter.note_play(before)
        yield meter.luck(state, outcomes, f"{key} {step}")


def value(state: State, seed: str) -> list[float]:
    """Each seat's chances, or its result if the match is over."""
    return shares(state.ranks()) if state.to_act() is None else state.chances(Rng(seed))


class _Meter:
    """Measures one match's luck, event by event.

    A roll is worth more to a seat that can use it. So where the game has `best_chances`, a position's value
    lies between its chances and those, by the mover's *skill*: the share of that gap which the mover made
    good in its earlier turns, by least squares.
    """

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._made_good = [0.0] * seats
        self._gaps = [0.0] * seats
        self._began: tuple[int, float, float] | None = None
        """The mover after the last event, its chance, and the gap up to its best chance."""

    def note_play(self, before: State) -> None:
        """Take in what the mover has made of the last event, as the next is about to fall."""
        if self._began and self._began[0] == before.to_act() and (best := before.best_chances()):
            seat, chance, gap = self._began
            self._made_good[seat] += gap * (best[seat] - chance)
            self._gaps[seat] += gap * gap

    def luck(self, came: State, outcomes: list[tuple[float, State]], seed: str) -> list[float]:
        luck = [0.0] * self._seats
        if outcomes:
            scale, chances, mover = came.rules.valuation().luck_scale, value(came, seed), came.to_act()
            best = None if mover is None else came.best_chances()
            self._began = None
            if mover is not None and best:
                self._began = mover, chances[mover], best[mover] - chances[mover]
            own = _between(chances, best, self._skill(mover))
            for probability, other in outcomes:
                skill = self._skill(other.to_act())
                others = _between(value(other, seed), other.best_chances() if skill else None, skill)
                for seat, chance in enumerate(others):
                    luck[seat] += scale * probability * (own[seat] - chance)
        return luck

    def _skill(self, seat: int | None) -> float:
        """The share is squared, because in so few turns a small one is mostly noise."""
        if seat is None or self._made_good[seat] <= 0:
            return 0.0
        share = self._made_good[seat] / max(self._made_good[seat], self._gaps[seat])
        return share * share


def _between(chances: list[float], best: list[float] | None, skill: float) -> list[float]:
    return [usual + skill * (most - usual) for usual, most in zip(chances, best or chances, strict=True)]
