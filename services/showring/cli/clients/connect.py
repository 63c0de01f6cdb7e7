"""`showring connect`: a bot that runs here, and plays in a server's tournaments."""

from typing import Annotated

from typer import Argument, Option

from showring.cli import options as o
from showring.cli.places import open_backend, server_address
from showring.cli.terminal import say
from showring_engine.errors import InputError


def connect(
    bot: Annotated[str, Argument(metavar="BOT", help="One bot, as `run` names it.", show_default=False)],
    name: Annotated[str | None, Option("--name", metavar="NAME", help="Its name on the server.")] = None,
    server: o.Server = None,
) -> None:
    if not server_address(None, server):
        raise InputError("say which server to connect to, with --server HOST:PORT or SHOWRING_SERVER")
    with open_backend(None, server) as backend:
        backend.bots.serve(bot, name or "", say)
