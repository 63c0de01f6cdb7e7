"""The small TOML file that describes a bot which is more than one Python file or executable."""

import json
import re
import shlex
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from showring.bots.parameters import Params, checked_params
from showring.bots.sources import until_changed
from showring.limits import BOT_SETTINGS_CHARACTERS
from showring.text_files import read_table
from showring_engine.errors import InputError, prefixed, quoted, unknown
from showring_engine.names import fold, tidy_keys

VERSION = 1
_TELLING_KEYS = ("command", "script", "address", "python")
_table = until_changed(read_table)


class Manifest(NamedTuple):
    """How to run or reach a bot."""

    command: tuple[str, ...] = ()
    script: str = ""
    address: str = ""
    python: str = ""
    files: tuple[str, ...] = ()
    revision: str = ""
    build: tuple[str, ...] = ()
    params: Params = {}  # noqa: RUF012
    env: Mapping[str, str] = {}


def is_manifest(path: Path) -> bool:
    """Whether a TOML file describes a bot, as a tournament file does not."""
    return any(fold(key) in _TELLING_KEYS for key in _table(path))


def mistyped_key(path: Path) -> str:
    """A suggestion for a TOML file that is nearly a manifest, or nothing."""
    near = (key for key in _table(path) if get_close_matches(fold(key), _TELLING_KEYS, 1, 0.8))
    return next((f"is not a manifest ({unknown('key', key, _TELLING_KEYS)})" for key in near), "")


def read_manifest(path: Path) -> Manifest:
    """The file's manifest, or an `InputError` that names the file and the fault."""
    typed = _table(path)
    with prefixed(f"{path}: "):
        _check_version(typed)
        table = tidy_keys(typed, ("version", *Manifest._fields))
        table.pop("version", None)
        fields: dict[str, Any] = {key: _field(key, value) for key, value in table.items()}
        return _checked(Manifest(**fields))


def split_command(line: str) -> tuple[str, ...]:
    """Words as a shell would split them. A backslash inside a word is kept, as a path may have one."""
    lexer = shlex.shlex(line.replace("\N{NO-BREAK SPACE}", " "), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if not any(f"\\{mark}" in line for mark in " \"'"):
        lexer.escape = ""
    try:
        return tuple(lexer)
    except ValueError as error:
        raise InputError(f"the command {quoted(line)} cannot be read: {str(error).lower()}") from None


def _field(key: str, typed: object) -> object:
    """A key's value in the form that `Manifest` holds it."""
    if key in ("params", "env"):
        if not isinstance(typed, dict):
            raise InputError(f"{key} is a table: write [{key}], and then a line for each NAME = VALUE")
        return checked_params(typed) if key == "params" else _checked_variables(typed)
    if key in ("command", "build") and isinstance(typed, str):
        typed = list(split_command(typed))
    if key in ("command", "build", "files"):
        return tuple(_text(key, word) for word in (typed if isinstance(typed, list) else [typed]))
    return str(typed) if key == "revision" else _text(key, typed).strip()


def _text(key: str, typed: object) -> str:
    if not isinstance(typed, str) or "\0" in typed:
        raise InputError(f"{key} takes text in quotes, not {quoted(typed)}")
    return typed


def _checked(manifest: Manifest) -> Manifest:
    if sum(map(bool, (manifest.command, manifest.script, manifest.address))) != 1:
        raise InputError("a bot's manifest needs exactly one of command, script and address")
    if manifest.python and not manifest.script:
        raise InputError("python names the interpreter of a script, and there is no script")
    if manifest.address and manifest.files:
        raise InputError("a remote bot has no files")
    if manifest.address and (manifest.build or manifest.params or manifest.env):
        raise InputError("a remote bot has no build, params or env")
    return manifest


def _checked_variables(typed: dict[str, Any]) -> dict[str, str]:
    variables = {}
    for name, value in sorted(typed.items()):
        if not re.fullmatch("[A-Za-z_][A-Za-z0-9_]*", name):
            raise InputError(f"a variable's name has only letters, digits and _, not {quoted(name)}")
        if not isinstance(value, str | int | float) or "\0" in str(value):
            raise InputError(f"the variable {name} takes text in quotes, not {quoted(value)}")
        variables[name] = value if isinstance(value, str) else json.dumps(value)
    if sum(map(len, [*variables, *variables.values()])) > BOT_SETTINGS_CHARACTERS:
        raise InputError(f"env is longer than the limit of {BOT_SETTINGS_CHARACTERS} characters")
    return variables


def _check_version(typed: dict[str, Any]) -> None:
    version = next((value for key, value in typed.items() if fold(key) == "version"), VERSION)
    version = VERSION if version == str(VERSION) else version
    if type(version) is not int or version < 1:
        raise InputError(f"version is that of the file format, {VERSION}; label the bot's own with revision")
    if version > VERSION:
        raise InputError(f"manifest version {version} is newer than this Showring reads ({VERSION})")
