"""Reading a score sheet, or a file of records in constant memory, however it was compressed or encoded."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TextIO

from showring.limits import MATCH_ACTIONS, RECORD_BYTES
from showring.records.jsonl import parse_record
from showring.records.model import Record
from showring.records.sheets.reading import read_sheet, sheet_lines
from showring.records.sheets.syntax import MOST_BYTES, SheetFault
from showring.text_files import UNICODE, charset_of
from showring_engine.errors import InputError, os_errors_as

_ID = re.compile(r'"id"\s*:\s*"([^"]{1,64})"')
_OPENING = re.compile(r"(?:^|[\r\n])[^\S\r\n]*(?:([{\[])|(?:sheet|game|players)[^\S\r\n]*:)", re.IGNORECASE)
_HEAD = 512
"""How many of a file's first bytes tell its encoding."""
_MOST_VALUES = 3 * MATCH_ACTIONS
"""Parsed, a value takes up to 100 times the room of its text."""


class Entry(NamedTuple):
    """One record of a file, or why it cannot be read."""

    line: int
    match: str
    record: Record | None
    fault: str = ""

    @property
    def place(self) -> str:
        return f"line {self.line}" + (f", match {self.match}" if self.match else "")


def read_records(path: Path) -> Iterator[Entry]:
    """Each record in the file, or in standard input for `-`. A bad one does not stop the rest."""
    with ExitStack() as stack:
        with os_errors_as(f"{path}: cannot be read"):
            raw = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
        assert isinstance(raw, io.BufferedReader)
        number, text = 0, ""
        try:
            plain = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            head = plain.peek(_HEAD)
            encoding = charset_of(head[:_HEAD], UNICODE)
            if _is_sheet(head.decode(encoding, "replace")):
                yield _sheet_entry(plain.read(MOST_BYTES + 1), path.parent)
                return
            for number, text in _objects(io.TextIOWrapper(plain, encoding, errors="replace")):
                yield _entry(number, text)
        except (EOFError, OSError, zlib.error) as error:
            yield Entry(number + text.count("\n") or 1, "", None, f"the file is cut off or damaged: {error}")


def _is_sheet(head: str) -> bool:
    """Whether a key of a sheet comes before any JSON, or there is neither and it opens with a comment."""
    opening = _OPENING.search(head)
    return not opening[1] if opening else head.lstrip().startswith("#")


def _sheet_entry(raw: bytes, folder: Path) -> Entry:
    try:
        lines = sheet_lines(raw)
        record = read_sheet(lines, folder).record
    except SheetFault as fault:
        return Entry(fault.line, "", None, fault.cause)
    return Entry(len(lines), record.outcome.id, record)


def _objects(file: TextIO) -> Iterator[tuple[int, str]]:
    """The text of each object, with its first line's number. A lone `{` opens an indented one."""
    first, before, held = 0, "", io.StringIO()
    for number, line in enumerate(_lines(file), 1):
        if before and (_starts_another(line, before) or held.tell() > RECORD_BYTES):
            yield first, held.getvalue()
            before, held = "", io.StringIO()
        if before or line.strip() in ("{", "["):
            first = first if before else number
            held.write(line)
            before = line.rstrip() or before
        elif line.strip():
            yield number, line
    if before:
        yield first, held.getvalue()


def _starts_another(line: str, before: str) -> bool:
    return line.startswith('{"') or (line.startswith("{") and not before.endswith(("[", ",")))


def _lines(file: TextIO) -> Iterator[str]:
    """Of a line past the limit, only enough is kept to refuse it."""
    while line := file.readline(RECORD_BYTES + 2):
        rest = line
        while len(rest) == RECORD_BYTES + 2 and not rest.endswith("\n"):
            rest = file.readline(RECORD_BYTES + 2)
        yield line.removeprefix("\ufeff")  # Joined files keep each one's mark.


def _entry(line: int, text: str) -> Entry:
    found = _ID.search(text, 0, 200)
    match = found[1] if found else ""
    if len(text) > RECORD_BYTES:
        return Entry(line, match, None, f"it is longer than the limit of {RECORD_BYTES >> 20} MiB")
    if len(text) > _MOST_VALUES and sum(map(text.count, ",[{")) > _MOST_VALUES:
        return Entry(line, match, None, "it holds far more values than any match has")
    if text.lstrip().startswith("["):
        return Entry(
            line, match, None, "it starts a JSON array; put each record on its own, as `jq -c '.[]'` does"
        )
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        return Entry(line, match, None, f"it is cut off, or is not JSON ({getattr(error, 'msg', error)})")
    if not isinstance(parsed, dict):
        return Entry(line, match, None, "it is not a JSON object; a file holds one object for each match")
    match = str(parsed.get("id", ""))[:64]
    try:
        return Entry(line, match, parse_record(text, parsed))
    except InputError as error:
        return Entry(line, match, None, str(error))
    except RecursionError:
        return Entry(line, match, None, "its values are nested too deeply")
