"""A class list, read from a spreadsheet's CSV."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from showring.limits import ROSTER_PEOPLE, check_text
from showring.text_files import read_text
from showring.tournaments.people import Person, named, words_of
from showring.tournaments.roster_headings import (
    HEADINGS,
    ID_HEADINGS,
    columns_of,
    find_header,
    places_of,
    rows_of,
)
from showring_engine.errors import InputError, prefixed, quoted


class _Habits(NamedTuple):
    """What a platform puts in its class lists besides the class."""

    prefix: str = ""
    """It stands before each id and user name."""
    nobody: frozenset[str] = frozenset()
    """The words of a name that is no person's."""
    no_team: tuple[str, ...] = ()
    """How the team's cell starts for somebody who has none."""


_HABITS = {  # By a heading that gives the platform away.
    "sisloginid": _Habits(nobody=frozenset({"test", "student"})),  # Canvas
    "endoflineindicator": _Habits(prefix="#"),  # Brightspace
    "identifier": _Habits(
        no_team=("Default group", "Not a member of any", "Member of more than one")
    ),  # Moodle
}
_CANVAS_MARKS_ROW = "points possible"


@dataclass(frozen=True)
class Roster:
    people: tuple[Person, ...]
    """Each has a public name, which only the members of a team share."""
    incomplete: tuple[Person, ...] = ()
    """The rows that lack an id or a name. A hand-in that may be from one of them is nobody else's."""


def read_roster(path: Path, tell: Callable[[str], None] | None = None) -> Roster:
    """The roster in a CSV file, as `parse_roster` reads it."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: is a workbook; save it as CSV")
    return parse_roster(read_text(path), str(path), tell)


def parse_roster(text: str, path: str, tell: Callable[[str], None] | None = None) -> Roster:
    """The people of a CSV file's text, in its order, or an `InputError` that names the file and the line.

    `tell` hears of the teams, and of each incomplete row. With nobody to tell, such a row is an error.
    """
    try:
        rows = dict(_people(text))
        people = [person for person in rows.values() if person.id and person.name]
        incomplete = {line: person for line, person in rows.items() if not (person.id and person.name)}
        gaps = [f"line {line}: {_gap(person)}" for line, person in incomplete.items()]
        if not people or (gaps and not tell):
            raise InputError(gaps[0] if gaps else "has headings, but no people")
        roster = Roster(tuple(named(people)), tuple(incomplete.values()))
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None
    if tell:
        for gap in gaps:
            tell(f"Left out: {path}: {gap}")
        if teams := [person.side for person in people if person.team]:
            tell(f"Teams in {path}: {len(set(teams))}, of {len(teams)} people. A team has one bot.")
    return roster


def _gap(person: Person) -> str:
    return f"{quoted(person.name or person.id or person.alias)} has no {'name' if person.id else 'id'}"


def _people(text: str) -> Iterator[tuple[int, Person]]:
    """Each row that is somebody's, with its line."""
    separator, header_line, headings = find_header(text)
    columns, id_columns = columns_of(headings), places_of(ID_HEADINGS, headings)
    habits = next((each for sign, each in _HABITS.items() if places_of([sign], headings)), _Habits())
    lines: dict[str | int, int] = {}
    for line, cells in rows_of(text, separator):
        if line <= header_line or not any(cells) or cells == headings:
            continue
        cells += [""] * (len(headings) - len(cells))
        row = dict.fromkeys(HEADINGS, "") | {key: cells[at] for key, at in columns.items()}
        ids = (cells[at].removeprefix(habits.prefix) for at in id_columns)
        row["id"] = next(filter(None, ids), "")
        if _is_nobody(row, habits):
            continue
        with prefixed(f"line {line}: "):
            if any(cells[len(headings) :]):
                raise InputError(f"it has more cells than there are headings; put {separator!r} in quotes")
            person = _person(row, habits)
            if (first := lines.setdefault(person.key or line, line)) != line:
                raise InputError(f"the id {quoted(person.id)} is on line {first} too")
        if len(lines) > ROSTER_PEOPLE:
            raise InputError(f"has more people than the limit of {ROSTER_PEOPLE:,}")
        yield line, person


def _name(row: dict[str, str]) -> str:
    return row["name"] or f"{row['first']} {row['last']}".strip()


def _is_nobody(row: dict[str, str], habits: _Habits) -> bool:
    if row["id"]:
        return bool(habits.nobody) and set(words_of(_name(row))) == habits.nobody
    return _name(row).lower() in ("", _CANVAS_MARKS_ROW) and not (row["alias"] or row["username"])


def _person(row: dict[str, str], habits: _Habits) -> Person:
    """The row's person, whose id or name may be empty."""
    if re.search(r"[\r\n]", "".join(row.values())):
        raise InputError("a cell runs over several lines; look for a quote that is never closed")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", row["id"]):
        raise InputError(f"the id {row['id']} was rounded by a spreadsheet; format its column as text")
    key = re.sub(r"^(\d+)[.,]0$", r"\1", row["id"])  # A whole number, as a table of floats writes it.
    username = row["username"].removeprefix(habits.prefix)
    is_a_name = re.fullmatch(r"[^\d@ ]+ [^\d@]+", key)  # GitHub Classroom's ids are often people's names.
    name = _name(row) or (key if is_a_name else username)
    if name and not is_a_name and (row["alias"] or name).casefold() == key.casefold():
        raise InputError(f"the id {quoted(key)} would be published as a name; give this person an alias")
    return Person(
        id=key and check_text("id", key, 256),
        name=name and check_text("name", name, 256),
        alias=row["alias"],
        username=username,
        email=row["email"],
        team="" if row["team"].startswith(habits.no_team) else normalize("NFKC", row["team"]),
    )
