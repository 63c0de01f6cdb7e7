"""Parsing TOML within limits. The engine takes a file as UTF-8, and the services decode any other."""

from pathlib import Path
from typing import Any

from showring_engine.errors import InputError, os_errors_as

MAX_FILE_BYTES = 1 << 20
BACKSLASH_ADVICE = "Write a path with / in place of \\, or in single quotes"


def read_toml(path: Path) -> dict[str, Any]:
    """A UTF-8 file's table, or an `InputError` that names the file and the cause."""
    try:
        return parse_toml(small_file(path).decode("utf-8-sig"), path)
    except UnicodeError:
        raise InputError(f"{path}: is not UTF-8 text; save it as UTF-8") from None


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    """The table in a file's text, which may have any line ending."""
    import tomllib  # Slow to import, and a bot's process reads no such file.

    from showring_engine.toml_size import check_size

    try:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        check_size(text)
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = f". {BACKSLASH_ADVICE}" if "\\" in text else ""
        if "\N{NO-BREAK SPACE}" in text:
            advice += ". It has a no-break space, as pasted text may; type a plain space in its place"
        raise InputError(f"{path}: is not valid TOML: {error}{advice}") from None


def small_file(path: Path) -> bytes:
    """A file's bytes, or an `InputError` if it cannot be read or is past the limit."""
    with os_errors_as(f"{path}: cannot be read"), path.open("rb") as file:
        raw = file.read(MAX_FILE_BYTES + 1)
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{path}: is larger than the limit of 1 MiB")
    return raw
