"""The tournament service's RPCs for corrections."""

import logging

from showring.records.rulings import Order, Ruling, Rulings, Selector
from showring.rpc.wire.fields import given_fields, message_of, read_as
from showring.v1 import ruling_pb2 as pb

logger = logging.getLogger(__name__)


class RulingServicer:
    def __init__(self, rulings: Rulings) -> None:
        self._rulings = rulings

    def VoidMatches(self, request: pb.VoidMatchesRequest) -> pb.VoidMatchesResponse:
        selector = read_as(Selector, request.selector)
        if request.preview:
            preview = self._rulings.preview(selector, request.replay)
            return pb.VoidMatchesResponse(preview=message_of(pb.VoidPreview, preview))
        order = Order(**given_fields(request.order))
        ruling = self._rulings.void(selector, order, request.replay, request.up_to_position)
        return pb.VoidMatchesResponse(ruling=_announced(ruling))

    def ListRulings(self, request: pb.ListRulingsRequest) -> pb.ListRulingsResponse:
        return pb.ListRulingsResponse(rulings=[message_of(pb.Ruling, each) for each in self._rulings.all()])

    def UndoRuling(self, request: pb.UndoRulingRequest) -> pb.UndoRulingResponse:
        ruling = self._rulings.undo(request.number, Order(**given_fields(request.order)))
        return pb.UndoRulingResponse(ruling=_announced(ruling))

    def DeleteTournament(self, request: pb.DeleteTournamentRequest) -> pb.DeleteTournamentResponse:
        ruling = self._rulings.delete(request.tournament, Order(**given_fields(request.order)))
        return pb.DeleteTournamentResponse(ruling=_announced(ruling))

    def Publish(self, request: pb.PublishRequest) -> pb.PublishResponse:
        ruling = self._rulings.publish(request.name, Order(**given_fields(request.order)), request.undo)
        return pb.PublishResponse(ruling=_announced(ruling))


def _announced(ruling: Ruling) -> pb.Ruling:
    logger.info("ruling %d was made: %s", ruling.number, ruling.kind, extra={"count": ruling.matches})
    return message_of(pb.Ruling, ruling)
