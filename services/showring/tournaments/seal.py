"""The rule of the seal: a record is sealed while anything unfinished can still play its deal."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, islice

from showring.records.model import Record
from showring.tournaments.fixtures import deal_seed, joiners_seed, names_seed
from showring.tournaments.model import Spec
from showring.tournaments.scheduled import possible_deals, possible_rounds

_FIRST_DEALS = 2_000
"""A single match does not say which deal it is, so it is compared with this many of each tournament's."""


class DealsInUse:
    """The deals of all that is unfinished.

    `tournaments` are by id. `live` has each open match's seed, and the log position of the published
    match that it is a branch of, or 0 if its seed is a secret. A published seed has nothing left to seal.
    """

    def __init__(self, tournaments: Mapping[str, Spec], live: Iterable[tuple[str, int]]) -> None:
        self._tournaments = tournaments
        self._plans = {
            (joiners_seed(spec.seed, joined_after), possible_rounds(spec), possible_deals(spec))
            for spec in tournaments.values()
            for joined_after in {0, *(entrant.joined_after for entrant in spec.entrants)}
        }
        self._seeds = {seed for seed, _, _ in self._plans}
        self._with_own_deals = {
            spec.seed for spec in tournaments.values() if any(each.own_deals for each in spec.entrants)
        }
        self._live = {seed for seed, published in live if not published}

    def seals(self, record: Record) -> bool:
        outcome, seed = record.outcome, record.seed
        if outcome.tournament in self._tournaments or seed in self._seeds:
            return True
        if seed in self._live:
            return True
        own = (names_seed(each, (bot.name for bot in outcome.players)) for each in self._with_own_deals)
        if any(seed == deal_seed(each, outcome.round, outcome.deal) for each in chain(self._seeds, own)):
            return True
        return not outcome.tournament and any(seed in _first_deals(*plan) for plan in self._plans)


@lru_cache(maxsize=256)
def _first_deals(seed: str, rounds: range, deals: range) -> frozenset[str]:
    seeds = (deal_seed(seed, round, deal) for deal in deals for round in rounds)
    return frozenset(islice(seeds, _FIRST_DEALS))
