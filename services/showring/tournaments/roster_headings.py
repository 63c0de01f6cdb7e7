"""The headings of a class list, by which it is read, and by which it is known and kept from bots."""

import csv
import io
import re
from collections.abc import Iterator

from showring_engine.errors import InputError

# Each column's headings, in lower case and without punctuation. Where a file has several, the first wins.
HEADINGS = {
    "id": ("id", "rosterid", "studentid", "idnumber", "studentnumber", "userid", "identifier", "sisuserid"),
    "name": ("name", "fullname", "studentname", "student"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "alias": ("alias", "publicalias", "publicname", "nickname"),
    "email": ("email", "emailaddress", "mail"),
    "username": ("githubusername", "github", "username", "login", "sisloginid"),
}
_TITLE_ROWS = 20


def rows_of(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's line number, and its cells with their spaces tidied."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        yield reader.line_num, [re.sub(r"[^\S\r\n]+", " ", cell).strip() for cell in cells]


def find_header(text: str) -> tuple[str, int, list[str]]:
    """The separator, and the number and cells of the first line that has the needed headings."""
    for separator in ",;\t|":
        for line, cells in rows_of(text, separator):
            columns = columns_of(cells)
            if "id" in columns and columns.keys() & {"name", "first", "last"}:
                return separator, line, cells
            if line > _TITLE_ROWS:
                break
    raise InputError("needs a row of headings with id and name, and perhaps alias, above the people")


def columns_of(headings: list[str]) -> dict[str, int]:
    plain = [re.sub(r"[\W_]", "", heading.casefold()) for heading in headings]
    columns = {}
    for key, spellings in HEADINGS.items():
        if found := next((spelling for spelling in spellings if spelling in plain), None):
            columns[key] = plain.index(found)
    return columns
