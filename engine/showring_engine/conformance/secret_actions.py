"""A game must not tell a seat of an action that its views keep from that seat."""

import json
from collections import defaultdict
from functools import lru_cache
from itertools import combinations

from showring_engine.chance import Rng
from showring_engine.conformance.position import Fault, future, require
from showring_engine.errors import InputError
from showring_engine.game import State, state_after
from showring_engine.history import step_of
from showring_engine.setups import Setup

_ACTIONS = 12
"""How many of a position's actions are compared."""
_WORLDS = 64
"""Two actions must look alike in this many guesses at the luck, or else they did so by chance."""
_MATCHES = 3
_STEPS = 300
_STOPS = 25
"""The first positions of a match are all tried, and about as many of the rest."""


@lru_cache(maxsize=64)
def require_secrets_kept(setup: Setup) -> None:
    """Raises `InputError` for a plug-in that gives a secret action away in a few random matches."""
    rules = setup.rules
    if type(rules).__module__.startswith("showring_engine."):
        return
    for number in range(_MATCHES):
        state, rng = rules.start(f"secrets {number}"), Rng(f"secrets {number}")
        for step in range(_STEPS):
            if state.to_act() is None:
                break
            if step < _STOPS or rng.below(_STEPS) < _STOPS:
                try:
                    check_secret_actions(state, rng)
                except Fault as fault:
                    raise InputError(f"{setup.game} cannot be played: {fault}") from None
            state.apply(state.random_action(rng))


def check_secret_actions(state: State, rng: Rng) -> None:
    """Actions that differ only in a secret must be told alike to whoever it is kept from."""
    mover, legal = state.to_act(), list(state.legal_actions())
    if mover is None:
        return
    rng.shuffle(legal)
    steps = {action: step_of(state, mover, action) for action in sorted(legal[:_ACTIONS])}
    after = {action: state_after(state, action) for action in steps}
    for watcher in [*(seat for seat in range(len(state.scores())) if seat != mover), None]:
        told = {action: step.seen_by(watcher)[1] for action, step in steps.items()}
        require(
            all(isinstance(text, str) and text.strip() and text.isprintable() for text in told.values()),
            "action_seen_by must give one printable line",
        )
        by_view = defaultdict(list)
        for action in steps:
            by_view[json.dumps(after[action].view(watcher))].append(action)
        for one, other in (pair for alike in by_view.values() for pair in combinations(alike, 2)):
            if (
                told[one] != told[other]
                and _differ(after[one], after[other])
                and _always_look_alike(state, mover, watcher, one, other)
            ):
                who = "a spectator" if watcher is None else f"seat {watcher}"
                raise Fault(
                    f"{steps[one].text!r} and {steps[other].text!r} differ in a secret that is kept from the "
                    f"view of {who}, who is then told {told[one]!r} or {told[other]!r}. If the choice is "
                    "secret, have State.action_seen_by give one text for both; if not, show it in the view"
                )


def _differ(one: State, other: State) -> bool:
    """Whether any view tells them apart, at once or after the same play."""
    seats = range(len(one.scores()))
    return (
        one.full_view() != other.full_view()
        or any(one.view(seat) != other.view(seat) for seat in seats)
        or future(one.clone()) != future(other.clone())
    )


def _always_look_alike(state: State, mover: int, watcher: int | None, one: int, other: int) -> bool:
    worlds = (state.resample(mover, Rng(f"world {number}")) for number in range(_WORLDS))
    return all(
        state_after(each, one).view(watcher) == state_after(each, other).view(watcher) for each in worlds
    )
