"""Reading what people type and save: any usual encoding, letter case, and `_` or `-`."""

import codecs
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from showring_engine.errors import InputError, unknown

MAX_FILE_BYTES = 1 << 20
BACKSLASH_ADVICE = "Write a path with / in place of \\, or in single quotes"


def encoding_of(head: bytes) -> str:
    """The codec for a file that starts with these bytes. It drops any byte order mark."""
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(head) > 1 and (head[0] == 0) != (head[1] == 0):
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path}: is larger than the limit of 1 MiB")
    try:
        text = raw.decode(encoding_of(raw))
    except UnicodeError:
        raise InputError(f"{path}: is not UTF-8 or UTF-16 text; save it as UTF-8") from None
    try:
        return tomllib.loads(text.replace("\r\n", "\n").replace("\r", "\n"))
    except (ValueError, RecursionError) as error:
        advice = f". {BACKSLASH_ADVICE}" if "\\" in text else ""
        raise InputError(f"{path}: is not valid TOML: {error}{advice}") from None


def fold(name: str) -> str:
    """The same for every spelling of one name."""
    return name.strip().casefold().replace("_", "-").replace(" ", "-")


def pick(kind: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` spells, or an `InputError` with a suggestion."""
    names = list(known)
    if name in names:
        return name
    for candidate in names:
        if fold(candidate) == fold(name):
            return candidate
    raise InputError(unknown(kind, name, names))


def tidy_keys(table: Mapping[str, Any], known: Iterable[str], kind: str = "key") -> dict[str, Any]:
    """The table with its keys spelled as in `known`. Unknown and repeated keys are refused."""
    names = list(known)
    tidy: dict[str, Any] = {}
    for typed, value in table.items():
        key = pick(kind, typed, names)
        if key in tidy:
            raise InputError(f"the {kind} {key!r} is given twice")
        tidy[key] = value
    return tidy
