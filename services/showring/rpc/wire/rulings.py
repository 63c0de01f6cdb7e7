"""Rulings, to and from their protobuf messages."""

from showring.records.rulings import Order, Preview, Ruling, Selector, Share
from showring.rpc.wire.fields import given_fields, message_of
from showring.v1 import ruling_pb2 as pb


def ruling_message(ruling: Ruling) -> pb.Ruling:
    return message_of(pb.Ruling, ruling)


def read_selector(message: pb.MatchSelector) -> Selector:
    given = given_fields(message)
    return Selector(matches=tuple(given.pop("matches", ())), **given)


def read_order(message: pb.RulingOrder) -> Order:
    return Order(**given_fields(message))


def preview_message(preview: Preview) -> pb.VoidPreview:
    return message_of(pb.VoidPreview, preview)


def read_preview(message: pb.VoidPreview) -> Preview:
    shares = tuple(Share(share.tournament, share.label, share.matches) for share in message.shares)
    return Preview(shares, message.already_voided, message.last_position)
