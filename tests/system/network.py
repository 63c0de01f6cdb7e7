"""Hosts on one machine. Each is a network namespace, with a veth pair for its cable to a bridge.

The bridge is made only under scripts/private-network, so the machine's own network is never touched.
"""

import os
import subprocess
from contextlib import ExitStack

from tests.system import stack


def is_private():
    """Whether this process is in the namespace that scripts/private-network made."""
    named = os.environ.get("PRIVATE_NETWORK")
    return bool(named) and named == os.readlink("/proc/self/ns/net")


def _ip(*commands, within=()):
    subprocess.run([*within, "ip", "-batch", "-"], input="\n".join(commands), text=True, check=True)


class Network(ExitStack):
    """A subnet, on which this process has the address `ip`. Several can exist at once."""

    def __init__(self):
        super().__init__()
        assert is_private(), "hosts are made only under scripts/private-network"
        for number in range(256):
            self.bridge, self._subnet = f"net{number}", f"10.77.{number}"
            if not subprocess.run(
                ["ip", "link", "add", self.bridge, "type", "bridge"], capture_output=True
            ).returncode:
                break
        else:
            raise OSError("no bridge can be made")
        self.callback(_ip, f"link delete {self.bridge}")
        self.ip, self._hosts = f"{self._subnet}.1", 0
        # Left alone, a bridge takes the hardware address of a cable, and changes it when that one is pulled.
        _ip(
            f"link set {self.bridge} address {_hardware_address(1)} up",
            f"address add {self.ip}/24 dev {self.bridge}",
        )

    def add_host(self):
        self._hosts += 1
        return self.enter_context(Host(self.bridge, self._subnet, 1 + self._hosts))


def _hardware_address(number):
    return f"02:00:00:00:00:{number:02x}"


class Host(ExitStack):
    """A machine that can be cut off, or lost. Either way its peers are told nothing: their packets vanish."""

    def __init__(self, bridge, subnet, number):
        super().__init__()
        self.ip = f"{subnet}.{number}"
        self._bridge, self._number, self._cable = bridge, number, f"{bridge}host{number}"
        self._namespace = os.open(os.devnull, os.O_RDONLY)
        self.callback(os.close, self._namespace)
        self.prefix = ["nsenter", f"--net=/proc/{os.getpid()}/fd/{self._namespace}"]
        """What runs a command on this host."""
        self._parts, self._is_lost = [], False
        self._boot()
        self.callback(lambda: self._is_lost or _ip(f"link delete {self._cable}"))

    def part(self, command, env=None, **options):
        """A `stack.Part` on this host, which is lost and started again with it."""
        self._parts.append(part := stack.Part([*self.prefix, *command], env, **options))
        return part

    def cut_off(self):
        _ip(f"link set {self._cable} nomaster")

    def lose(self):
        """Its power fails. The cable goes first, so that no connection is closed in good order."""
        _ip(f"link delete {self._cable}")
        self._is_lost = True
        for part in self._parts:
            part.kill_all()

    def mend(self):
        """Put it back on the network. A lost host keeps its address and disk, but knows of no connection."""
        if self._is_lost:
            self._boot()
            self._is_lost = False
            for part in self._parts:
                part.start()
        else:
            _ip(f"link set {self._cable} master {self._bridge}")

    def _boot(self):
        """The namespace is made by a process that ends at once, and lasts as long as our descriptor of it."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; cat"], **pipes) as maker:
            assert maker.stdout.readline(), "no network namespace can be made"
            with open(f"/proc/{maker.pid}/ns/net") as namespace:
                os.dup2(namespace.fileno(), self._namespace, inheritable=False)
            card = f"eth0 address {_hardware_address(self._number)} netns {maker.pid}"
            _ip(f"link add {self._cable} up master {self._bridge} type veth peer name {card}")
        _ip("link set lo up", "link set eth0 up", f"address add {self.ip}/24 dev eth0", within=self.prefix)
