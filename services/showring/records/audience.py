"""Who is reading, as far as it decides which tournaments and leagues exist for them."""

from typing import NamedTuple


class Audience(NamedTuple):
    """A private tournament is the operator's alone, and a private league is its entrants' too.

    To anyone else it is as if it had never been played. The store's `hidden_from` is this as SQL.
    """

    everything: bool = False
    """Whether it sees all that is private, which includes the names of workers."""
    league: str = ""
    """The id of the league in which it is an entrant."""

    def sees(self, private: bool, league: str) -> bool:
        """`league` is the id of the league in question, or of the one that a tournament is a round of."""
        return self.everything or not private or bool(league and league == self.league)


PUBLIC = Audience()
OPERATOR = Audience(everything=True)
