"""The tournament service's RPCs for corrections."""

import logging

from showring.records.rulings import Ruling, Rulings
from showring.rpc.wire import rulings as wire
from showring.v1 import ruling_pb2 as pb

logger = logging.getLogger(__name__)


class RulingServicer:
    def __init__(self, rulings: Rulings) -> None:
        self._rulings = rulings

    def VoidMatches(self, request: pb.VoidMatchesRequest, context: object) -> pb.VoidMatchesResponse:
        selector = wire.read_selector(request.selector)
        if request.preview:
            preview = self._rulings.preview(selector, request.replay)
            return pb.VoidMatchesResponse(preview=wire.preview_message(preview))
        order = wire.read_order(request.order)
        ruling = self._rulings.void(selector, order, request.replay, request.up_to_position)
        return pb.VoidMatchesResponse(ruling=_announced(ruling))

    def ListRulings(self, request: pb.ListRulingsRequest, context: object) -> pb.ListRulingsResponse:
        return pb.ListRulingsResponse(rulings=map(wire.ruling_message, self._rulings.all()))

    def UndoRuling(self, request: pb.UndoRulingRequest, context: object) -> pb.UndoRulingResponse:
        ruling = self._rulings.undo(request.number, wire.read_order(request.order))
        return pb.UndoRulingResponse(ruling=_announced(ruling))

    def DeleteTournament(
        self, request: pb.DeleteTournamentRequest, context: object
    ) -> pb.DeleteTournamentResponse:
        ruling = self._rulings.delete(request.tournament, wire.read_order(request.order))
        return pb.DeleteTournamentResponse(ruling=_announced(ruling))

    def Publish(self, request: pb.PublishRequest, context: object) -> pb.PublishResponse:
        ruling = self._rulings.publish(request.name, wire.read_order(request.order), request.undo)
        return pb.PublishResponse(ruling=_announced(ruling))


def _announced(ruling: Ruling) -> pb.Ruling:
    logger.info("ruling %d was made: %s", ruling.number, ruling.kind, extra={"count": ruling.matches})
    return wire.ruling_message(ruling)
