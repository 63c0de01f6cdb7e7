"""The engine service's RPCs for analysis."""

import asyncio

from showring.analysis.analyst import Analyst
from showring.backend.interface import Backend
from showring.callers import Right
from showring.errors import Forbidden
from showring.live.service import LivePlay
from showring.rpc.wire import analysis as wire
from showring.server.grpc.access import caller
from showring.v1 import analysis_pb2 as pb


class AnalysisServicer:
    def __init__(self, backend: Backend, play: LivePlay) -> None:
        self._analyst = Analyst(backend, play)

    async def AnalysePosition(
        self, request: pb.AnalysePositionRequest, context: object
    ) -> pb.AnalysePositionResponse:
        if request.view.setup.components_json and Right.INSPECT not in caller.get().rights:
            raise Forbidden("analysing a view with components of its own needs the reader token")
        source = await asyncio.to_thread(wire.read_source, request)
        return wire.position_message(await self._analyst.position(source, caller.get()))

    async def AnalyseMatch(self, request: pb.AnalyseMatchRequest, context: object) -> pb.AnalyseMatchResponse:
        analysis = await self._analyst.match(request.match_id, caller.get())
        return await asyncio.to_thread(wire.analysis_message, analysis)
