"""The Elo ladders, folded from the log."""

import threading

from cachetools import LRUCache

from showring import limits
from showring.ratings.ladder import Ladder, Rating
from showring.records.audience import OPERATOR, PUBLIC, Audience
from showring.tournaments.bot_store import BotStore
from showring.tournaments.store_protocol import MatchLog, TournamentStore, every_page
from showring_engine.setups import Setup


class LocalLadders:
    def __init__(self, log: MatchLog, k: float) -> None:
        self._log, self._k = log, k
        self._ladders = LRUCache[tuple[Setup, Audience], tuple[int, int, list[Rating]]](limits.CACHED_LADDERS)
        self._lock = threading.Lock()

    def read(self, pool: Setup, rebuild: bool, audience: Audience) -> list[Rating]:
        """Asking again reads only the matches stored since, unless there has been a ruling."""
        ruling = self._log.rulings.latest()
        audience = OPERATOR if audience.everything else PUBLIC
        key = pool, audience
        with self._lock:
            known, after, ratings = self._ladders.get(key, (0, 0, []))
        if rebuild or known != ruling:
            after, ratings = 0, []
        folded = (ruling, *fold(self._log, pool, Ladder(ratings, self._k), audience, after))
        with self._lock:
            self._ladders[key] = folded
        return with_stored_versions(folded[2], self._log.bots)


def fold(
    log: TournamentStore, pool: Setup, ladder: Ladder, audience: Audience, after: int = 0
) -> tuple[int, list[Rating]]:
    """Bring a ladder that counts the log up to position `after` to its end. Also gives the new position."""
    for page in every_page(log, after, pool=pool.digest, audience=audience):
        for placing in page:
            ladder.add_placing(placing)
        after = page[-1].position
    return after, ladder.ratings()


def with_stored_versions(ratings: list[Rating], bots: BotStore) -> list[Rating]:
    """The same ladder, with each stored bot's current version preferred, as its author may have gone back."""
    if all(rating.current for rating in ratings):
        return ratings
    ladder = Ladder(ratings)
    for stored in bots.versions():
        if stored.current:
            ladder.prefer(stored.entrant.name, stored.entrant.version)
    return ladder.ratings()
