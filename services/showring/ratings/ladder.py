"""The live Elo ladder: a fold over one pool's rated matches, in log order."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from showring.records.model import CLIENT_VERSION, Outcome, Placing, Player
from showring_engine.names import fold

START = 1500.0
K = 16.0


class Rating(NamedTuple):
    bot: str
    version: str
    elo: float
    matches: int
    current: bool = True
    """False once a newer version of the bot has taken its place."""


class Ladder:
    def __init__(self, ratings: Iterable[Rating] = (), k: float = K) -> None:
        self._k, ratings = k, list(ratings)
        self._current = {
            each.bot: each.version for each in ratings if each.current and _displaces(each.version)
        }
        self._rungs = {(rating.bot, rating.version): (rating.elo, rating.matches) for rating in ratings}
        self._spellings = {fold(name): name for name, version in self._rungs if version == CLIENT_VERSION}
        self._identities = lru_cache(maxsize=256)(
            lambda players: [self._identity(player.name, player.version) for player in players]
        )

    def add(self, outcome: Outcome) -> None:
        if outcome.rated and outcome.counts:
            self._move(outcome.players, outcome.result.ranks)

    def add_placing(self, placing: Placing) -> None:
        if placing.rated:
            self._move(placing.players, placing.ranks)

    def _move(self, players: tuple[Player, ...], ranks: Sequence[int]) -> None:
        """Move each bot by its results against the others, all from the ratings before the match."""
        bots = self._identities(players)
        before = [self._rungs.get(bot, (START, 0)) for bot in bots]
        step = self._k / (len(bots) - 1)
        moves = dict.fromkeys(bots, 0.0)
        for seat, bot in enumerate(bots):
            for other in range(seat):
                expected = 1 / (1 + 10 ** ((before[other][0] - before[seat][0]) / 400))
                scored = 0.5 if ranks[seat] == ranks[other] else float(ranks[seat] < ranks[other])
                moves[bot] += step * (scored - expected)
                moves[bots[other]] -= step * (scored - expected)
        for bot, (elo, matches) in zip(bots, before, strict=True):
            self._rungs[bot] = (elo + moves[bot], matches + 1)
            if not matches and _displaces(bot[1]):
                self._current[bot[0]] = bot[1]

    def prefer(self, bot: str, version: str) -> None:
        """Make this version the current one, if it is rated. Otherwise that is the last to have joined."""
        if (bot, version) in self._rungs and _displaces(version):
            self._current[bot] = version

    def _identity(self, name: str, version: str) -> tuple[str, str]:
        """A person types their name afresh for each live match, so its first spelling stands for all."""
        return self._spellings.setdefault(fold(name), name) if version == CLIENT_VERSION else name, version

    def elo(self, bot: str, version: str) -> float:
        return self._rungs.get((bot, version), (START, 0))[0]

    def ratings(self) -> list[Rating]:
        """Best first."""
        ratings = (Rating(*bot, *rung, self._is_current(*bot)) for bot, rung in self._rungs.items())
        return sorted(ratings, key=lambda rating: (-rating.elo, rating.bot, rating.version))

    def _is_current(self, bot: str, version: str) -> bool:
        """A version with parameters goes with the code that it runs."""
        code = version.partition("+")[0]
        return not (_displaces(code) and (bot, code) in self._rungs) or self._current.get(bot) == code


def placed(ratings: Iterable[Rating]) -> list[tuple[int, Rating]]:
    """Each rating with its place among the current ones. An older version has place 0."""
    places = count(1)
    return [(next(places) if rating.current else 0, rating) for rating in ratings]


def _displaces(version: str) -> bool:
    """A new version displaces the last, but not a live player's, or one with settings or parameters."""
    return version != CLIENT_VERSION and "+" not in version and ":" not in version
