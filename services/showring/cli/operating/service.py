"""`service`, which takes the flags of `up` and has systemd run it."""

import inspect
import os
import secrets
from typing import Any

from showring.cli.operating.servers import refuse_windows, up
from showring.cli.places import Place
from showring.cli.terminal import say
from showring.server import systemd
from showring.server.connect.origins import Origins
from showring.server.grpc.access import Tokens, variable

_FOR_CLIENTS = ("SHOWRING_SERVER", "SHOWRING_TOKEN")
_PATHS = ("SHOWRING_DATA", "SHOWRING_BOTS", "SHOWRING_TLS_CERT", "SHOWRING_TLS_KEY", "SHOWRING_TLS_CA")


def service(**flags: Any) -> None:
    refuse_windows()
    from showring.server.up import find_redis

    find_redis()
    Tokens.from_environment()
    Origins.from_flags(flags["host"] or "", flags["play"], flags["cors"] or (), flags["public_url"])
    settings, unit = systemd.files()
    before = settings.read_text("utf-8") if settings.exists() else ""
    variables = _given(flags)
    known = systemd.variables_in(before) | variables
    if "SHOWRING_DATA" not in known:
        variables["SHOWRING_DATA"] = str(Place().folder.absolute())
    if is_new := (operator := variable("operator")) not in known:
        variables[operator] = secrets.token_hex(16)
    for file, text in (
        (settings, systemd.with_variables(before, variables)),
        (unit, systemd.unit(str(settings))),
    ):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        file.chmod(0o600)
        file.write_text(text, "utf-8")
    say(f"Wrote {unit}, and its settings and tokens in {settings}.")
    if is_new:
        say(f"The operator token is {variables[operator]}")
    say(
        "To start the server now and at every boot, or to apply a change:\n"
        "  loginctl enable-linger\n"
        "  systemctl --user daemon-reload && systemctl --user enable showring\n"
        "  systemctl --user restart showring\n"
        "To read its log: journalctl --user -u showring"
    )


# With no defaults, a flag that is given its usual value, such as --host 127.0.0.1, still replaces an old one.
_FLAGS = [each.replace(default=None) for each in inspect.signature(up).parameters.values()]
service.__signature__ = inspect.Signature(_FLAGS)  # type: ignore[attr-defined]


def _given(flags: dict[str, Any]) -> dict[str, str]:
    """The variables for what this call sets, by a flag or by a variable."""
    variables = {name: value for name, value in os.environ.items() if name.startswith("SHOWRING_") and value}
    for name, value in flags.items():
        if value not in (None, []):
            variables[f"SHOWRING_{name.upper()}"] = " ".join(value) if name == "cors" else str(value)
    variables |= {name: os.path.abspath(variables[name]) for name in _PATHS if name in variables}
    variables["PATH"] = os.environ.get("PATH", os.defpath)  # It finds Redis, and bots' compilers.
    return {name: value for name, value in variables.items() if name not in _FOR_CLIENTS}
