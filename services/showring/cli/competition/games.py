"""`showring games`."""

from showring.cli.options import AsJson
from showring.cli.terminal import print_json, print_table, remark, say
from showring_engine import Game, Json
from showring_engine.bots import BUILT_IN
from showring_engine.openspiel import installed_games
from showring_engine.registry import working_games


def games(as_json: AsJson = False) -> None:
    found = working_games(remark)
    openspiel = installed_games()
    if as_json:
        print_json({"games": _as_json(found), "openspiel_games": _as_json(openspiel), "bots": BUILT_IN})
        return
    for game in found:
        say(f"{game.id}: {game.title}, for {game.min_players} to {game.max_players} players\n{game.credit}\n")
        rows = [(option.name, str(option.default).lower(), option.help) for option in game.options]
        if game.components(game.rules_version):
            rows.append(("components", "our set", "The path of a components file."))
        if rows:
            print_table(["option", "default", "meaning"], rows)
            say()
    if openspiel:
        print_table(["from OpenSpiel", "players", "options"], map(_openspiel_row, openspiel))
        say()
    print_table(["built-in bot", "plays"], BUILT_IN.items())


def _as_json(found: list[Game]) -> list[Json]:
    keys = ("id", "title", "credit", "min_players", "max_players", "rules_version")
    return [
        {key: getattr(game, key) for key in keys} | {"options": [option._asdict() for option in game.options]}
        for game in found
    ]


def _openspiel_row(game: Game) -> tuple[str, str, str]:
    players = "2" if game.max_players == 2 else f"2 to {game.max_players}"
    return game.id, players, " ".join(f"{each.name}={str(each.default).lower()}" for each in game.options)
