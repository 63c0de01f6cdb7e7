"""Choosing rounds: the least certain ratings first, against whoever will tell most about them.

A round is *led* by one provisional bot, which sits first at each of its tables and leads no other meanwhile.
Its rivals are bots that are known not to be slow, so a slow bot delays only its own rating.
"""

import random
import secrets
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from statistics import median_low

import numpy as np
from scipy.special import expit

from showring.leagues.model import League, Row
from showring.leagues.tally import Rated
from showring.ratings.fit import laplacian, of_pairs
from showring.ratings.results import Floats
from showring.tournaments.fixtures import newly_entered
from showring.tournaments.model import Entrant, Plan, Spec, State, Tournament
from showring_engine.analysis import has_luck

Bots = tuple[int, ...]

_MATCHES_A_TABLE = 16
_TABLES_A_ROUND = 3
"""A new or slow bot has one, so that its rating comes sooner."""
_SLOW_TIMES = 4
"""A bot is slow if its tables take this many times as long as the middle entrant's."""
_NEVER_SLOW_SECONDS = 10.0
_UNKNOWN = 9.0
"""The variance, in logits, of a version that has not played."""
_FAMILIAR_GAMES = 32
"""An opponent who has been met this often is worth half as much, so that a rating rests on many."""


def deals_a_table(seats: int) -> int:
    return max(3, _MATCHES_A_TABLE // seats)


def choose_rounds(
    rated: Rated,
    seats: int,
    most: int,
    rng: random.Random,
    playing: Sequence[Bots],
    paces: Mapping[int, float],
    absent: Collection[int] = (),
) -> list[list[Bots]]:
    """The tables of each round to start now. With none being played either, every rating is settled.

    Bots are indices into the rows. `playing` has the tables of the rounds that are on, and `paces` the
    seconds that a table took in the last round that each bot led. New, slow and other bots lead up to `most`
    rounds each, so that no kind can crowd out another.
    """
    rows = rated.rows
    present = [bot for bot in range(len(rows)) if bot not in absent]
    if all(rows[bot].anchor for bot in present):
        return []
    slow = _slow(paces, rows)
    kinds = ["slow" if bot in slow else "usual" if row.matches else "new" for bot, row in enumerate(rows)]
    needy = [bot for bot in present if rows[bot].provisional]
    rivals = [bot for bot in present if bot == 0 or (bot in paces and bot not in slow)]
    leaders = {table[0] for table in playing}

    def able() -> list[int]:
        led = Counter(kinds[bot] for bot in leaders)
        return [bot for bot in needy if bot not in leaders and led[kinds[bot]] < most]

    if not able():
        return []
    forecast = _Forecast(rated, seats, needy)
    for table in playing:
        forecast.play(table)
    rounds = []
    while waiting := able():
        leader = max(waiting, key=lambda bot: (kinds[bot] == "new", forecast.variance(bot)))
        leaders.add(leader)
        count = _TABLES_A_ROUND if kinds[leader] == "usual" else 1
        rounds.append([_seat(leader, rivals, seats, forecast, rng) for _ in range(count)])
    return rounds


def _slow(paces: Mapping[int, float], rows: Sequence[Row]) -> set[int]:
    of_entrants = [seconds for bot, seconds in paces.items() if not rows[bot].anchor]
    bound = max(_NEVER_SLOW_SECONDS, _SLOW_TIMES * median_low(of_entrants or [0.0]))
    return {bot for bot, seconds in paces.items() if seconds > bound}


def _seat(leader: int, rivals: list[int], seats: int, forecast: "_Forecast", rng: random.Random) -> Bots:
    """Fill a table, and add it to the forecast. Copies of the first anchor make up for too few rivals."""
    table = [leader]
    while len(table) < seats:
        gains = forecast.gains(table)
        others = (bot for bot in rivals if bot not in table)
        table.append(max(others, key=lambda bot: gains[bot] * rng.uniform(0.7, 1), default=0))
    forecast.play(table)
    return tuple(table)


def new_round(league: League, bots: Sequence[Entrant], tables: Sequence[Bots], now: int) -> Tournament:
    """The league's next round: an ordinary tournament on a fresh seed, kept off the server's ladder."""
    playing, deals = sorted({bot for table in tables for bot in table}), deals_a_table(league.setup.players)
    spec = Spec(
        setup=league.setup,
        entrants=newly_entered(bots[bot] for bot in playing),
        plan=Plan(format="league", deals=deals, unrated=True, luck_adjusted=_measures_luck(league)),
        limits=replace(league.limits, sandbox=True),
        seed=secrets.token_hex(16),
        tables=tuple(tuple(map(playing.index, table)) for table in tables),
    )
    return Tournament(
        id=secrets.token_hex(16),
        name=f"{league.name[:48]}, round {league.rounds + 1}",
        spec=spec,
        state=State.RUNNING,
        planned=len(tables) * deals * league.setup.players,
        played=0,
        created_at=now,
        on_server=True,
        league=league.id,
        league_round=league.rounds + 1,
    )


def _measures_luck(league: League) -> bool:
    """Before the final, with a value that is calibrated for these components and needs no trials.

    One that needs trials takes longer to measure luck than quick bots take to play the matches it saves.
    """
    if league.final_round or league.setup.components_json:
        return False
    valuation = league.setup.rules.valuation()
    return valuation.calibrated and not valuation.trials and has_luck(league.setup.rules)


class _Forecast:
    """The ratings' covariance as it will be once the tables chosen so far are played."""

    def __init__(self, rated: Rated, seats: int, needy: list[int]) -> None:
        chances = expit(of_pairs(rated.strengths))
        each_game = chances * chances.T * 3 / (seats + 1)
        precision = laplacian(rated.games * each_game) + np.eye(len(chances)) / _UNKNOWN
        covariance, count = np.zeros_like(precision), len(rated.rows)
        covariance[1:, 1:] = np.linalg.inv(precision[1:, 1:])
        self._covariance = covariance[:count, :count].copy()
        self._strengths, self._games = rated.strengths[:count], rated.games[:count, :count].copy()
        self._seats, self._needy = seats, needy
        self._matches = seats * deals_a_table(seats)

    def variance(self, bot: int) -> float:
        return float(self._covariance[bot, bot])

    def gains(self, table: list[int]) -> Floats:
        """For each bot, how much its games against these would take off the provisional ratings' variance."""
        gains, of_needy = np.zeros(len(self._games)), self._covariance[self._needy]
        for bot in set(table):
            shifts = ((of_needy - of_needy[:, bot, None]) ** 2).sum(axis=0)
            gains += shifts * self._weights(bot) / (1 + self._games[bot] / _FAMILIAR_GAMES)
        return gains

    def play(self, table: Sequence[int]) -> None:
        for bot, other in ((bot, other) for bot in set(table) for other in set(table) if bot < other):
            shift = self._covariance[bot] - self._covariance[other]
            self._covariance -= shift[:, None] * shift * self._weights(bot, other)
            self._games[bot, other] += self._matches
            self._games[other, bot] += self._matches

    def _weights(self, bot: int, others: int | slice = slice(None)) -> Floats:
        """How far a table against each other bot moves the covariance. An uncertain gap may well be small."""
        variance = (
            self._covariance.diagonal()[others] + self.variance(bot) - 2 * self._covariance[bot, others]
        )
        chances = expit((self._strengths[others] - self._strengths[bot]) / np.sqrt(1 + variance * np.pi / 8))
        information = self._matches * chances * (1 - chances) * 3 / (self._seats + 1)
        weights: Floats = information / (1 + information * variance)
        return weights
