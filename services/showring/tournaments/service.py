"""Tournaments straight on the log. They run embedded: in this command, on local processes."""

from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from showring.bots.entrants import enter
from showring.bots.storing import list_entrants, store_entrants, with_whole_copies
from showring.errors import Conflict, NotFound, Unavailable
from showring.leagues.finalists import with_finalists
from showring.leagues.store_protocol import LeagueLog
from showring.processes.cores import usable_cores
from showring.ratings.ladder import K, Rating
from showring.ratings.service import LocalLadders
from showring.records.audience import OPERATOR, PUBLIC, Audience
from showring.records.model import Record
from showring.tournaments import organising
from showring.tournaments.coordinator import coordinate
from showring.tournaments.dispatch import Dispatcher
from showring.tournaments.labelling import EMBEDDED_WORKER, labelled
from showring.tournaments.luck import luck_of
from showring.tournaments.model import BotKind, BotLimits, Entrant, Progress, State, Tournament
from showring.tournaments.people import Person
from showring.tournaments.privacy import entered_names
from showring.tournaments.standings.model import Standings
from showring_engine.setups import Setup

if TYPE_CHECKING:
    from showring.referee.in_process import Functions
    from showring.tournaments.standings.cache import StandingsCache


class LocalTournaments:
    def __init__(
        self, log: LeagueLog, data: Path | None = None, jobs: int | None = None, k: float = K
    ) -> None:
        self._log = log
        self._hidden = [data.resolve()] if data else []
        self._jobs = jobs or usable_cores()
        self._ladders = LocalLadders(log, k)
        self.all, self.get = log.tournaments, log.tournament

    def standings(
        self, name_or_id: str, without: Sequence[str] = (), luck_adjusted: bool = False
    ) -> Standings:
        measure = None
        if luck_adjusted:
            from showring.processes.all_cores import on_all_cores

            measure = partial(on_all_cores, luck_of, jobs=self._jobs)
        return self._standings.get(name_or_id, without, measure=measure)

    @cached_property
    def _standings(self) -> "StandingsCache[Standings]":
        from showring.tournaments.standings.cache import StandingsCache  # NumPy is slow to import.

        return StandingsCache(self._log, lambda standings: standings)

    def ladder(self, pool: Setup, rebuild: bool = False, audience: Audience = OPERATOR) -> list[Rating]:
        return self._ladders.read(pool, rebuild, audience)

    def start(self, draft: organising.Draft) -> tuple[Tournament, list[str]]:
        store = self._log.bots
        entrants = enter(draft.bots, draft.folder, stored=store.versions, duel=draft.plan.format == "duel")
        store_entrants(store, entrants)
        entrants, cautions = with_finalists(self._log, self.standings, draft, entrants)
        if any(entrant.needs_server for entrant in entrants):
            raise Conflict("some of these bots are only on a server; hold the final there")
        draft = replace(draft, limits=_on_this_host(draft.limits, entrants))
        tournament, warnings = self._start(draft, entrants, on_server=False)
        list_entrants(store, tournament.spec.entrants)
        return tournament, [*cautions, *warnings]

    def _start(
        self, draft: organising.Draft, entrants: tuple[Entrant, ...], on_server: bool
    ) -> tuple[Tournament, list[str]]:
        draft = replace(draft, from_private=draft.from_private or self._has_private_bots(draft, entrants))
        return organising.start(self._log, draft, entrants, on_server=on_server)

    def _has_private_bots(self, draft: organising.Draft, entrants: Sequence[Entrant]) -> bool:
        """Whether any of its bots come from a private league or tournament."""
        stored = {bot.name for bot in entrants if bot.kind in (BotKind.STORED, BotKind.SERVER)}
        if stored and stored & entered_names(self.all(), PUBLIC)[1]:
            return True
        if not draft.seeded_from:
            return False
        try:
            return self._log.leagues.get(draft.seeded_from).private
        except NotFound:
            return self.get(draft.seeded_from).private

    def people(self, name_or_id: str) -> list[Person]:
        return self._log.people.all(self.get(name_or_id).id)

    def resume(self, name_or_id: str, sandbox: bool | None = None) -> Tournament:
        tournament = organising.named(self._log, name_or_id)
        if tournament.sealed and any(entrant.needs_server for entrant in tournament.spec.entrants):
            raise Conflict(
                "this tournament's bots are in a server's bots folder, or dial in; resume it there"
            )
        if tournament.sealed:
            spec = tournament.spec
            asked = spec.limits if sandbox is None else replace(spec.limits, sandbox=sandbox)
            tournament = replace(tournament, spec=replace(spec, limits=_on_this_host(asked, spec.entrants)))
        return self._resume(tournament, on_server=False)

    def _resume(self, tournament: Tournament, on_server: bool) -> Tournament:
        if tournament.state not in (State.COMPLETE, State.IMPORTED):
            tournament = replace(tournament, spec=with_whole_copies(self._log.bots, tournament.spec))
        return organising.resume(self._log, tournament, on_server=on_server)

    def cancel(self, name_or_id: str) -> Tournament:
        return organising.cancel(self._log, name_or_id)

    def follow(
        self, tournament: Tournament, functions: "Functions | None" = None
    ) -> Generator[Tournament, None, None]:
        """With `functions`, even if there are none, it is played in this process and not in children."""
        try:
            while tournament.state == State.RUNNING:
                if tournament.on_server:
                    raise Conflict("a server has taken this tournament over")
                with closing(self._dispatcher(tournament, functions)) as dispatcher:
                    for progress in coordinate(self._log, tournament, dispatcher):
                        tournament = progress
                        yield progress
        finally:
            self._let_go(tournament)

    def _dispatcher(self, tournament: Tournament, functions: "Functions | None") -> Dispatcher:
        from showring.referee.embedded import LocalDispatcher

        append = partial(self._append, tournament)
        if not functions:
            return LocalDispatcher(tournament, self._jobs, append, self._hidden, self._log.bots)
        from showring.referee.in_process import InProcess  # It imports NumPy.

        return InProcess(tournament, functions, append, hidden=self._hidden, packages=self._log.bots)

    def _append(self, tournament: Tournament, records: Sequence[Record]) -> None:
        self._log.append(labelled(records, tournament, EMBEDDED_WORKER, self._log.rulings))

    def _let_go(self, tournament: Tournament) -> None:
        if tournament.state == State.RUNNING and not tournament.on_server:
            stopped = Progress(tournament.id, tournament.revision, State.INTERRUPTED, tournament.planned, "")
            with suppress(Unavailable):
                self._log.report(stopped)


def _on_this_host(asked: BotLimits, entrants: Sequence[Entrant]) -> BotLimits:
    """The limits with the sandbox on or off, refused now if it is wanted and does not work."""
    from showring.referee.containment import settle_sandbox  # Reading needs no referee.
    from showring.referee.process.sandbox import require_sandbox

    if asked.sandbox:
        require_sandbox()
    return settle_sandbox(asked, entrants)
