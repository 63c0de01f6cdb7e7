"""One seeded match: play it, then replay its record, stopping to test positions on the way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from showring_engine.chance import Rng
from showring_engine.conformance.capabilities import check_capabilities, check_no_luck
from showring_engine.conformance.fairness import check_secrets
from showring_engine.conformance.position import (
    Fault,
    apply_listed,
    check_legal_actions,
    check_notation,
    check_turn,
    check_views,
    refusals,
    require,
    snapshot,
)
from showring_engine.conformance.secret_actions import check_secret_actions
from showring_engine.conformance.valuing import check_redraw, check_values
from showring_engine.game import Json, Rules
from showring_engine.history import label_seen_by
from showring_engine.playout import pack, unpack

_MAX_STEPS = 20_000
_STOPS = 5
_RANDOM_CODES = 40
_DIFFERS = "the same seed and actions give a different match when replayed"


def check_match(
    rules: Rules, players: int, seed: str, greed: int, schema_fault: Callable[[Json], str]
) -> None:
    """Play and test one match. `greedy` picks `greed` percent of its actions, and the rest are random."""
    rng = Rng(seed)
    played, actions = _play(rules, players, seed, greed, rng)
    searched = rng.below(len(actions))
    stops = {0, searched, len(actions), *(rng.below(len(actions) + 1) for _ in range(_STOPS))}
    state = rules.start(seed)
    labels: dict[int | None, list[str]] = {seat: [] for seat in [*range(players), None]}
    for step, action in enumerate([*unpack(pack(actions)), None]):
        with _at(step):
            if step in stops:
                codes = _codes_to_try(actions, state.legal_actions(), rng)
                seat, to_act = rng.below(players), state.to_act()
                check_legal_actions(state)
                refusals(state, codes)
                check_notation(state, codes)
                check_views(state, [None, seat], schema_fault)
                for watcher in [] if to_act is None else sorted({to_act, seat}):
                    check_secrets(state, watcher, codes, f"{seed} {step}", step == searched)
                check_redraw(state, f"{seed} {step}")
                check_capabilities(state, labels[to_act], f"{seed} {step}")
                if step == searched:
                    check_values(state, f"{seed} {step}")
                    check_no_luck(rules, seed)
            require(step not in played or snapshot(state) == played[step], _DIFFERS)
            if action is not None:
                require(action in state.legal_actions(), _DIFFERS)
                if step in stops or step < 2 * players:
                    check_secret_actions(state, Rng(f"{seed} {step}"))
                for listener, heard in labels.items():
                    heard.append(label_seen_by(state, action, listener))
                state.apply(action)


def _play(rules: Rules, players: int, seed: str, greed: int, rng: Rng) -> tuple[dict[int, str], list[int]]:
    """Some snapshots by step, the last among them, and the actions."""
    played: dict[int, str] = {}
    actions: list[int] = []
    with _at(0):
        state = rules.start(seed)
    for step in range(_MAX_STEPS):
        with _at(step):
            check_turn(state, players)
            legal = state.legal_actions()
            if not legal or step & (step - 1) == 0:
                played[step] = snapshot(state)
            if not legal:
                require(state.ending(), "the match has no word for its ending")
                return played, actions
            action = state.greedy_action(rng) if rng.below(100) < greed else legal[rng.below(len(legal))]
            require(action in legal, "greedy chooses an illegal action")
            apply_listed(state, action)
            actions.append(action)
    raise Fault(f"the match has not ended after {_MAX_STEPS:,} actions")


def _codes_to_try(actions: list[int], legal: list[int], rng: Rng) -> list[int]:
    """Codes that are legal at other times, that lie beside legal ones, and that may mean nothing."""
    beside = [action + offset for action in legal for offset in (-1, 1)]
    anywhere = [rng.below(min(2 * max(actions, default=0) + 2, 1 << 30)) for _ in range(_RANDOM_CODES)]
    return sorted({*actions, *beside, *anywhere})


@contextmanager
def _at(step: int) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Fault(f"step {step}: {fault}") from fault
    except Exception as error:
        raise Fault(f"step {step}: the game raised {error!r}") from error
