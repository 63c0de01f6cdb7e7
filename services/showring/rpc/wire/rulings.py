"""Rulings, to and from their protobuf messages."""

from dataclasses import asdict

from showring.records.rulings import Order, Preview, Ruling, Selector, Share
from showring.rpc.wire.fields import given_fields, read_as
from showring.v1 import ruling_pb2 as pb


def ruling_message(ruling: Ruling) -> pb.Ruling:
    return pb.Ruling(**asdict(ruling))


def read_ruling(message: pb.Ruling) -> Ruling:
    return read_as(Ruling, message)


def selector_message(selector: Selector) -> pb.MatchSelector:
    return pb.MatchSelector(**asdict(selector))


def read_selector(message: pb.MatchSelector) -> Selector:
    given = given_fields(message)
    return Selector(matches=tuple(given.pop("matches", ())), **given)


def order_message(order: Order) -> pb.RulingOrder:
    return pb.RulingOrder(**asdict(order))


def read_order(message: pb.RulingOrder) -> Order:
    return Order(**given_fields(message))


def preview_message(preview: Preview) -> pb.VoidPreview:
    return pb.VoidPreview(
        shares=[pb.VoidPreview.Share(**share._asdict()) for share in preview.shares],
        already_voided=preview.already_voided,
        last_position=preview.last_position,
    )


def read_preview(message: pb.VoidPreview) -> Preview:
    shares = tuple(Share(share.tournament, share.label, share.matches) for share in message.shares)
    return Preview(shares, message.already_voided, message.last_position)
