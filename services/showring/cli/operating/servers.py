"""The commands that run a server's parts: `up`, `serve` and `worker`. Each imports only its own."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from showring.cli import options as o
from showring.cli.options import setting
from showring.cli.places import Data, Place
from showring.cli.terminal import remark
from showring.ratings.ladder import K
from showring_engine.errors import InputError

PORT = 7460
PORTS = {"min": 1, "max": 65535}

Host = Annotated[str, setting("--host", "ADDRESS", "The address to bind.")]
Bots = Annotated[
    Path | None, setting("--bots", "DIR", "The bots that may play.", exists=True, file_okay=False)
]
DatabaseUrl = Annotated[str | None, setting("--database", "URL", "PostgreSQL, in place of the data folder.")]
RedisUrl = Annotated[str, setting("--redis", "URL", "The queue and the ladder.")]
LogServer = Annotated[str | None, setting("--log-server", "HOST:PORT", "The match-log service.")]
MetricsPort = Annotated[int | None, setting("--metrics-port", "P", "Serve /metrics.", **PORTS)]
Workers = Annotated[
    int | None, setting("--workers", "N", "Batches played at once. One a core by default.", min=1, max=256)
]
RateLive = Annotated[bool, setting("--rate-live", None, "Count live matches in the Elo ladder.")]
AllowOpen = Annotated[bool, setting("--allow-open", None, "Bind beyond loopback though no tokens are set.")]
AllowPlain = Annotated[
    bool, setting("--allow-plain", None, "Bind ports with no TLS to --host, for an HTTPS proxy elsewhere.")
]
Play = Annotated[
    bool | None,
    Option(
        "--play/--no-play",
        envvar="SHOWRING_PLAY",
        help="Let browsers with no token play unrated matches.  [default: only from this machine]",
    ),
]
Cors = Annotated[
    list[str] | None, setting("--cors", "ORIGIN", "Another site whose pages may call. Repeatable.")
]
PublicUrl = Annotated[str | None, setting("--public-url", "URL", "Where browsers elsewhere find the pages.")]

_GATEWAY_HELP = "Behind a gateway: answer health and reflection for this engine service and the log too."
_LOCAL = f"127.0.0.1:{PORT}"
_LOCAL_REDIS = "redis://127.0.0.1:6379/0"


def refuse_windows() -> None:
    if sys.platform == "win32":
        raise InputError("a server cannot run on Windows; run it on Linux, which `wsl --install` provides")


def up(
    port: Annotated[
        int, setting("--port", "P", "gRPC. Pages are on P+1, metrics P+2, Redis P+3.", min=1, max=65532)
    ] = PORT,
    workers: Workers = None,
    bots: Bots = None,
    sandbox: o.Sandbox = None,
    data: Data = None,
    database: DatabaseUrl = None,
    host: Host = "127.0.0.1",
    elo_k: o.EloK = K,
    rate_live: RateLive = False,
    allow_open: AllowOpen = False,
    allow_plain: AllowPlain = False,
    play: Play = None,
    cors: Cors = None,
    public_url: PublicUrl = None,
) -> None:
    refuse_windows()
    from showring.server.connect.origins import Origins
    from showring.server.up import bound_hosts, run_stack

    origins = Origins.from_flags(host, play, cors or (), public_url)
    settings = {
        "workers": workers,
        "bots": bots,
        "sandbox": sandbox,
        "data": Place(data).folder,
        "database": database,
        "elo_k": elo_k,
        "rate_live": rate_live,
        "play": origins.play,
        "cors": " ".join(origins.others),
        "public_url": public_url,
    }
    has_tls = bool(os.environ.get("SHOWRING_TLS_CERT"))
    grpc_host, pages_host = (host, host) if allow_plain else bound_hosts(host, origins.public, has_tls)
    if pages_host != host:
        kept = "The pages have" if has_tls else "The pages and gRPC have"
        remark(f"{kept} no TLS, and so stay on 127.0.0.1. A proxy on another machine needs --allow-plain.")
    run_stack(grpc_host, pages_host, port, allow_open, settings)


def serve(
    names: Annotated[list[str], Argument(metavar="NAME...", help="engine, matchlog or tournament.")],
    port: Annotated[int, setting("--port", "P", "For gRPC.", **PORTS)] = PORT,
    host: Host = "127.0.0.1",
    data: Data = None,
    database: DatabaseUrl = None,
    log_server: LogServer = None,
    redis: RedisUrl = _LOCAL_REDIS,
    metrics_port: MetricsPort = None,
    elo_k: o.EloK = K,
    rate_live: RateLive = False,
    allow_open: AllowOpen = False,
    gateway_engine: Annotated[str | None, setting("--gateway-engine", "HOST:PORT", _GATEWAY_HELP)] = None,
    public_url: PublicUrl = None,
) -> None:
    refuse_windows()
    from showring.server.connect.origins import origin_of
    from showring.server.serve import Settings, run_services

    settings = Settings(
        names=tuple(names),
        host=host,
        port=port,
        store=database or Place(data).folder,
        log_server=log_server,
        redis=redis,
        metrics_port=metrics_port,
        elo_k=elo_k,
        rate_live=rate_live,
        allow_open=allow_open,
        gateway_engine=gateway_engine,
        public_url=origin_of(public_url) if public_url else "",
    )
    run_services(settings)


def worker(
    server: Annotated[str, setting("--server", "HOST:PORT", "The engine service, or the gateway.")] = _LOCAL,
    log_server: LogServer = None,
    redis: RedisUrl = _LOCAL_REDIS,
    workers: Workers = None,
    bots: Bots = None,
    sandbox: o.Sandbox = None,
    data: Annotated[Path | None, setting("--data", "DIR", "Hide it from sandboxed bots.")] = None,
    host: Host = "127.0.0.1",
    metrics_port: MetricsPort = None,
) -> None:
    refuse_windows()
    from showring.server.metrics import shared_metrics

    with shared_metrics(host, metrics_port):
        from showring.server.worker.launch import run_worker
        from showring.server.worker.tasks import Settings

        run_worker(
            Settings(server, log_server or server, redis, bots, sandbox, Place(data).folder.resolve()),
            workers,
        )
