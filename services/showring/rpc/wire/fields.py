"""Messages to and from data whose fields have the same names."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from google.protobuf.message import Message

Data = TypeVar("Data")
Sent = TypeVar("Sent", bound=Message)


def message_of(kind: type[Sent], source: object, **converted: object) -> Sent:
    """A message with the fields of `source`, at every depth. What it has no field for stays here."""
    fields = (field for field in kind.DESCRIPTOR.fields if field.name not in converted)
    return kind(**_taken(fields, source), **converted)


def read_as(kind: type[Data], message: Message, **converted: object) -> Data:
    """A dataclass with the fields of a message. Its annotations say what nested messages become."""
    return msgspec.convert(all_fields(message) | converted, kind)


def all_fields(message: Message) -> dict[str, Any]:
    """A message as dicts and lists. A field that may be unset, and is, is None."""
    return {
        field.name: None
        if field.has_presence and not message.HasField(field.name)
        else _plain(getattr(message, field.name))
        for field in message.DESCRIPTOR.fields
    }


def given_fields(message: Message) -> dict[str, Any]:
    """The fields that are set, so that the rest can take a dataclass's defaults."""
    return {field.name: value for field, value in message.ListFields()}


def _taken(fields: Iterable[Any], source: object) -> dict[str, object]:
    """These fields of `source`, with a dict for each nested message. One with no presence is repeated."""
    taken = {}
    for field in fields:
        value = getattr(source, field.name)
        if field.message_type and not isinstance(value, Mapping | None):
            inner = field.message_type.fields
            value = _taken(inner, value) if field.has_presence else [_taken(inner, each) for each in value]
        taken[field.name] = value
    return taken


def _plain(value: Any) -> object:
    if isinstance(value, (str, int, float, bytes)):
        return value
    if isinstance(value, Message):
        return all_fields(value)
    if isinstance(value, Mapping):
        return dict(sorted(value.items()))
    return list(map(_plain, value))
