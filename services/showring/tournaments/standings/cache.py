"""Standings that are kept between requests, and extended with the matches stored since."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache

from showring import limits
from showring.records.model import Placing, placing_of
from showring.records.query import Query, every
from showring.tournaments.luck import Measure, require_luck, with_luck
from showring.tournaments.model import Plan, Spec, State, Tournament
from showring.tournaments.standings.compute import RunningStandings
from showring.tournaments.standings.model import Standings
from showring.tournaments.store_protocol import MatchLog, every_page
from showring_engine.errors import ShowringError
from showring_engine.setups import Setup

Answer = TypeVar("Answer")

_ENTRY_BYTES, _MATCH_BYTES, _SEAT_BYTES, _PAIR_BYTES = 50_000, 10, 8, 150


class Unwanted(ShowringError):
    """Nobody waits for the standings any longer. What was read so far is kept for the next caller."""


class _Key(NamedTuple):
    """All that decides how a match is counted. When any of it changes, the count starts afresh."""

    tournament: str
    spec: Spec
    imported: bool
    without: tuple[str, ...]
    adjusted: bool
    ruling: int
    """The number of the newest ruling on the tournament."""
    voided: frozenset[int]
    """In a league's round, the voided matches' positions. A disqualification voids them with no ruling."""


def _counted_by(spec: Spec) -> Spec:
    """Where no table depends on a result, a tournament that is given more deals keeps its count."""
    if spec.plan.format in ("round-robin", "gauntlet"):
        return replace(spec, plan=replace(spec.plan, deals=0))
    return spec


class _Entry(Generic[Answer]):
    def __init__(self, running: RunningStandings, setup: Setup) -> None:
        self.lock = threading.Lock()
        self.running, self._setup = running, setup
        self.last: Placing | None = None
        self.answers: dict[tuple[str, bool, Plan], Answer] = {}
        """At most one, under what it shows of the tournament besides its matches."""

    @property
    def size(self) -> int:
        """An estimate in bytes, but at most the whole cache, so that the newest entry always stays."""
        tallier = self.running.tallier
        matches = tallier.matches * (_MATCH_BYTES + _SEAT_BYTES * self._setup.players)
        size = _ENTRY_BYTES + len(self._setup.components_json) + matches + _PAIR_BYTES * tallier.bots**2
        return min(size, limits.STANDINGS_CACHE_BYTES)


class StandingsCache(Generic[Answer]):
    """Safe to share between threads. `present` turns standings into the form that is kept and given out."""

    def __init__(self, log: MatchLog, present: Callable[[Standings], Answer]) -> None:
        self._log, self._present = log, present
        self._lock = threading.Lock()
        self._entries = LRUCache[_Key, _Entry[Answer]](limits.STANDINGS_CACHE_BYTES, lambda entry: entry.size)

    def get(
        self,
        name_or_id: str,
        without: Sequence[str] = (),
        wanted: Callable[[], bool] = lambda: True,
        measure: Measure | None = None,
    ) -> Answer:
        """They count every match stored before the call. Raises `Unwanted` once `wanted` is false.

        With `measure` they are luck-adjusted.
        """
        tournament = self._log.tournament(name_or_id)
        imported = tournament.state == State.IMPORTED
        if adjusted := measure is not None:
            require_luck(tournament.spec.setup)
        outcomes = every(self._log.outcomes, Query(tournament.id)) if tournament.league else ()
        key = _Key(
            tournament.id,
            _counted_by(tournament.spec),
            imported,
            tuple(sorted(set(without))),
            adjusted,
            tournament.ruling,
            frozenset(outcome.position for outcome in outcomes if outcome.voided),
        )
        with self._lock:
            if key not in self._entries:
                self._entries[key] = _Entry(RunningStandings(tournament, without, adjusted), key.spec.setup)
            entry = self._entries[key]
        try:
            with entry.lock:
                if entry.last and not self._still_holds(tournament, entry.last):
                    entry.running = RunningStandings(tournament, without, adjusted)
                    entry.last, entry.answers = None, {}
                after = entry.last.position if entry.last else 0
                for part in self._parts(tournament, after, measure):
                    if key.voided:
                        part = [each._replace(voided=each.position in key.voided) for each in part]
                    entry.running.add(part)
                    entry.last, entry.answers = part[-1], {}
                    if not wanted():
                        raise Unwanted
                shown = (tournament.name, tournament.sealed, tournament.spec.plan)
                if shown not in entry.answers:
                    voids = self._log.rulings.voids(tournament.id) if tournament.ruling else ()
                    entry.answers = {shown: self._present(entry.running.standings(tournament, voids))}
                return entry.answers[shown]
        finally:
            with self._lock:
                self._entries[key] = entry  # It is weighed again, since it has grown.

    def _parts(self, tournament: Tournament, after: int, measure: Measure | None) -> Iterator[list[Placing]]:
        """The matches after a position: by pages, or one by one where each takes long to measure."""
        for page in every_page(self._log, after, tournament.id):
            if measure is None or tournament.spec.plan.luck_adjusted:
                yield page
            else:
                yield from ([placing] for placing in with_luck(self._log, tournament, page, measure))

    def _still_holds(self, tournament: Tournament, last: Placing) -> bool:
        """False if the log is no longer the one that was read, as after a restore."""
        there = self._log.outcomes(Query(tournament.id, after=last.position - 1, limit=1))
        return [placing_of(outcome, last.luck) for outcome in there] == [last]
