"""`showring report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import print_path, write_file
from showring.web.report import report_page


def report(
    place: Place,
    html: Annotated[Path, Option(metavar="OUT", help="The page to write.")],
    tournament: o.LatestTournament = "",
    as_json: o.AsJson = False,
) -> None:
    with place.open() as backend:
        write_file(html, [report_page(backend, tournament)])
    print_path(html, as_json)
