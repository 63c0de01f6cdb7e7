"""Bot tournaments and match records for tabletop games. `__all__` is the Python API: see docs/python.md."""

TYPE_CHECKING = False  # Importing `typing` would cost every bot process and command a few milliseconds.

_HOMES = {
    "showring_engine.errors": "IllegalAction InputError ShowringError UnreadableAction",
    "showring.errors": "Busy MatchOver NotFound NotYourTurn StaleStep Unavailable",
    "showring.analysis.matches": "Analysis",
    "showring.analysis.positions": "PositionAnalysis",
    "showring.records.model": "Result",
    "showring.records.rulings": "Ruling",
    "showring.records.positions": "Position",
    "showring.tournaments.standings.model": "Standings",
    "showring.bots.turn": "BotTurn",
    "showring.api.answers": "BotVersion FinishedMatch NewMatch TournamentStatus Turn",
    "showring.api.environments": "env gym_env vector_env",
    "showring.api.match": "Match",
    "showring.api.stored": "load matches",
    "showring.api.playing": "duel play run",
    "showring.api.seat": "Seat",
    "showring.api.client": "Client",
}

if TYPE_CHECKING:
    from showring.analysis.matches import Analysis as Analysis
    from showring.analysis.positions import PositionAnalysis as PositionAnalysis
    from showring.api.answers import BotVersion as BotVersion
    from showring.api.answers import FinishedMatch as FinishedMatch
    from showring.api.answers import NewMatch as NewMatch
    from showring.api.answers import TournamentStatus as TournamentStatus
    from showring.api.answers import Turn as Turn
    from showring.api.client import Client as Client
    from showring.api.environments import env as env
    from showring.api.environments import gym_env as gym_env
    from showring.api.environments import vector_env as vector_env
    from showring.api.match import Match as Match
    from showring.api.playing import duel as duel
    from showring.api.playing import play as play
    from showring.api.playing import run as run
    from showring.api.seat import Seat as Seat
    from showring.api.stored import load as load
    from showring.api.stored import matches as matches
    from showring.bots.turn import BotTurn as BotTurn
    from showring.errors import Busy as Busy
    from showring.errors import MatchOver as MatchOver
    from showring.errors import NotFound as NotFound
    from showring.errors import NotYourTurn as NotYourTurn
    from showring.errors import StaleStep as StaleStep
    from showring.errors import Unavailable as Unavailable
    from showring.records.model import Result as Result
    from showring.records.positions import Position as Position
    from showring.records.rulings import Ruling as Ruling
    from showring.tournaments.standings.model import Standings as Standings
    from showring_engine.errors import IllegalAction as IllegalAction
    from showring_engine.errors import InputError as InputError
    from showring_engine.errors import ShowringError as ShowringError
    from showring_engine.errors import UnreadableAction as UnreadableAction
else:
    __all__ = sorted(" ".join(_HOMES.values()).split())

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
