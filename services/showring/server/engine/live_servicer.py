"""The engine service's RPCs for live matches."""

import asyncio
import json
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Iterator

from showring import errors, metrics
from showring.callers import Right
from showring.live.service import LivePlay
from showring.live.views import Viewpoint
from showring.rpc.wire.fields import message_of
from showring.rpc.wire.live import read_request, view_message
from showring.server.grpc.access import caller
from showring.v1 import live_pb2 as pb
from showring_engine.errors import IllegalAction, InputError, UnreadableAction

_REFUSALS = (
    IllegalAction,
    UnreadableAction,
    errors.NotYourTurn,
    errors.StaleStep,
    errors.MatchOver,
    errors.BadSeatToken,
)


class LiveServicer:
    def __init__(self, play: LivePlay) -> None:
        self._play = play
        for refusal in _REFUSALS:
            metrics.MOVES_REFUSED.labels(refusal.reason)

    async def CreateLiveMatch(self, request: pb.CreateLiveMatchRequest) -> pb.CreateLiveMatchResponse:
        if request.setup.components_json and Right.PLAY_FREELY not in caller.get().rights:
            raise errors.Forbidden("with no token, a match has the built-in components")
        wanted = await asyncio.to_thread(read_request, request)
        request_id = request.request_id or secrets.token_hex(16)
        match, tickets = await self._play.create(wanted, request_id, caller.get())
        return pb.CreateLiveMatchResponse(
            match=message_of(pb.LiveMatch, match),
            tickets=[pb.SeatTicket(seat=seat, seat_token=token) for seat, token in tickets],
        )

    async def ClaimSeat(self, request: pb.ClaimSeatRequest) -> pb.ClaimSeatResponse:
        return pb.ClaimSeatResponse(seat_token=await self._play.claim(request.invitation, request.request_id))

    async def GetView(self, request: pb.GetViewRequest) -> pb.GetViewResponse:
        viewpoint = Viewpoint(request.seat_token, request.match_id, request.from_step)
        match, view = await self._play.view(viewpoint)
        return pb.GetViewResponse(match=message_of(pb.LiveMatch, match), view=view_message(view))

    async def SubmitAction(self, request: pb.SubmitActionRequest) -> pb.SubmitActionResponse:
        try:
            view = await self._play.act(request.seat_token, request.step, request.action, caller.get().rights)
        except _REFUSALS as error:
            metrics.MOVES_REFUSED.labels(error.reason).inc()
            raise
        return pb.SubmitActionResponse(view=view_message(view))

    async def Resign(self, request: pb.ResignRequest) -> pb.ResignResponse:
        return pb.ResignResponse(
            view=view_message(await self._play.resign(request.seat_token, caller.get().rights))
        )

    async def AbortLiveMatch(self, request: pb.AbortLiveMatchRequest) -> pb.AbortLiveMatchResponse:
        await self._play.abort(request.match_id, request.seat_tokens, caller.get().rights)
        return pb.AbortLiveMatchResponse()

    async def Play(self, requests: AsyncGenerator[pb.PlayRequest, None]) -> AsyncIterator[pb.PlayResponse]:
        join = (await anext(requests, pb.PlayRequest())).join
        if not join.seat_token:
            raise InputError("the first message must be `join`, with a seat token")
        feed = await self._play.feed(Viewpoint(join.seat_token, from_step=join.from_step))
        reading = asyncio.ensure_future(anext(requests, None))
        try:
            with feed.following():
                while not feed.ended:
                    if feed.behind:
                        yield pb.PlayResponse(view=view_message(await feed.next_view()))
                    elif not reading.done():
                        await asyncio.wait(
                            (feed.cached.changed, reading), return_when=asyncio.FIRST_COMPLETED
                        )
                    elif (request := reading.result()) is None:
                        return
                    else:
                        if refusal := await self._refusal_of(request, join.seat_token):
                            yield pb.PlayResponse(refusal=refusal)
                        reading = asyncio.ensure_future(anext(requests, None))
        finally:
            if not reading.cancel() and not reading.cancelled():
                reading.exception()

    async def WatchLiveMatch(
        self, request: pb.WatchLiveMatchRequest
    ) -> AsyncIterator[pb.WatchLiveMatchResponse]:
        feed = await self._play.feed(Viewpoint(request.seat_token, request.match_id, request.from_step))
        while not feed.ended:
            if request.include_earlier:
                view, earlier = await feed.next_with_earlier()
            else:
                view, earlier = await feed.next_view(), []
            board = feed.cached.match.state.rules.board(view.view) if request.include_board else ""
            yield pb.WatchLiveMatchResponse(
                view=view_message(view), board=board, earlier_views_json=map(json.dumps, earlier)
            )

    def ListLiveMatches(self, request: pb.ListLiveMatchesRequest) -> Iterator[pb.ListLiveMatchesResponse]:
        for match in self._play.all(request.player, request.request_id):
            yield pb.ListLiveMatchesResponse(match=message_of(pb.LiveMatch, match))

    async def _refusal_of(self, request: pb.PlayRequest, seat_token: str) -> pb.PlayResponse.Refusal | None:
        try:
            if request.HasField("move"):
                await self._play.move(seat_token, request.move.step, request.move.action, caller.get().rights)
            elif request.HasField("resign"):
                await self._play.resign(seat_token, caller.get().rights)
            else:
                raise InputError("after `join`, each message is a `move` or `resign`")
        except _REFUSALS as error:
            if request.HasField("move"):
                metrics.MOVES_REFUSED.labels(error.reason).inc()
            return pb.PlayResponse.Refusal(step=request.move.step, reason=error.reason, message=str(error))
        return None
