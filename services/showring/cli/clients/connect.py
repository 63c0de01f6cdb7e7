"""`showring connect`: a bot that runs here, and plays in a server's tournaments."""

from typing import Annotated

from typer import Argument, Option

from showring.cli.places import Place, Server
from showring.cli.terminal import say
from showring_engine.errors import InputError


def connect(
    bot: Annotated[str, Argument(metavar="BOT", help="One bot, as `run` names it.")],
    name: Annotated[str | None, Option("--name", metavar="NAME", help="Its name on the server.")] = None,
    server: Server = None,
) -> None:
    place = Place(server=server)
    if not place.address:
        raise InputError("say which server to connect to, with --server HOST:PORT or SHOWRING_SERVER")
    with place.open() as backend:
        backend.bots.serve(bot, name or "", say)
