"""`showring web`: serving the pages, or writing them to a folder."""

from pathlib import Path
from typing import Annotated

from typer import Option

from showring.backend.access import seen_by
from showring.backend.interface import Backend
from showring.callers import Right
from showring.cli import options as o
from showring.cli.operating.servers import PORT, PORTS, Cors, Host, Play, PublicUrl
from showring.cli.places import Place
from showring.cli.terminal import print_path, remark, write_file
from showring.ratings.ladder import K
from showring.server.connect.origins import Origins
from showring.web.export import MARK, exported_pages, finished_leagues
from showring.web.league_pages import listed_leagues
from showring_engine.errors import InputError, counted, os_errors_as

WebPort = Annotated[int, o.setting("--port", "P", "For HTTP.", envvar="SHOWRING_WEB_PORT", **PORTS)]

_PAGE_PATIENCE = 1.0
"""Seconds. A page that finds the server away says so, and asks again by itself."""


def web(
    place: Place,
    port: WebPort = PORT + 1,
    host: Host = "127.0.0.1",
    elo_k: o.EloK = K,
    play: Play = None,
    cors: Cors = None,
    public_url: PublicUrl = None,
    export: Annotated[
        Path | None, Option(metavar="DIR", help="Serve nothing, but write what has finished as static pages.")
    ] = None,
) -> None:
    if export:
        with place.open(k=elo_k) as backend:
            export_site(backend, export)
        return

    from showring.server.pages import serve_pages  # It needs Unix, and an export does not.

    origins = Origins.from_flags(host, play, cors or (), public_url)
    with place.open(create=not place.address, k=elo_k, patience=_PAGE_PATIENCE) as backend:
        serve_pages(backend, place.address or place.folder, host, port, origins)


def export_site(backend: Backend, folder: Path) -> None:
    """Pages of an earlier export that no longer belong are removed. No other file is touched."""
    index = folder / "index.html"
    with os_errors_as(f"{folder}: cannot be used as a folder of pages"):
        folder.mkdir(parents=True, exist_ok=True)
        earlier = {file for file in folder.glob("*.html") if file.is_file() and _is_exported(file)}
        if index.exists() and index not in earlier:
            raise InputError(f"{index} was not written by an export; move it, or choose another folder")
        written = set()
        for name, html in exported_pages(backend):
            write_file(folder / name, [html])
            written.add(folder / name)
        for file in earlier - written:
            file.unlink()
    public = seen_by(backend, Right.READ)
    omitted = {
        "unfinished tournament": sum(each.sealed for each in public.tournaments.all()),
        "unfinished league": len(listed_leagues(public)) - len(finished_leagues(public)),
        "private tournament": sum(each.private for each in backend.tournaments.all()),
        "private league": sum(each.private for each in listed_leagues(backend)),
    }
    left_out = " and ".join(counted(count, kind) for kind, count in omitted.items() if count)
    remark(f"Wrote {counted(len(written), 'page')}{left_out and ', leaving out ' + left_out}.")
    print_path(index, False)


def _is_exported(file: Path) -> bool:
    with file.open("rb") as opened:
        return MARK.encode() in opened.read(500)
