"""`showring up`: Redis, the services, a worker and the pages, started together and kept running."""

import fcntl
import os
import secrets
import shutil
import signal
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

from showring.errors import Conflict, Unreachable
from showring.rpc.addresses import address, host_of, listen
from showring.server import probes
from showring.server.children import Supervised
from showring.server.grpc.access import Tokens, check_exposure, variable
from showring.server.logs import log_as
from showring.server.metrics import shared_metrics
from showring.server.own_certificate import certified_name
from showring.server.queue.leases import Leases, connect
from showring_engine.errors import InputError, ShowringError

_START_SECONDS = 120
_STOP_SECONDS = 7
_NEAR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def bound_hosts(host: str, public: str, has_tls: bool) -> tuple[str, str]:
    """The addresses for gRPC and for the pages, whose origin for browsers is `public`.

    Where either is encrypted, a port without TLS stays on loopback, so that no token can come in the clear.
    """
    if public.startswith("http:") or not (public or has_tls):
        return host, host
    return host if has_tls else "127.0.0.1", "127.0.0.1"


def run_stack(
    host: str, pages_host: str, port: int, allow_open: bool, settings: Mapping[str, object]
) -> None:
    """`settings` reach the parts as SHOWRING_ variables, which keeps passwords out of `ps`."""
    redis_server = find_redis()
    check_exposure(host, Tokens.from_environment(), allow_open)
    for offset, bound in enumerate((host, pages_host, "127.0.0.1", "127.0.0.1")):
        listen(bound, port + offset).close()
    _expect_own_certificate()
    log_as("up")
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    near, pages_near = (_NEAR.get(each, each) for each in (host, pages_host))
    password = os.fsencode(os.environ.pop("SHOWRING_REDIS_PASSWORD", "") or secrets.token_hex(32))
    redis_url = f"redis://:{quote(password, safe='')}@127.0.0.1:{port + 3}/0"
    with ExitStack() as stack:
        if not settings.get("database"):
            _lock_folder(Path(str(settings["data"])), stack)
        stack.enter_context(shared_metrics("127.0.0.1", port + 2))
        shared = {**settings, "host": host, "allow_open": allow_open}
        environments = _environments(shared, address(near, port), redis_url)
        private = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="showring-up-")))
        environments["worker"]["SHOWRING_ALIVE_FILE"] = str(private / "worker")
        children: list[Supervised] = []
        # Redis warns of much that does not matter here, so its log is shown only if it fails.
        redis_log = stack.enter_context((private / "redis.log").open("w+b"))

        def start(name: str, command: list[str]) -> None:
            children.append(Supervised(name, command, environments[name]))
            stack.callback(children[-1].stop, _STOP_SECONDS)

        def wait_for(ready: Callable[[], object]) -> bool:
            deadline = time.monotonic() + _START_SECONDS
            while not ready():
                for child in children:
                    if child.status is not None:
                        if child.name == "redis":
                            print(redis_log.read().decode(errors="replace"), file=sys.stderr)
                        kind = InputError if child.status == 2 else ShowringError
                        raise kind(f"{child.name} did not start, for the reason above")
                if time.monotonic() > deadline:
                    raise ShowringError(f"the parts were not all running after {_START_SECONDS} seconds")
                if stopping.wait(0.05):
                    return False
            return True

        showring = [sys.executable, "-P", "-m", "showring"]
        in_memory = ["--save", "", "--appendonly", "no", "--dbfilename", secrets.token_hex(8)]
        in_memory += ["--logfile", redis_log.name, "--loglevel", "warning"]
        listening = ["--port", str(port + 3), "--bind", "127.0.0.1"]
        start("redis", [redis_server, _password_file(private, password), *listening, *in_memory])
        if not wait_for(lambda: _accepts("127.0.0.1", port + 3)):
            return
        start("services", [*showring, "serve", "engine", "matchlog", "tournament", "--port", str(port)])
        start("worker", [*showring, "worker"])
        start("web", [*showring, "web", "--host", pages_host, "--port", str(port + 1)])
        leases = Leases(connect(redis_url))
        if wait_for(lambda: _accepts(near, port) and _accepts(pages_near, port + 1) and leases.workers()):
            trusted = environments["worker"].get("SHOWRING_TLS_CA", "")
            if "SHOWRING_TLS_CERT" in environments["worker"]:
                _check_trust(address(near, port), trusted)
            answers = {
                "redis": partial(probes.redis_answers, redis_url),
                "services": partial(probes.services_answer, address(near, port), trusted),
                "worker": partial(probes.worker_answers, private / "worker", redis_url),
                "web": partial(probes.pages_answer, pages_near, port + 1),
            }
            for child in children:
                child.watch(answers[child.name])
            print(
                f"Showring is ready: --server {address(near, port)}, "
                f"pages at http://{address(pages_near, port + 1)}, "
                f"metrics at http://127.0.0.1:{port + 2}/metrics",
                flush=True,
            )
        while not stopping.wait(0.2):
            for child in children:
                child.keep_running()


def find_redis() -> str:
    redis_server = shutil.which("redis-server") or shutil.which("valkey-server")
    if not redis_server:
        raise Unreachable(
            "neither redis-server nor valkey-server is on PATH. Install one, as with "
            "`apt install redis-server` or `brew install redis`. Without --server, `run` needs no Redis"
        )
    return redis_server


def _lock_folder(data: Path, stack: ExitStack) -> None:
    """Refuse a second `up` on a data folder: nothing could take SQLite's lock from one that is frozen."""
    try:
        data.mkdir(parents=True, exist_ok=True)
        folder = os.open(data, os.O_RDONLY)
        stack.callback(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise Conflict(
            f"another `showring up` is using the data folder {data}. "
            "Stop it, or give this one another --data; two servers can share a PostgreSQL --database"
        ) from None
    except OSError:
        pass  # The file system has no such locks, or the services will say what is wrong with the folder.


def _password_file(folder: Path, password: bytes) -> str:
    """Write the password as Redis's configuration, since every user can read a command's arguments."""
    path = folder / "redis.conf"
    escaped = "".join(f"\\x{byte:02x}" for byte in password)
    path.write_text(f'requirepass "{escaped}"\n')
    return str(path)


def _environments(settings: Mapping[str, object], server: str, redis_url: str) -> dict[str, dict[str, str]]:
    """Each part gets only the secrets that it needs. Tokens between the parts are made up if not set."""
    tokens = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("SHOWRING_") and name.endswith("TOKEN")
    }
    unwanted = {*tokens, "SHOWRING_METRICS_PORT", "SHOWRING_LOG_SERVER", "SHOWRING_DATABASE"}
    base = {name: value for name, value in os.environ.items() if name not in unwanted}
    base |= {f"SHOWRING_{key.upper()}": str(value) for key, value in settings.items() if value is not None}
    database = {name: base.pop(name) for name in ["SHOWRING_DATABASE"] if name in base}
    if certificate := base.get("SHOWRING_TLS_CERT"):
        base.setdefault("SHOWRING_TLS_CA", certificate)
    roles = ["service", "engine", "pages"]
    made = {variable(role): tokens.get(variable(role)) or secrets.token_hex(16) for role in roles}
    direct = [base.get("no_grpc_proxy") or base.get("no_proxy"), host_of(server)]
    client = base | {"SHOWRING_SERVER": server, "no_grpc_proxy": ",".join(filter(None, direct))}
    return {
        "redis": base | {"LC_ALL": "C"},  # Redis 8 will not start in a locale that is not installed.
        "services": base | tokens | made | database | {"SHOWRING_REDIS": redis_url},
        "worker": client | {variable("service"): made[variable("service")], "SHOWRING_REDIS": redis_url},
        "web": client | {"SHOWRING_TOKEN": made[variable("pages")].partition(",")[0]},
    }


def _expect_own_certificate() -> None:
    """Tell the parts which name to expect, since they reach the services by address."""
    if certificate := os.environ.get("SHOWRING_TLS_CERT"):
        from showring.server.grpc.server import credentials_from_environment

        credentials_from_environment()
        os.environ.setdefault(
            "SHOWRING_TLS_NAME", certified_name(certificate, os.environ["SHOWRING_TLS_KEY"])
        )


def _check_trust(server: str, trusted: str) -> None:
    """Make one call as the worker and the pages do, because an open port does not show that they can."""
    from showring.backend.remote.assembly import connect as connect_backend

    with closing(connect_backend(server, "", trusted)) as backend, suppress(InputError):
        backend.matches.pools()


def _accepts(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True
