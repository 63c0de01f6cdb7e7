"""Both ends of the internal RPCs by which engine services keep live matches in the log."""

import re
from collections.abc import Iterator

from showring.internal.v1 import running_store_pb2 as pb
from showring.internal.v1.running_store_pb2_grpc import RunningStoreServiceStub
from showring.live.keeping import Mark, RunningStore
from showring.live.model import Progress, Running, read_tally, read_terms, tally_json, terms_json
from showring.rpc.connection import Connection
from showring.rpc.match_messages import checked_setup, setup_message, trusted_setup
from showring_engine.errors import InputError


class RunningStoreService:
    def __init__(self, store: RunningStore) -> None:
        self._store = store

    def AddRunning(self, request: pb.AddRunningRequest, context: object) -> pb.AddRunningResponse:
        checked_setup(request.match.setup)
        running = _read(request.match)
        _checked_id(running.terms.id)
        _checked_id(running.terms.request)
        return pb.AddRunningResponse(match=_message(self._store.add(running)))

    def FindRunning(self, request: pb.FindRunningRequest, context: object) -> pb.FindRunningResponse:
        return pb.FindRunningResponse(match=_message(self._store.find(request.match_id)))

    def AdvanceRunning(self, request: pb.AdvanceRunningRequest, context: object) -> pb.AdvanceRunningResponse:
        advanced = self._store.advance(_checked_id(request.match_id), _read_progress(request.progress))
        return pb.AdvanceRunningResponse(advanced=advanced)

    def MarkLogged(self, request: pb.MarkLoggedRequest, context: object) -> pb.MarkLoggedResponse:
        self._store.mark_logged(_checked_id(request.match_id))
        return pb.MarkLoggedResponse()

    def ScanRunning(
        self, request: pb.ScanRunningRequest, context: object
    ) -> Iterator[pb.ScanRunningResponse]:
        for running in self._store.unlogged():
            yield pb.ScanRunningResponse(match=_message(running))

    def SurveyRunning(self, request: pb.SurveyRunningRequest, context: object) -> pb.SurveyRunningResponse:
        answer = pb.SurveyRunningResponse()
        for match, (revision, due) in self._store.survey().items():
            answer.marks.add(match_id=match, revision=revision, due=due)
        return answer


class RemoteRunning:
    """It implements `showring.live.keeping.RunningStore`."""

    def __init__(self, connection: Connection) -> None:
        self._call, self._stream = connection.call, connection.stream
        self._store = RunningStoreServiceStub(connection.channel)

    def add(self, running: Running) -> Running:
        return _read(self._call(self._store.AddRunning, pb.AddRunningRequest(match=_message(running))).match)

    def find(self, match: str) -> Running:
        return _read(self._call(self._store.FindRunning, pb.FindRunningRequest(match_id=match[:100])).match)

    def advance(self, match: str, progress: Progress) -> bool:
        request = pb.AdvanceRunningRequest(match_id=match, progress=_progress_message(progress))
        return self._call(self._store.AdvanceRunning, request).advanced

    def mark_logged(self, match: str) -> None:
        self._call(self._store.MarkLogged, pb.MarkLoggedRequest(match_id=match))

    def unlogged(self) -> list[Running]:
        found = (_read(each.match) for each in self._stream(self._store.ScanRunning, pb.ScanRunningRequest))
        return list({running.terms.id: running for running in found}.values())

    def survey(self) -> dict[str, Mark]:
        marks = self._call(self._store.SurveyRunning, pb.SurveyRunningRequest()).marks
        return {mark.match_id: Mark(mark.revision, mark.due) for mark in marks}


def _checked_id(text: object) -> str:
    if not (isinstance(text, str) and re.fullmatch("[0-9a-f]{32}", text)):
        raise InputError("an id is 32 lower-case hex digits")
    return text


def _message(running: Running) -> pb.RunningMatch:
    terms, progress = running
    return pb.RunningMatch(
        setup=setup_message(terms.setup), terms_json=terms_json(terms), progress=_progress_message(progress)
    )


def _progress_message(progress: Progress) -> pb.RunningProgress:
    revision, due, tally, actions, logged = progress
    return pb.RunningProgress(
        revision=revision, due=due, tally_json=tally_json(tally), actions=actions, logged=logged
    )


def _read(message: pb.RunningMatch) -> Running:
    try:
        terms = read_terms(trusted_setup(message.setup), message.terms_json)
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError("terms_json is not a live match's terms") from None
    return Running(terms, _read_progress(message.progress))


def _read_progress(message: pb.RunningProgress) -> Progress:
    try:
        tally = read_tally(message.tally_json)
    except (ValueError, TypeError, RecursionError):
        raise InputError("tally_json is not a live match's tally") from None
    return Progress(max(message.revision, 0), message.due, tally, message.actions, message.logged)
