"""Rulings on a server, through its public RPCs."""

from showring.errors import NotFound
from showring.records.rulings import Order, Preview, Ruling, Selector
from showring.rpc.connection import Connection
from showring.rpc.wire.fields import message_of, read_as
from showring.v1 import ruling_pb2 as pb
from showring.v1.tournament_pb2_grpc import TournamentServiceStub


class RemoteRulings:
    def __init__(self, connection: Connection) -> None:
        self._call = connection.call
        self._service = TournamentServiceStub(connection.channel)

    def preview(self, selector: Selector, replay: bool = False) -> Preview:
        chosen = message_of(pb.MatchSelector, selector)
        request = pb.VoidMatchesRequest(selector=chosen, replay=replay, preview=True)
        return read_as(Preview, self._call(self._service.VoidMatches, request).preview)

    def void(self, selector: Selector, order: Order, replay: bool = False, up_to: int = 0) -> Ruling:
        request = pb.VoidMatchesRequest(
            selector=message_of(pb.MatchSelector, selector),
            order=message_of(pb.RulingOrder, order),
            replay=replay,
            up_to_position=up_to,
        )
        return read_as(Ruling, self._call(self._service.VoidMatches, request).ruling)

    def undo(self, number: int, order: Order) -> Ruling:
        if not 0 < number < 1 << 31:
            raise NotFound(f"there is no ruling {number}")
        request = pb.UndoRulingRequest(number=number, order=message_of(pb.RulingOrder, order))
        return read_as(Ruling, self._call(self._service.UndoRuling, request).ruling)

    def delete(self, tournament: str, order: Order) -> Ruling:
        request = pb.DeleteTournamentRequest(tournament=tournament, order=message_of(pb.RulingOrder, order))
        return read_as(Ruling, self._call(self._service.DeleteTournament, request).ruling)

    def publish(self, name_or_id: str, order: Order, undo: bool = False) -> Ruling:
        request = pb.PublishRequest(name=name_or_id, undo=undo, order=message_of(pb.RulingOrder, order))
        return read_as(Ruling, self._call(self._service.Publish, request).ruling)

    def all(self) -> list[Ruling]:
        listed = self._call(self._service.ListRulings, pb.ListRulingsRequest())
        return [read_as(Ruling, ruling) for ruling in listed.rulings]
