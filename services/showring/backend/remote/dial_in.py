"""Serving a bot from this machine, over one stream that it opens to the server."""

import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any

import grpc

from showring.bots.entrants import enter
from showring.bots.storing import store_entrants
from showring.errors import Busy, Unavailable
from showring.referee.seats.lineup import Lineup, line_up
from showring.referee.serving import BotServer
from showring.rpc.connection import Connection
from showring.rpc.statuses import error_of
from showring.store.store import Store
from showring.tournaments.bot_store import BotStore
from showring.tournaments.model import BotLimits
from showring.v1.serve_bot_pb2 import BotAnswer, BotHello, ServeBotRequest
from showring.v1.tournament_pb2_grpc import TournamentServiceStub
from showring_engine.errors import InputError, quoted
from showring_engine.registry import game_ids, load_game
from showring_engine.setups import make_setup

_PAUSE_SECONDS = 0.5


def serve_bot(connection: Connection, spec: str, name: str, tell: Callable[[str], None]) -> None:
    """Serve until the server refuses, or this host fails. Once connected, it dials again after any outage."""
    with (
        TemporaryDirectory(prefix="showring-connect-") as folder,
        closing(Store.open(Path(folder))) as copies,
    ):
        _serve(connection, _lineup(spec, name, copies.bots), tell)


def _lineup(spec: str, name: str, copies: BotStore) -> Lineup:
    """The bot, copied and built, so that editing its files changes nothing until it is connected again."""
    found = enter([spec])
    store_entrants(copies, found)
    if len(found) != 1:
        raise InputError(f"{quoted(spec)} holds {len(found)} bots, and only one can be connected")
    entrant = replace(found[0], name=name or found[0].name)
    game = load_game(game_ids()[0])  # Any will do: each call says which is played.
    setup = make_setup(game.id, game.min_players)
    lineup = line_up(setup, [entrant], BotLimits(sandbox=False), packages=copies)
    if not entrant.is_built_in:
        lineup.program(entrant)
    return lineup


def _serve(connection: Connection, lineup: Lineup, tell: Callable[[str], None]) -> None:
    [entrant] = lineup.entrants
    hello = BotHello(name=entrant.name, version=entrant.version, key=_key(), choose=True)
    stub, welcome = TournamentServiceStub(connection.channel), f"is connected to {connection.address}"
    away_since, is_connected, has_connected = None, False, False
    faults: list[BaseException] = []
    with closing(BotServer(lineup, tell)) as bot:
        while not faults:
            outbox = SimpleQueue[ServeBotRequest | None]()
            outbox.put(ServeBotRequest(hello=hello))
            calls: Any = stub.ServeBot(iter(outbox.get, None), metadata=connection.metadata)
            try:
                for call in calls:
                    if not is_connected:
                        is_connected = has_connected = True
                        hello.choose = False
                        tell(f"{entrant.name} (version {entrant.version}) {welcome}.")
                    elif answer := bot.take(call):
                        answer.add_done_callback(partial(_send, outbox, faults))
            except grpc.RpcError as failure:
                if not has_connected:
                    away_since = connection.wait_or_raise(failure, away_since)
                elif not isinstance(error := error_of(failure, connection.address), Unavailable | Busy):
                    raise error from None
            finally:
                outbox.put(None)
                calls.cancel()
            if is_connected and not faults:
                tell("The connection was lost. Dialling again.")
            is_connected = False
            time.sleep(_PAUSE_SECONDS)
    raise faults[0]


def _send(
    outbox: SimpleQueue[ServeBotRequest | None], faults: list[BaseException], done: Future[BotAnswer | None]
) -> None:
    if fault := done.exception():
        faults.append(fault)
        outbox.put(None)
    elif answer := done.result():
        outbox.put(ServeBotRequest(answer=answer))


def _key() -> str:
    """This account's claim to the names that it connects under. It is made on first use."""
    path = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "showring", "connect-key")
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        fresh = path.with_suffix(f".{os.getpid()}")
        fresh.touch(0o600)
        fresh.write_text(secrets.token_hex(16))
        with suppress(FileExistsError):
            os.link(fresh, path)
        fresh.unlink()
    return path.read_text().strip()
