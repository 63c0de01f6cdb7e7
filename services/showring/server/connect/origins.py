"""Which requests on the pages' port may call RPCs, and which may play with no token."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from showring.errors import Forbidden
from showring.rpc.addresses import is_loopback
from showring_engine.errors import InputError, quoted

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True, kw_only=True)
class Origins:
    """The rules on `Host` and `Origin`. Any web site can POST to loopback, or point its own name there."""

    public: str = ""
    """The origin of `--public-url`."""
    others: tuple[str, ...] = ()
    play: bool | None = None
    """With None, only those who reach the port directly may play."""
    loopback_only: bool = False
    """Whether the port is bound to loopback."""

    @classmethod
    def from_flags(cls, host: str, play: bool | None, cors: Sequence[str], public_url: str | None) -> Self:
        if play is None and (public_url or not is_loopback(host)):
            play = False
        listed = [each for flag in cors for each in flag.replace(",", " ").split()]
        public = origin_of(public_url) if public_url else ""
        return cls(
            public=public, others=tuple(map(origin_of, listed)), play=play, loopback_only=is_loopback(host)
        )

    def check(self, headers: Mapping[str, str]) -> None:
        """Raise `Forbidden` unless a request with these headers may call RPCs."""
        host, origin = headers.get("host", "").lower(), headers.get("origin", "")
        name = _host_name(f"//{host}")
        if not (is_loopback(name) or (name and name == _host_name(self.public))):
            raise Forbidden(f"this server takes no calls under the name {quoted(host)}; see its --public-url")
        if origin and origin not in (f"http://{host}", f"https://{host}", self.public, *self.others):
            raise Forbidden(f"this server takes no calls from pages of {quoted(origin)}; see its --cors")

    def may_play(self, headers: Mapping[str, str]) -> bool:
        return not _is_proxied(headers) if self.play is None else self.play

    def is_direct(self, headers: Mapping[str, str], http_version: str) -> bool:
        """Whether a request can only be from this machine, and not from another site's page.

        No browser speaks HTTP/1.0. nginx does to what it proxies, and by default adds no header.
        """
        host = headers.get("host", "").lower()
        return (
            self.loopback_only
            and not self.public
            and is_loopback(_host_name(f"//{host}"))
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and not _is_proxied(headers)
            and http_version != "1.0"
        )


def _is_proxied(headers: Mapping[str, str]) -> bool:
    return any(name in headers for name in _PROXY_HEADERS)


def origin_of(url: str) -> str:
    """As a browser would write it."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        parts, port = urlsplit(""), None
    if parts.scheme not in _USUAL_PORTS or not parts.hostname or "*" in url:
        raise InputError(f"an address for browsers looks like https://club.example.org, not {quoted(url)}")
    name = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    return f"{parts.scheme}://{name}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
