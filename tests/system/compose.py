"""docker-compose.yml without Docker: each container's own command and settings, as a local process.

A container gets a loopback address and a folder of its own. Its hosts, ports and paths are mapped to those.
"""

import glob
import grp
import os
import pwd
import random
import re
import shutil
import signal
import socket
import socketserver
import struct
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import yaml

from tests.system.stack import SHOWRING, Part, environment, eventually, free_ports

ROOT = Path(__file__).parents[2]
SECRETS = {
    "SHOWRING_OPERATOR_TOKEN": "operator-token-for-tests",
    "SHOWRING_SERVICE_TOKEN": "service-token-for-tests",
    "SHOWRING_ENGINE_TOKEN": "engine-token-for-tests",
    "PAGES_TOKEN": "pages-token-for-tests",
    "POSTGRES_PASSWORD": "not/safe@in:urls%",
    "REDIS_PASSWORD": "redis0password0for0tests",
    "GRAFANA_PASSWORD": "grafana-password-for-tests",
}
_PORTS = (7460, 7461, 7462, 7470, 7471, 5432, 6379, 9090)
_DOCKER_DNS = "127.0.0.11:53"


def compose_config(variables, *overrides):
    """`docker-compose config` with these variables alone, whatever the developer's .env holds."""
    files = [word for name in ("docker-compose.yml", *overrides) for word in ("-f", ROOT / name)]
    with tempfile.NamedTemporaryFile() as empty:
        return subprocess.run(
            ["docker-compose", "--env-file", empty.name, *files, "config"],
            env={"PATH": os.environ["PATH"], **{name: str(value) for name, value in variables.items()}},
            capture_output=True,
            text=True,
            timeout=120,
        )


def compose_services(variables, *overrides):
    done = compose_config(SECRETS | variables, *overrides)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def mounts(service):
    """Each one's target, source, and whether it is read-only. Compose 1 writes them as text."""
    for mount in service.get("volumes", ()):
        if isinstance(mount, str):
            source, target, mode = mount.split(":")
            yield target, source, mode == "ro"
        else:
            yield mount["target"], mount["source"], mount.get("read_only", False)


def program(name):
    """A program that an image would have."""
    initdb = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"))
    path = os.pathsep.join([str(Path(initdb).resolve().parent), os.environ["PATH"], "/usr/sbin"])
    return {"showring": SHOWRING, "python": [sys.executable]}.get(name) or [
        shutil.which(name, path=path) or name
    ]


class Container:
    def __init__(self, project, name, host):
        self.name, self.host, self.part = name, host, None
        self._project, self._service = project, project.services[name]
        self._folder = project.folder / host
        self._paths = {"/opt/health.py": ROOT / "deploy/health.py", "/tmp": self._folder / "tmp"}
        self._paths["/tmp"].mkdir(parents=True)
        self._options = {"cwd": self._folder}
        for target, _, _ in mounts(self._service):
            self._paths[target] = self._folder / target[1:]

    def address(self, port):
        return f"{self.host}:{self._project.ports[port]}"

    def mapped(self, text):
        words = {
            _DOCKER_DNS: self._project.dns,
            "0.0.0.0": self.host,
            "127.0.0.1": self.host,
            **{path: str(place) for path, place in self._paths.items()},
            **{str(port): str(free) for port, free in self._project.ports.items()},
        }
        if self.name != "gateway":  # nginx asks DNS, as it does under Docker.
            hosts = {each.name: each.host for each in reversed(self._project.containers)}
            text = re.sub(r"\b[a-z]+(?=:\d{4}\b)", lambda name: hosts[name[0]], text)
        pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        return re.sub(rf"(?<![\w.])({pattern})(?![\w])", lambda found: words[found[0]], text)

    def create(self):
        for target, source, _ in mounts(self._service):
            place = self._paths[target]
            place.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.isabs(source):
                place.mkdir()
            elif os.path.isdir(source):
                shutil.copytree(source, place)
            else:
                text = Path(source).read_text()
                place.write_text(self.mapped(text) if target.endswith(".conf") else text)
        settings = self._service.get("environment", {})
        self._env = {name: self.mapped(value) for name, value in settings.items()}
        self._env |= {"TMPDIR": self._paths["/tmp"], "no_proxy": "", "NO_PROXY": ""}
        self._env["http_proxy"] = f"http://127.0.0.1:{free_ports()}"  # As if behind a proxy that is no help.
        if self.name == "postgres":
            self._create_database()
        if self.name == "prometheus":
            self._list_targets()

    def start(self):
        first, *rest = self._service["command"]
        if self.name == "prometheus":
            first, rest = "prometheus", [first, *rest]
        if first == "nginx" and os.geteuid() == 0:  # Some builds default to a group that Debian lacks.
            rest += ["-g", f"user nobody {grp.getgrgid(pwd.getpwnam('nobody').pw_gid).gr_name};"]
        command = [*program(first), *map(self.mapped, rest)]
        fresh = self.name in ("tournament", "web")  # `down` checks how they end, which a fork cuts short.
        self.part = self._project.exits.enter_context(Part(command, self._env, fresh=fresh, **self._options))
        return self

    def stop(self):
        return self.part.stop(getattr(signal, self._service.get("stop_signal", "SIGTERM")))

    def running(self):
        return self.part is not None and self.part.process.poll() is None

    def run(self, first, *rest, **options):
        """As `docker compose exec` would."""
        command = [*program(first), *map(self.mapped, rest)]
        return subprocess.run(command, env=environment(self._env), capture_output=True, timeout=60, **options)

    def healthy(self):
        return self.run(*self._service["healthcheck"]["test"][1:]).returncode == 0

    def wait_until_healthy(self):
        if self._service["command"][0] == "showring":  # Its check is too costly to repeat while it starts.
            self.part.saying("the worker has started" if self.name == "worker" else "serving on")
        self.part.wait_until(self.healthy)

    def _create_database(self):
        """What the image does on first start: a password over TCP, and trust on the container's socket."""
        data, sockets = self._paths["/var/lib/postgresql/data"], self._paths["/tmp"]
        if os.geteuid() == 0:
            self._options["user"] = "nobody"
            for folder in (data, sockets):
                shutil.chown(folder, "nobody")
        self._env |= {"PGDATA": data, "PGHOST": sockets, "PGPORT": self._project.ports[5432]}
        (sockets / "password").write_text(self._env["POSTGRES_PASSWORD"])
        flags = ["--auth-host=scram-sha-256", "--auth-local=trust", "--no-sync", "--no-locale", "-E", "UTF8"]
        flags += ["-U", self._env["POSTGRES_USER"], "--pwfile", "/tmp/password"]
        self.run("initdb", *flags, check=True, **self._options)
        create = f"CREATE DATABASE {self._env['POSTGRES_DB']}\n".encode()
        self.run("postgres", "--single", "postgres", input=create, check=True, **self._options)
        with (data / "postgresql.conf").open("a") as settings:
            settings.write(f"unix_socket_directories = '{sockets}'\n")

    def _list_targets(self):
        """Prometheus asks only the system's DNS, so it is given the answers. It also scrapes more often."""
        file = self._paths["/etc/prometheus"] / "prometheus.yml"
        config = yaml.safe_load(file.read_text())
        config["global"] = {"scrape_interval": "2s"}
        for job in config["scrape_configs"]:
            (lookup,) = job.pop("dns_sd_configs")
            found = [each for name in lookup["names"] for each in self._project.replicas(name)]
            job["static_configs"] = [{"targets": [each.address(lookup["port"]) for each in found]}]
        file.write_text(yaml.safe_dump(config))


class Project:
    def __init__(self, services, folder, exits):
        self.services, self.folder, self.exits = services, folder, exits
        first = free_ports(len(_PORTS))
        self.ports = {port: first + offset for offset, port in enumerate(_PORTS)}
        self._network = f"127.{random.SystemRandom().randrange(1, 255)}.{os.getpid() % 256}"
        self.containers, self._started = [], []
        self.dns = self._serve_dns()

    def __getitem__(self, name):
        return self.replicas(name)[0]

    def replicas(self, name):
        return [each for each in self.containers if each.name == name]

    def add(self, name):
        self.containers.append(Container(self, name, f"{self._network}.{len(self.containers) + 2}"))
        return self.containers[-1]

    def up(self, names):
        """Start each container once those that it depends on are healthy."""
        for name in names:
            for _ in range(self.services[name].get("deploy", {}).get("replicas", 1)):
                self.add(name)
        waiting, ready = list(self.containers), set()
        while waiting:
            due = [each for each in waiting if set(self.services[each.name].get("depends_on", ())) <= ready]
            assert due, "the rest depend on something that is not started"
            for container in due:
                container.create()
                self._started.append(container.start())
            for container in due:
                container.wait_until_healthy()
            ready |= {container.name for container in due}
            waiting = [each for each in waiting if each not in due]

    def down(self):
        """Each must end cleanly on its stop signal, and none may have crashed before it."""
        for container in reversed(self._started):
            assert container.stop() in (0, -signal.SIGTERM), container.name

    def _serve_dns(self):
        """Like Docker's, it answers a service's name with the address of each running replica."""
        project = self

        class Answer(socketserver.BaseRequestHandler):
            def handle(self):
                query, channel = self.request
                name = query[13 : 13 + query[12]].decode()
                question = query[12 : query.index(0, 12) + 5]
                hosts = [each.host for each in project.replicas(name) if each.running()]
                header = query[:2] + struct.pack("!5H", 0x8180 if hosts else 0x8183, 1, len(hosts), 0, 0)
                record = struct.pack("!3HIH", 0xC00C, 1, 1, 600, 4)
                records = b"".join(record + socket.inet_aton(host) for host in hosts)
                channel.sendto(header + question + records, self.client_address)

        server = self.exits.enter_context(socketserver.UDPServer(("127.0.0.1", 0), Answer))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.exits.callback(server.shutdown)
        return "{}:{}".format(*server.server_address)


@contextmanager
def compose_up(names, variables, *overrides):
    with tempfile.TemporaryDirectory(prefix="showring-compose-") as folder, ExitStack() as exits:
        os.chmod(folder, 0o755)  # nginx and PostgreSQL give up root.
        project = Project(compose_services(variables, *overrides), Path(folder), exits)
        project.up(names)
        yield project
        project.down()


def until_healthy(containers, wanted=True):
    for container in containers:
        eventually(lambda: container.healthy() == wanted or time.sleep(0.5))  # noqa: B023
