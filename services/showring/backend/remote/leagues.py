"""Leagues on a server, through its public RPCs."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from showring.leagues.admission import check_size
from showring.leagues.model import (
    Consequence,
    EntrantKey,
    Invitation,
    League,
    LeagueDraft,
    LeagueEdit,
    OwnLog,
    Submission,
)
from showring.leagues.practice import PracticeRequest, Practised, check_request
from showring.leagues.reports import EntrantReport
from showring.leagues.views import Edited, EntrantView, LeagueNews, LeagueView
from showring.limits import UPLOAD_PART_BYTES
from showring.records.rulings import Ruling
from showring.rpc.connection import Connection
from showring.rpc.wire import leagues as wire
from showring.rpc.wire.fields import all_fields, message_of, read_as
from showring.rpc.wire.tournaments import people_messages
from showring.tournaments.model import BotLimits
from showring.tournaments.organising import check_limits
from showring.tournaments.people import Person
from showring.v1 import league_pb2 as pb
from showring.v1.league_pb2_grpc import LeagueServiceStub

_TRYING_SECONDS = 1800
"""For a call that waits while each of the organiser's anchors is built and tried."""


class RemoteLeagues:
    def __init__(self, connection: Connection) -> None:
        self._call, self._stream = connection.call, connection.stream
        self._service = LeagueServiceStub(connection.channel)

    def all(self) -> list[League]:
        listed = self._call(self._service.ListLeagues, pb.ListLeaguesRequest())
        return list(map(wire.read_league, listed.leagues))

    def show(self, league: str) -> LeagueView:
        return wire.read_status(
            self._call(self._service.GetLeague, pb.GetLeagueRequest(league=league)).status
        )

    def watch(self, league: str) -> Iterator[LeagueNews]:
        """After a break the server says again how things stand, and what was told before is left out."""
        request = pb.WatchLeagueRequest(league=league)
        told: set[Submission | Ruling] = set()
        for news in self._stream(self._service.WatchLeague, lambda: request):
            status = wire.read_status(news.status) if news.HasField("status") else None
            if status:
                request.league = status.league.id
            verdicts = [read_as(Submission, each) for each in news.verdicts]
            rulings = [read_as(Ruling, each) for each in news.rulings]
            yield LeagueNews(
                status=status,
                verdicts=tuple(each for each in verdicts if each not in told),
                rulings=tuple(each for each in rulings if each not in told),
            )
            told.update(verdicts, rulings)

    def create(self, draft: LeagueDraft, request_id: str = "") -> LeagueView:
        check_limits(draft.limits)
        request = message_of(pb.CreateLeagueRequest, draft, request_id=request_id or secrets.token_hex(16))
        return wire.read_status(self._call(self._service.CreateLeague, request, _TRYING_SECONDS).status)

    def edit(self, league: str, edit: LeagueEdit, preview: bool = False) -> Edited:
        check_limits(BotLimits(**edit.limits))
        request = pb.EditLeagueRequest(**asdict(edit), league=league, preview=preview)
        answer = self._call(self._service.EditLeague, request, _TRYING_SECONDS)
        consequences = [Consequence(**all_fields(each)) for each in answer.consequences]
        return Edited(consequences, wire.read_status(answer.status))

    def close(self, league: str) -> LeagueView:
        request = pb.CloseLeagueRequest(league=league)
        return wire.read_status(self._call(self._service.CloseLeague, request).status)

    def invite(
        self, league: str, names: Sequence[str], roster: Sequence[Person] = (), real_names: bool = False
    ) -> list[Invitation]:
        request = pb.InviteEntrantsRequest(
            league=league, entrants=names, people=people_messages(roster), real_names=real_names
        )
        invited = self._call(self._service.InviteEntrants, request)
        return [Invitation(**all_fields(each)) for each in invited.invitations]

    def reports(self, league: str) -> list[EntrantReport]:
        listed = self._call(self._service.ListEntrants, pb.ListEntrantsRequest(league=league))
        return list(map(wire.read_report, listed.entrants))

    def remove(self, who: EntrantKey, reason: str) -> None:
        self._call(self._service.RemoveEntrant, pb.RemoveEntrantRequest(**_about(who), reason=reason))

    def entrant(self, who: EntrantKey) -> EntrantView:
        return wire.read_entrant(self._call(self._service.GetEntrant, pb.GetEntrantRequest(**_about(who))))

    def submit(self, who: EntrantKey, file_name: str, content: bytes) -> Submission:
        check_size(len(content))
        request_id = secrets.token_hex(16)
        upload = pb.SubmitBotRequest(
            **_about(who), request_id=request_id, file_name=file_name, size=len(content)
        )
        for offset in range(0, len(content) or 1, UPLOAD_PART_BYTES):
            upload.offset = offset
            upload.content = content[offset : offset + UPLOAD_PART_BYTES]
            answer = self._call(self._service.SubmitBot, upload, timeout=600)
        return read_as(Submission, answer.submission)

    def submission(self, who: EntrantKey, number: int) -> Submission:
        request = pb.GetSubmissionRequest(**_about(who), number=number)
        return read_as(Submission, self._call(self._service.GetSubmission, request).submission)

    def choose(self, who: EntrantKey, number: int) -> Submission:
        request = pb.ChooseSubmissionRequest(**_about(who), number=number)
        return read_as(Submission, self._call(self._service.ChooseSubmission, request).submission)

    def download(self, who: EntrantKey, number: int) -> bytes:
        request = pb.DownloadSubmissionRequest(**_about(who), number=number)
        return self._joined(self._service.DownloadSubmission, request)

    def download_all(self, league: str) -> bytes:
        return self._joined(self._service.DownloadLeague, pb.DownloadLeagueRequest(league=league))

    def _joined(self, method: Any, request: Any) -> bytes:
        """A file that comes in parts. After an outage it is asked for again, from its start."""
        parts = list[bytes]()

        def from_the_start() -> Any:
            parts.clear()
            return request

        for response in self._stream(method, from_the_start):
            parts.append(response.content)
        return b"".join(parts)

    def logs(self, who: EntrantKey, match: str = "") -> list[OwnLog]:
        request = pb.ListEntrantLogsRequest(**_about(who), match=match)
        return [OwnLog(**all_fields(log)) for log in self._call(self._service.ListEntrantLogs, request).logs]

    def practise(self, who: EntrantKey, request: PracticeRequest) -> Iterator[Practised]:
        """After an outage, the matches that are left are asked for."""
        check_request(request)
        asked = message_of(pb.PractiseRequest, request, **_about(who), with_viewer=False)
        for response in self._stream(self._service.Practise, lambda: asked):
            practised = wire.read_practised(response)
            if practised.record or practised.problem:
                yield practised
                asked.matches -= 1
            if practised.problem or not asked.matches:
                return


def _about(who: EntrantKey) -> dict[str, Any]:
    return {"league": who.league, "entrant": who.name}
