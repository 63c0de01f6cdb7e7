"""`showring report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from showring.cli import options as o
from showring.cli.places import open_backend
from showring.cli.terminal import print_path, write_file
from showring.web.report import report_page


def report(
    html: Annotated[Path, Option(metavar="OUT", help="The page to write.")],
    tournament: o.LatestTournament = "",
    as_json: o.AsJson = False,
    data: o.Data = None,
    server: o.Server = None,
) -> None:
    with open_backend(data, server) as backend:
        write_file(html, [report_page(backend, tournament)])
    print_path(html, as_json)
