"""Leagues of pretend bots with known ratings, played by the real pairing and rated by the real fit.

    python -m benchmarks.league_simulation [LEAGUES]

A deal favours some seats, and suits some bots in every rotation. Two bots' performances differ by a
logistic amount, so their chances are exactly those of the Elo scale.
"""

import random
import sys
from itertools import count

import numpy as np

from showring.leagues.pairing import choose_rounds, deals_a_table
from showring.leagues.tally import LeagueTally
from showring.leagues.views import Field
from showring.ratings.scale import ELO_PER_LOGIT
from showring.records.model import Outcome, Result
from showring.tournaments.model import Entrant
from showring_engine.setups import make_setup

_SETUP = make_setup("fetch", 2)
_SAME_AGAIN = 0.4
"""The chance that a bot's performance on a deal is the same in another rotation."""


class PretendLeague:
    def __init__(self, entrants, seats, seed, target=50.0):
        self.seats, self.target, self.tally = seats, target, LeagueTally(seats)
        self._luck, self._choices, self._numbers = np.random.default_rng(seed), random.Random(seed), count()
        self.paces = {}
        anchor = Entrant("greedy", "greedy", "greedy-1")
        self.truth, self.bots = {anchor.version: 1500.0}, [anchor]
        self.bots += [self.new_version(f"bot-{number}") for number in range(entrants)]

    @property
    def field(self):
        return Field(tuple(self.bots[:1]), tuple(self.bots[1:]))

    def new_version(self, name):
        version = f"v{next(self._numbers)}"
        self.truth[version] = self._luck.normal(1550, 150)
        return Entrant(name, "stored:" + name, version)

    def resubmit(self, number):
        self.bots[number] = self.new_version(self.bots[number].name)

    def choose(self, most=4, running=()):
        """The ratings now, and the rounds to start beside those that are running."""
        rated = self.tally.rate(self.field, self.target)
        playing = [table for tables in running for table in tables]
        paces = {number: self.paces[bot] for number, bot in enumerate(self.bots) if bot in self.paces}
        return rated.rows, choose_rounds(rated, self.seats, most, self._choices, playing, paces)

    def settle(self, most=4):
        """Play until idle, with rounds ending in any order. Gives the rows, and every table played."""
        played, running = [], []
        while True:
            rows, rounds = self.choose(most, running)
            running += rounds
            if not running:
                return rows, played
            self._choices.shuffle(running)
            for _ in range((len(running) + 1) // 2):
                tables = running.pop()
                self.play(tables)
                played += tables

    def play(self, tables):
        self.count([outcome for table in tables for outcome in self._matches([self.bots[b] for b in table])])
        self.paces |= {self.bots[table[0]]: 1.0 for table in tables}

    def count(self, outcomes):
        self.tally.add_round(outcomes)

    def _matches(self, bots):
        deals, seats = deals_a_table(self.seats), self.seats
        strengths = np.array([self.truth[bot.version] for bot in bots]) / ELO_PER_LOGIT
        fresh, by_bot = (
            self._luck.gumbel(size=(deals, seats, seats)),
            self._luck.gumbel(size=(deals, 1, seats)),
        )
        by_seat = self._luck.gumbel(size=(deals, seats))[
            :, (np.arange(seats) - np.arange(seats)[:, None]) % seats
        ]
        kind = self._luck.random((deals, seats, seats))
        form = strengths + np.where(kind < _SAME_AGAIN, by_bot, np.where(kind > 0.8, by_seat, fresh))
        ranks = (1 + (form[..., None, :] > form[..., None]).sum(axis=-1)).tolist()
        players = tuple(bot.player for bot in bots)
        for rotations in ranks:
            deal = next(self._numbers)
            for places in rotations:
                yield Outcome("", _SETUP, players, Result(tuple(places), (), ""), (), (), 0, 0, deal=deal)


def coverage(seats, leagues, entrants=8, target=50.0, stages=2):
    """The share of settled intervals that hold the true rating, at each stage of the same leagues.

    The first starts with no results, as a final does. Then a third of the entrants resubmit.
    """
    held = [[] for _ in range(stages)]
    for seed in range(leagues):
        league = PretendLeague(entrants, seats, seed, target)
        for of_stage in held:
            rows = league.settle()[0][1:]
            of_stage += [row.elo_low <= league.truth[row.version] <= row.elo_high for row in rows]
            for number in range(1, entrants + 1, 3):
                league.resubmit(number)
    return [sum(each) / len(each) for each in held]


def resubmission_share(seats, seed):
    """The share of the matches that involve the one new version among 30 settled entrants."""
    league = PretendLeague(30, seats, seed)
    league.settle(most=30)
    league.resubmit(number := 1 + seed % 30)
    tables = league.settle()[1]
    return sum(number in table for table in tables) / len(tables)


if __name__ == "__main__":
    for seats in (2, 4):
        share = min(resubmission_share(seats, seed) for seed in range(5))
        leagues = int(sys.argv[1]) if sys.argv[1:] else 400
        print(f"{seats} seats: a new version has {share:.0%} of matches")
        final, term = coverage(seats, leagues)
        print(f"  intervals cover {term:.1%} in the term, and {final:.1%} in the final")
