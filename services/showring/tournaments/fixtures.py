"""From a table to its matches: their ids, seeds and seatings. Stored tournaments resume on these."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple

from showring.limits import REPLAYS
from showring.records.model import Outcome, maker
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


@cache
def _orders(players: int) -> list[tuple[int, ...]]:
    return [(0, *others) for others in permutations(range(1, players))]


def seating(players: int, deal: int, rotation: int) -> tuple[int, ...]:
    """Deals take the orders around the table in turn, and a rotation moves everyone on by one seat."""
    orders = _orders(players)
    order = orders[deal % len(orders)]
    return order[rotation:] + order[:rotation]


@lru_cache(maxsize=8)  # A deal's matches come together.
def deal_seed(seed: str, round: int, deal: int) -> str:
    return derive(seed, f"deal/{round}/{deal}")


def bot_seeds(seed: str, round: int, deal: int, players: int) -> tuple[str, ...]:
    return tuple([derive(seed, f"bot/{round}/{deal}/{seat}") for seat in range(players)])


def match_id(tournament: str, round: int, deal: int, names: Iterable[str]) -> str:
    """`names` are the bots', by seat."""
    return sha256(f"{tournament}/{round}/{deal}/{'/'.join(names)}".encode()).hexdigest()[:32]


def fixtures(tournament: str, seed: str, entrants: Sequence[Entrant], table: Table) -> list[list[Fixture]]:
    """For each of the table's deals, its match in each rotation."""
    players = len(table.bots)
    names = [entrants[bot].name for bot in table.bots]
    deals, round, orders, fixture = [], table.round, len(_orders(players)), maker(Fixture)

    @cache
    def rotations(order: int) -> list[tuple[tuple[int, ...], list[str]]]:
        seatings = (seating(players, order, rotation) for rotation in range(players))
        return [(seats, [names[slot] for slot in seats]) for seats in seatings]

    for deal in table.deals:
        dealt, own_seeds = deal_seed(seed, round, deal), bot_seeds(seed, round, deal, players)
        deals.append(
            [
                fixture((match_id(tournament, round, deal, seated), deal, dealt, seats, own_seeds))
                for seats, seated in rotations(deal % orders)
            ]
        )
    return deals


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
