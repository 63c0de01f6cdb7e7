"""A bot's parameters: named numbers, flags and texts, which it finds in `hello` and `turn.params`."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import replace

from showring.bots.sources import version_of
from showring.bots.turn import plain
from showring.limits import BOT_SETTINGS_CHARACTERS, check_text
from showring.tournaments.model import Entrant
from showring_engine.errors import InputError, quoted

Params = Mapping[str, bool | int | float | str]

_NAME = re.compile(r"[^\W\d][\w.-]{0,63}")
_WHOLE = re.compile(r"[+-]?[0-9]+")
_FRACTION = re.compile(r"[+-]?(([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?|inf|nan)", re.IGNORECASE)
_FLAGS = {"true": True, "false": False}


def read_params(typed: str) -> Params:
    """From `K=3,W=0.5`. A value in double quotes is text, whatever it looks like."""
    params: dict[str, object] = {}
    for pair in typed.split(","):
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (equals and value):
            raise InputError(f"a bot's parameter is KEY=VALUE, with commas between them, not {quoted(pair)}")
        if name in params:
            raise InputError(f"the parameter {quoted(name)} is given twice")
        params[name] = _value(check_text("parameter", value, BOT_SETTINGS_CHARACTERS))
    return checked_params(params)


def _value(typed: str) -> object:
    if _WHOLE.fullmatch(typed):
        return int(typed)
    if _FRACTION.fullmatch(typed):
        return float(typed)
    if len(typed) > 1 and typed[0] == typed[-1] == '"':
        return typed[1:-1]
    return _FLAGS.get(typed.lower(), typed)


def checked_params(table: Mapping[str, object]) -> Params:
    """In the order of their names, which is therefore no part of a version."""
    params = {}
    for name, given in sorted(table.items()):
        value = plain(given)
        if not _NAME.fullmatch(name):
            raise InputError(f"a parameter's name is a word that starts with a letter, not {quoted(name)}")
        if not isinstance(value, int | float | str):
            raise InputError(f"the parameter {name} is a number, true, false or text, not {quoted(value)}")
        if not isinstance(value, str) and not (
            abs(value) < 2**63 if type(value) is int else math.isfinite(value)
        ):
            raise InputError(f"the parameter {name} is too large, or is not a number")
        params[name] = value
    if len(json.dumps(params, ensure_ascii=False)) > BOT_SETTINGS_CHARACTERS:
        raise InputError(f"the parameters are longer than the limit of {BOT_SETTINGS_CHARACTERS} characters")
    return params


def with_params(entrant: Entrant, typed: str) -> Entrant:
    """The variant of a bot that has these parameters too. Its version is the bot's, `+` and their hash."""
    if entrant.remote:
        raise InputError(f"{entrant.name} is a remote bot, which takes no parameters")
    params = json.dumps(checked_params({**json.loads(entrant.params or "{}"), **read_params(typed)}))
    return replace(entrant, params=params, version=f"{entrant.code_version}+{version_of([params], [])[:6]}")
