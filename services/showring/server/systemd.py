"""The two files with which systemd keeps `showring up` running: a user's unit, and its private settings."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from showring_engine.errors import InputError

_UNIT = """\
[Unit]
Description=Showring
StartLimitIntervalSec=0

[Service]
ExecStart="{python}" -P -m showring up
EnvironmentFile={settings}
Restart=always
RestartSec=5
# `up` stops its parts in order, and a bot that runs out of memory must not take the server with it.
KillMode=mixed
OOMPolicy=continue

[Install]
WantedBy=default.target
"""


def files() -> tuple[Path, Path]:
    """Where this account's settings and unit are."""
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config").absolute()
    return folder / "showring" / "server.env", folder / "systemd" / "user" / "showring.service"


def unit(settings_file: str) -> str:
    python = re.sub(r'["\\]', r"\\\g<0>", sys.executable)
    return _UNIT.format(python=python.replace("%", "%%"), settings=settings_file.replace("%", "%%"))


def variables_in(settings: str) -> dict[str, str]:
    lines = re.findall(r"""^[ \t]*(\w+)[ \t]*=[ \t]*(["']?)(.*?)\2[ \t]*$""", settings, re.MULTILINE)
    return {name: re.sub(r'\\(["\\`$])', r"\1", value) for name, _, value in lines}


def with_variables(settings: str, variables: Mapping[str, str]) -> str:
    """The file's text with these set, and its other lines kept. A shell reads it as systemd does."""
    lines = [line for line in settings.splitlines() if not variables_in(line).keys() & variables]
    for name, value in variables.items():
        if not value.isprintable():
            raise InputError(f"{name} has a character that cannot be printed")
        escaped = re.sub(r'["\\`$]', r"\\\g<0>", value)
        lines.append(f'{name}="{escaped}"')
    return "".join(f"{line}\n" for line in lines)
