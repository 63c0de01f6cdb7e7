"""`showring serve`: the chosen services, wired to the log in this process or across the network."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, ExitStack, closing, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

import uvloop

from showring.backend.remote.log import RemoteMatchLog
from showring.internal.v1.relay_pb2_grpc import add_RelayServiceServicer_to_server
from showring.internal.v1.store_pb2_grpc import add_StoreServiceServicer_to_server
from showring.leagues.service import LocalLeagues
from showring.leagues.store_protocol import LeagueLog
from showring.live.service import LivePlay
from showring.records.query import Query
from showring.records.service import LocalMatches
from showring.rpc.addresses import listen
from showring.rpc.connection import Connection
from showring.rpc.health import require_serving
from showring.server.engine.servicer import EngineServicer
from showring.server.grpc.access import NO_OPERATOR_TOKEN, Tokens, check_exposure
from showring.server.grpc.server import Service, credentials_from_environment, serve
from showring.server.logs import log_as
from showring.server.match_log.servicer import MatchLogServicer, ServedStore, StoreServicer
from showring.server.metrics import serve_metrics
from showring.store.store import Store
from showring.tournaments.store_protocol import MatchLog
from showring.v1.engine_pb2_grpc import add_EngineServiceServicer_to_server
from showring.v1.league_pb2_grpc import add_LeagueServiceServicer_to_server
from showring.v1.match_log_pb2_grpc import add_MatchLogServiceServicer_to_server
from showring.v1.tournament_pb2_grpc import add_TournamentServiceServicer_to_server
from showring_engine.errors import InputError
from showring_engine.names import pick

NAMES = ("engine", "matchlog", "tournament")
_ENGINE = "showring.v1.EngineService"
_MATCH_LOG = "showring.v1.MatchLogService"
_PATIENCE_SECONDS = 2


class Settings(NamedTuple):
    names: tuple[str, ...]
    host: str
    port: int
    store: Path | str
    """A data folder or a database URL."""
    log_server: str | None
    redis: str
    metrics_port: int | None
    elo_k: float
    rate_live: bool
    allow_open: bool
    gateway_engine: str | None = None
    public_url: str = ""


def run_services(settings: Settings) -> None:
    names = {pick("service", name, NAMES) for name in settings.names}
    if "matchlog" not in names and not settings.log_server:
        raise InputError("these services need the match log: add `matchlog`, or give --log-server HOST:PORT")
    tokens, credentials = Tokens.from_environment(), credentials_from_environment()
    check_exposure(settings.host, tokens, settings.allow_open)
    listen(settings.host, settings.port).close()
    log_as("+".join(sorted(names)))
    with ExitStack() as stack:
        services: list[Service] = []
        store = _host_log(settings, services, stack) if "matchlog" in names else None
        if store and not tokens.guards_users and any(each.private for each in store.tournaments()):
            raise InputError(f"the log holds a private tournament, and {NO_OPERATOR_TOKEN}")

        def log_for(role: str) -> LeagueLog:
            return store or stack.enter_context(closing(_remote_log(settings, tokens.first(role))))

        background: AbstractAsyncContextManager[None] = nullcontext()
        if "engine" in names:
            log = log_for("engine")
            play = LivePlay(log, settings.rate_live)
            engine, probe = EngineServicer(LocalMatches(log), play), partial(_probe, log)
            services.append(Service(_ENGINE, add_EngineServiceServicer_to_server, engine, probe))
            background = play.working()
        if "tournament" in names:
            remote = partial(_remote_log, settings, tokens.first("service"))
            open_log = partial(Store.open, settings.store) if store else remote
            services += _tournament(log_for("service"), open_log, settings, stack)
        tokens.find_entrant = log_for("service" if "tournament" in names else "engine").tokens.token
        if settings.gateway_engine:
            if "engine" not in names:
                services.append(_stand_in(_ENGINE, settings.gateway_engine, stack))
            if "matchlog" not in names:
                services.append(_stand_in(_MATCH_LOG, str(settings.log_server), stack))
        if settings.metrics_port:
            serve_metrics(settings.host, settings.metrics_port)

        async def run() -> None:
            async with background:
                await serve(services, settings.host, settings.port, tokens, credentials)

        uvloop.run(run())


def _remote_log(settings: Settings, token: str) -> LeagueLog:
    return RemoteMatchLog(Connection.from_environment(str(settings.log_server), token, _PATIENCE_SECONDS))


def _probe(log: MatchLog) -> None:
    log.outcomes(Query(limit=1))


def _stand_in(service: str, address: str, stack: ExitStack) -> Service:
    """Health and reflection for a service hosted elsewhere. A gateway can send those to only one server."""
    connection = stack.enter_context(closing(Connection.from_environment(address, "")))
    return Service(service, lambda *_: None, None, lambda: require_serving(connection, service))


def _host_log(settings: Settings, services: list[Service], stack: ExitStack) -> LeagueLog:
    store = stack.enter_context(closing(ServedStore.open(settings.store)))
    public, probe = MatchLogServicer(LocalMatches(store)), partial(_probe, store)
    internal = StoreServicer(store)
    services += [
        Service(_MATCH_LOG, add_MatchLogServiceServicer_to_server, public, probe),
        Service("showring.internal.v1.StoreService", add_StoreServiceServicer_to_server, internal, probe),
    ]
    return store


def _tournament(
    log: LeagueLog, open_log: Callable[[], MatchLog], settings: Settings, stack: ExitStack
) -> list[Service]:
    """`open_log` is for the standings' process, which needs a connection of its own."""
    from showring.leagues.runner import LeagueRunner
    from showring.server.queue.leases import reaching_redis, require_redis
    from showring.server.tournament.league_servicer import LeagueServicer
    from showring.server.tournament.practice import Practices
    from showring.server.tournament.servicer import TournamentServicer
    from showring.server.tournament.standings_process import StandingsProcess
    from showring.server.tournament.supervisor import Supervisor
    from showring.server.tournament.tournaments import ServerTournaments

    require_redis(settings.redis)
    process = stack.enter_context(closing(StandingsProcess(open_log)))
    supervisor = Supervisor(log, settings.redis, settings.elo_k, process.next_round)
    supervisor.start()
    stack.callback(supervisor.stop)
    runner = LeagueRunner(log, supervisor)
    runner.start()
    stack.callback(runner.stop)
    leagues = LocalLeagues(
        log, settings.public_url, supervisor.sandboxed_slots, try_anchor=supervisor.try_anchor
    )

    def probe() -> None:
        _probe(log)
        with reaching_redis():
            supervisor.redis.ping()

    service = TournamentServicer(
        ServerTournaments(log, supervisor, process), log.rulings, supervisor.relay, leagues
    )
    league = LeagueServicer(leagues, Practices(supervisor.queue))
    return [
        Service("showring.v1.TournamentService", add_TournamentServiceServicer_to_server, service, probe),
        Service(
            "showring.internal.v1.RelayService",
            add_RelayServiceServicer_to_server,
            supervisor.relay,
            tuple,
            listed=not settings.gateway_engine,
        ),
        Service("showring.v1.LeagueService", add_LeagueServiceServicer_to_server, league, probe),
    ]
