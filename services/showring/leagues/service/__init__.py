"""All that can be asked of a league, for its servicer and the local backend. `runner.py` plays it."""

from showring.leagues.service.entering import Entering
from showring.leagues.service.organising import Organising


class LocalLeagues(Organising, Entering):
    """The leagues in a log. Both halves build on `Reading`, which takes the arguments."""
