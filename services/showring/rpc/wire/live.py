"""Live matches, to and from their protobuf messages."""

import json
from typing import Any

from showring.live.creation import BranchPoint, MatchRequest, SeatRequest
from showring.live.views import LiveMatch, LiveView
from showring.records.model import CLIENT_VERSION, Forfeit, Player, Result, compact_json
from showring.rpc.wire.fields import all_fields, message_of
from showring.rpc.wire.matches import checked_deal, checked_setup, setup_message, trusted_setup
from showring.v1 import live_pb2 as pb
from showring_engine.errors import InputError
from showring_engine.setups import Setup


def request_message(request: MatchRequest, request_id: str) -> pb.CreateLiveMatchRequest:
    start: dict[str, Any]
    if isinstance(request.setup, BranchPoint):
        match, step, tokens = request.setup
        start = {"from_match": match, "from_step": _int32(step), "seat_tokens": tokens}
    else:
        start = {"setup": setup_message(request.setup)}
    return pb.CreateLiveMatchRequest(
        **start,
        request_id=request_id,
        players=[
            pb.WantedPlayer(**{"bot" if is_bot else "client": text}) for text, is_bot in request.players
        ],
        keep_order=request.keep_order,
        idle_seconds=_int32(request.idle_seconds),
        seed=request.seed,
        unrated=request.unrated,
        invite=request.invite,
        written_deal_json=request.written_deal,
    )


def _int32(number: int) -> int:
    """A number that does not fit is still out of range for the server, which says so."""
    return min(max(number, -1), 2**31 - 1)


def read_request(message: pb.CreateLiveMatchRequest) -> MatchRequest:
    if not (message.players or message.from_match) or not all(
        player.WhichOneof("kind") for player in message.players
    ):
        raise InputError("give `players`, each with a `client` name or a `bot`")
    return MatchRequest(
        setup=_start(message),
        players=tuple(SeatRequest(each.bot or each.client, each.HasField("bot")) for each in message.players),
        keep_order=message.keep_order,
        idle_seconds=message.idle_seconds,
        seed=message.seed,
        unrated=message.unrated,
        invite=message.invite,
        written_deal=checked_deal(message.written_deal_json),
    )


def _start(message: pb.CreateLiveMatchRequest) -> Setup | BranchPoint:
    if message.from_match:
        if message.setup.ByteSize():
            raise InputError("a branch has its parent's setup, so leave out `setup`")
        return BranchPoint(message.from_match, message.from_step, tuple(message.seat_tokens))
    if message.from_step or message.seat_tokens:
        raise InputError("`from_step` and `seat_tokens` are for a branch, which needs `from_match`")
    message.setup.players = message.setup.players or len(message.players)
    return checked_setup(message.setup)


def read_live_match(message: pb.LiveMatch) -> LiveMatch:
    players = tuple(Player(p.name, p.version, p.version == CLIENT_VERSION) for p in message.players)
    return LiveMatch(**all_fields(message))._replace(setup=trusted_setup(message.setup), players=players)


def view_message(view: LiveView) -> pb.LiveView:
    moves = [{"step": step, "seat": seat, "action": action} for step, seat, action in view.moves]
    view_json = compact_json(view.view)
    return message_of(pb.LiveView, view, view_json=view_json, legal_actions=view.legal, moves=moves)


def read_view(message: pb.LiveView) -> LiveView:
    result = Result(tuple(message.result.ranks), tuple(message.result.scores), message.result.ending)
    return LiveView(
        match_id=message.match_id,
        seat=message.seat if message.HasField("seat") else None,
        step=message.step,
        to_act=message.to_act if message.HasField("to_act") else None,
        view=json.loads(message.view_json),
        legal=message.legal_actions[:],
        moves=[(move.step, move.seat, move.action) for move in message.moves],
        forfeits=tuple(Forfeit(each.seat, each.step, each.reason) for each in message.forfeits),
        result=result if message.HasField("result") else None,
    )
