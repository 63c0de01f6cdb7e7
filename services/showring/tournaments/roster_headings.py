"""The headings of a class list, by which it is read, and by which it is known and kept from bots."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from showring_engine.errors import InputError

# Each column's headings, in lower case and without punctuation. Where a file has several, the first wins.
HEADINGS = {
    "id": (
        "id",
        "rosterid",
        "canvasuserid",
        "studentid",
        "idnumber",
        "studentnumber",
        "userid",
        "identifier",
        "sisuserid",
        "orgdefinedid",
        "sid",
    ),
    "name": ("name", "fullname", "studentname", "student"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "alias": ("alias", "publicalias", "publicname", "nickname"),
    "email": ("email", "emailaddress", "mail"),
    "username": ("githubusername", "github", "username", "login", "sisloginid", "loginid"),
    # Moodle's "Groups" is not one of these, since it lists a person's tutorials and classes too.
    "team": ("team", "teamname", "group", "groupname"),
}
# A platform may leave a school's own id empty, so a row's id is the first of these that is filled.
ID_HEADINGS = (*HEADINGS["id"], "username", *HEADINGS["email"])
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
            if places_of(ID_HEADINGS, cells) and columns_of(cells).keys() & {"name", "first", "last"}:
                return separator, line, cells
            if line > _TITLE_ROWS:
                break
    raise InputError("needs a row of headings with id and name, and perhaps alias, above the people")


def columns_of(headings: list[str]) -> dict[str, int]:
    """The place of each column of `HEADINGS` that a file has."""
    places = {key: places_of(spellings, headings) for key, spellings in HEADINGS.items()}
    return {key: found[0] for key, found in places.items() if found}


def places_of(spellings: Sequence[str], headings: list[str]) -> list[int]:
    """Where these are among a file's headings, in the order of `spellings`."""
    plain = [re.sub(r"[\W_]", "", heading.casefold()) for heading in headings]
    return [plain.index(spelling) for spelling in spellings if spelling in plain]
