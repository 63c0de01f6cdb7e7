"""A league's results, summed by pair of versions, and the ratings that they give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import NamedTuple

import numpy as np

from showring.leagues.model import Row
from showring.leagues.views import Field
from showring.ratings.intervals import estimate_from_anchor
from showring.ratings.results import Floats, Integers
from showring.ratings.scale import ELO_PER_LOGIT
from showring.records.model import Luck, Outcome, Player

OLD_VERSIONS = 50
"""How many replaced versions a fit takes in, so that its cost does not grow through a term."""
_PATIENCE = 8
"""A version is settled, however wide its interval, after this many times the matches that should suffice."""
_FIRST_SHARE, _FIRST_WEIGHT = 0.6, 3.0
"""The share of luck to take out before any is fitted. It weighs as much as about 16 deals."""


class Rated(NamedTuple):
    """`rows` are in the order of the field's bots. The arrays go on with the old versions that link them."""

    rows: list[Row]
    strengths: Floats
    """In logits above the first anchor."""
    games: Floats


class LeagueTally:
    """Sums the matches that count, a whole round at a time. Adding one costs the same after any number."""

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.matches = 0
        self.luck_adjusted = False
        self._played, self._deals = Counter[Player](), Counter[Player]()
        self._forfeits = Counter[Player]()
        self._pairs: defaultdict[Player, dict[Player, Floats]] = defaultdict(dict)
        """The first one's wins, their games, and their share of the variance of both their scores. Then the
        first one's luck, and their shares of its covariance with the scores and of its own variance."""

    def add_round(self, outcomes: Iterable[Outcome], luck: Mapping[int, Luck] | None = None) -> None:
        """`luck` is by position in the log. A match that it lacks counts as it ended."""
        tables: defaultdict[frozenset[Player], list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            if outcome.counts:
                tables[frozenset(outcome.players)].append(outcome)
                for forfeit in outcome.forfeits:
                    self._forfeits[outcome.players[forfeit.seat]] += 1
        for players, played in tables.items():
            self._add_table(sorted(players), played, luck or {})

    def _add_table(self, players: list[Player], outcomes: list[Outcome], luck: Mapping[int, Luck]) -> None:
        """Deals at one table are alike and independent, so their spread gives the variance with no fit."""
        seated = np.array([players.index(player) for each in outcomes for player in each.players])
        ranks = np.array([each.result.ranks for each in outcomes])
        numbers = {deal: number for number, deal in enumerate(sorted({each.deal for each in outcomes}))}
        deals = np.array([numbers[each.deal] for each in outcomes])
        sizes = np.bincount(deals)
        wins, lucky = np.zeros((2, len(sizes), len(players), len(players)))
        cells = deals[:, None, None], seated.reshape(-1, self.seats, 1), seated.reshape(-1, 1, self.seats)
        np.add.at(wins, cells, 0.5 + 0.5 * np.sign(ranks[:, None, :] - ranks[:, :, None]))
        won, scores = wins.sum(axis=0), _surprises(wins, sizes)
        sums = np.zeros((*won.shape, 6))
        sums.T[:3] = won.T, won + won.T, -scores.T @ scores
        if luck:
            by_seat = np.array([luck.get(each.position, (0.0,) * self.seats) for each in outcomes])
            np.add.at(lucky, cells, (by_seat[:, :, None] - by_seat[:, None, :]) * (1 - 1 / self.seats))
            lucky *= _evenness(wins)
            lucks = _surprises(lucky, sizes)
            sums.T[3:] = lucky.sum(axis=0).T, -(scores.T @ lucks + lucks.T @ scores) / 2, -lucks.T @ lucks
            self.luck_adjusted |= bool(by_seat.any())
        for one, other in permutations(range(len(players)), 2):
            met = self._pairs[players[one]]
            met[players[other]] = met.get(players[other], 0) + sums[one, other]
        self.matches += len(outcomes)
        for player in players:
            self._played[player] += len(outcomes)
            self._deals[player] += len(sizes)

    def rate(self, field: Field, target: float) -> Rated:
        current = [bot.player for bot in field.bots]
        players = [*current, *self._links(current)]
        numbers = {player: number for number, player in enumerate(players)}
        sums = np.zeros((len(players), len(players), 6))
        for number, player in enumerate(players):
            met = self._pairs.get(player, {})
            if others := met.keys() & numbers.keys():
                sums[number, [numbers[other] for other in others]] = [met[other] for other in others]
        wins, games, spread, luck, shared, luck_spread = sums.transpose(2, 0, 1)
        shares = _luck_shares(shared, luck_spread)
        spread = spread - 2 * shares * shared + shares**2 * luck_spread
        wins = np.clip(wins - shares * luck, 0, games)  # Less its luck, a lone win can come to under nothing.
        counted = games.sum(axis=1) / (self.seats - 1)
        deals = np.minimum([self._deals[player] for player in players], np.ceil(counted / self.seats))
        elo, low, high = estimate_from_anchor(wins, spread, deals.astype(int), self.seats)
        sufficient = (2 * 1.96 * ELO_PER_LOGIT / target) ** 2
        settled = (high - low <= 2 * target) | (counted >= _PATIENCE * sufficient)
        rows = [
            Row(
                bot=player.name,
                version=player.version,
                elo=round(float(elo[number]), 1),
                elo_low=round(float(low[number]), 1),
                elo_high=round(float(high[number]), 1),
                matches=self._played[player],
                forfeits=self._forfeits[player],
                provisional=not settled[number],
                anchor=number < len(field.anchors),
            )
            for number, player in enumerate(current)
        ]
        return Rated(rows, (elo - elo[0]) / ELO_PER_LOGIT, games)

    def _links(self, current: list[Player]) -> list[Player]:
        """The old versions with most games against entrants' current ones, and so most to say of them."""
        games: defaultdict[Player, float] = defaultdict(float)
        for player in current[1:]:
            for other, sums in self._pairs.get(player, {}).items():
                games[other] += sums[1]
        return sorted(games.keys() - current, key=lambda player: (-games[player], player))[:OLD_VERSIONS]


def _surprises(wins: Floats, sizes: Integers) -> Floats:
    """Each bot's score on each deal, less its mean. Their products sum to the totals' covariance."""
    scores: Floats = (wins - wins.transpose(0, 2, 1)).sum(axis=2) / 2
    if (count := len(sizes)) > 1:
        scores -= np.outer(sizes, scores.sum(axis=0) / sizes.sum())
        scores *= (count / (count - 1)) ** 0.5
    return scores


def _evenness(wins: Floats) -> Floats:
    """For each deal and pair, how even the table's other deals were: 1 between equals, and 0 in a rout."""
    won = wins.sum(axis=0) - wins
    lost = won.transpose(0, 2, 1)
    evenness: Floats = 2 * np.sqrt(won * lost) / np.maximum(won + lost, 1)
    return evenness


def _luck_shares(covariance: Floats, variance: Floats) -> Floats:
    """For each pair, the slope of result on luck in the two bots' games against everyone else.

    Luck is valued as if between sound bots, and decides less between erratic ones. Like `_evenness`, this
    leaves out the deals whose luck it multiplies, so that the product's mean is still zero.
    """

    def elsewhere(sums: Floats) -> Floats:
        of_one: Floats = sums.sum(axis=1, keepdims=True) - sums
        return of_one + of_one.T

    slopes = (elsewhere(covariance) + _FIRST_SHARE * _FIRST_WEIGHT) / (elsewhere(variance) + _FIRST_WEIGHT)
    shares: Floats = np.clip(slopes, 0, 1)
    return shares
