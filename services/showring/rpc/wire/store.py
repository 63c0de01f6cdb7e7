"""The store's methods on the wire, for the other services. A protocol's annotations decide its JSON."""

from collections.abc import Callable
from functools import cache
from inspect import Signature, isfunction, signature
from typing import Any, NamedTuple

from msgspec import DecodeError
from msgspec.json import Decoder, encode

from showring.internal.v1.store_pb2 import CallRequest, CallResponse
from showring.leagues.store_protocol import LeagueStore, TokenStore
from showring.live.store_protocol import RunningStore
from showring.records.rulings import RulingStore
from showring.tournaments.bot_store import BotStore
from showring.tournaments.connected_names import NameStore
from showring.tournaments.people import PeopleStore
from showring.tournaments.store_protocol import TournamentStore
from showring_engine.errors import InputError

PARTS: dict[str, type] = {
    "tournaments": TournamentStore,
    "running": RunningStore,
    "rulings": RulingStore,
    "bots": BotStore,
    "leagues": LeagueStore,
    "tokens": TokenStore,
    "names": NameStore,
    "people": PeopleStore,
}


class _Method(NamedTuple):
    signature: Signature
    arguments: Decoder[tuple[Any, ...]]
    answer: Decoder[Any]


@cache
def _method(part: str, name: str) -> _Method:
    if part not in PARTS or name.startswith("_") or not isfunction(getattr(PARTS[part], name, None)):
        raise InputError("the store has no such method; do the services run the same version?")
    declared = signature(getattr(PARTS[part], name), eval_str=True)
    _, *taken = (parameter.annotation for parameter in declared.parameters.values())
    kinds: Any = tuple[*taken], declared.return_annotation  # type: ignore[valid-type]
    return _Method(declared, *(Decoder(kind, strict=False) for kind in kinds))


def answer(store: object, request: CallRequest) -> CallResponse:
    """Make the call on the store, which has its tournaments' methods itself and each other part by name."""
    method = _method(request.part, request.method)
    target = store if request.part == "tournaments" else getattr(store, request.part)
    try:
        arguments = method.arguments.decode(request.arguments_json)
    except DecodeError:
        raise InputError(f"these are not the arguments of {request.method}") from None
    return CallResponse(answer_json=encode(getattr(target, request.method)(*arguments)))


class RemotePart:
    """One of `PARTS`, whose every method is a call to the match log."""

    def __init__(self, part: str, send: Callable[[CallRequest], CallResponse]) -> None:
        self._part, self._send = part, send

    def __getattr__(self, name: str) -> Any:
        def call(*given: object, **named: object) -> object:
            method = _method(self._part, name)
            bound = method.signature.bind(self, *given, **named)
            bound.apply_defaults()
            arguments = encode(bound.args[1:])
            response = self._send(CallRequest(part=self._part, method=name, arguments_json=arguments))
            return method.answer.decode(response.answer_json)

        return call
