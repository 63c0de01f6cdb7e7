"""`showring bots`: the stored bots, and their versions."""

from typing import Annotated

from typer import Argument

from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import print_json, print_table, say, when
from showring_engine.errors import InputError


def bots(
    place: Place,
    name: Annotated[str, Argument(metavar="[NAME]", help="Only this bot's versions.")] = "",
    as_json: o.AsJson = False,
) -> None:
    with place.open() as backend:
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


def current_bots(place: Place) -> list[str]:
    """`NAME@VERSION` for each bot's current version."""
    with place.open() as backend:
        specs = [f"{bot.name}@{bot.version}" for bot, current, _ in backend.bots.all() if current]
    if not specs:
        raise InputError("--all enters the current stored bots, and there are none; see `showring bots`")
    return specs
