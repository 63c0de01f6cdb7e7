"""Tournaments on a server, through its public RPCs."""

import secrets
from collections.abc import Generator, Sequence

from showring.backend.remote.bots import RemoteBots
from showring.ratings.ladder import Rating
from showring.records.audience import OPERATOR, Audience
from showring.rpc.connection import Connection
from showring.rpc.wire.fields import message_of
from showring.rpc.wire.matches import setup_message
from showring.rpc.wire.tournaments import people_messages, read_people, read_standings, read_tournament
from showring.tournaments.model import Tournament
from showring.tournaments.organising import Draft, check_draft
from showring.tournaments.people import Person
from showring.tournaments.standings.model import Standings
from showring.v1 import tournament_pb2 as pb
from showring.v1.tournament_pb2_grpc import TournamentServiceStub
from showring_engine.errors import InputError
from showring_engine.setups import Setup


class RemoteTournaments:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._call, self._stream = connection.call, connection.stream
        self._bots = RemoteBots(connection)
        self._service = TournamentServiceStub(connection.channel)

    def all(self) -> list[Tournament]:
        found, request = list[Tournament](), pb.ListTournamentsRequest(page_size=1000)
        while True:
            page = self._call(self._service.ListTournaments, request)
            found += map(read_tournament, page.tournaments)
            if not page.next_page_token:
                return found
            request.page_token = page.next_page_token

    def get(self, name_or_id: str) -> Tournament:
        request = pb.GetTournamentRequest(tournament=name_or_id)
        return read_tournament(self._call(self._service.GetTournament, request).tournament)

    def standings(
        self, name_or_id: str, without: Sequence[str] = (), luck_adjusted: bool = False
    ) -> Standings:
        request = pb.GetStandingsRequest(tournament=name_or_id, without=without, luck_adjusted=luck_adjusted)
        return read_standings(self._call(self._service.GetStandings, request, timeout=3600).standings)

    def ladder(self, pool: Setup, rebuild: bool = False, audience: Audience = OPERATOR) -> list[Rating]:
        request = pb.GetLadderRequest(setup=setup_message(pool), rebuild=rebuild)
        call = self._connection.on_behalf_of(audience).call
        ratings = call(self._service.GetLadder, request, timeout=3600).ratings
        return [Rating(r.bot, r.version, r.elo, r.matches, r.current) for r in ratings]

    def start(self, draft: Draft) -> tuple[Tournament, list[str]]:
        check_draft(draft)
        bots = [bot for bot in draft.bots if isinstance(bot, str)]
        if draft.send_files or len(bots) < len(draft.bots):
            bots = self._bots.send(draft.bots, draft.folder, duel=draft.plan.format == "duel")
        request_id = draft.request_id or secrets.token_hex(16)
        try:
            people = people_messages(draft.people)
            request = message_of(
                pb.CreateTournamentRequest, draft, request_id=request_id, bots=bots, people=people
            )
        except ValueError as error:
            raise InputError(f"the tournament cannot be sent: {error}") from None
        created = self._call(self._service.CreateTournament, request)
        return read_tournament(created.tournament), list(created.warnings)

    def people(self, name_or_id: str) -> list[Person]:
        request = pb.ListPeopleRequest(tournament=name_or_id)
        return list(read_people(self._call(self._service.ListPeople, request).people))

    def resume(self, name_or_id: str, sandbox: bool | None = None) -> Tournament:
        request = pb.ResumeTournamentRequest(tournament=name_or_id)
        return read_tournament(self._call(self._service.ResumeTournament, request).tournament)

    def cancel(self, name_or_id: str) -> Tournament:
        request = pb.CancelTournamentRequest(tournament=name_or_id)
        return read_tournament(self._call(self._service.CancelTournament, request).tournament)

    def follow(self, tournament: Tournament) -> Generator[Tournament, None, None]:
        request = pb.WatchTournamentRequest(tournament=tournament.id)
        for update in self._stream(self._service.WatchTournament, lambda: request):
            yield read_tournament(update.tournament)
