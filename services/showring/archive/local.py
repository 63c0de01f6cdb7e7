"""An archive straight on the log. Whoever has the data folder sees all."""

from collections.abc import Sequence

from showring.ratings.ladder import K, Ladder, Rating
from showring.records.query import Query, every
from showring.tournaments.findings import Standings
from showring.tournaments.log import Log
from showring_engine.setups import Setup


class LocalArchive:
    def __init__(self, log: Log, k: float = K) -> None:
        self._log = log
        self._k = k
        self.tournaments = log.tournaments
        self.tournament = log.tournament
        self.pools = log.pools
        self.outcomes = log.outcomes
        self.outcome = log.outcome
        self.record = log.record
        self.records = log.records
        self.close = log.close

    def standings(self, name_or_id: str, without: Sequence[str] = ()) -> Standings:
        from showring.tournaments.standings import compute_standings

        tournament = self._log.tournament(name_or_id)
        return compute_standings(tournament, every(self._log.outcomes, Query(tournament.id)), without)

    def ladder(self, pool: Setup, rebuild: bool = False) -> list[Rating]:
        """It is always folded afresh from the log."""
        ladder = Ladder(k=self._k)
        for outcome in every(self._log.outcomes, Query(pool=pool.digest)):
            ladder.add(outcome)
        return ladder.ratings()
