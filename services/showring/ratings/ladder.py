"""The live Elo ladder: a fold over one pool's rated matches, in log order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import NamedTuple

from showring.records.model import CLIENT_VERSION, Placing, Player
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


@dataclass(eq=False)
class _Rung:
    elo: float = START
    matches: int = 0


class Ladder:
    def __init__(self, ratings: Iterable[Rating] = (), k: float = K) -> None:
        self._k, ratings = k, list(ratings)
        self._current = {
            each.bot: each.version for each in ratings if each.current and _displaces(each.version)
        }
        self._rungs = {(each.bot, each.version): _Rung(each.elo, each.matches) for each in ratings}
        self._spellings = {fold(name): name for name, version in self._rungs if version == CLIENT_VERSION}
        self._rung_of = cache(self._rung)

    def add_placing(self, placing: Placing) -> None:
        if placing.rated:
            self.move(placing.players, placing.ranks)

    def move(self, players: tuple[Player, ...], ranks: Sequence[int]) -> None:
        """Move each bot by its results against the others, all from the ratings before the match."""
        rungs = list(map(self._rung_of, players))
        moves = dict.fromkeys(rungs, 0.0)
        step = self._k / (len(players) - 1)
        for seat, own in enumerate(rungs):
            for other in range(seat):
                expected = 1 / (1 + 10 ** ((rungs[other].elo - own.elo) / 400))
                scored = 0.5 if ranks[seat] == ranks[other] else ranks[seat] < ranks[other]
                moves[own] += step * (scored - expected)
                moves[rungs[other]] -= step * (scored - expected)
        for rung, move in moves.items():
            rung.elo += move
            rung.matches += 1

    def _rung(self, player: Player) -> _Rung:
        """A newcomer joins the ladder here."""
        name, version, _ = player
        if version == CLIENT_VERSION:  # A person types their name afresh, so the first spelling stands.
            name = self._spellings.setdefault(fold(name), name)
        if (name, version) not in self._rungs:
            self._rungs[name, version] = _Rung()
            self.prefer(name, version)
        return self._rungs[name, version]

    def prefer(self, bot: str, version: str) -> None:
        """Make this version the current one, if it is rated. Otherwise that is the last to have joined."""
        if (bot, version) in self._rungs and _displaces(version):
            self._current[bot] = version

    def elo(self, bot: str, version: str) -> float:
        return self._rungs.get((bot, version), _Rung()).elo

    def ratings(self) -> list[Rating]:
        """Best first."""
        ratings = (
            Rating(*bot, rung.elo, rung.matches, self._is_current(*bot)) for bot, rung in self._rungs.items()
        )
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
