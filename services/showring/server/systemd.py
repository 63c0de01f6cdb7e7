"""The two files with which systemd keeps `showring up` running: a user's unit, and its private settings."""

import re
import sys
from collections.abc import Mapping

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


def unit(settings_file: str) -> str:
    python = re.sub(r'["\\]', r"\\\g<0>", sys.executable)
    return _UNIT.format(python=python.replace("%", "%%"), settings=settings_file.replace("%", "%%"))


def names_in(settings: str) -> set[str]:
    return {line.partition("=")[0].strip() for line in settings.splitlines()}


def with_variables(settings: str, variables: Mapping[str, str]) -> str:
    """The file's text with these set, and its other lines kept. A shell reads it as systemd does."""
    lines = [line for line in settings.splitlines() if not names_in(line) & variables.keys()]
    for name, value in variables.items():
        if not value.isprintable():
            raise InputError(f"{name} has a character that cannot be printed")
        escaped = re.sub(r'["\\`$]', r"\\\g<0>", value)
        lines.append(f'{name}="{escaped}"')
    return "".join(f"{line}\n" for line in lines)
