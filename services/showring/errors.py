"""The faults that services report. Each has one gRPC status and one exit status."""

from enum import StrEnum

from showring_engine.errors import InputError, ShowringError


class Setting(StrEnum):
    """What messages call each setting of a tournament. A member is named after the flag that gives it."""

    TABLES = "sample of tables"
    ROUNDS = "number of rounds"
    TIEBREAK_DEALS = "number of tie-break deals"
    AGAINST = "number of baselines"
    TOP = "number of finalists"
    ELO0 = "lower Elo bound"
    ELO1 = "upper Elo bound"
    LUCK_ADJUSTED = "adjustment for luck"
    MAX_DEALS = "limit on deals"
    WITHOUT = "standings can leave one out"

    @property
    def flag(self) -> str:
        return "--" + self.name.lower().replace("_", "-")


class NotFound(InputError):
    reason = "NOT_FOUND"


class NotHosted(NotFound):
    """The server has no such RPC: it is older, or that service runs elsewhere."""


class Conflict(InputError):
    """The request contradicts what is stored."""

    reason = "CONFLICT"


class Sealed(InputError):
    """The match's deal is still in use, so its seed and actions are withheld."""

    reason = "SEALED"


class InvalidRecord(InputError):
    """A record does not replay to what it claims."""

    reason = "INVALID_RECORD"


class Unauthenticated(InputError):
    reason = "UNAUTHENTICATED"


class Forbidden(InputError):
    reason = "FORBIDDEN"


class BadSeatToken(Forbidden):
    reason = "BAD_SEAT_TOKEN"


class NotYourTurn(Conflict):
    reason = "NOT_YOUR_TURN"


class StaleStep(Conflict):
    """The move answers another step than the one that the match is at."""

    reason = "STALE_STEP"


class MatchOver(Conflict):
    """The match has ended, or the seat has left it."""

    reason = "MATCH_OVER"


class Busy(ShowringError):
    """A limit on things open at once is reached. Trying later may work."""

    reason = "BUSY"


class Unavailable(ShowringError):
    """A server, Redis or the database cannot be reached or written. Trying later may work."""

    reason = "UNAVAILABLE"


class Unreachable(Unavailable):
    """It has never answered, so the address is probably wrong."""


class DatabaseFault(ShowringError):
    """The database is damaged, or refuses what Showring needs. Trying again will not help."""


class CannotPlay(ShowringError):
    """This host lacks the tournament's rules version, bot code or sandbox. Another host may have them."""

    reason = "CANNOT_PLAY"
