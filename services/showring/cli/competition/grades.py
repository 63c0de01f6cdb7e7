"""`showring grades`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from showring.backend.access import league_or_tournament
from showring.classroom.grades import Grade, Marking, league_grades, tournament_grades
from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import STANDARD_OUTPUT, print_json, print_table, remark, write_file
from showring.leagues.model import League
from showring_engine.errors import InputError, quoted
from showring_engine.toml_files import small_file


def grades(
    output: o.Output,
    place: Place,
    name: Annotated[str, Argument(metavar="LEAGUE|TOURNAMENT", help="Its name or id.")],
    points: Annotated[
        list[str],
        Option(metavar="BOT=N", help="What a bot as strong as this anchor earns. Give two or more."),
    ],
    into: Annotated[
        Path | None,
        Option(metavar="GRADEBOOK", help="Canvas's, Moodle's or Brightspace's export. --csv gets a copy."),
    ] = None,
    column: Annotated[str, Option(metavar="HEADING", help="The column to fill in that copy.")] = "",
) -> None:
    marking = Marking(points=_points(points), gradebook=small_file(into) if into else b"", column=column)
    if (into or column) and not (into and column and output.csv):
        raise InputError("to fill a gradebook, give --into, --column, and --csv for the filled copy")
    if into and output.csv and output.csv.exists() and output.csv.samefile(into):
        raise InputError(f"--csv would replace {into}, which is never changed; give the copy another name")
    with place.open() as backend:
        subject = league_or_tournament(backend, name)
        if isinstance(subject, League):
            found = league_grades(backend.leagues, subject.id, marking)
        else:
            found = tournament_grades(backend.tournaments, subject, marking)
    if output.csv:
        write_file(output.csv, [found.text], keep_old=True, encoding=found.encoding)
    if output.as_json:
        print_json(list(map(asdict, found.grades)))
    elif output.csv != STANDARD_OUTPUT:
        headings = ["id", "name", "entrant", "elo", "points", "note"]
        print_table(headings, map(_cells, found.grades), ["elo", "points"])
    for note in found.notes:
        remark(note)
    if output.csv and output.csv != STANDARD_OUTPUT:
        remark(f"The {'gradebook to import is' if into else 'grades are'} in {output.csv}.")


def _points(typed: list[str]) -> dict[str, float]:
    points = {}
    for each in typed:
        bot, _, number = each.rpartition("=")
        if bot in points:
            raise InputError(f"points are given twice for {bot}")
        try:
            points[bot] = float(number)
        except ValueError:
            raise InputError(f"--points takes BOT=N, such as greedy=7.5, and not {quoted(each)}") from None
    return points


def _cells(grade: Grade) -> list[str]:
    figures = ["", ""] if grade.points is None else [f"{grade.elo:.0f}", f"{grade.points:.2f}"]
    return [grade.roster_id, grade.name, grade.entrant, *figures, grade.note]
