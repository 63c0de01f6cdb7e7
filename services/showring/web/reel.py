"""A match's positions, packed small for a page. assets/reel.js unpacks them."""

import json
import zlib
from base64 import b64encode
from typing import Any

from showring.records.model import Record
from showring_engine.game import Json, Rules, State
from showring_engine.history import label_seen_by
from showring_engine.playout import replay, unpack
from showring_engine.setups import Setup

REMOVED = 0


def difference(old: Any, new: Any) -> Any:
    """What turns `old` into `new`: `[value]` to replace it, or an object of differences by key or index."""
    if isinstance(old, dict) and isinstance(new, dict):
        changes: dict[Any, Any] = {key: REMOVED for key in old if key not in new}
        for key, value in new.items():
            if key not in old:
                changes[key] = [value]
            elif old[key] != value:
                changes[key] = difference(old[key], value)
        return changes
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return {at: difference(old[at], value) for at, value in enumerate(new) if old[at] != value}
    return [new]


def match_reel(record: Record, drawn: bool, seat: int | None = None) -> str:
    """Every position, as a difference from the last, and each seat's view, as a difference from that.

    With `seat`, the positions are that seat's views, and there are no others.
    """
    setup, actions = record.outcome.setup, unpack(record.actions)
    rules = setup.rules
    state = record.start()
    frames: list[Json] = []
    before = None
    for step in range(len(actions) + 1):
        whole = _shown(rules, state.full_view() if seat is None else state.view(seat), drawn)
        frame = {
            "change": difference(before, whole),
            "masks": _masks(setup, state, whole, drawn) if seat is None else None,
            "scores": state.scores(),
        }
        if step < len(actions):
            label = label_seen_by(state, actions[step], state.to_act() if seat is None else seat)
            frame |= {"actor": state.to_act(), "action": label}
            if seat in (None, state.to_act()):
                frame["choices"] = len(state.legal_actions())
            replay(state, actions, step, step + 1)
        frames.append(frame)
        before = whole
    return _pack(setup, frames)


def position_reel(setup: Setup, state: State, drawn: bool) -> str:
    """One position, with each seat's view of it."""
    whole = _shown(setup.rules, state.full_view(), drawn)
    return _pack(setup, [{"change": [whole], "masks": _masks(setup, state, whole, drawn)}])


def still_reel(setup: Setup, view: Json, drawn: bool) -> str:
    """One position alone."""
    return _pack(setup, [{"change": [_shown(setup.rules, view, drawn)]}])


def _masks(setup: Setup, state: State, whole: Json | list[str], drawn: bool) -> list[Any]:
    return [difference(whole, _shown(state.rules, state.view(seat), drawn)) for seat in range(setup.players)]


def _shown(rules: Rules, view: Json, drawn: bool) -> Json | list[str]:
    return view if drawn else rules.board(view).splitlines()


def _pack(setup: Setup, frames: list[Json]) -> str:
    reel = {"options": setup.options, "components": setup.components, "frames": frames}
    return b64encode(zlib.compress(json.dumps(reel, separators=(",", ":")).encode())).decode()
