"""Hosts and ports."""

import errno
import ipaddress
import socket

from showring_engine.errors import InputError, quoted


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def host_of(target: str) -> str:
    """The host in `HOST:PORT`, which is checked."""
    host, _, port = target.rpartition(":")
    if not (host and "/" not in host and port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536):
        raise InputError(f"a server's address is HOST:PORT, such as 127.0.0.1:7460, not {quoted(target)}")
    return host.strip("[]")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, or an error that says why there cannot be one."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(
            f"cannot listen on {address(host, port)}: {cause}; choose another --port or --host"
        ) from None
