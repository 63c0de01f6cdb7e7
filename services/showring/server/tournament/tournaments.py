"""A server's `Tournaments`: the local ones, but played by workers and with their ladders in Redis."""

import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from showring import limits
from showring.bots.entrants import enter
from showring.bots.service import ServerBots
from showring.errors import Conflict
from showring.leagues.finalists import with_finalists
from showring.leagues.store_protocol import LeagueLog
from showring.ratings.ladder import Rating
from showring.ratings.service import with_stored_versions
from showring.records.audience import OPERATOR, Audience
from showring.rpc.wire.tournaments import read_standings
from showring.server.queue.leases import ANNOUNCE_SECONDS, reaching_redis
from showring.server.tournament.standings_process import StandingsProcess
from showring.server.tournament.supervisor import Supervisor
from showring.tournaments import organising
from showring.tournaments.luck import still_sealed
from showring.tournaments.model import BotPath, Entrant, Function, Tournament
from showring.tournaments.service import LocalTournaments
from showring.tournaments.standings.model import Standings
from showring.v1.tournament_pb2 import GetStandingsResponse
from showring_engine.errors import InputError
from showring_engine.setups import Setup


class ServerTournaments(LocalTournaments):
    def __init__(self, log: LeagueLog, supervisor: Supervisor, process: StandingsProcess) -> None:
        super().__init__(log, k=supervisor.ladders.k)
        self.bots = ServerBots(log, self._in_folders)
        self._supervisor, self._process = supervisor, process

    def standings(
        self, name_or_id: str, without: Sequence[str] = (), luck_adjusted: bool = False
    ) -> Standings:
        return read_standings(
            self.ask_standings(self.get(name_or_id), without, luck_adjusted).result().standings
        )

    def ask_standings(
        self, tournament: Tournament, without: Sequence[str], luck_adjusted: bool
    ) -> "Future[GetStandingsResponse]":
        """For a caller that holds no thread while it waits, and that may leave."""
        if measured := luck_adjusted and not tournament.spec.plan.is_adjusted_duel:
            if tournament.sealed:
                raise still_sealed()
            if tournament.played > limits.LUCK_MATCHES:
                raise InputError(
                    f"a server measures the luck of at most {limits.LUCK_MATCHES:,} matches, and this "
                    f"has {tournament.played:,}; export it, and import it into a data folder"
                )
        return self._process.standings(tournament.id, tuple(sorted(set(without))), measured)

    def cancel(self, name_or_id: str) -> Tournament:
        tournament = super().cancel(name_or_id)
        self._supervisor.wake()
        return tournament

    def ladder(self, pool: Setup, rebuild: bool = False, audience: Audience = OPERATOR) -> list[Rating]:
        """Redis has the public ladder. Where the operator's differs from that, it is folded here."""
        ladders = self._supervisor.ladders
        public = ladders.rebuild(pool) if rebuild else ladders.read(pool)
        if audience.everything and self._has_private(pool):
            return super().ladder(pool, rebuild)
        return with_stored_versions(public, self._log.bots)

    def _has_private(self, pool: Setup) -> bool:
        setups = [each.spec.setup for each in self.all() if each.private]
        return pool in setups + [league.setup for league in self._log.leagues.all() if league.private]

    def start(self, draft: organising.Draft) -> tuple[Tournament, list[str]]:
        entrants, cautions = with_finalists(self._log, self.standings, draft, self._enter(draft.bots))
        if any(entrant.is_local for entrant in entrants):
            raise Conflict("some of these bots are not the server's; hold the final on their data folder")
        tournament, warnings = self._start(draft, entrants, on_server=True)
        self._log.bots.add_versions([bot for bot in tournament.spec.entrants if bot.package and bot.params])
        self._supervisor.take(tournament)
        return tournament, [*cautions, *warnings]

    def resume(self, name_or_id: str, sandbox: bool | None = None) -> Tournament:
        tournament = organising.named(self._log, name_or_id)
        if tournament.sealed and any(entrant.is_local for entrant in tournament.spec.entrants):
            raise Conflict("this tournament's bots are not the server's; resume it on its data folder")
        tournament = self._resume(tournament, on_server=True)
        self._supervisor.take(tournament)
        return tournament

    def _in_folders(self) -> dict[str, Entrant]:
        """Where workers differ on a bot, the version on the most slots is taken."""
        with reaching_redis():
            workers = self._supervisor.leases.workers()
        slots: Counter[Entrant] = Counter()
        for worker in workers:
            slots.update(dict.fromkeys(worker.bots.values(), worker.slots))
        return {entrant.name: entrant for entrant, _ in reversed(slots.most_common())}

    def _enter(self, bots: tuple[str | BotPath | Function, ...]) -> tuple[Entrant, ...]:
        """A bot may have only just been put in a folder, so wait for the workers' next announcement."""
        with suppress(InputError):
            return enter(bots, server_bots={}, stored=self.bots.all)
        time.sleep(ANNOUNCE_SECONDS * 1.2)
        return enter(bots, server_bots=self.bots.by_name(), stored=self.bots.all)
