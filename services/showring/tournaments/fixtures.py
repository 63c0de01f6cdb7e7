"""From a table to its matches: their ids, seeds and seatings. Stored tournaments resume on these."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple

from showring.limits import REPLAYS
from showring.records.model import Outcome
from showring.tournaments.model import Entrant, Table
from showring_engine.chance import derive

_name = attrgetter("name")


class Fixture(NamedTuple):
    """One match to play."""

    id: str
    deal: int
    seed: str
    seating: tuple[int, ...]
    """For each seat, which of the table's bots sits there, as an index into `Table.bots`."""
    bot_seeds: tuple[str, ...]
    """By seat. They reveal neither the deal's seed nor the tournament's."""
    written_deal: str = ""
    """Never in a tournament."""


@cache
def _orders(players: int) -> list[tuple[int, ...]]:
    return [(0, *others) for others in permutations(range(1, players))]


def seating(players: int, deal: int, rotation: int) -> tuple[int, ...]:
    """Deals take the orders around the table in turn, and a rotation moves everyone on by one seat."""
    orders = _orders(players)
    order = orders[deal % len(orders)]
    return order[rotation:] + order[:rotation]


def newly_entered(entrants: Iterable[Entrant], joined_after: int = 0) -> tuple[Entrant, ...]:
    """Bots as they enter a tournament, marked so that none is given a deal that it could have seen."""
    return tuple(replace(each, own_deals=each.remote, joined_after=joined_after) for each in entrants)


def seating_seed(seed: str, seated: Sequence[Entrant]) -> str:
    """The seed that these bots' deals come from, in these seats. For most, it is the tournament's own."""
    if any(each.own_deals for each in seated):
        return names_seed(seed, map(_name, seated))
    return joiners_seed(seed, max(each.joined_after for each in seated))


def names_seed(seed: str, names: Iterable[str]) -> str:
    """A seed that no other table or seating has. `names` are the bots', by seat."""
    return derive(seed, f"seating/{'/'.join(names)}")


def joiners_seed(seed: str, joined_after: int) -> str:
    """Bots that are added together share their deals, so they compare as closely as the first ones do."""
    return derive(seed, f"joined/{joined_after}") if joined_after else seed


@lru_cache(maxsize=8)  # A deal's matches come together.
def deal_seed(seed: str, round: int, deal: int) -> str:
    return derive(seed, f"deal/{round}/{deal}")


@lru_cache(maxsize=8)
def bot_seeds(seed: str, round: int, deal: int, players: int) -> tuple[str, ...]:
    return tuple([derive(seed, f"bot/{round}/{deal}/{seat}") for seat in range(players)])


def match_id(tournament: str, round: int, deal: int, names: Iterable[str]) -> str:
    """`names` are the bots', by seat."""
    return sha256(f"{tournament}/{round}/{deal}/{'/'.join(names)}".encode()).hexdigest()[:32]


def fixtures(tournament: str, seed: str, entrants: Sequence[Entrant], table: Table) -> list[list[Fixture]]:
    """For each of the table's deals, its match in each rotation."""
    players = len(table.bots)
    bots = [entrants[bot] for bot in table.bots]

    @cache
    def seed_and_names(seats: tuple[int, ...]) -> tuple[str, list[str]]:
        return seating_seed(seed, [bots[slot] for slot in seats]), [bots[slot].name for slot in seats]

    def fixture(deal: int, rotation: int) -> Fixture:
        source, names = seed_and_names(seats := seating(players, deal, rotation))
        match = match_id(tournament, table.round, deal, names)
        own_seeds = bot_seeds(source, table.round, deal, players)
        return Fixture(match, deal, deal_seed(source, table.round, deal), seats, own_seeds)

    return [[fixture(deal, rotation) for rotation in range(players)] for deal in table.deals]


def first_id(outcome: Outcome) -> str:
    """The id that a schedule gives to this tournament, deal and seating."""
    return match_id(outcome.tournament, outcome.round, outcome.deal, map(_name, outcome.players))


def again(match: str) -> str:
    """The id of the match that is played in place of a voided one, on the same seed."""
    return sha256(f"{match}/again".encode()).hexdigest()[:32]


def earlier_attempts(outcome: Outcome) -> list[str] | None:
    """The ids of the matches that this one replaces, if any. None if no schedule would give it its id."""
    attempts = [first_id(outcome)]
    while attempts[-1] != outcome.id:
        if len(attempts) > REPLAYS:
            return None
        attempts.append(again(attempts[-1]))
    return attempts[:-1]
