"""Every part of a server in a process of its own, behind a gateway as in Compose, and faults to do them."""

import time
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple

import psutil
import psycopg
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from showring.rpc.connection import Connection
from showring.server.queue.leases import Leases, connect
from tests.system import network, stack
from tests.system.leagues import OPERATOR
from tests.system.stack import SHOWRING, Part, eventually

SERVICES = ("matchlog", "engine", "tournament")
_ROUTES = {
    "/showring.v1.EngineService/": "engine",
    "/showring.v1.MatchLogService/": "matchlog",
    "/": "tournament",
}


class Fault(NamedTuple):
    act: str
    """kill or freeze, or for the host, lose or cut off."""
    part: str


class Cluster(ExitStack):
    """With `has_host` there is a second worker, on a host of its own. `postgres` is the database's server."""

    def __init__(self, database_url, folder, postgres=None, has_host=False):
        super().__init__()
        self._database_url, self._folder = database_url, folder
        self.bots = folder / "bots"
        self.bots.mkdir()
        self.parts, self._frozen, self._killed, self._orphans = {"postgres": postgres}, [], set(), []
        self._network = self.enter_context(network.Network()) if has_host else None
        self._ip = self._network.ip if has_host else None
        self.workers, self.slots = (2, 3) if has_host else (1, 2)

    def start(self):
        self.parts["redis"] = redis = self.enter_context(stack.redis_server(self._ip))
        ports = dict(
            zip(
                (*SERVICES, "gateway", "metrics"), range(first := stack.free_ports(5), first + 5), strict=True
            )
        )
        self.address, self.metrics_port = f"127.0.0.1:{ports['gateway']}", ports["metrics"]
        self.as_operator = {"SHOWRING_SERVER": self.address, "SHOWRING_TOKEN": OPERATOR}
        settings = {
            "SHOWRING_REDIS": redis.url,
            "SHOWRING_ENGINE_TOKEN": "e" * 16,
            "SHOWRING_SERVICE_TOKEN": "s" * 16,
            "SHOWRING_OPERATOR_TOKEN": OPERATOR,
        }
        log = {"SHOWRING_LOG_SERVER": f"127.0.0.1:{ports['matchlog']}"}
        database = {
            "SHOWRING_DATABASE": self._database_url,
            "SHOWRING_HOST": "0.0.0.0" if self._ip else "127.0.0.1",
        }
        for name in SERVICES:
            where = database if name == "matchlog" else log
            self._add(name, ["serve", name, "--port", ports[name]], settings | where, ports[name])
        self._start_gateway(ports)
        for name in SERVICES:
            self.parts[name].listening()
        flags = ("--workers", 2, "--bots", self.bots, "--metrics-port", self.metrics_port)
        self._add("worker", ["worker", "--server", self.address, *flags], settings | log)
        if self._network:
            settings |= {
                "SHOWRING_SERVER": f"{self._ip}:{ports['gateway']}",
                "SHOWRING_LOG_SERVER": f"{self._ip}:{ports['matchlog']}",
                "SHOWRING_REDIS": f"redis://{self._ip}:{redis.port}/0",
                "XDG_CACHE_HOME": self._folder / "host",
            }
            self._host = self._network.add_host()
            self.parts["host"] = self.enter_context(
                self._host.part([*SHOWRING, "worker", "--workers", 1], settings)
            )
        self.redis = self.enter_context(connect(redis.url))
        self.parts["worker"].wait_until(lambda: len(Leases(self.redis).workers()) == self.workers)
        return self

    def dial_in(self, bot):
        self._add("bot", ["connect", bot], self.as_operator | {"XDG_CONFIG_HOME": self._folder})
        self.parts["bot"].saying("is connected")

    def strike(self, fault, rng):
        """A worker freezes whole, with its bots, as when its host stands still."""
        if fault.part in ("host", "postgres"):
            part = self.parts[fault.part]
            assert part.process.poll() is None, part.output()
            self._killed.add(fault.part)
            if fault.part == "postgres":
                part.kill_all()
            elif fault.act == "lose":
                self._host.lose()
            else:
                self._host.cut_off()
            return
        if fault.part == "worker child":
            worker = self.parts["worker"]
            processes = [
                rng.choice(eventually(lambda: stack.alive(psutil.Process(worker.process.pid).children())))
            ]
        else:
            part = self.parts[fault.part]
            assert part.process.poll() is None, part.output()
            processes = [psutil.Process(part.process.pid), *part.descendants()]
            if fault.act == "kill":
                part.kill()
                self._killed.add(fault.part)
                self._orphans += processes
                return
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                if fault.act == "kill":
                    process.kill()
                else:
                    self._frozen.append(process)
                    process.suspend()

    def mend(self):
        """Undo every fault, and give the time of the last start. No part starts before what it needs."""
        self._thaw()
        eventually(lambda: not stack.alive(self._orphans))
        mended = time.monotonic()
        for stage in (["redis", "postgres", "gateway"], [*SERVICES, "worker", "host"], ["bot"]):
            names = [name for name in stage if name in self._killed]
            for name in names:
                (self._host.mend if name == "host" else self.parts[name].start)()
                mended = time.monotonic()
            for name in names:
                if name == "postgres":
                    self.parts[name].wait_until(self._postgres_answers)
                elif self.parts[name].port:
                    self.parts[name].listening()
        self._killed, self._orphans = set(), []
        return mended

    def is_serving(self, name):
        with closing(Connection(self.parts[name].address)) as connection:
            answer = connection.call(HealthStub(connection.channel).Check, HealthCheckRequest())
            return answer.status == HealthCheckResponse.SERVING

    def __exit__(self, *failure):
        self._thaw()
        if "postgres" in self._killed:  # Other tests share it.
            self.parts["postgres"].start()
            self.parts["postgres"].wait_until(self._postgres_answers)
        return super().__exit__(*failure)

    def _postgres_answers(self):
        """It listens while it is still recovering."""
        with suppress(psycopg.OperationalError), psycopg.connect(self._database_url):
            return True

    def _thaw(self):
        while self._frozen:
            with suppress(psutil.NoSuchProcess):
                self._frozen.pop().resume()

    def _add(self, name, arguments, env, port=None):
        self.parts[name] = self.enter_context(Part([*SHOWRING, *arguments], env, port))

    def _start_gateway(self, ports):
        folder, kinds = self._folder, ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        routes = " ".join(
            f"location {path} {{ grpc_pass 127.0.0.1:{ports[name]}; }}" for path, name in _ROUTES.items()
        )
        listen = " ".join(f"listen {ip}:{ports['gateway']} http2;" for ip in ("127.0.0.1", self._ip) if ip)
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
            http {{
                access_log off; {paths}
                client_max_body_size 0; client_body_timeout 1d; grpc_read_timeout 1d;
                keepalive_requests 100000;
                server {{ {listen} {routes} }}
            }}""")
        command = ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
        self.parts["gateway"] = self.enter_context(Part(command, port=ports["gateway"])).listening()
