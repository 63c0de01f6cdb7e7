"""A class list, read from a spreadsheet's CSV."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from showring.limits import ROSTER_PEOPLE, check_text
from showring.text_files import read_text
from showring.tournaments.people import Person, named
from showring.tournaments.roster_headings import HEADINGS, columns_of, find_header, rows_of
from showring_engine.errors import InputError, quoted

_CANVAS_MARKS_ROW = "points possible"


@dataclass(frozen=True)
class Roster:
    people: tuple[Person, ...]
    """Each has a public name that is unique among them."""


def read_roster(path: Path) -> Roster:
    """The people of a CSV file, in its order, or an `InputError` that names the file and the line."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: is a workbook; save it as CSV")
    text = read_text(path)
    try:
        return Roster(tuple(named(list(_people(text)))))
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None


def _people(text: str) -> Iterator[Person]:
    separator, header_line, headings = find_header(text)
    columns, lines = columns_of(headings), dict[str, int]()
    for line, cells in rows_of(text, separator):
        if line <= header_line or not any(cells) or cells == headings:
            continue
        row = dict.fromkeys(HEADINGS, "") | {key: cells[at] for key, at in columns.items() if at < len(cells)}
        if not row["id"] and row["name"].lower() in ("", _CANVAS_MARKS_ROW) and _is_blank(row):
            continue
        try:
            if any(cells[len(headings) :]):
                raise InputError(f"it has more cells than there are headings; put {separator!r} in quotes")
            person = _person(row)
            if (first := lines.setdefault(person.key, line)) != line:
                raise InputError(f"the id {quoted(person.id)} is on line {first} too")
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        if len(lines) > ROSTER_PEOPLE:
            raise InputError(f"has more people than the limit of {ROSTER_PEOPLE:,}")
        yield person
    if not lines:
        raise InputError("has headings, but no people")


def _is_blank(row: dict[str, str]) -> bool:
    return not any(row[key] for key in ("first", "last", "alias", "username"))


def _person(row: dict[str, str]) -> Person:
    name = row["name"] or f"{row['first']} {row['last']}".strip() or row["username"]
    if not row["id"] or not name:
        raise InputError(f"{quoted(name or row['id'])} has no {'name' if row['id'] else 'id'}")
    if re.search(r"[\r\n]", "".join(row.values())):
        raise InputError("a cell runs over several lines; look for a quote that is never closed")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", row["id"]):
        raise InputError(f"the id {row['id']} was rounded by a spreadsheet; format its column as text")
    key = re.sub(r"^(\d+)[.,]0$", r"\1", row["id"])  # A whole number, as a table of floats writes it.
    public = row["alias"] or name
    if public.casefold() == key.casefold():
        raise InputError(f"the id {quoted(public)} would be published as a name; give this person an alias")
    return Person(
        id=check_text("id", key, 256),
        name=check_text("name", name, 256),
        alias=row["alias"],
        username=row["username"],
        email=row["email"],
    )
