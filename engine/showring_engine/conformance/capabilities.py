"""A game does what its `Capabilities` declare."""

from showring_engine.chance import Rng
from showring_engine.conformance.position import future, require, snapshot
from showring_engine.game import Encoding, Rules, State
from showring_engine.labels import legal_labels, read_action
from showring_engine.training import action_mask, observation


def check_no_luck(rules: Rules, seed: str) -> None:
    if not rules.capabilities().luck:
        own, other = (future(rules.start(each), 1000) for each in (seed, f"{seed} again"))
        require(own == other, "the game declares no luck, but another seed gives another match")


def check_capabilities(state: State, played: list[str], seed: str) -> None:
    """`played` has the label of each action so far, as the seat to act was told of it."""
    declared, before, seats = state.rules.capabilities(), snapshot(state), range(len(state.scores()))
    if not declared.secrets:
        alike = all(state.view(seat) == state.full_view() for seat in [None, *seats])
        require(alike, "the game declares no secrets, but its views differ")
    if declared.labels:
        _check_labels(state, played)
    else:
        texts = list(map(state.rules.action_text, state.legal_actions()))
        require(legal_labels(state) == texts, "the game has labels, but does not declare them")
    for version in range(1, declared.encodings + 1):
        encoding = state.rules.encoding(version)
        _check_indices(encoding, state)
        for seat in seats:
            _check_observation(encoding, state, seat, seed)
    require(snapshot(state) == before, "asking for labels, masks or observations changes the state")


def _check_labels(state: State, played: list[str]) -> None:
    legal, labels, view = state.legal_actions(), legal_labels(state), state.view(state.to_act())
    require(len(set(labels)) == len(labels), "two legal actions have the same label")
    for label in labels:
        tidy = label and label.isprintable() and label == " ".join(label.split())
        require(tidy, f"the label {label!r} is not one printable line with single spaces")
    for action, label in zip(legal, labels, strict=True):
        require(read_action(state, label) == action, f"the label {label!r} is read as another action")
    by_text = dict(zip(map(state.rules.action_text, legal), labels, strict=True))
    require(view.get("labels") == by_text, "the view's labels must map each legal action's text to its label")
    require(view.get("played") == played, "the view's played must list the label of each action so far")


def _check_indices(encoding: Encoding, state: State) -> None:
    legal = state.legal_actions()
    indices = [encoding.index(state, action) for action in legal]
    require(all(0 <= index < encoding.actions for index in indices), "an action's index is out of range")
    require([encoding.action(state, index) for index in indices] == legal, "an index gives another action")
    mask = action_mask(encoding, state, state.to_act() or 0)
    allowed = dict.fromkeys(indices, 1)
    require(allowed == {at: bit for at, bit in enumerate(mask) if bit}, "the mask is not the legal actions")


def _check_observation(encoding: Encoding, state: State, seat: int, seed: str) -> None:
    seen = observation(encoding, state, seat)
    for part in encoding.parts:
        require(max(seen[part.start : part.stop]) <= part.most, f"the observation's {part.name} is too large")
    placed = bytearray(3 * encoding.size)
    encoding.observe(state, seat, placed, encoding.size)
    require(placed == bytes(len(seen)) + seen + bytes(len(seen)), "observe does not write at its place")
    for number in range(3):
        twin = state.rules.sample(state.view(seat), seat, Rng(f"{seed} {number}"))
        require(observation(encoding, twin, seat) == seen, f"seat {seat}'s observation depends on a secret")
        same_mask = action_mask(encoding, twin, seat) == action_mask(encoding, state, seat)
        require(same_mask, f"seat {seat}'s mask depends on a secret")
