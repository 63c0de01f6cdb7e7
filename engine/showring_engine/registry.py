"""The installed games, found through the `showring.games` entry point, and OpenSpiel's."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from showring_engine.errors import ShowringError
from showring_engine.names import fold, pick
from showring_engine.plug_in import Game

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def _entry_points() -> "dict[str, EntryPoint]":
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="showring.games")}


def game_ids() -> list[str]:
    """The ids of the entry points' games. `openspiel.installed_games` lists the rest."""
    return sorted(_entry_points())


def load_game(name: str) -> Game:
    """The game with this id. Only it is imported, so a broken plug-in spoils no other."""
    family, slash, member = name.partition("/")
    if slash and fold(family) == "openspiel" and name not in _entry_points():
        from showring_engine import openspiel

        return openspiel.load(member)
    point = _entry_points()[pick("game", name, game_ids())]
    try:
        game = point.load()
    except Exception as error:
        raise ShowringError(f"the game {point.name!r} does not load: {error!r}") from error
    if not isinstance(game, Game) or game.id != point.name:
        raise ShowringError(f"the entry point {point.value} is not a Game with the id {point.name!r}")
    return game


def working_games(tell: Callable[[ShowringError], object] = id) -> list[Game]:
    """The entry points' games that load. `tell` hears why each other does not."""
    games = []
    for name in game_ids():
        try:
            games.append(load_game(name))
        except ShowringError as error:
            tell(error)
    return games


def game_file(name: str, file_name: str) -> str:
    """The text of a file that a game keeps beside its class, or nothing."""
    from importlib import import_module, resources

    package = import_module(type(load_game(name)).__module__).__package__
    if not package or not (file := resources.files(package) / file_name).is_file():
        return ""
    return file.read_text("utf-8-sig")


def rules_page(name: str) -> str:
    """A game's rules as Markdown, or nothing. Its first paragraph, below the title, states the goal."""
    return game_file(name, "rules.md")
