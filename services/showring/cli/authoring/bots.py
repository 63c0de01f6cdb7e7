"""`showring bots`: the stored bots, and their versions."""

from typing import Annotated

from typer import Argument

from showring.cli import options as o
from showring.cli.places import open_backend
from showring.cli.terminal import print_json, print_table, say, when
from showring_engine.errors import InputError


def bots(
    name: Annotated[
        str, Argument(metavar="[NAME]", help="Only this bot's versions.", show_default=False)
    ] = "",
    as_json: o.AsJson = False,
    data: o.Data = None,
    server: o.Server = None,
) -> None:
    with open_backend(data, server) as backend:
        found = backend.bots.all(name)
    if as_json:
        print_json(
            [
                {"bot": bot.name, "version": bot.version, "current": current, "stored_at": stored_at}
                for bot, current, stored_at in found
            ]
        )
    elif found:
        rows = [
            (bot.name, bot.version, "yes" * current, when(stored_at)) for bot, current, stored_at in found
        ]
        print_table(["bot", "version", "current", "stored"], rows)
    else:
        say("No bots are stored yet. A bot is stored when it is entered in a tournament.")


def current_bots(data: o.Data, server: o.Server) -> list[str]:
    """`NAME@VERSION` for each bot's current version."""
    with open_backend(data, server) as backend:
        specs = [f"{bot.name}@{bot.version}" for bot, current, _ in backend.bots.all() if current]
    if not specs:
        raise InputError("--all enters the current stored bots, and there are none; see `showring bots`")
    return specs
