"""A record unrolled into the positions that it passed through."""

from collections.abc import Iterator
from typing import NamedTuple

from showring.records.model import Record
from showring_engine.errors import InputError
from showring_engine.game import Json, State
from showring_engine.history import Step, step_of
from showring_engine.playout import replay, unpack


class Position(NamedTuple):
    step: int
    to_act: int | None
    state: Json
    legal: list[str]
    action: str | None
    """What was played from here. None at the last position."""


def origin_sentence(record: Record) -> str:
    """What to know of a match that was played on from a replay, or has a written deal. Otherwise nothing."""
    sentences = []
    if record.from_match:
        origin = f"step {record.from_step} of match {record.from_match[:8]}"
        sentences.append(f"Played on from {origin}, whose players made the earlier actions.")
    if record.written_deal:
        sentences.append("It has a written deal, so it is not rated.")
    return " ".join(sentences)


def at_step(record: Record, step: int) -> tuple[State, list[Step]]:
    """The state after this many actions, and the step of each."""
    state, history = record.start(), []
    for action in unpack(record.actions)[:step]:
        history.append(step_of(state, state.to_act() or 0, action))
        state.apply(action)
    return state, history


def positions(record: Record, seat: int | None = None, start: int = 0) -> Iterator[Position]:
    """Every position from step `start` to the end, in full or as one seat saw it."""
    setup, actions = record.outcome.setup, unpack(record.actions)
    if seat is not None and not 0 <= seat < setup.players:
        raise InputError(f"this match has seats 0 to {setup.players - 1}, not {seat}")
    if not 0 <= start <= len(actions):
        raise InputError(f"this match has steps 0 to {len(actions)}, not {start}")
    rules = setup.rules
    state = record.start()
    replay(state, actions, 0, start)
    for step in range(start, len(actions) + 1):
        view = state.full_view() if seat is None else state.view(seat)
        if step == len(actions):
            yield Position(step, None, view, [], None)
            return
        to_act = state.to_act()
        legal = (
            [rules.action_text(action) for action in state.legal_actions()] if seat in (None, to_act) else []
        )
        _, told = step_of(state, to_act or 0, actions[step]).seen_by(to_act if seat is None else seat)
        yield Position(step, to_act, view, legal, told)
        replay(state, actions, step, step + 1)
