"""A league's results, summed by pair of versions, and the ratings that they give."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import permutations
from typing import NamedTuple

import numpy as np

from showring.leagues.model import Row
from showring.leagues.views import Field
from showring.ratings.intervals import estimate_from_anchor
from showring.ratings.results import Floats
from showring.ratings.scale import ELO_PER_LOGIT
from showring.records.model import Outcome, Player

OLD_VERSIONS = 50
"""How many replaced versions a fit takes in, so that its cost does not grow through a term."""
_PATIENCE = 8
"""A version is settled, however wide its interval, after this many times the matches that should suffice."""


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
        self._played, self._deals = Counter[Player](), Counter[Player]()
        self._forfeits = Counter[Player]()
        self._pairs: defaultdict[Player, dict[Player, list[float]]] = defaultdict(dict)
        """The first one's wins, their games, and their share of the variance of both their scores."""

    def add_round(self, outcomes: Iterable[Outcome]) -> None:
        tables: defaultdict[frozenset[Player], list[Outcome]] = defaultdict(list)
        for outcome in outcomes:
            if outcome.counts:
                tables[frozenset(outcome.players)].append(outcome)
                self._forfeits.update(outcome.players[forfeit.seat] for forfeit in outcome.forfeits)
        for players, played in tables.items():
            self._add_table(sorted(players), played)

    def _add_table(self, players: list[Player], outcomes: list[Outcome]) -> None:
        """Deals at one table are alike and independent, so their spread gives the variance with no fit."""
        seated = np.array([[players.index(player) for player in each.players] for each in outcomes])
        ranks = np.array([each.result.ranks for each in outcomes])
        _, deals, sizes = np.unique([each.deal for each in outcomes], return_inverse=True, return_counts=True)
        wins = np.zeros((len(sizes), len(players), len(players)))
        scored = 0.5 + 0.5 * np.sign(ranks[:, None, :] - ranks[:, :, None])
        np.add.at(wins, (deals[:, None, None], seated[:, :, None], seated[:, None, :]), scored)
        scores = (wins - wins.transpose(0, 2, 1)).sum(axis=2) / 2
        if (count := len(sizes)) > 1:
            scores -= np.outer(sizes, scores.sum(axis=0) / sizes.sum())
            scores *= (count / (count - 1)) ** 0.5
        total, variance = wins.sum(axis=0).tolist(), (scores.T @ scores).tolist()
        for one, other in permutations(range(len(players)), 2):
            sums = self._pairs[players[one]].setdefault(players[other], [0.0, 0.0, 0.0])
            sums[0] += total[one][other]
            sums[1] += total[one][other] + total[other][one]
            sums[2] -= variance[one][other]
        self.matches += len(outcomes)
        self._played.update(dict.fromkeys(players, len(outcomes)))
        self._deals.update(dict.fromkeys(players, count))

    def rate(self, field: Field, target: float) -> Rated:
        current = [bot.player for bot in field.bots]
        players = [*current, *self._links(current)]
        numbers = {player: number for number, player in enumerate(players)}
        sums = np.zeros((len(players), len(players), 3))
        for number, player in enumerate(players):
            met = self._pairs.get(player, {})
            if others := met.keys() & numbers.keys():
                sums[number, [numbers[other] for other in others]] = [met[other] for other in others]
        wins, games, spread = sums.transpose(2, 0, 1)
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
