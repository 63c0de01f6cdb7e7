"""Judging one decision, from the mover's view alone."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean

from showring_engine.bots.expert import best_action, values_in_world
from showring_engine.chance import Rng, derive
from showring_engine.errors import IllegalAction, InputError
from showring_engine.game import Json, Rules, State, shares, state_after
from showring_engine.proofs import Prover

MISTAKE = 0.05
"""A loss above this, and above two standard errors, is a mistake."""

_WORLDS = 24
_LONGEST_TURN = 30
_AT_ONCE = 2
"""The length of a loss in which the next seat wins with its first action."""


@dataclass(frozen=True, kw_only=True)
class ActionValue:
    """The score, from 0 to 1, that the mover can expect after an action."""

    action: str
    mean: float
    error: float
    """The standard error of the mean over the sampled worlds. It leaves out the error of the value itself."""
    proven: bool = False
    """Whether the mean is the result of best play, and no estimate."""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """How an action compares with the best."""

    best: int
    loss: float = 0.0
    error: float = 0.0
    declined_win: bool = False
    allowed_loss: bool = False

    @property
    def mistake(self) -> bool:
        return self.declined_win or self.allowed_loss or self.loss > max(MISTAKE, 2 * self.error)


def analyse_position(state: State, also: Sequence[int] = ()) -> list[ActionValue]:
    """The actions worth weighing, and those in `also`: first the one to play, then the rest by falling mean.

    The first is picked in other worlds than those that give the means, so its mean is not always the highest.
    """
    decision = Decision(state, also)
    best = decision.best()
    measured = decision.measure([best, *decision.actions, *also])
    found = {
        action: decision.value(action, values, quickly=action != best and action not in also)
        for action, values in measured.items()
    }
    return [found.pop(best), *sorted(found.values(), key=lambda value: -value.mean)]


def analyse_view(rules: Rules, view: Json, seat: int) -> list[ActionValue]:
    """`analyse_position` for the seat to act, from its bare view. The answer is the same."""
    state = rules.sample(view, seat, Rng("view"))
    if state.to_act() not in (seat, None):
        raise InputError(f"seat {state.to_act()} is to act, not seat {seat}")
    return analyse_position(state)


def judge(state: State, played: int) -> Verdict:
    """How the action that was played compares with the best."""
    return Decision(state, [played]).judge(played)


class Decision:
    """A position as its mover knows it. The worlds are seeded by that view, and so by nothing secret."""

    def __init__(self, state: State, given: Sequence[int]) -> None:
        seat, legal = state.to_act(), state.legal_actions()
        if seat is None:
            raise InputError("the match is over, so there is no action to weigh")
        for action in set(given) - set(legal):
            raise IllegalAction(f"{state.rules.action_text(action)}: that is not legal here")
        self._seat = seat
        self._seed = derive(json.dumps(state.view(seat), sort_keys=True), "analysis")
        self._state = state.resample(seat, Rng(self._seed))
        self._worlds = [f"{self._seed} {n}" for n in range(_WORLDS if state.rules.valuation().trials else 1)]
        self._prover = Prover(self._state, self._seed)
        self._outlook = self._prover.now()
        listed = self._state.shortlist()
        unlisted = (each for each in legal if each not in listed)
        self.actions = listed + [each for each in unlisted if self._has_won(state_after(self._state, each))]

    def best(self) -> int:
        """The action to play."""
        if self._outlook.first is not None:
            return self._outlook.first
        winning = next(filter(self.wins_at_once, self.actions), None)
        if winning is not None:
            return winning
        return self._prover.soundest(
            self.actions, lambda actions: best_action(self._state, actions, f"{self._seed} pick")
        )

    def proven_chances(self) -> list[float] | None:
        """Each seat's score after best play, if that is proven."""
        return self._outlook.chances(len(self._state.scores()))

    def judge(self, played: int) -> Verdict:
        """By what is proven, and otherwise by the game's value, if that is calibrated."""
        if self._prover.after(played).winner == self._seat or self.wins_at_once(played):
            return Verdict(best=played)
        if proven := self._proven_mistake(played):
            return proven
        if self._state.rules.valuation().calibrated:
            return self._compare(self.best(), played)
        return Verdict(best=played)

    def _proven_mistake(self, played: int) -> Verdict | None:
        after, winning = self._prover.after(played), self._outlook.first
        if not after.loses(self._seat):
            if winning is None or not (after.complete or self.wins_at_once(winning)):
                return None
            return replace(self._compare(winning, played), best=winning)
        best = self.best()
        instead = self._prover.after(best)
        if not self._prover.outlasts(instead, after):
            return Verdict(best=played)
        # When all is lost, failing to stop a win that is on the board still throws away the rival's chance
        # to err, unless so little is left that a rival sees it all.
        if instead.loses(self._seat) and (after.length > _AT_ONCE or self._prover.ends_soon()):
            return Verdict(best=played)
        return replace(self._compare(best, played), best=best, allowed_loss=True)

    def _compare(self, best: int, played: int) -> Verdict:
        """The lead of the best, in worlds that did not pick it: the best of many noisy means is too high."""
        if best == played:
            return Verdict(best=played)
        values = self.measure([best, played])
        for action in best, played:
            if (score := self._proven_score(action)) is not None:
                values[action] = [score] * len(self._worlds)
        leads = [better - own for better, own in zip(values[best], values[played], strict=True)]
        declined_win = self.wins_at_once(best)
        if fmean(leads) <= 0 and not declined_win:
            return Verdict(best=played)
        return Verdict(best=best, loss=max(0.0, fmean(leads)), error=_error(leads), declined_win=declined_win)

    def value(self, action: int, values: Sequence[float], quickly: bool) -> ActionValue:
        """An action's mean over the worlds, unless its result is proven. `quickly` sees one reply ahead."""
        text = self._state.rules.action_text(action)
        if (score := self._proven_score(action, _AT_ONCE if quickly else None)) is not None:
            return ActionValue(action=text, mean=score, error=0.0, proven=True)
        return ActionValue(action=text, mean=fmean(values), error=_error(values))

    def _proven_score(self, action: int, within: int | None = None) -> float | None:
        chances = self._prover.after(action, within).chances(len(self._state.scores()))
        return chances[self._seat] if chances else None

    def measure(self, actions: list[int]) -> dict[int, Sequence[float]]:
        """Each action's value in each world."""
        distinct = list(dict.fromkeys(actions))
        by_world = [values_in_world(self._state, distinct, world) for world in self._worlds]
        return dict(zip(distinct, zip(*by_world, strict=True), strict=True))

    def wins_at_once(self, action: int) -> bool:
        """Whether in every world, with `greedy` to finish the turn, the seat wins before another can act."""
        for world in self._worlds:
            rng = Rng(world)
            state = self._state.resample(self._seat, rng)
            state.apply(action)
            for _ in range(_LONGEST_TURN):
                if state.to_act() != self._seat:
                    break
                state.apply(state.greedy_action(rng))
            if not self._has_won(state):
                return False
        return True

    def _has_won(self, state: State) -> bool:
        return state.to_act() is None and shares(state.ranks())[self._seat] == 1


def _error(values: Sequence[float]) -> float:
    count, mean = len(values), fmean(values)
    return sqrt(sum((value - mean) ** 2 for value in values) / (count - 1) / count) if count > 1 else 0.0
