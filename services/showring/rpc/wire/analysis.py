"""Analyses, to and from their protobuf messages."""

from showring.analysis.matches import Analysis
from showring.analysis.moments import seats_reasons
from showring.analysis.positions import LiveSeat, PositionSource, SeatView, StoredStep
from showring.rpc.wire.fields import all_fields, message_of, read_as
from showring.rpc.wire.matches import checked_setup
from showring.v1 import analysis_pb2 as pb
from showring_engine.errors import InputError


def source_message(source: PositionSource) -> pb.AnalysePositionRequest:
    try:
        if isinstance(source, LiveSeat):
            return pb.AnalysePositionRequest(seat_token=source.token)
        if isinstance(source, StoredStep):
            return pb.AnalysePositionRequest(match_id=source.match, step=source.step)
        return pb.AnalysePositionRequest(view=message_of(pb.SeatView, source))
    except ValueError as error:
        raise InputError(f"the position cannot be sent: {error}") from None


def read_source(message: pb.AnalysePositionRequest) -> PositionSource:
    if message.match_id:
        return StoredStep(message.match_id, message.step)
    if message.step:
        raise InputError("`step` goes with a match_id")
    if message.seat_token:
        return LiveSeat(message.seat_token)
    if message.HasField("view"):
        return SeatView(checked_setup(message.view.setup), message.view.seat, message.view.view_json)
    raise InputError("give a seat_token, a match_id and a step, or a view")


def analysis_message(analysis: Analysis) -> pb.AnalyseMatchResponse:
    return message_of(pb.AnalyseMatchResponse, analysis, reasons=seats_reasons(analysis))


def read_analysis(message: pb.AnalyseMatchResponse) -> Analysis:
    """An empty list of luck stands for None."""
    steps = [all_fields(step) | {"luck": step.luck[:] or None} for step in message.steps]
    return read_as(Analysis, message, steps=steps, set_up_luck=message.set_up_luck[:] or None)
