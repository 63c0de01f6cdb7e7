"""Bot tournaments and match records for tabletop games. `__all__` is the Python API: see docs/python.md."""

TYPE_CHECKING = False  # Importing `typing` would cost every bot process and command a few milliseconds.

__all__ = [
    "Analysis",
    "BotTurn",
    "BotVersion",
    "Busy",
    "Client",
    "FinishedMatch",
    "IllegalAction",
    "InputError",
    "Match",
    "MatchOver",
    "NewMatch",
    "NotFound",
    "NotYourTurn",
    "Position",
    "PositionAnalysis",
    "Result",
    "Ruling",
    "Seat",
    "ShowringError",
    "StaleStep",
    "Standings",
    "TournamentStatus",
    "Turn",
    "Unavailable",
    "UnreadableAction",
    "duel",
    "env",
    "gym_env",
    "load",
    "matches",
    "play",
    "run",
    "vector_env",
]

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
    from showring.analysis.matches import Analysis
    from showring.analysis.positions import PositionAnalysis
    from showring.api.answers import BotVersion, FinishedMatch, NewMatch, TournamentStatus, Turn
    from showring.api.client import Client
    from showring.api.environments import env, gym_env, vector_env
    from showring.api.match import Match
    from showring.api.playing import duel, play, run
    from showring.api.seat import Seat
    from showring.api.stored import load, matches
    from showring.bots.turn import BotTurn
    from showring.errors import Busy, MatchOver, NotFound, NotYourTurn, StaleStep, Unavailable
    from showring.records.model import Result
    from showring.records.positions import Position
    from showring.records.rulings import Ruling
    from showring.tournaments.standings.model import Standings
    from showring_engine.errors import IllegalAction, InputError, ShowringError, UnreadableAction
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(home), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
