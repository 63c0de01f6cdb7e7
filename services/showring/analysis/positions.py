"""One position, analysed from the view of the seat to act."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from showring.errors import Forbidden, MatchOver, NotYourTurn
from showring.live.views import LiveMatch, LiveView
from showring.records.model import Record
from showring_engine.analysis import ActionValue, analyse_position, analyse_view
from showring_engine.errors import InputError
from showring_engine.game import unreadable_view
from showring_engine.playout import replay, unpack
from showring_engine.setups import Setup


class LiveSeat(NamedTuple):
    """The position that a seat of a live match is to act in."""

    token: str


class StoredStep(NamedTuple):
    """The position of a finished match before this step."""

    match: str
    step: int


class SeatView(NamedTuple):
    """A position as the seat to act sees it."""

    setup: Setup
    seat: int
    view_json: str
    step: int = 0


PositionSource = LiveSeat | StoredStep | SeatView


@dataclass(frozen=True, kw_only=True)
class PositionAnalysis:
    seat: int
    step: int
    """0 for a bare view."""
    calibrated: bool
    actions: list[ActionValue]
    """First the one to play, and then the others that were weighed, by falling mean."""


def view_for_hint(match: LiveMatch, view: LiveView) -> SeatView:
    """All that a hint may use. Raises unless the seat may have one now."""
    if match.rated:
        raise Forbidden("this match is rated, so it has no hints")
    if view.result:
        raise MatchOver(f"the match ended at step {view.step}")
    if view.seat is None or not view.legal:
        raise NotYourTurn("a hint is for your own turn")
    return SeatView(match.setup, view.seat, json.dumps(view.view), view.step)


def analyse_seat_view(asked: SeatView) -> PositionAnalysis:
    rules, seat = asked.setup.rules, asked.seat
    if not 0 <= seat < asked.setup.players:
        raise InputError(f"this setup has seats 0 to {asked.setup.players - 1}, not {seat}")
    try:
        actions = analyse_view(rules, json.loads(asked.view_json), seat)
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise error if isinstance(error, InputError) else unreadable_view(error) from None
    return PositionAnalysis(
        seat=seat, step=asked.step, calibrated=rules.valuation().calibrated, actions=actions
    )


def analyse_step(record: Record, step: int) -> PositionAnalysis:
    """The action that was played is among those weighed."""
    rules, played = record.outcome.setup.rules, unpack(record.actions)
    if not 0 <= step <= len(played):
        raise InputError(f"this match has steps 0 to {len(played)}, not {step}")
    state = record.start()
    replay(state, played, 0, step)
    actions = analyse_position(state, played[step : step + 1])
    return PositionAnalysis(
        seat=state.to_act() or 0, step=step, calibrated=rules.valuation().calibrated, actions=actions
    )
