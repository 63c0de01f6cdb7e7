"""The services that `showring web` runs for itself on a data folder, for guests alone, with no Redis."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from typing import Any

from showring.leagues.service import LocalLeagues
from showring.live.service import LivePlay
from showring.records.service import LocalMatches
from showring.rpc.connection import Connection
from showring.rpc.wire.tournaments import standings_message
from showring.server.engine.servicer import EngineServicer
from showring.server.grpc.access import Tokens
from showring.server.grpc.server import guarded_server, reading_threads
from showring.server.match_log.servicer import MatchLogServicer
from showring.server.tournament.league_servicer import LeagueServicer
from showring.server.tournament.reading_servicer import ReadingServicer
from showring.sharing.threads import FairThreads
from showring.store.store import Store
from showring.tournaments.model import Tournament
from showring.tournaments.privacy import TournamentReader
from showring.v1.engine_pb2_grpc import add_EngineServiceServicer_to_server
from showring.v1.league_pb2_grpc import add_LeagueServiceServicer_to_server
from showring.v1.match_log_pb2_grpc import add_MatchLogServiceServicer_to_server
from showring.v1.tournament_pb2 import GetStandingsResponse
from showring.v1.tournament_pb2_grpc import TournamentServiceServicer, add_TournamentServiceServicer_to_server


class _FolderTournaments(ReadingServicer):
    """The tournament service for readers alone."""

    def __init__(self, tournaments: TournamentReader) -> None:
        threads = FairThreads(2, each=1)

        def standings(tournament: Tournament, without: Sequence[str], adjusted: bool) -> GetStandingsResponse:
            return GetStandingsResponse(
                standings=standings_message(tournaments.standings(tournament.id, without, adjusted))
            )

        super().__init__(tournaments, lambda *asked: threads.submit(standings, *asked))

    def __getattr__(self, rpc: str) -> object:
        """The other RPCs must exist to be registered, but no caller here has the right to any."""
        return getattr(TournamentServiceServicer(), rpc)  # type: ignore[abstract]


@asynccontextmanager
async def folder_services(tournaments: TournamentReader, store: Store) -> AsyncIterator[Connection]:
    """Only the bridge has their token, and it cuts each call down to a guest's rights.

    So their loopback port gives other local users nothing.
    """
    asyncio.get_running_loop().set_default_executor(reading_threads())
    tokens = Tokens({"operator": secrets.token_hex(16)})
    server, play = guarded_server(tokens), LivePlay(store, rated=False)
    matches = LocalMatches(store)
    services: list[tuple[Any, object]] = [
        (add_EngineServiceServicer_to_server, EngineServicer(matches, play)),
        (add_MatchLogServiceServicer_to_server, MatchLogServicer(matches)),
        (add_TournamentServiceServicer_to_server, _FolderTournaments(tournaments)),
        (add_LeagueServiceServicer_to_server, LeagueServicer(LocalLeagues(store))),
    ]
    for add, servicer in services:
        add(servicer, server)
    port = server.add_insecure_port("127.0.0.1:0")
    async with play.working():
        await server.start()
        try:
            with closing(Connection(f"127.0.0.1:{port}", tokens.first("operator"))) as connection:
                yield connection
        finally:
            await server.stop(None)
