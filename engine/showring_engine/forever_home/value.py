"""Each seat's chances by a small learned network. scripts/fit_forever_home.py learns its weights.

The network gives a player's *worth*: the final score to expect, give or take an amount common to all seats.
Chances come from comparing the worths, pair by pair.
"""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.forever_home import codes, legal, scoring, turns
from showring_engine.forever_home.features import features, match_left
from showring_engine.forever_home.foresight import candidates
from showring_engine.forever_home.greedy import favourites, greedy_action
from showring_engine.forever_home.guessing import reshuffled
from showring_engine.forever_home.table import ACTING, OVER, Table
from showring_engine.game import Json, logistic, shares
from showring_engine.value_files import read_weights

TRIALS: Final = 108

_FAVOURITES: Final = 6
_FIRST_ACTIONS: Final = 3


@final
class _Weights:
    """One input's weights in four hidden units. Compiled, summing four at once is several times faster."""

    def __init__(self, units: list[list[float]], place: int) -> None:
        self.a, self.b, self.c, self.d = [unit[place] for unit in units]


@final
class Network:
    """One hidden layer of rectified units, a multiple of four. A unit's last weight is its bias."""

    def __init__(self, stored: Json) -> None:
        hidden: list[list[float]] = stored["hidden"]
        self._fours = [
            [_Weights(hidden[first : first + 4], place) for place in range(len(hidden[first]))]
            for first in range(0, len(hidden), 4)
        ]
        self._output: list[float] = stored["output"]
        self._direct: list[float] = stored["direct"]
        self._variances: dict[str, list[float]] = stored["variances"]
        """By the number of seats: a lead's variance at the end, and what a whole match adds to it."""
        self.luck_scale: float = stored["luck_scale"]

    def worth(self, table: Table, seat: i64) -> float:
        inputs = features(table, seat)
        inputs.append(1.0)
        worth = float(scoring.banked(table, table.players[seat])) + _dot(self._direct, inputs)
        unit: i64 = 0
        for four in self._fours:
            a = b = c = d = 0.0
            for place in range(i64(len(inputs))):
                weights, number = four[place], inputs[place]
                a += weights.a * number
                b += weights.b * number
                c += weights.c * number
                d += weights.d * number
            for total in (a, b, c, d):
                worth += self._output[unit] * max(0.0, total)
                unit += 1
        return worth

    def chances(self, table: Table) -> list[float]:
        """Each seat's chances at the start of a turn, while nothing has triggered the end."""
        worths = [self.worth(table, seat) for seat in range(table.box.players)]
        variances = self._variances[str(table.box.players)]
        spread = sqrt(variances[0] + variances[1] * match_left(table))
        chances: list[float] = []
        for own in worths:
            beaten = -0.5
            for other in worths:
                beaten += logistic((own - other) / spread)
            chances.append(beaten / float(len(worths) - 1))
        return chances


def _dot(weights: list[float], inputs: list[float]) -> float:
    total = 0.0
    for place in range(i64(len(inputs))):
        total += weights[place] * inputs[place]
    return total


_loaded: Final[list[Network]] = []


def learned() -> Network:
    if not _loaded:
        _loaded.append(Network(read_weights("forever_home")))
    return _loaded[0]


def turn_number(table: Table) -> i64:
    """A number that rises by 1 with each turn. The whole draft counts as the turn before the first."""
    return table.round * table.box.players + table.seat if table.round else table.box.players - 1


def is_ending(table: Table) -> bool:
    return bool(table.ending) or table.round == table.box.max_rounds


def _play_on(table: Table, until_turn: i64, rng: Rng) -> list[float]:
    """The chances after `greedy` has played up to that turn, or to the end if this is the last round."""
    while table.phase != OVER and (turn_number(table) < until_turn or is_ending(table)):
        turns.make(table, greedy_action(table, rng))
    return shares(scoring.ranks(table)) if table.phase == OVER else learned().chances(table)


def chances(table: Table, rng: Rng) -> list[float]:
    """Mostly after the best of a few actions, and partly after `greedy`'s, over playouts with new luck.

    Other bots do not share all of `greedy`'s slips, and would find some of the better actions. Each is
    judged as this turn ends and again two turns later, since the network's errors there partly cancel.
    """
    actions, playouts = candidates(table)[:_FIRST_ACTIONS], _playouts(table)
    next_turn = turn_number(table) + 1
    by_action = [[0.0] * table.box.players for _ in actions]
    for world in reshuffled(table, playouts, rng):
        seed = str(rng.below(1 << 30))
        for place, action in enumerate(actions):
            twin, ties = world.clone(), Rng(seed)
            turns.make(twin, action)
            _add_to(by_action[place], _play_on(twin, next_turn, ties))
            _add_to(by_action[place], _play_on(twin, next_turn + 2, ties))
    best = usual = by_action[0]
    for totals in by_action:
        if totals[table.seat] > best[table.seat]:
            best = totals
    return [(3.0 * best[seat] + usual[seat]) / (8 * playouts) for seat in range(len(usual))]


def _playouts(table: Table) -> int:
    """The nearer the end, the more one playout differs from the next, and the more luck is at stake."""
    left = match_left(table)
    return 1 if left > 0.5 else 3 if left > 0.35 else 7 if left > 0.2 else 14


def _add_to(totals: list[float], found: list[float]) -> None:
    for seat in range(len(totals)):
        totals[seat] += found[seat]


def action_value(table: Table, action: i64, rng: Rng) -> float:
    """The mover's chance after the action, once `greedy` has played through the mover's next turn."""
    after = table.clone()
    turns.make(after, action)
    next_turn = (table.round + 1) * table.box.players + table.seat
    return _play_on(after, next_turn + 1, rng)[table.seat]


def shortlist(table: Table) -> list[int]:
    """The actions that `greedy` likes best, and every card, which it tends to misjudge."""
    actions = [int(choice.action) for choice in favourites(table, _FAVOURITES)]
    if table.phase == ACTING:
        cards = [action for action in legal.legal_actions(table) if action < codes.REHOME]
        actions += [action for action in cards if action not in actions]
    return actions
