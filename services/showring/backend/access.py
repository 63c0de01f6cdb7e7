"""What a caller may do and see.

Whatever shows results to someone other than their owner reads them through this module. It withholds the
deals of sealed matches, and answers as if private tournaments and leagues did not exist.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from showring.analysis.matches import Analysis
from showring.analysis.positions import PositionAnalysis, PositionSource, StoredStep
from showring.backend.interface import Analyses, Backend, Leagues, Matches, Tournaments
from showring.callers import Caller, Right, require
from showring.errors import NotFound, Sealed
from showring.leagues.privacy import SeenLeagues
from showring.ratings.ladder import Rating
from showring.records.audience import OPERATOR, Audience
from showring.records.model import Outcome, Record
from showring.records.positions import Position, positions
from showring.records.query import Query
from showring.tournaments.model import Entrant, Tournament
from showring.tournaments.standings.model import Standings
from showring_engine.errors import unknown
from showring_engine.setups import Setup


def seen_by(backend: Backend, rights: Right, league: str = "") -> Backend:
    """The backend as a caller with these rights, and an entrant of this league, may read it."""
    audience = Caller(role="reader", rights=rights, league=league).audience
    matches = _GuardedMatches(backend.matches, rights, audience)
    seen_leagues = SeenLeagues(backend.leagues, audience)
    return replace(
        backend,
        matches=matches,
        analyses=_GuardedAnalyses(backend.analyses, matches),
        tournaments=tournaments_seen_by(backend.tournaments, audience),
        leagues=backend.leagues if audience.everything else cast(Leagues, seen_leagues),
    )


def tournaments_seen_by(tournaments: Tournaments, audience: Audience) -> Tournaments:
    return tournaments if audience.everything else cast(Tournaments, _SeenTournaments(tournaments, audience))


def bots_seen_by(
    bots: Sequence[Entrant], tournaments: Callable[[], list[Tournament]], audience: Audience
) -> list[Entrant]:
    """Those of the stored bots whose names the audience may know.

    A class's bots are uploaded under real names before their private tournament exists. So a bot is known
    once it has entered a tournament that is seen, or if it lies in a bots folder and has entered no other.
    """
    if audience.everything:
        return list(bots)
    seen, hidden = entered_names(tournaments(), audience)
    return [bot for bot in bots if bot.name in seen or (bot.is_hosted and bot.name not in hidden)]


def entered_names(tournaments: Sequence[Tournament], audience: Audience) -> tuple[set[str], set[str]]:
    """The bots' names that the audience sees in some tournament, and those that are only in the others."""
    seen, hidden = set[str](), set[str]()
    for each in tournaments:
        names = seen if audience.sees(each.private, each.league) else hidden
        names.update(bot.name for bot in each.spec.entrants)
    return seen, hidden - seen


class _SeenTournaments:
    """The reading half of `Tournaments`. The other half is the operator's, who sees everything."""

    def __init__(self, tournaments: Tournaments, audience: Audience) -> None:
        self._tournaments, self._audience = tournaments, audience

    def all(self) -> list[Tournament]:
        return [each for each in self._tournaments.all() if self._audience.sees(each.private, each.league)]

    def get(self, name_or_id: str) -> Tournament:
        with suppress(NotFound):  # Its message may suggest a private name.
            found = self._tournaments.get(name_or_id)
            if self._audience.sees(found.private, found.league):
                return found
        seen = self.all()
        if name_or_id:
            raise NotFound(unknown("tournament", name_or_id, [each.name for each in seen if each.name]))
        if not seen:
            raise NotFound("there are no tournaments yet; start one with `showring run`")
        return seen[0]

    def standings(
        self, name_or_id: str, without: Sequence[str] = (), luck_adjusted: bool = False
    ) -> Standings:
        return self._tournaments.standings(self.get(name_or_id).id, without, luck_adjusted)

    def ladder(self, pool: Setup, rebuild: bool = False) -> list[Rating]:
        return self._tournaments.ladder(pool, rebuild, self._audience)


class _GuardedAnalyses:
    """An analysis holds the actions, so it is for those who may read the record."""

    def __init__(self, analyses: Analyses, matches: Matches) -> None:
        self._analyses, self._matches = analyses, matches

    def match(self, match: str) -> Analysis:
        return self._analyses.match(self._matches.record(match).outcome.id)

    def position(self, source: PositionSource) -> PositionAnalysis:
        if isinstance(source, StoredStep):
            self._matches.record(source.match)
        return self._analyses.position(source)


class _GuardedMatches:
    """It reads for its own audience, whichever is asked for."""

    def __init__(self, matches: Matches, rights: Right, audience: Audience) -> None:
        self._matches, self._rights, self._audience = matches, rights, audience
        self.submit = matches.submit

    def pools(self, audience: Audience = OPERATOR) -> list[Setup]:
        return self._matches.pools(self._audience)

    def outcomes(self, query: Query) -> list[Outcome]:
        return self._matches.outcomes(query._replace(audience=self._audience))

    def outcome(self, match: str, audience: Audience = OPERATOR) -> Outcome:
        return self._matches.outcome(match, self._audience)

    def watch(self, query: Query, only_new: bool = False) -> Generator[Outcome, None, None]:
        return self._matches.watch(query._replace(audience=self._audience), only_new)

    def record(self, match: str, logs: bool = False, audience: Audience = OPERATOR) -> Record:
        self._check(logs)
        record = self._matches.record(match, logs, self._audience)
        if self._withheld(record):
            raise Sealed(
                "this match is sealed, except to the operator's token, "
                "while an unfinished tournament or live match can still play its deal"
            )
        return record

    def records(self, query: Query, logs: bool = False) -> Iterator[Record]:
        return (record for record in self.records_or_summaries(query, logs) if record.seed)

    def records_or_summaries(self, query: Query, logs: bool = False) -> Iterator[Record]:
        self._check(logs)
        for record in self._matches.records_or_summaries(query._replace(audience=self._audience), logs):
            yield record.withheld() if self._withheld(record) else record

    def replay(self, match: str, seat: int | None, from_step: int) -> Iterator[Position]:
        return positions(self.record(match), seat, from_step)

    def _check(self, logs: bool) -> None:
        if logs:
            require(Right.ORGANISE, self._rights, "reading bots' logs")

    def _withheld(self, record: Record) -> bool:
        return record.sealed and Right.UNSEAL not in self._rights
