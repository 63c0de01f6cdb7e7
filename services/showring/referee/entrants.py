"""From what users type to the bots of a tournament."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from showring.limits import check_bot_name
from showring.tournaments.model import Entrant
from showring_engine.bots import built_in


def enter(
    specs: Sequence[str], folder: Path = Path(), hosted: Mapping[str, Entrant] | None = None
) -> tuple[Entrant, ...]:
    entrants: dict[str, Entrant] = {}
    for typed in specs:
        given, equals, spec = typed.partition("=")
        if not equals or ":" in given:
            given, spec = "", typed
        bot = built_in(spec)
        name = stem = check_bot_name(given or bot.name)
        number = 1
        while name in entrants:
            number += 1
            name = f"{stem}-{number}"
        entrants[name] = Entrant(name, bot.spec, bot.version)
    return tuple(entrants.values())


def catalogue(bots_folder: Path) -> dict[str, Entrant]:
    return {}
