"""Where commands write: results to standard output, everything else to standard error."""

import json
import re
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TextIO

from showring.errors import Setting
from showring_engine.errors import InputError, ShowringError

STANDARD_OUTPUT = Path("-")

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def with_flags(message: str) -> str:
    """A message from an inner layer or a server, with the flag after each setting that it names."""
    for setting in Setting:
        message = message.replace(setting, f"{setting} ({setting.flag})")
    return message


def plain(text: object) -> str:
    """Users' text with control characters spelled out, so that it cannot steer the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: object = "") -> None:
    print(plain(text))


def remark(text: object) -> None:
    with suppress(OSError):  # The work matters more than a remark that has nowhere to go.
        print(plain(text), file=sys.stderr, flush=True)


def confirm(question: str, yes: bool) -> None:
    """Ask before something is voided or destroyed, and raise an error unless the answer is yes."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise InputError(f'nothing was changed: with no terminal in which to ask "{question}", add --yes')
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise ShowringError("nothing was changed")


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_path(written: Path, as_json: bool) -> None:
    if written == STANDARD_OUTPUT:
        return
    if as_json:
        print_json({"path": str(written.absolute())})
    else:
        say(written.absolute())


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], numeric: Sequence[str] = ()
) -> None:
    """Columns named in `numeric` line up on the right. In a pipe, no line is folded."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(
            Text(plain(heading)), justify="right" if heading in numeric else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def check_writable(path: Path | None) -> None:
    """Refuse, before any long work, a path that `write_file` could not write."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise InputError(f"{path}: cannot be written: it must be a file in a folder that exists")


def write_file(path: Path, chunks: Iterable[str], keep_old: bool = False, encoding: str = "utf-8") -> None:
    """Write beside the path and then rename, so that a failure leaves any old file whole.

    `-` is standard output. With `keep_old`, or if it holds a league's links, an old file is set aside.
    """
    if path == STANDARD_OUTPUT:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chunk.encode(encoding) for chunk in _fit_for(sys.stdout, chunks))
        return
    special = path.exists() and not path.is_file()
    draft = path if special else path.resolve().with_name(f".{path.name}.part")
    try:
        with draft.open("w", encoding=encoding, newline="") as file:
            file.writelines(_fit_for(file, chunks))
        if not special:
            if path.exists() and (keep_old or _holds_links(path)):
                _set_aside(path.resolve())
            draft.replace(path.resolve())
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        if not special and draft.exists():
            draft.unlink()


def _fit_for(file: TextIO, chunks: Iterable[str]) -> Iterable[str]:
    """The text as it is, or on a terminal, with control characters spelled out."""
    return (plain(chunk.replace("\r\n", "\n")) for chunk in chunks) if file.isatty() else chunks


def _holds_links(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(re.match(rb"\W*entrant\W+token\W+link", file.read(64)))


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.name}.old-{number}{path.suffix}") for number in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    remark(f"What {path.name} held is kept as {kept}.")


def when(seconds: int, zone: bool = False) -> str:
    """In this machine's time zone, which a deadline should name."""
    return time.strftime("%Y-%m-%d %H:%M" + " %Z" * zone, time.localtime(seconds))
