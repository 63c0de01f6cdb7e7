"""A record unrolled into the positions that it passed through."""

from collections.abc import Iterator
from functools import partial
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
    state = record.start()
    return state, list(played_on(state, unpack(record.actions)[:step]))


def played_on(state: State, actions: list[int], start: int = 0) -> Iterator[Step]:
    """The step of each action from `start` on. It is made on `state` once its step has been taken."""
    for step in range(start, len(actions)):
        yield step_of(state, state.to_act() or 0, actions[step])
        replay(state, actions, step, step + 1)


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
    view = state.full_view if seat is None else partial(state.view, seat)
    for step, made in enumerate(played_on(state, actions, start), start):
        legal = list(map(rules.action_text, state.legal_actions())) if seat in (None, made.seat) else []
        _, told = made.seen_by(made.seat if seat is None else seat)
        yield Position(step, made.seat, view(), legal, told)
    yield Position(len(actions), None, view(), [], None)
