"""Which bots always made the same move when they met the same position."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
    bots: list[str]
    """By seat."""


_Choice = tuple[frozenset[str], ...]
"""The bots that made each move in one position."""


def same_moves(records: Iterable[Record], names: Sequence[str]) -> list[SameMoves]:
    """Groups among `names`, from records of one setup. A position is a deal and the actions so far."""
    by_deal: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        by_deal[record.seed].append(record)
    compared, choices = set(names), Counter[_Choice]()
    for seed, dealt in by_deal.items():
        matches = []
        for record in dealt:
            first_forfeit = min((forfeit.step for forfeit in record.outcome.forfeits), default=None)
            bots = [player.name for player in record.outcome.players]
            matches.append(_Match(unpack(record.actions)[:first_forfeit], bots))
        choices.update(_choices(dealt[0].outcome.setup.rules.start(seed), matches, compared))
    return list(_groups(choices, names))


def _choices(start: State, matches: list[_Match], compared: set[str]) -> Iterator[_Choice]:
    """Each position with a choice that several of the compared bots met."""
    waiting = [(start, 0, matches)]
    while waiting:
        state, step, together = waiting.pop()
        if (seat := state.to_act()) is None:
            continue
        branches: dict[int, list[_Match]] = defaultdict(list)
        for match in together:
            if step < len(match.actions):
                branches[match.actions[step]].append(match)
        movers = (frozenset(match.bots[seat] for match in each) & compared for each in branches.values())
        moved = tuple(filter(None, movers))
        if len(moved) > 1 or (moved and len(moved[0]) > 1 and len(state.legal_actions()) > 1):
            yield moved
        for action, branch in branches.items():
            if len(branch) > 1:
                after = state.clone() if len(branches) > 1 else state
                after.apply(action)
                waiting.append((after, step + 1, branch))


def _groups(choices: Counter[_Choice], names: Sequence[str]) -> Iterator[SameMoves]:
    differs = defaultdict[str, set[str]](set)
    agreed = Counter[frozenset[str]]()
    for moved, count in choices.items():
        for at, movers in enumerate(moved):
            agreed[movers] += count
            for name in movers:
                differs[name].update(*moved[:at], *moved[at + 1 :])

    def shared(one: str, other: str) -> int:
        if other in differs[one]:
            return 0
        return sum(count for movers, count in agreed.items() if one in movers and other in movers)

    left = list(names)
    while left:
        group, counts = [left.pop(0)], list[int]()
        for other in list(left):
            if min(found := [shared(member, other) for member in group]) >= FEWEST_POSITIONS:
                group.append(other)
                counts += found
                left.remove(other)
        if counts:
            yield SameMoves(group, min(counts))
