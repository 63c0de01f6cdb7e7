"""The tournament service's RPCs that only read. `showring web` serves them on a data folder too."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from showring import limits
from showring.callers import Right, require
from showring.errors import Forbidden, NotFound
from showring.rpc.wire import matches
from showring.rpc.wire import tournaments as wire
from showring.server.grpc.access import caller
from showring.sharing.quota import Turns
from showring.sharing.shared_reads import SharedReads
from showring.sharing.threads import working_for
from showring.tournaments.model import State, Tournament
from showring.tournaments.notes import without_places
from showring.tournaments.privacy import TournamentReader, tournaments_seen_by
from showring.v1 import standings_pb2
from showring.v1 import tournament_pb2 as pb
from showring_engine.errors import InputError
from showring_engine.setups import Setup

_WATCH_SECONDS = 0.1


AskStandings = Callable[[Tournament, Sequence[str], bool], "Future[pb.GetStandingsResponse]"]


class ReadingServicer:
    def __init__(self, tournaments: TournamentReader, ask_standings: AskStandings) -> None:
        self._tournaments, self._ask_standings = tournaments, ask_standings
        self._next_reads = SharedReads[Tournament]()
        self._variants = Turns(2)

    @property
    def _seen(self) -> TournamentReader:
        return tournaments_seen_by(self._tournaments, caller.get().audience)

    def GetTournament(self, request: pb.GetTournamentRequest) -> pb.GetTournamentResponse:
        return pb.GetTournamentResponse(tournament=_message(self._seen.get(request.tournament)))

    def ListTournaments(self, request: pb.ListTournamentsRequest) -> pb.ListTournamentsResponse:
        size, found = limits.page_size(request.page_size), self._seen.all()
        rest = found[page_start([each.id for each in found], request.page_token) :]
        page = next(matches.chunks(rest[:size], _weigh), [])
        return pb.ListTournamentsResponse(
            tournaments=map(_message, page),
            next_page_token=page[-1].id if len(page) < len(rest) else "",
        )

    async def WatchTournament(
        self, request: pb.WatchTournamentRequest
    ) -> AsyncIterator[pb.WatchTournamentResponse]:
        now = await asyncio.to_thread(self._seen.get, request.tournament)
        while True:
            if not caller.get().audience.sees(now.private, now.league):
                raise NotFound("this tournament has been made private")
            yield pb.WatchTournamentResponse(tournament=_message(now))
            if now.state != State.RUNNING:
                return
            sent = now
            while now == sent:
                now = await self._next_reads.get(now.id, partial(self._next_read, now.id))

    async def GetStandings(self, request: pb.GetStandingsRequest) -> pb.GetStandingsResponse:
        tournament = await asyncio.to_thread(self._seen.get, request.tournament)
        if request.luck_adjusted and Right.INSPECT not in caller.get().rights:
            raise Forbidden("adjusting for luck needs the reader token")
        if len(request.without) > limits.BOTS:
            raise InputError(f"`without` names at most {limits.BOTS} bots")
        # Each choice of bots to leave out is worked out afresh, in a queue that all callers share.
        async with self._variants.of(working_for.get()) if request.without else nullcontext():
            answer = self._ask_standings(tournament, request.without[:], request.luck_adjusted)
            return await asyncio.wrap_future(answer)

    def GetLadder(self, request: pb.GetLadderRequest) -> pb.GetLadderResponse:
        pool = matches.checked_setup(request.setup)
        if request.rebuild:
            require(Right.ORGANISE, caller.get().rights, "rebuilding the ladders")
        ratings = self._seen.ladder(pool, request.rebuild)
        return pb.GetLadderResponse(ratings=[standings_pb2.Rating(**rating._asdict()) for rating in ratings])

    async def _next_read(self, tournament: str) -> Tournament:
        """The tournament a moment from now."""
        await asyncio.sleep(_WATCH_SECONDS)
        return await asyncio.to_thread(self._tournaments.get, tournament)


def page_start(tokens: list[str], token: str) -> int:
    """The index after the item with this token, or with no token 0."""
    if token and token not in tokens:
        raise InputError("the page token is not one that this server gave")
    return tokens.index(token) + 1 if token else 0


def _message(tournament: Tournament) -> pb.Tournament:
    if Right.OVERSEE not in caller.get().rights:
        tournament = replace(tournament, note=without_places(tournament.note))
    return wire.tournament_message(tournament)


def _weigh(tournament: Tournament) -> tuple[Setup, int]:
    spec = tournament.spec
    return spec.setup, 2000 + len(spec.setup.components_json) + 400 * len(spec.entrants)
