"""`showring web`: serving the pages, or writing them to a folder."""

from pathlib import Path
from typing import Annotated

from typer import Option

from showring.cli import options as o
from showring.cli.operating.servers import PORT, PORTS, Cors, Host, Play, PublicUrl
from showring.cli.places import Place
from showring.cli.watching.site_export import export_site
from showring.server.connect.origins import Origins

WebPort = Annotated[int, o.setting("--port", "P", "For HTTP.", envvar="SHOWRING_WEB_PORT", **PORTS)]

_PAGE_PATIENCE = 1.0
"""Seconds. A page that finds the server away says so, and asks again by itself."""


def web(
    place: Place,
    port: WebPort = PORT + 1,
    host: Host = "127.0.0.1",
    elo_k: o.EloK = 16.0,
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
