"""A match's positions, packed small for a page. assets/reel.js unpacks them."""

import json
import zlib
from base64 import b64encode
from typing import Any

from showring.records.model import Record
from showring.web.pages import drawing
from showring_engine.game import Json, State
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


def match_reel(record: Record, seat: int | None = None) -> str:
    """Every position, as a difference from the last, and each seat's view, as a difference from that.

    With `seat`, the positions are that seat's views, and there are no others.
    """
    setup, actions = record.outcome.setup, unpack(record.actions)
    state = record.start()
    frames: list[Json] = []
    before = None
    for step in range(len(actions) + 1):
        whole = _shown(setup, state.full_view() if seat is None else state.view(seat))
        frame = {
            "change": difference(before, whole),
            "masks": _masks(setup, state, whole) if seat is None else None,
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


def position_reel(setup: Setup, state: State) -> str:
    """One position, with each seat's view of it."""
    whole = _shown(setup, state.full_view())
    return _pack(setup, [{"change": [whole], "masks": _masks(setup, state, whole)}])


def still_reel(setup: Setup, view: Json) -> str:
    """One position alone."""
    return _pack(setup, [{"change": [_shown(setup, view)]}])


def _masks(setup: Setup, state: State, whole: Json | list[str]) -> list[Any]:
    return [difference(whole, _shown(setup, state.view(seat))) for seat in range(setup.players)]


def _shown(setup: Setup, view: Json) -> Json | list[str]:
    """The view itself for a game with a drawing, and otherwise the lines of its text board."""
    return view if drawing(setup.game).scripts else setup.rules.board(view).splitlines()


def _pack(setup: Setup, frames: list[Json]) -> str:
    reel = {"options": setup.options, "components": setup.components, "frames": frames}
    return b64encode(zlib.compress(json.dumps(reel, separators=(",", ":")).encode())).decode()
