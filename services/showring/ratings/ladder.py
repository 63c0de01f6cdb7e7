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


class _Rung:
    __slots__ = ("elo", "matches", "move")

    def __init__(self, elo: float = START, matches: int = 0) -> None:
        self.elo, self.matches, self.move = elo, matches, 0.0


class Ladder:
    def __init__(self, ratings: Iterable[Rating] = (), k: float = K) -> None:
        self._k, ratings = k, list(ratings)
        self._current = {
            each.bot: each.version for each in ratings if each.current and _displaces(each.version)
        }
        self._rungs = {(each.bot, each.version): _Rung(each.elo, each.matches) for each in ratings}
        self._spellings = {fold(name): name for name, version in self._rungs if version == CLIENT_VERSION}
        self._table_again = lru_cache(maxsize=256)(self._table)

    def add(self, outcome: Outcome) -> None:
        if outcome.rated and outcome.counts:
            self._move(outcome.players, outcome.result.ranks)

    def add_placing(self, placing: Placing) -> None:
        if placing.rated:
            self._move(placing.players, placing.ranks)

    def _move(self, players: tuple[Player, ...], ranks: Sequence[int]) -> None:
        """Move each bot by its results against the others, all from the ratings before the match."""
        rungs, pairs = self._table_again(players)
        step = self._k / (len(players) - 1)
        for seat, other, own, others in pairs:
            expected = 1 / (1 + 10 ** ((others.elo - own.elo) / 400))
            scored = 0.5 if ranks[seat] == ranks[other] else ranks[seat] < ranks[other]
            own.move += step * (scored - expected)
            others.move -= step * (scored - expected)
        for rung in rungs:
            rung.elo, rung.matches, rung.move = rung.elo + rung.move, rung.matches + 1, 0.0

    def _table(self, players: tuple[Player, ...]) -> tuple[set[_Rung], list[tuple[int, int, _Rung, _Rung]]]:
        """The players' rungs, and each two seats with theirs. A newcomer joins the ladder here."""
        seated = []
        for player in players:
            bot = self._identity(player.name, player.version)
            if bot not in self._rungs and _displaces(player.version):
                self._current[player.name] = player.version
            seated.append(self._rungs.setdefault(bot, _Rung()))
        return set(seated), [
            (seat, other, own, seated[other]) for seat, own in enumerate(seated) for other in range(seat)
        ]

    def prefer(self, bot: str, version: str) -> None:
        """Make this version the current one, if it is rated. Otherwise that is the last to have joined."""
        if (bot, version) in self._rungs and _displaces(version):
            self._current[bot] = version

    def _identity(self, name: str, version: str) -> tuple[str, str]:
        """A person types their name afresh for each live match, so its first spelling stands for all."""
        return self._spellings.setdefault(fold(name), name) if version == CLIENT_VERSION else name, version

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
