"""What `expert`, analysis and the measure of luck ask of a position."""

from collections.abc import Callable
from math import isclose

from showring_engine.analysis import has_luck
from showring_engine.chance import Rng
from showring_engine.conformance.position import future, require, snapshot
from showring_engine.game import Json, State


def check_redraw(state: State, seed: str) -> None:
    seat, legal = state.to_act(), state.legal_actions()
    if seat is None or not has_luck(state.rules):
        return
    before, ahead = snapshot(state), future(state.clone())
    twin = state.redraw(Rng(seed))
    require(_views(twin) == _views(state), "redraw changes what a seat sees")
    require(twin.legal_actions() == legal, "redraw changes the legal actions")
    for other in (twin, state.resample(seat, Rng(seed))):
        if _views(other) == _views(state):
            own, others = (future(each.redraw(Rng("again"))) for each in (state, other))
            require(own == others, "redraw keeps some of the old luck")
    _check_outcomes(state, legal[Rng(seed).below(len(legal))], seed)
    future(twin)
    require((snapshot(state), future(state.clone())) == (before, ahead), "redraw changes the original")


def _check_outcomes(state: State, action: int, seed: str) -> None:
    outcomes = state.outcomes(action, Rng(seed))
    if outcomes:
        total = sum(probability for probability, _ in outcomes)
        require(isclose(total, 1), "the probabilities of the outcomes must add up to 1")
        return
    afters = [state.clone(), *(state.redraw(Rng(f"{seed} {number}")) for number in range(3))]
    for after in afters:
        after.apply(action)
        require(_views(after) == _views(afters[0]), "outcomes is empty for an action that draws luck")


def check_values(state: State, seed: str) -> None:
    seat = state.to_act()
    if seat is None:
        return
    _check_chances(state, "chances", lambda each: each.chances(Rng(seed)))
    if state.clone().best_chances() is not None:
        _check_chances(state, "best_chances", lambda each: each.best_chances() or [])
    guess = state.resample(seat, Rng(seed))
    before, listed = snapshot(guess), guess.shortlist()
    require(listed and set(listed) <= set(guess.legal_actions()), "shortlist must be some legal actions")
    require(0 <= guess.action_value(listed[0], Rng(seed)) <= 1, "action_value must be a share from 0 to 1")
    require(snapshot(guess) == before, "action_value changes the state")


def _check_chances(state: State, name: str, ask: Callable[[State], list[float]]) -> None:
    before, chances = snapshot(state), ask(state)
    require(
        len(chances) == len(state.scores()) and all(0 <= chance <= 1 for chance in chances),
        f"{name} must give each seat a share from 0 to 1",
    )
    require(snapshot(state) == before, f"{name} changes the state")
    if has_luck(state.rules):
        require(ask(state.redraw(Rng("again"))) == chances, f"{name} depend on future luck")


def _views(state: State) -> list[Json]:
    return [state.view(seat) for seat in range(len(state.scores()))]
