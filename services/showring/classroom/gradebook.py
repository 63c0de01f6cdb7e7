"""Filling one column of a platform's own gradebook, so that every other byte of the file stays as it was."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from showring.text_files import charset_of
from showring.tournaments.people import Person, id_key, words_of
from showring_engine.errors import InputError, quoted, unknown


@dataclass(frozen=True, kw_only=True)
class _Platform:
    """One kind of export. Headings are in lower case."""

    name: str
    known_by: tuple[str, ...]
    """The headings that tell it from the others."""
    ids: tuple[str, ...]
    """The columns in which a person's roster id, user name or email may stand."""
    column: str
    """A pattern for the headings that take points. It may find a short `title` and a `maximum`."""
    needs: tuple[str, ...] = ()
    """Columns without which it cannot be imported with points."""
    exempt: tuple[str, ...] = ()
    """What a cell holds if its person is not to be marked."""
    drops_excess: bool = False
    """Whether its importer passes over a mark that is above the maximum."""


_PLATFORMS = (
    _Platform(
        name="Canvas's gradebook",
        known_by=("id", "section"),
        ids=("id", "sis user id", "sis login id", "integration id"),
        column=r"(?P<title>.+) \(\d+\)",
        exempt=("EX", "N/A"),
    ),
    # Moodle compares `Last modified (grade)` with its own time, to keep a mark that was changed there since
    # the download. A time written by us would defeat that, so the column is required and is left alone.
    _Platform(
        name="Moodle's grading worksheet",
        known_by=("identifier", "grade"),
        ids=("identifier", "id number", "username", "email address"),
        column="grade",
        needs=("last modified (grade)", "maximum grade"),
        drops_excess=True,
    ),
    _Platform(
        name="Moodle's gradebook",
        known_by=("last downloaded from this course",),
        ids=("id number", "username", "email address"),
        column=r"(?:[^:]+: )?(?P<title>.+) \(real\)",
    ),
    _Platform(
        name="Brightspace's gradebook",
        known_by=("end-of-line indicator",),
        ids=("orgdefinedid", "username", "email"),
        column=r"(?P<title>.+) points grade(?: <numeric maxpoints:(?P<maximum>[\d.,]+).*>)?",
    ),
)
_NAMES = ("student", "full name", "firstname", "first name", "lastname", "last name", "surname")
_MAXIMUMS_ROW = ["points", "possible"]
_TEST_STUDENT = {"test", "student"}


class Filled(NamedTuple):
    """A gradebook with its marks. In `encoding`, the rest of `text` is the bytes that were read."""

    text: str
    encoding: str
    notes: list[str]


class _Row(NamedTuple):
    """Cells as they are written, with any quotes, and the line's end."""

    cells: list[str]
    end: str

    @property
    def values(self) -> list[str]:
        quoted_cell = re.compile(r'"(.*)"', re.DOTALL)
        return [quoted_cell.sub(r"\1", cell, 1).replace('""', '"').strip() for cell in self.cells]


def filled(raw: bytes, column: str, points: Mapping[Person, float | None]) -> Filled:
    """The gradebook with each person's points in `column`. The cell of one who has none is left as it is."""
    text, encoding = _decoded(raw)
    sheet = _Sheet(text, column)
    rows = sheet.rows_of(list(points))
    told: defaultdict[str, list[str]] = defaultdict(list)
    for person, mark in points.items():
        if mark is not None:
            for note in sheet.fill(rows[person], mark) if person in rows else ["Not in the gradebook"]:
                told[note].append(person.label)
    return Filled(sheet.text(), encoding, [f"{note}: {listed(people)}." for note, people in told.items()])


def listed(names: Sequence[str]) -> str:
    return "; ".join(names[:20]) + (f"; and {len(names) - 20} more" if len(names) > 20 else "")


class _Sheet:
    """A gradebook's rows, and the column to fill."""

    def __init__(self, text: str, column: str) -> None:
        self._platform, self._separator = _recognised(text)
        self._rows = list(_rows(text, self._separator))
        self._headings = [heading.casefold() for heading in self._rows[0].values]
        if missing := [heading for heading in self._platform.needs if heading not in self._headings]:
            raise InputError(
                f"{self._platform.name} needs the column {missing[0].capitalize()!r}; "
                "download it again, from an assignment that is graded in points"
            )
        self._at, self._maximum = self._column(column)

    def text(self) -> str:
        return "".join(self._separator.join(row.cells) + row.end for row in self._rows)

    def rows_of(self, people: Sequence[Person]) -> dict[Person, _Row]:
        """Each person's row. Every row that is somebody's must be one of theirs."""
        by_key: defaultdict[str, set[Person]] = defaultdict(set)
        for person in people:
            for key in filter(None, (person.id, person.username, person.email)):
                by_key[id_key(key)].add(person)
        found: dict[Person, _Row] = {}
        strangers = []
        for number, row in enumerate(self._rows[1:], 2):
            cells = self._cells(row)
            name, ids = _name(cells), [cells[each] for each in self._platform.ids if cells.get(each)]
            if not ids and words_of(name) in ([], _MAXIMUMS_ROW):
                continue
            if len(row.cells) != len(self._headings):
                raise InputError(
                    f"row {number} of the gradebook has {len(row.cells)} cells, "
                    f"and there are {len(self._headings)} headings; export it again"
                )
            fitting = _fitting(name, ids, by_key)
            if len(fitting) > 1:
                labels = " or ".join(sorted(person.label for person in fitting))
                raise InputError(f"row {number} of the gradebook could be {labels}")
            if fitting and found.setdefault(fitting[0], row) is not row:
                raise InputError(f"{fitting[0].label} has two rows in the gradebook; one is row {number}")
            if not fitting and set(words_of(name)) != _TEST_STUDENT:
                strangers.append(f"{name} ({ids[0] if ids else 'no id'})".strip())
        if strangers:
            raise InputError(
                "the gradebook has people whom the roster lacks, or knows by another id or name: "
                f"{listed(strangers)}. Take their rows out, or give `league invite` or `run` a newer roster"
            )
        if not found:
            raise InputError("the gradebook has headings, but no people")
        return found

    def fill(self, row: _Row, mark: float) -> Iterator[str]:
        """Write a mark, and yield what the teacher should know of that."""
        cells, old = self._cells(row), row.values[self._at]
        if old.upper() in self._platform.exempt:
            yield f"Left as {old.upper()}"
            return
        if cells.get("grade can be changed", "").casefold() == "no":
            yield "Left, as the grade is locked"
            return
        maximum = _number(cells.get("maximum grade", self._maximum))
        if maximum is not None and mark > maximum:
            if self._platform.drops_excess:
                raise InputError(
                    f"{self._platform.name} has a maximum of {maximum:g}, so a mark of {mark:g} "
                    "would not be imported; give fewer points"
                )
            yield f"Above the column's maximum of {maximum:g}"
        if old not in ("", "-") and _number(old) != mark:
            yield "An earlier mark is replaced"
        # Canvas and Moodle read a decimal point in every language, but Moodle a comma only in some.
        row.cells[self._at] = f'"{mark:.2f}"' if row.cells[self._at].startswith('"') else f"{mark:.2f}"

    def _cells(self, row: _Row) -> dict[str, str]:
        return dict(zip(self._headings, row.values, strict=False))

    def _column(self, typed: str) -> tuple[int, str]:
        """The place of the column with this heading or short title, and its maximum if that is given."""
        headings = self._rows[0].values
        maximums: dict[int, str] = {}
        for row in self._rows[1:3]:
            if words_of(row.values[0]) == _MAXIMUMS_ROW:
                maximums = dict(enumerate(row.values))
        titles = {}
        for at, heading in enumerate(self._headings):
            if found := re.fullmatch(self._platform.column, heading):
                titles[at] = found.groupdict().get("title")
                maximums.setdefault(at, found.groupdict().get("maximum") or "")
        wanted = typed.strip().casefold()
        chosen = [at for at in titles if self._headings[at] == wanted]
        chosen = chosen or [at for at, title in titles.items() if title == wanted]
        if not chosen:
            others = [headings[at] for at in titles]
            raise InputError(f"{self._platform.name}: {unknown('column of points', typed, others)}")
        if len(chosen) > 1:
            both = " and ".join(quoted(headings[at]) for at in chosen)
            raise InputError(f"{quoted(typed)} fits the columns {both}; give the whole heading of one")
        return chosen[0], maximums[chosen[0]]


def _decoded(raw: bytes) -> tuple[str, str]:
    """The text, and an encoding that turns it back into the same bytes."""
    if raw.startswith(b"PK\3\4"):
        raise InputError("the gradebook is a workbook; export it as CSV")
    encoding = charset_of(raw)
    text = raw.decode(encoding, "replace")
    if text.encode(encoding, "replace") != raw:
        raise InputError("the gradebook is not text that can be written back unchanged; save it as UTF-8")
    return text, encoding


def _rows(text: str, separator: str) -> Iterator[_Row]:
    """The rows as they are written. The `csv` module would not say which cells had quotes."""
    cell = re.compile(rf'((?:"(?:[^"]|"")*+")?[^{separator}\r\n]*)({separator}|\r\n|\r|\n|\Z)')
    cells = []
    for found in cell.finditer(text):
        cells.append(found[1])
        if found[2] != separator:
            yield _Row(cells, found[2])
            cells = []


def _recognised(text: str) -> tuple[_Platform, str]:
    """The platform whose headings the first row has, and the separator."""
    for separator in ",;\t":
        headings = {heading.casefold() for heading in next(_rows(text, separator)).values}
        for platform in _PLATFORMS:
            if headings.issuperset(platform.known_by):
                return platform, separator
    raise InputError(
        "the gradebook's first row does not have the headings of an export from Canvas, Moodle or "
        "Brightspace, in English. Give the CSV file as it was downloaded"
    )


def _name(cells: Mapping[str, str]) -> str:
    return " ".join(cells[heading] for heading in _NAMES if cells.get(heading))


def _fitting(name: str, ids: Sequence[str], by_key: Mapping[str, set[Person]]) -> list[Person]:
    """Those whom a row could be.

    A platform's number may be somebody else's in the school's own list. So unless a user name or an email
    agrees, some word of the name must.
    """
    keys = {id_key(each.removeprefix("#")) for each in ids} - {""}  # Brightspace puts that sign before each.
    people = {person for key in keys for person in by_key.get(key, ())}
    sure = [person for person in people if {id_key(person.username), id_key(person.email)} & keys]
    words = set(words_of(name))
    return sure or [person for person in people if not words or words.intersection(words_of(person.name))]


def _number(text: str) -> float | None:
    """A number as the platforms write one, with a decimal point or comma."""
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None
