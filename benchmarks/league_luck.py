"""How many matches settle an open league of 30 FETCH bots, with and without the adjustment for luck.

    python -m benchmarks.league_luck

The bots are `greedy` with a share of random moves, and a field is split evenly among a few shares. Each pair
of shares plays a pool of real deals, from which leagues draw with replacement. The true ratings are the fit
to the pools' real results. A pool stands for all deals, so its mean luck is set to zero, as theirs is. What
it was before is printed too, since that is where a bias would show.
"""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain, combinations_with_replacement, cycle

import numpy as np

from benchmarks.league_simulation import PretendLeague
from showring.bots.entrants import enter
from showring.leagues.admission import new_league
from showring.leagues.model import LeagueDraft
from showring.leagues.pairing import deals_a_table, new_round
from showring.processes.cores import usable_cores
from showring.ratings.fit import fit
from showring.ratings.scale import ELO_PER_LOGIT
from showring.referee.batch import play_table
from showring.tournaments.model import BotLimits, Table
from showring_engine.setups import make_setup

MIXED, STRONG = (0, 0.05, 0.15, 0.25, 0.35, 0.45), (0, 0.01, 0.04)
"""The anchor's share of random moves, and then the entrants'."""


def pool_of(deals, noises):
    """Real deals between `a` and `b`, as an open league plays them: each match's outcome and `a`'s luck.

    Copies of one bot would play a deal alike from both seats, so equal shares are moved a little apart.
    """
    if noises[0] == noises[1]:
        noises = noises[0] - 0.01, noises[1] + 0.01
    league = new_league(LeagueDraft(name="Pool", setup=make_setup("fetch", 2), limits=BotLimits()), 0)
    bots = enter([f"{name}=greedy:noise={noise}" for name, noise in zip("ab", noises, strict=True)])
    spec = replace(new_round(league, bots, [(0, 1)], 0).spec, seed=f"pool {noises}")
    records = play_table("0" * 32, spec, Table(0, (0, 1), range(deals)))
    matches = [(each.outcome, each.luck[each.outcome.players[1].name == "a"]) for each in records]
    return list(zip(matches[::2], matches[1::2], strict=True))


def lucks_of(deals):
    return np.array([[luck for _, luck in matches] for matches in deals]).mean(axis=1)


def true_ratings(field, pools):
    wins = np.zeros((len(field), len(field)))
    for noises, deals in pools.items():
        numbers = dict(zip("ab", map(field.index, noises), strict=True))
        for outcome, _ in chain(*deals):
            first, second = (numbers[player.name] for player in outcome.players)
            score = 0.5 + 0.5 * np.sign(outcome.result.ranks[1] - outcome.result.ranks[0])
            wins[first, second] += score
            wins[second, first] += 1 - score
    np.fill_diagonal(wins, 0)
    strengths = fit(wins).strengths
    return dict(zip(field, 1500 + ELO_PER_LOGIT * (strengths - strengths[0]), strict=True))


class DrawnLeague(PretendLeague):
    """A league whose matches are drawn from the pools."""

    def __init__(self, field, pools, adjusted, seed):
        super().__init__(30, 2, seed)
        self._pools, self._adjusted, self._lucks = pools, adjusted, {}
        self._means = {noises: float(lucks_of(deals).mean()) for noises, deals in pools.items()}
        self.noises = dict(zip(self.bots, chain(field[:1], cycle(field[1:])), strict=False))

    def count(self, outcomes):
        self.tally.add_round(outcomes, self._lucks if self._adjusted else None)

    def _matches(self, bots):
        noises = tuple(sorted(map(self.noises.get, bots)))
        for matches in self._choices.choices(self._pools[noises], k=deals_a_table(2)):
            a, b = sorted(self._choices.sample(bots, 2), key=self.noises.get)
            players, deal = {"a": a.player, "b": b.player}, next(self._numbers)
            for outcome, luck in matches:
                position = next(self._numbers)
                seated = tuple(players[player.name] for player in outcome.players)
                first = (luck - self._means[noises]) * (1 if seated[0] == a.player else -1)
                self._lucks[position] = first, -first
                yield outcome._replace(players=seated, deal=deal, position=position)


def settled(field, pools, leagues, adjusted):
    """The mean matches until a league is settled, and the share of its intervals that hold the truth."""
    truth, matches, held = true_ratings(field, pools), [], []
    for seed in range(leagues):
        league = DrawnLeague(field, pools, adjusted, seed)
        rows = league.settle()[0]
        matches.append(league.tally.matches)
        for row, bot in zip(rows[1:], league.bots[1:], strict=True):
            held.append(row.elo_low <= truth[league.noises[bot]] <= row.elo_high)
    return np.mean(matches), np.mean(held)


def measure(field, deals=400, leagues=100):
    """The adjusted leagues' matches over the others', and the figures of both in words."""
    pairs = list(combinations_with_replacement(field, 2))[1:]
    with ProcessPoolExecutor(usable_cores()) as workers:
        pools = dict(zip(pairs, workers.map(partial(pool_of, deals), pairs), strict=True))
        real, adjusted = workers.map(partial(settled, field, pools, leagues), (False, True))
    detail = " against ".join(f"{matches:,.0f} at {held:.1%} coverage" for matches, held in (adjusted, real))
    luck = np.concatenate([lucks_of(each) for each in pools.values()])
    margin = 1.96 * luck.std() / len(luck) ** 0.5
    return adjusted[0] / real[0], f"{detail}; the stronger bot's luck {luck.mean():+.4f} ± {margin:.4f}"


if __name__ == "__main__":
    for each in (MIXED, STRONG):
        print(each, *measure(each), flush=True)
