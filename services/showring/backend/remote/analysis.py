"""Analysis on a server."""

from showring.analysis.matches import Analysis
from showring.analysis.positions import PositionAnalysis, PositionSource
from showring.rpc.connection import Connection
from showring.rpc.wire import analysis as wire
from showring.rpc.wire.fields import read_as
from showring.v1.analysis_pb2 import AnalyseMatchRequest
from showring.v1.engine_pb2_grpc import EngineServiceStub

_WAIT_SECONDS = 3600


class RemoteAnalyses:
    def __init__(self, connection: Connection) -> None:
        self._call, self._engine = connection.call, EngineServiceStub(connection.channel)

    def match(self, match: str) -> Analysis:
        request = AnalyseMatchRequest(match_id=match)
        return wire.read_analysis(self._call(self._engine.AnalyseMatch, request, _WAIT_SECONDS))

    def position(self, source: PositionSource) -> PositionAnalysis:
        request = wire.source_message(source)
        return read_as(PositionAnalysis, self._call(self._engine.AnalysePosition, request, _WAIT_SECONDS))
