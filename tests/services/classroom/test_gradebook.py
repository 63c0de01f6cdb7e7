"""A platform's gradebook comes back with one column filled, and no other byte changed."""

import codecs
import csv
import io
import random

import pytest

from showring.classroom.gradebook import filled
from showring.tournaments.people import Person
from showring_engine.errors import InputError

ADA = Person(id="4101", name="Ada Quill", email="aq@example.edu")
ZOE = Person(id="4102", name="Zoë Núñez", username="zn")
POINTS = {ADA: 7.5, ZOE: 10}

# Each has a pair of braces where a mark belongs.
CANVAS = f"""\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Bot (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Quill, Ada",4101,S1,aq,A,4.50,{{}},90.00
"Núñez, Zoë",4102,S2,zn,"A and B",EX,{{}},
"Student, Test",4999,,{"5e" * 20},A,,,
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name","ID number","Email address",Status,Grade,"Maximum grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 77","Ada Quill",,AQ@example.edu,"No submission",{},10.00,Yes,-,"Friday, 7 May 2027, 9:14 AM",
"Participant 4101","Zoë Núñez",4102,z@example.edu,"No submission",{},10.00,Yes,-,-,"She said ""hi"",
twice"
"""
MOODLE = """\
"First name","Last name","ID number","Email address","Assignment: Bot (Real)","Course total (Real)",\
"Last downloaded from this course"
Ada,Quill,,aq@example.edu,{},-,1809680000
Zoë,Núñez,4102,z@example.edu,{},-,1809680000
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Bot Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\r
#004101,#aq,{},#\r
#,#zn,{},#\r
"""


def empty(sample):
    return sample.format("", "")


def fill(text, column="Bot", points=POINTS):
    return filled(text.encode(), column, points)


@pytest.mark.parametrize(
    ("sample", "column"),
    [
        (CANVAS, "Bot (8)"),
        (CANVAS, "bot"),
        (CANVAS.replace("Student,ID", "LastName,ID"), "Bot"),
        (WORKSHEET, "Grade"),
        (MOODLE, "Bot"),
        (BRIGHTSPACE, "Bot"),
    ],
)
def test_each_platforms_export_is_filled(sample, column):
    book = fill(empty(sample), column)
    assert book.text.encode(book.encoding) == sample.format("7.50", "10.00").encode()
    assert book.notes == []


@pytest.mark.parametrize("seed", range(60))
def test_however_it_was_saved_only_the_marks_differ(seed):
    rng = random.Random(seed)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    dialect = {
        "delimiter": rng.choice(",;\t"),
        "quoting": rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
        "lineterminator": rng.choice(["\n", "\r\n"]),
    }
    ending = rng.choice(["", "\n", "\r\n\r\n"])
    essays = ["".join(rng.choices(',;\t"\n é=', k=rng.randrange(6))) for _ in POINTS]

    def saved(*marks):
        rows = list(csv.reader(empty(CANVAS).splitlines()))
        rows[3][6], rows[4][6] = marks
        rows[3][5], rows[4][5] = essays
        csv.writer(text := io.StringIO(), **dialect).writerows(rows)
        return (text.getvalue().rstrip("\r\n") + ending).encode(encoding)

    book = filled(saved("", "3,00"), "Bot", POINTS)
    expected = saved("7.50", "10.00")
    if dialect["delimiter"] == "," and dialect["quoting"] == csv.QUOTE_MINIMAL:
        quoted = expected.decode(encoding).replace(",10.00,\r", ',"10.00",\r')
        expected = quoted.replace(",10.00,\n", ',"10.00",\n').encode(encoding)
    assert book.text.encode(book.encoding) == expected
    assert book.notes == ["An earlier mark is replaced: Zoë Núñez (4102)."]


def test_cells_that_must_not_be_marked_are_left_and_told():
    gone = Person(id="4103", name="Cy Lund")
    book = fill(CANVAS.format("EX", "2.00"), points={ADA: 7.5, ZOE: None, gone: 4})
    assert book.text == CANVAS.format("EX", "2.00")
    assert book.notes == ["Left as EX: Ada Quill (4101).", "Not in the gradebook: Cy Lund (4103)."]
    locked = WORKSHEET.replace("Yes", "No", 1)
    book = fill(empty(locked), "Grade")
    assert book.text.encode(book.encoding) == locked.format("", "10.00").encode()
    assert book.notes == ["Left, as the grade is locked: Ada Quill (4101)."]


def test_a_mark_above_the_maximum_is_told_or_if_it_would_be_dropped_refused():
    for sample in CANVAS, BRIGHTSPACE:
        book = fill(empty(sample), points={ADA: 11, ZOE: 10})
        assert book.notes == ["Above the column's maximum of 10: Ada Quill (4101)."]
    with pytest.raises(InputError, match="a mark of 11 would not be imported"):
        fill(empty(WORKSHEET), "Grade", {ADA: 11, ZOE: 10})


def test_a_platforms_number_that_is_somebody_elses_id_gives_nobody_the_wrong_mark():
    text = (
        'Student,ID,SIS User ID,Section,Bot (8)\n"Quill, Ada",4102,4101,A,{}\n"Nunez, Zoe",4101,4102,A,{}\n'
    )
    assert fill(empty(text)).text == text.format("7.50", "10.00")
    with pytest.raises(InputError, match=r"roster lacks.*Quill, Ada \(4102\)"):
        fill('Student,ID,Section,Bot (8)\n"Quill, Ada",4102,A,\n')
    namesakes = {ADA: 1, Person(id="4102", name="Ada Quill"): 2}
    with pytest.raises(InputError, match=r"row 2 .* could be Ada Quill \(4101\) or Ada Quill \(4102\)"):
        fill(empty(text), points=namesakes)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, "Bott (8)", r"unknown column of points 'Bott \(8\)'; did you mean 'Bot \(8\)'"),
        (CANVAS, "Current Score", "unknown column of points"),
        (CANVAS, "ID", "unknown column of points"),
        (CANVAS.replace("Essay", "Bot"), "Bot", r"fits the columns 'Bot \(7\)' and 'Bot \(8\)'"),
        (CANVAS + '"Lund, Cy",4103,,cl,A,,,\n', "Bot", r"roster lacks.*Lund, Cy \(4103\)"),
        (CANVAS + '"Lund, Cy",,,,A,,,\n', "Bot", r"Lund, Cy \(no id\)"),
        (CANVAS + '"Quill, Ada",4101,,,B,,,\n', "Bot", "two rows"),
        (CANVAS.replace('"Quill, Ada"', "Quill, Ada"), "Bot", "row 4 of the gradebook has 9 cells"),
        (CANVAS.partition("\n")[0], "Bot", "no people"),
        (WORKSHEET.replace("modified (grade)", "x"), "Grade", r"needs the column 'Last modified \(grade\)'"),
        (WORKSHEET.replace("Maximum grade", "Scale"), "Grade", "graded in points"),
        ("id,name,Bot\n4101,Ada Quill,\n", "Bot", "Canvas, Moodle or Brightspace"),
        ("PK\3\4", "Bot", "workbook"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_with_the_cause(text, column, cause):
    with pytest.raises(InputError, match=cause):
        fill(empty(text), column)


def test_bytes_that_would_not_come_back_the_same_are_refused():
    with pytest.raises(InputError, match="written back unchanged"):
        filled(codecs.BOM_UTF16_BE + empty(CANVAS).encode("utf-16-be"), "Bot", POINTS)
