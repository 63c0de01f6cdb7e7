"""`LeagueService`'s RPCs. `showring web` serves them on a data folder too, where guests can only read."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing
from typing import TYPE_CHECKING, Protocol

from showring.classroom.grades import Marking, league_grades
from showring.classroom.invitations import Mailing, sent_roster
from showring.leagues.model import TARGET, EntrantKey, LeagueDraft, LeagueEdit, UploadPart
from showring.leagues.privacy import SeenLeagues
from showring.leagues.service import LocalLeagues
from showring.limits import check_text
from showring.rpc.wire import leagues as wire
from showring.rpc.wire.fields import given_fields, message_of, read_as
from showring.rpc.wire.matches import checked_setup
from showring.rpc.wire.tournaments import read_people
from showring.server.grpc.access import caller, require_operator_token
from showring.server.tournament.league_feed import LeagueFeed
from showring.v1 import league_pb2 as pb

if TYPE_CHECKING:
    from showring.server.tournament.practice import Practices


class _About(Protocol):
    league: str
    entrant: str


class LeagueServicer:
    def __init__(self, leagues: LocalLeagues, practices: "Practices | None" = None) -> None:
        self._leagues = leagues
        self._practices = practices
        self._feed = LeagueFeed(leagues)

    def CreateLeague(self, request: pb.CreateLeagueRequest) -> pb.CreateLeagueResponse:
        require_operator_token()
        setup = checked_setup(request.setup)
        target = request.target if request.HasField("target") else TARGET
        draft = read_as(LeagueDraft, request, setup=setup, limits=given_fields(request.limits), target=target)
        view = self._leagues.create(draft, request.request_id)
        return pb.CreateLeagueResponse(status=wire.status_message(view))

    def ListLeagues(self, request: pb.ListLeaguesRequest) -> pb.ListLeaguesResponse:
        return pb.ListLeaguesResponse(leagues=[message_of(pb.League, each) for each in self._seen.all()])

    def GetLeague(self, request: pb.GetLeagueRequest) -> pb.GetLeagueResponse:
        return pb.GetLeagueResponse(status=wire.status_message(self._seen.show(request.league)))

    async def WatchLeague(self, request: pb.WatchLeagueRequest) -> AsyncIterator[pb.WatchLeagueResponse]:
        async for news in self._feed.news(request.league, caller.get()):
            yield news

    def EditLeague(self, request: pb.EditLeagueRequest) -> pb.EditLeagueResponse:
        require_operator_token()
        edit = read_as(LeagueEdit, request, limits=given_fields(request.limits))
        consequences, view = self._leagues.edit(request.league, edit, request.preview)
        return pb.EditLeagueResponse(
            consequences=[pb.Consequence(**each._asdict()) for each in consequences],
            status=wire.status_message(view),
        )

    def CloseLeague(self, request: pb.CloseLeagueRequest) -> pb.CloseLeagueResponse:
        return pb.CloseLeagueResponse(status=wire.status_message(self._leagues.close(request.league)))

    def InviteEntrants(self, request: pb.InviteEntrantsRequest) -> pb.InviteEntrantsResponse:
        require_operator_token()
        pages = request.pages and check_text("pages", request.pages, 256)
        notes = list[str]()
        names, roster, withdrawn = list(request.entrants), read_people(request.people), 0
        if request.roster_file:
            roster = sent_roster(request.roster_file, notes.append).people
        mailing = Mailing(self._leagues.reports(request.league), roster, notes.append)
        if request.roster_file:
            names, withdrawn = mailing.choose(names, request.only_new)
        invited = self._leagues.invite(request.league, names, roster, request.real_names, request.preview)
        lines = mailing.lines(invited, pages)
        return pb.InviteEntrantsResponse(
            invitations=[pb.Invitation(**each._asdict()) for each in invited],
            csv="".join(mailing.csv(lines)).encode() if pages else b"",
            withdrawn=withdrawn,
            notes=notes,
        )

    def ListEntrants(self, request: pb.ListEntrantsRequest) -> pb.ListEntrantsResponse:
        require_operator_token()
        reports = self._leagues.reports(request.league)
        return pb.ListEntrantsResponse(entrants=map(wire.report_message, reports))

    def RemoveEntrant(self, request: pb.RemoveEntrantRequest) -> pb.RemoveEntrantResponse:
        self._leagues.remove(EntrantKey(request.league, request.entrant), request.reason)
        return pb.RemoveEntrantResponse()

    def GetGrades(self, request: pb.GetGradesRequest) -> pb.GetGradesResponse:
        require_operator_token()
        marking = Marking(points=dict(request.points), gradebook=request.gradebook, column=request.column)
        found = league_grades(self._leagues, request.league, marking)
        grades = [pb.Grade(**vars(grade)) for grade in found.grades]
        return pb.GetGradesResponse(grades=grades, csv=found.csv, notes=found.notes)

    def GetEntrant(self, request: pb.GetEntrantRequest) -> pb.GetEntrantResponse:
        return wire.entrant_response(self._leagues.entrant(self._who(request)))

    def SubmitBot(self, request: pb.SubmitBotRequest) -> pb.SubmitBotResponse:
        part = UploadPart(*(getattr(request, field) for field in UploadPart._fields))
        submission = self._leagues.receive(self._who(request), part, by_operator=not caller.get().league)
        return pb.SubmitBotResponse(submission=wire.submission_message(submission) if submission else None)

    def GetSubmission(self, request: pb.GetSubmissionRequest) -> pb.GetSubmissionResponse:
        submission = self._leagues.submission(self._who(request), request.number)
        file = message_of(pb.SourceFile, self._leagues.source_file(submission)) if request.with_file else None
        return pb.GetSubmissionResponse(submission=wire.submission_message(submission), file=file)

    def ChooseSubmission(self, request: pb.ChooseSubmissionRequest) -> pb.ChooseSubmissionResponse:
        submission = self._leagues.choose(self._who(request), request.number)
        return pb.ChooseSubmissionResponse(submission=wire.submission_message(submission))

    def DownloadSubmission(
        self, request: pb.DownloadSubmissionRequest
    ) -> Iterator[pb.DownloadSubmissionResponse]:
        for part in self._leagues.zipped(self._who(request), request.number):
            yield pb.DownloadSubmissionResponse(content=part)

    def DownloadLeague(self, request: pb.DownloadLeagueRequest) -> Iterator[pb.DownloadLeagueResponse]:
        require_operator_token()
        for part in self._leagues.zipped_all(request.league):
            yield pb.DownloadLeagueResponse(content=part)

    def ListEntrantLogs(self, request: pb.ListEntrantLogsRequest) -> pb.ListEntrantLogsResponse:
        logs = self._leagues.logs(self._who(request), request.match)
        return pb.ListEntrantLogsResponse(logs=map(wire.log_message, logs))

    async def Practise(self, request: pb.PractiseRequest) -> AsyncIterator[pb.PractiseResponse]:
        asked = wire.read_practice_request(request)
        who, practice = await asyncio.to_thread(
            lambda: self._leagues.plan_practice(self._who(request), asked)
        )
        assert self._practices, "with no workers, no practice is planned"
        async with aclosing(
            self._practices.play(who, practice, asked.matches, request.with_viewer)
        ) as played:
            async for response in played:
                yield response

    @property
    def _seen(self) -> SeenLeagues:
        return SeenLeagues(self._leagues, caller.get().audience)

    def _who(self, request: _About) -> EntrantKey:
        asked, who = EntrantKey(request.league, request.entrant), caller.get()
        if who.league:
            return self._leagues.own(asked, EntrantKey(who.league, who.name))
        require_operator_token()
        return asked
