"""`ServeBot`: giving a bot that dials in its name, and handing its stream to the relay."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from showring.backend.access import Caller, Right
from showring.errors import Conflict
from showring.leagues.model import EntrantKey
from showring.leagues.service import LocalLeagues
from showring.server.grpc.access import caller
from showring.server.tournament.relay import Relay
from showring.server.tournament.tournaments import ServerTournaments
from showring.tournaments.connected_names import NameStore, connected_bot, key_digest
from showring.tournaments.model import Entrant
from showring.v1.serve_bot_pb2 import BotHello, ServeBotRequest, ServeBotResponse
from showring_engine.bots import BUILT_IN
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold


class ServeBotServicer:
    def __init__(
        self, tournaments: ServerTournaments, names: NameStore, relay: Relay, leagues: LocalLeagues
    ) -> None:
        self._leagues = leagues
        self._stored_bots, self._names, self._relay = tournaments.bots, names, relay

    async def ServeBot(
        self, requests: AsyncGenerator[ServeBotRequest, None], context: object
    ) -> AsyncIterator[ServeBotResponse]:
        first = await anext(requests, ServeBotRequest())
        if not first.HasField("hello"):
            raise InputError("the first message must be `hello`")
        bot = await asyncio.to_thread(self._admit, first.hello, caller.get())
        async with aclosing(self._relay.serve(bot.spec, bot.version, requests)) as calls:
            async for call in calls:
                yield call

    def _admit(self, hello: BotHello, who: Caller) -> Entrant:
        """The operator may take a name whose key was lost, but not while its bot is connected."""
        if who.league:
            return self._leagues.dial_in(EntrantKey(who.league, who.name), hello.version, hello.choose)
        bot, digest = connected_bot(hello.name, hello.version), key_digest(hello.key)
        held = [*BUILT_IN, *(stored.entrant.name for stored in self._stored_bots.all())]
        if fold(bot.name) in map(fold, held):
            raise Conflict(f"the server has a bot of its own called {quoted(bot.name)}; choose another name")
        self._names.claim(bot, digest, Right.UNSEAL in who.rights and not self._relay.has(bot.spec))
        return bot
