"""The tournament service's RPCs."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from showring import limits
from showring.bots.packages import File
from showring.callers import Caller, Right
from showring.leagues.model import EntrantKey
from showring.leagues.service import LocalLeagues
from showring.records.rulings import Rulings
from showring.rpc.wire import matches
from showring.rpc.wire import tournaments as wire
from showring.rpc.wire.fields import given_fields, message_of
from showring.server.grpc.access import caller, require_operator_token
from showring.server.tournament.reading_servicer import ReadingServicer, page_start
from showring.server.tournament.relay import Relay
from showring.server.tournament.ruling_servicer import RulingServicer
from showring.server.tournament.tournaments import ServerTournaments
from showring.tournaments import organising
from showring.tournaments.model import FORMATS, BotLimits, Entrant, Plan
from showring.v1 import tournament_pb2 as pb
from showring.v1.serve_bot_pb2 import BotHello, ServeBotRequest, ServeBotResponse
from showring_engine.errors import InputError
from showring_engine.names import pick


class TournamentServicer(ReadingServicer, RulingServicer):
    _tournaments: ServerTournaments

    def __init__(
        self, tournaments: ServerTournaments, rulings: Rulings, relay: Relay, leagues: LocalLeagues
    ) -> None:
        ReadingServicer.__init__(self, tournaments, tournaments.ask_standings)
        RulingServicer.__init__(self, rulings)
        self._bots, self._relay, self._leagues = tournaments.bots, relay, leagues

    def CreateTournament(self, request: pb.CreateTournamentRequest) -> pb.CreateTournamentResponse:
        if len(request.bots) > limits.BOTS or any(len(bot) > 4 * limits.NAME_LENGTH for bot in request.bots):
            raise InputError(f"a tournament has at most {limits.BOTS} bots, each named in a few words")
        plan = given_fields(request.plan)
        plan["format"] = pick("format", plan.get("format", FORMATS[0]), FORMATS)
        draft = organising.Draft(
            setup=matches.checked_setup(request.setup),
            bots=tuple(request.bots),
            plan=Plan(**plan),
            limits=BotLimits(**given_fields(request.limits)),
            name=request.name.strip(),
            seed=request.seed,
            request_id=request.request_id,
            seeded_from=request.seeded_from,
            top=request.top,
            for_class=request.for_class,
            people=wire.read_people(request.people),
            public=request.public,
        )
        if draft.private or draft.people:
            require_operator_token()
        tournament, warnings = self._tournaments.start(draft)
        return pb.CreateTournamentResponse(tournament=wire.tournament_message(tournament), warnings=warnings)

    def ListPeople(self, request: pb.ListPeopleRequest) -> pb.ListPeopleResponse:
        if people := self._tournaments.people(request.tournament):
            require_operator_token()
        return pb.ListPeopleResponse(people=wire.people_messages(people))

    def CancelTournament(self, request: pb.CancelTournamentRequest) -> pb.CancelTournamentResponse:
        return pb.CancelTournamentResponse(
            tournament=wire.tournament_message(self._tournaments.cancel(request.tournament))
        )

    def ResumeTournament(self, request: pb.ResumeTournamentRequest) -> pb.ResumeTournamentResponse:
        tournament = self._tournaments.resume(request.tournament)
        return pb.ResumeTournamentResponse(tournament=wire.tournament_message(tournament))

    def ListBots(self, request: pb.ListBotsRequest) -> pb.ListBotsResponse:
        bots = self._bots.in_folders_seen_by(caller.get().audience)
        return pb.ListBotsResponse(bots=[message_of(pb.Entrant, bot) for bot in bots])

    def ListStoredBots(self, request: pb.ListStoredBotsRequest) -> pb.ListStoredBotsResponse:
        size = limits.page_size(request.page_size)
        found = self._bots.stored_seen_by(caller.get().audience, request.name)
        tokens = [f"{bot.entrant.name}@{bot.entrant.version}" for bot in found]
        start = page_start(tokens, request.page_token)
        end = start + size
        bots = [
            pb.StoredBot(**bot.player._asdict(), current=current, stored_at=stored_at)
            for bot, current, stored_at in found[start:end]
        ]
        return pb.ListStoredBotsResponse(
            bots=bots, next_page_token=tokens[end - 1] if end < len(found) else ""
        )

    def StoreBotPiece(self, request: pb.StoreBotPieceRequest) -> pb.StoreBotPieceResponse:
        return pb.StoreBotPieceResponse(digest=self._bots.add_piece(request.content))

    def StoreBot(self, request: pb.StoreBotRequest) -> pb.StoreBotResponse:
        files = [File(file.path, file.executable, list(file.pieces)) for file in request.files]
        bot = self._bots.upload(request.name.strip(), files, request.main)
        return pb.StoreBotResponse(bot=message_of(pb.Entrant, bot))

    async def ServeBot(
        self, requests: AsyncGenerator[ServeBotRequest, None]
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
        is_operator = Right.UNSEAL in who.rights
        return self._bots.dial_in(
            hello.name, hello.version, hello.key, lambda spec: is_operator and not self._relay.has(spec)
        )
