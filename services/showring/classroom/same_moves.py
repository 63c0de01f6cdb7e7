"""Which bots always made the same move when they met the same position."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from showring.records.model import Record
from showring_engine.game import State
from showring_engine.playout import unpack

FEWEST_POSITIONS = 20
"""Two bots that shared fewer positions than this, with a choice in each, could agree by chance."""


class SameMoves(NamedTuple):
    bots: list[str]
    positions: int
    """The fewest that any two of them shared."""


class _Match(NamedTuple):
    actions: Sequence[int]
    bots: list[int]
    """By seat, a bot's bit, or 0 for one that is not compared."""


def same_moves(records: Iterable[Record], names: Sequence[str]) -> list[SameMoves]:
    """Groups among `names`, from records of one setup. A position is a deal and the actions so far."""
    bits = {name: 1 << place for place, name in enumerate(names)}
    by_deal: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        by_deal[record.seed].append(record)
    choices: Counter[tuple[int, ...]] = Counter()
    for seed, dealt in by_deal.items():
        matches = []
        for record in dealt:
            first_forfeit = min((forfeit.step for forfeit in record.outcome.forfeits), default=None)
            bots = [bits.get(player.name, 0) for player in record.outcome.players]
            matches.append(_Match(unpack(record.actions)[:first_forfeit], bots))
        choices.update(_choices(dealt[0].outcome.setup.rules.start(seed), matches))
    return list(_groups(choices, bits))


def _choices(start: State, matches: list[_Match]) -> Iterator[tuple[int, ...]]:
    """For each position with a choice that several bots met, the bits of the bots that made each move."""
    waiting = [(start, 0, matches)]
    while waiting:
        state, step, together = waiting.pop()
        if (seat := state.to_act()) is None:
            continue
        branches: dict[int, list[_Match]] = defaultdict(list)
        movers: dict[int, int] = defaultdict(int)
        for match in together:
            if step < len(match.actions):
                branches[match.actions[step]].append(match)
                movers[match.actions[step]] |= match.bots[seat]
        moved = tuple(sorted(filter(None, movers.values())))
        if len(moved) > 1 or (moved and moved[0].bit_count() > 1 and len(state.legal_actions()) > 1):
            yield moved
        for action, branch in branches.items():
            if len(branch) > 1:
                after = state.clone() if len(branches) > 1 else state
                after.apply(action)
                waiting.append((after, step + 1, branch))


def _groups(choices: Counter[tuple[int, ...]], bits: dict[str, int]) -> Iterator[SameMoves]:
    differs = dict.fromkeys(bits.values(), 0)
    agreed: Counter[int] = Counter()
    for moved, count in choices.items():
        for at, movers in enumerate(moved):
            agreed[movers] += count
            others = reduce(or_, moved[:at] + moved[at + 1 :], 0)
            for bit in _bits_of(movers):
                differs[bit] |= others

    def shared(one: str, other: str) -> int:
        both = bits[one] | bits[other]
        if differs[bits[one]] & bits[other]:
            return 0
        return sum(count for movers, count in agreed.items() if movers & both == both)

    left = list(bits)
    while left:
        group, counts = [left.pop(0)], list[int]()
        for other in list(left):
            if min(found := [shared(member, other) for member in group]) >= FEWEST_POSITIONS:
                group.append(other)
                counts += found
                left.remove(other)
        if counts:
            yield SameMoves(group, min(counts))


def _bits_of(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest
