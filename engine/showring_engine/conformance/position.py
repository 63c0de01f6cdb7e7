"""What must hold in any one position."""

import json
from collections.abc import Callable, Iterable

from showring_engine.chance import Rng
from showring_engine.errors import IllegalAction, InputError, UnreadableAction
from showring_engine.game import CODE_LIMIT, Json, State

_NEVER_LEGAL = [-1, -(10**30), CODE_LIMIT, 10**30]
_NOT_ACTIONS = ["", "no such action", "\0", "٣ " * 3, "9" * 5000]


class Fault(AssertionError):
    """A promise of the game interface is broken."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def snapshot(state: State) -> str:
    """All that can be seen of a state."""
    return json.dumps([state.full_view(), state.to_act(), state.legal_actions(), state.scores()])


def apply_listed(state: State, action: int) -> None:
    try:
        state.apply(action)
    except IllegalAction as error:
        raise Fault(f"action {action} is listed as legal, but refused: {error}") from error


def future(state: State, steps: int = 12) -> str:
    """Where a little random play leads, which brings hidden luck to light. It plays on the state."""
    rng = Rng("future")
    for _ in range(steps):
        if legal := state.legal_actions():
            apply_listed(state, legal[rng.below(len(legal))])
    return snapshot(state)


def check_turn(state: State, players: int) -> None:
    seat, legal = state.to_act(), state.legal_actions()
    require(seat is None or 0 <= seat < players, f"to_act gives {seat}, which is not a seat")
    require((seat is None) == (not legal), "legal_actions must be empty when, and only when, to_act is None")
    require(len(set(legal)) == len(legal), "legal_actions lists an action twice")
    require(all(0 <= action < CODE_LIMIT for action in legal), "an action code is negative or too large")
    scores, ranks = state.scores(), state.ranks()
    require([type(score) for score in scores] == [int] * players, "scores must be a whole number per seat")
    ahead = [1 + sum(other < rank for other in ranks) for rank in ranks]
    require(len(ranks) == players and ranks == ahead, "a rank must be 1 plus the number of seats ahead")


def check_legal_actions(state: State) -> None:
    before, ahead, legal = snapshot(state), future(state.clone()), state.legal_actions()
    require(snapshot(state) == before, "playing on in a clone changes the original")
    require(snapshot(state.clone()) == before, "a clone differs from its original")
    for action in legal:
        text = state.rules.action_text(action)
        require(text and text.isprintable(), f"the text of action {action} is not one printable line")
        for spelling in (text, f" {text.upper().replace(' ', '  ')} "):
            require(
                _parsed(state, spelling) == action, f"{spelling!r} does not parse back to action {action}"
            )
        apply_listed(state.clone(), action)
    require(future(state.clone()) == ahead, "playing on in a clone changes the luck of the original")
    state.legal_actions().clear()
    require(snapshot(state) == before, "changing the list from legal_actions changes the state")


def refusals(state: State, codes: Iterable[int]) -> list[str]:
    """The reason given for each of these codes that is not legal."""
    before, legal, reasons = snapshot(state), set(state.legal_actions()), []
    for action in [*codes, *_NEVER_LEGAL]:
        if action not in legal:
            try:
                state.apply(action)
            except IllegalAction as error:
                require(str(error), f"action {action} is refused with no reason")
                reasons.append(str(error))
            else:
                raise Fault(f"action {action} is not listed as legal, but is accepted")
    require(snapshot(state) == before, "a refused action changes the state")
    return reasons


def check_notation(state: State, codes: Iterable[int]) -> None:
    for text in _NOT_ACTIONS:
        require(_parsed(state, text) is None, f"{text[:20]!r} is read as an action")
    for action in [*codes, *_NEVER_LEGAL]:
        try:
            state.rules.action_text(action)
        except InputError:
            continue
        except Exception as error:
            raise Fault(f"action_text({action}) must give text or an InputError, not {error!r}") from error


def check_views(state: State, seats: list[int | None], schema_fault: Callable[[Json], str]) -> None:
    before = snapshot(state)
    for view in [state.full_view(), *map(state.view, seats)]:
        require(
            json.loads(json.dumps(view, allow_nan=False)) == view, "a view changes on its way through JSON"
        )
        fault = schema_fault(view)
        require(not fault, f"a view does not fit the game's schema: {fault}")
        require(state.rules.board(view).strip(), "the board is blank")
        _empty(view)
    require(snapshot(state) == before, "changing a view changes the state")


def _parsed(state: State, text: str) -> int | None:
    try:
        return state.rules.parse_action(text)
    except (UnreadableAction, IllegalAction):
        return None


def _empty(value: object) -> None:
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            _empty(part)
        value.clear()
