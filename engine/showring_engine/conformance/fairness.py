"""Nothing that a seat is told, and nothing that a built-in bot does, may depend on a secret."""

from showring_engine.bots import built_in
from showring_engine.chance import Rng
from showring_engine.conformance.position import future, refusals, require, snapshot
from showring_engine.game import State


def check_secrets(state: State, seat: int, codes: list[int], seed: str, searching: bool) -> None:
    """Compare the state with twins that differ from it only in what the seat cannot know."""
    view = state.view(seat)
    twin = state.rules.sample(state.view(seat), seat, Rng(seed))
    for name, sampled in (("sample", twin), ("resample", state.resample(seat, Rng(seed)))):
        require(sampled.view(seat) == view, f"{name} gives seat {seat} a different view")
        require(sampled.view(None) == state.view(None), f"a spectator sees a secret kept from seat {seat}")
        require(sampled.to_act() == state.to_act(), f"{name} changes whose turn it is")
    own, twins = (future(each.resample(seat, Rng("guess"))) for each in (state, twin))
    require(own == twins, f"resample uses a secret kept from seat {seat}")
    if seat == state.to_act():
        require(twin.legal_actions() == state.legal_actions(), "the legal actions depend on a secret")
        require(refusals(twin, codes) == refusals(state, codes), "a refusal's reason depends on a secret")
        _check_random(state, seed)
        _check_bot("greedy", state, twin, seed)
        if searching:
            _check_search_hooks(twin, seed)
            _check_bot("search:nodes=4", state, twin, seed)


def _check_random(state: State, seed: str) -> None:
    legal = state.legal_actions()
    quick, plain = Rng(seed), Rng(seed)
    for _ in range(8):
        require(
            state.random_action(quick) == legal[plain.below(len(legal))],
            "random_action is not the legal action at index rng.below(number of legal actions)",
        )


def _check_search_hooks(guess: State, seed: str) -> None:
    tried = set(guess.candidates())
    require(tried and tried <= set(guess.legal_actions()), "candidates must be some of the legal actions")
    worth = guess.clone().estimate(Rng(seed))
    require(
        len(worth) == len(guess.scores()) and all(0 <= share <= 1 for share in worth),
        "estimate must give each seat a share from 0 to 1",
    )


def _check_bot(spec: str, state: State, twin: State, seed: str) -> None:
    before = snapshot(state)
    own, twins = (built_in(spec).make(seed).choose(each) for each in (state, twin))
    require(snapshot(state) == before, f"{spec} changes the state as it chooses")
    require(own in state.legal_actions(), f"{spec} chooses an illegal action")
    require(own == twins, f"the choice of {spec} depends on a secret")
