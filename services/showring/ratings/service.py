"""The Elo ladders, folded from the log."""

from collections.abc import Iterable

from showring.ratings.ladder import Ladder, Rating
from showring.records.audience import OPERATOR, Audience
from showring.tournaments.bot_store import BotStore
from showring.tournaments.store_protocol import TournamentStore, every_page
from showring_engine.setups import Setup


def fold(
    log: TournamentStore,
    pool: Setup,
    k: float,
    after: int = 0,
    ratings: Iterable[Rating] = (),
    audience: Audience = OPERATOR,
) -> tuple[int, list[Rating]]:
    """Bring ratings that count the log up to position `after` to its end. Also gives the new position."""
    ladder, last = Ladder(ratings, k), after
    for page in every_page(log, after, pool=pool.digest, audience=audience):
        for placing in page:
            ladder.add_placing(placing)
        last = page[-1].position
    return last, ladder.ratings()


def with_stored_versions(ratings: list[Rating], bots: BotStore) -> list[Rating]:
    """The same ladder, with each stored bot's current version preferred, as its author may have gone back."""
    if all(rating.current for rating in ratings):
        return ratings
    ladder = Ladder(ratings)
    for stored in bots.versions():
        if stored.current:
            ladder.prefer(stored.entrant.name, stored.entrant.version)
    return ladder.ratings()
