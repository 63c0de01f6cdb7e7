"""Real Showring processes for tests: commands, `up`, single services, Redis and PostgreSQL."""

import glob
import itertools
import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from unittest import mock
from urllib.parse import quote

import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.system import warm
from tests.system.watchdog import watch

SHOWRING = [sys.executable, "-m", "showring"]
_PORTS_EACH = 2000
_port_numbers = itertools.count(random.SystemRandom().randrange(_PORTS_EACH))


def environment(extra=None):
    """Ours, without any setting that would send a command somewhere else."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("SHOWRING_")}
    return clean | {name: str(value) for name, value in (extra or {}).items()}


def showring(*arguments, status=0, env=None, fresh=False, **options):
    """Run a command to its end, and check its exit status. It is forked if it can be, unless `fresh`."""
    arguments, env = [str(word) for word in arguments], environment(env)
    if not fresh and options.keys() <= {"cwd", "input"} and warm.can_fork(arguments, env):
        done = warm.run(arguments, env, timeout=240, **options)
    else:
        command = [*SHOWRING, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, env=env, timeout=240, **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def showring_json(*arguments, **options):
    return json.loads(showring(*arguments, "--json", **options).stdout)


def exported(*arguments, **options):
    return [json.loads(line) for line in showring("export", *arguments, **options).stdout.splitlines()]


def plays(records):
    """What must be equal however and wherever a seeded tournament is run."""
    keys = ("round", "deal", "bots", "seed", "actions", "forfeits", "result")
    return sorted(json.dumps([record[key] for key in keys]) for record in records)


def untimed(standings):
    """The part of `standings --json` that a seed decides."""
    rows = [row | {"mean_move_ms": 0, "longest_move_ms": 0} for row in standings["standings"]]
    of_hand_ins = dict.fromkeys(
        ("left_out", "missing", "same_code", "same_moves"), ()
    )  # Only `run` has them.
    return standings | of_hand_ins | {"tournament": "", "standings": rows}


def eventually(condition, seconds=90):
    """The condition's first true value. One that is slow to ask is asked less often."""
    deadline = (asked := time.monotonic()) + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(min(0.05 + 2 * (time.monotonic() - asked), 0.4))
        asked = time.monotonic()
    return value


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_ports(count=1):
    """The first of a run of free ports, below the range that the system hands to outgoing connections.

    Nothing holds a port until its server listens, so each test process goes round a range of its own.
    """
    lowest = 10_000 + _PORTS_EACH * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw9")[2:]) % 10)
    while True:
        ports = [lowest + next(_port_numbers) % _PORTS_EACH for _ in range(count)]
        if ports == sorted(ports) and not any(map(accepts, ports)):
            return ports[0]


def metrics(port):
    """Each sample's value, summed over its labels."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    text = opener.open(f"http://127.0.0.1:{port}/metrics", timeout=10).read().decode()
    totals = {}
    for family in text_string_to_metric_families(text):
        for sample in family.samples:
            totals[sample.name] = totals.get(sample.name, 0) + sample.value
    return totals


def alive(processes):
    def runs(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return [process for process in processes if runs(process)]


def words_of(process):
    """Its name and command line, or nothing if it has gone."""
    with suppress(psutil.NoSuchProcess):
        return [process.name(), *process.cmdline()]
    return []


class Part:
    """A long-running process. Leaving the `with` ends it and whatever it started.

    A `showring` command is forked if it can be, unless `fresh`.
    """

    def __init__(self, command, env=None, port=None, fresh=False, **options):
        self._command, self._env, self._options = [str(word) for word in command], environment(env), options
        self._is_forked = (
            not fresh
            and self._command[:3] == SHOWRING
            and options.keys() <= {"cwd"}
            and warm.can_fork(self._command[3:], self._env)
        )
        self.port, self.address = port, f"127.0.0.1:{port}"
        descriptor, name = tempfile.mkstemp(prefix="showring-test-", suffix=".log")
        os.close(descriptor)
        self._log = Path(name)
        self.start()

    def start(self):
        options = {"env": self._env, "start_new_session": True, **self._options}
        with self._log.open("ab") as log, open(os.devnull) as nothing:
            if self._is_forked:
                self.process = warm.Fork(self._command[3:], streams=(nothing, log, log), **options)
                self._identity = self.process.identity
            else:
                self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **options)
                self._identity = psutil.Process(self.process.pid)  # It knows when its id passes to another.
        watch(self._identity)

    def output(self):
        return self._log.read_text(errors="replace")

    def wait_until(self, condition):
        eventually(lambda: condition() or self.process.poll() is not None)
        assert self.process.poll() is None, self.output()
        return self

    def listening(self):
        return self.wait_until(lambda: accepts(self.port))

    def saying(self, text):
        return self.wait_until(lambda: text in self.output())

    def descendants(self):
        with suppress(psutil.NoSuchProcess):
            return self._identity.children(recursive=True)
        return []

    def kill(self):
        """A fault. It would be none if the process had already ended."""
        assert self.process.poll() is None, self.output()
        self.process.kill()
        self.process.wait()

    def kill_all(self):
        """A fault that takes whatever it started too."""
        self._identity.suspend()  # So that it starts no more.
        descendants = self.descendants()
        self.kill()
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        eventually(lambda: not alive(descendants))

    def cpu_seconds(self):
        """Its own, and those of all that it has started."""
        seconds = 0
        for process in (self._identity, *self.descendants()):
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])
        return seconds

    def interrupt(self):
        """Ctrl-C, which reaches its whole group. Until it is reaped, no other group can have its id."""
        assert self.process.poll() is None, self.output()
        os.killpg(self.process.pid, signal.SIGINT)

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        descendants = self.descendants()
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self.process.kill()
        self.process.wait()
        for process in alive(descendants):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if failure:
            print(self._command, self.output()[-6000:], sep="\n")
        self._log.unlink()


@contextmanager
def up(data, *flags, env=None):
    port = free_ports(4)
    env = {"SHOWRING_REDIS_PASSWORD": "for-tests"} | (env or {})
    with Part([*SHOWRING, "up", "--port", port, "--data", data, "--workers", 2, *flags], env, port) as part:
        part.redis_url = f"redis://:{quote(env['SHOWRING_REDIS_PASSWORD'], safe='')}@127.0.0.1:{port + 3}/0"
        yield part.saying("Showring is ready")


@contextmanager
def server(data, *flags, env=None):
    """The parts that `up` would run, set as it sets them, but forked, which is several times quicker.

    Nothing restarts them or serves their metrics. Each flag has a value. Gives the services, whose `parts`
    are all three of ours.
    """
    from showring.server.up import _environments

    port = free_ports(2)
    names = (flag.removeprefix("--").replace("-", "_") for flag in flags[::2])
    settings = {"data": Path(data).absolute(), "workers": 2, **dict(zip(names, flags[1::2], strict=True))}
    with redis_server() as redis, ExitStack() as stack:
        with mock.patch.dict(os.environ, environment(env), clear=True):
            variables = _environments(settings, f"127.0.0.1:{port}", redis.url)

        def start(name, *arguments, port=None):
            return stack.enter_context(Part([*SHOWRING, *arguments], variables[name], port))

        services = start("services", "serve", "engine", "matchlog", "tournament", "--port", port, port=port)
        services.listening()
        worker, web = start("worker", "worker"), start("web", "web", "--port", port + 1, port=port + 1)
        services.parts = services, worker.saying("the worker has started"), web.listening()
        yield services


def said_by(server):
    return "".join(part.output() for part in server.parts)


def parts_of(up):
    """The main process of each of `up`'s parts, by its command: redis, serve, web and worker."""
    found = {}
    for wrapper in psutil.Process(up.process.pid).children():
        words = wrapper.cmdline()
        found[words[words.index("-m") + 2] if "-m" in words else "redis"] = wrapper.children()[0]
    return dict(sorted(found.items()))


@contextmanager
def serve(*arguments, env=None, fresh=False):
    port = free_ports()
    with Part([*SHOWRING, "serve", *arguments, "--port", port], env, port, fresh) as part:
        yield part.listening()


@contextmanager
def redis_server(private_ip=None):
    """On loopback, and at an address of tests/system/network.py if it is given one."""
    port, others = free_ports(), [private_ip, "--protected-mode", "no"] if private_ip else []
    with Part(
        ["redis-server", "--port", port, "--save", "", "--bind", "127.0.0.1", *others], port=port
    ) as part:
        part.url = f"redis://{part.address}/0"
        yield part.listening()


@contextmanager
def postgres_server(host=None):
    """Gives a function that makes an empty database and returns its URL. Its `part` is the server.

    It is on loopback, or on a host of tests/system/network.py.
    """
    import psycopg

    initdb = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"))
    programs, port = Path(initdb).resolve().parent, free_ports()
    with tempfile.TemporaryDirectory(prefix="showring-postgres-") as folder:
        owner = []
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            shutil.chown(folder, "nobody")
            owner = ["setpriv", "--reuid=nobody"]  # Popen's `user` needs a true fork, which gRPC can abort.
        create = [programs / "initdb", "-D", "db", "-U", "showring", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run([*owner, *create, "--no-locale"], check=True, capture_output=True, cwd=folder)
        ip = host.ip if host else "127.0.0.1"
        Path(folder, "db", "pg_hba.conf").write_text("host all all samenet trust\n")
        command = [*owner, programs / "postgres", "-D", "db", "-p", port, "-h", ip, "-k", "", "-F"]
        command += ["--autovacuum=off"]  # It would visit every test's database.
        with (host.part if host else Part)(command, port=port, cwd=folder) as part:
            part.saying("ready to accept connections")
            root = f"postgresql://showring@{ip}:{port}"

            def new_database():
                name = f"test_{os.urandom(6).hex()}"
                with psycopg.connect(f"{root}/postgres", autocommit=True) as connection:
                    connection.execute(f"CREATE DATABASE {name}")
                return f"{root}/{name}"

            new_database.part = part
            yield new_database
            part.stop(signal.SIGINT)
