"""Wins that can be forced within a few actions, found by trying every line from the mover's view.

Where luck or secrets bear on play, a line must win in each of many *worlds*, which are guesses at both.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from showring_engine.chance import Rng
from showring_engine.game import State, shares, state_after

_POSITIONS = 2_000
"""How many a question may visit in one world."""
_WORLDS = 100
_LOOKAHEAD_IN_WORLDS = 3
"""A search in a world knows the luck to come, so a longer line could rest on knowing it."""


class Outlook(NamedTuple):
    """What is proven of a position."""

    winner: int | None
    """The seat that can force a win, if one can."""
    length: int
    """The actions that the win takes. With no winner, how far ahead there is none."""
    first: int | None = None
    """The action that starts the win, if the winner is to act."""
    complete: bool = False
    """Whether every line was followed to the end of the match."""

    def loses(self, seat: int) -> bool:
        return self.winner not in (None, seat)

    def chances(self, seats: int) -> list[float] | None:
        """Each seat's score, if that is settled. Behind a winner, the rest count as level."""
        if self.winner is not None:
            return shares([1 if seat == self.winner else 2 for seat in range(seats)])
        return [0.5, 0.5] if self.complete and seats == 2 else None


class Prover:
    """Answers for the seat to act in one position. The same seed gives the same answers."""

    def __init__(self, state: State, seed: str) -> None:
        seat, rules = state.to_act(), state.rules
        assert seat is not None
        self._state = state
        self._seed = seed
        self._seat = seat
        self._seats = range(len(state.scores()))
        declared, valuation = rules.capabilities(), rules.valuation()
        self._exact = not declared.secrets and not (declared.luck and valuation.luck_in_play)
        self._lookahead = (
            valuation.lookahead if self._exact else min(valuation.lookahead, _LOOKAHEAD_IN_WORLDS)
        )
        self._sampled: list[State] = []
        self._after: dict[int, Outlook] = {}

    def now(self) -> Outlook:
        """The quickest win that any seat can force from here."""
        claims: list[tuple[int | None, int]] = [
            (action, self._seat) for action in self._state.legal_actions()
        ]
        claims += [(None, seat) for seat in self._seats if seat != self._seat]
        return self._deepen(claims, self._lookahead)

    def after(self, action: int, within: int | None = None) -> Outlook:
        """The same after an action, which counts in the length. `within` asks for no longer a win."""
        if action in self._after:
            return self._after[action]
        found = self._deepen(
            [(action, seat) for seat in self._seats], min(within or self._lookahead, self._lookahead)
        )
        if not within:
            self._after[action] = found
        return found

    def soundest(self, actions: list[int], pick: Callable[[list[int]], int]) -> int:
        """What `pick` takes of the actions, unless it loses by force and a legal action holds out longer."""
        best = pick(actions)
        while (outlook := self.after(best)).loses(self._seat):
            legal = self._state.legal_actions()
            longer = [each for each in legal if self.outlasts(self.after(each, outlook.length), outlook)]
            if not longer:
                break
            best = pick(longer)
        return best

    def outlasts(self, outlook: Outlook, loss: Outlook) -> bool:
        """Whether the mover is proven not to lose as soon as in `loss`."""
        if outlook.winner is None:
            return outlook.complete or outlook.length >= loss.length
        return outlook.winner == self._seat or outlook.length > loss.length

    def ends_soon(self) -> bool:
        """Whether so little play is left that all of it can be seen, as in tic-tac-toe."""
        waiting = [next(self._worlds())]
        for _ in range(_POSITIONS):
            state = waiting.pop()
            waiting += [state_after(state, action) for action in state.legal_actions()]
            if not waiting or len(waiting) > _POSITIONS:
                break
        return self._exact and not waiting

    def _deepen(self, claims: list[tuple[int | None, int]], most: int) -> Outlook:
        """The shortest claim to hold. Each is the action that must come first, if any, and a winner."""
        search, seen = _Search(), 0
        with suppress(_OutOfPositions):
            for length in range(1, most + 1):
                search.stopped_short = False
                for action, winner in claims:
                    if self._holds(search, action, winner, length):
                        return Outlook(winner, length, action if winner == self._seat else None)
                seen = length
                if not search.stopped_short:
                    return Outlook(None, seen, complete=self._exact)
        return Outlook(None, seen)

    def _holds(self, search: "_Search", action: int | None, winner: int, length: int) -> bool:
        for number, world in enumerate(self._worlds()):
            own = _Search() if number else search
            state = world if action is None else state_after(world, action)
            if not own.forces(state, winner, length if action is None else length - 1):
                search.stopped_short |= own.stopped_short
                return False
        return True

    def _worlds(self) -> Iterator[State]:
        """Each is sampled when it is first needed, since most claims fail in the first."""
        for number in range(1 if self._exact else _WORLDS):
            if number == len(self._sampled):
                self._sampled.append(self._state.resample(self._seat, Rng(f"{self._seed} proof {number}")))
            yield self._sampled[number]


class _OutOfPositions(Exception):
    pass


class _Search:
    """A depth-first search of one world, which visits a bounded number of positions."""

    def __init__(self) -> None:
        self.stopped_short = False
        """Whether some line was left before the match's end."""
        self._left = _POSITIONS
        self._settled_by: dict[int, int] = {}
        """The action that last settled a position at each depth. It often settles the next one too."""

    def forces(self, state: State, winner: int, depth: int) -> bool:
        """Whether the seat wins alone within so many actions, whatever the others do."""
        seat = state.to_act()
        if seat is None:
            return shares(state.ranks())[winner] == 1
        if not depth:
            self.stopped_short = True
            return False
        chooses, likeliest = seat == winner, self._settled_by.get(depth)
        for action in sorted(state.legal_actions(), key=lambda each: each != likeliest):
            self._left -= 1
            if self._left < 0:
                raise _OutOfPositions
            if self.forces(state_after(state, action), winner, depth - 1) == chooses:
                self._settled_by[depth] = action
                return chooses
        return not chooses
