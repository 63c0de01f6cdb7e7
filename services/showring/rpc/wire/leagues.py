"""Leagues, to and from their protobuf messages."""

from showring.leagues.model import League, OwnLog, Point, Submission
from showring.leagues.practice import (
    USUAL_MATCHES,
    PracticeRequest,
    Practised,
    Print,
    Problem,
    SourceFile,
    line_of_error,
)
from showring.leagues.reports import EntrantReport
from showring.leagues.views import EntrantView, LeagueView
from showring.rpc.wire.fields import all_fields, given_fields, message_of, read_as
from showring.rpc.wire.matches import match_fields, read_match, setup_message, trusted_setup
from showring.rpc.wire.tournaments import people_messages, read_people
from showring.tournaments.model import BotLimits, Entrant
from showring.tournaments.notes import without_folders
from showring.v1 import league_pb2 as pb
from showring.v1.match_pb2 import Match


def read_league(message: pb.League) -> League:
    limits = BotLimits(**given_fields(message.limits))
    anchors = tuple(Entrant(anchor.name, "", anchor.version) for anchor in message.anchors)
    return read_as(League, message, setup=trusted_setup(message.setup), limits=limits, anchors=anchors)


def status_message(view: LeagueView) -> pb.LeagueStatus:
    rounds = (
        message_of(pb.LeagueRound, each, tables=[pb.LeagueTable(bots=table) for table in each.tables])
        for each in view.playing
    )
    return message_of(pb.LeagueStatus, view, playing=rounds)


def read_status(message: pb.LeagueStatus) -> LeagueView:
    rounds = [
        all_fields(each) | {"tables": [table.bots[:] for table in each.tables]} for each in message.playing
    ]
    return read_as(LeagueView, message, league=read_league(message.league), playing=rounds)


def report_message(report: EntrantReport) -> pb.LeagueMember:
    return message_of(pb.LeagueMember, report, members=people_messages(report.members))


def read_report(message: pb.LeagueMember) -> EntrantReport:
    return read_as(EntrantReport, message, members=read_people(message.members))


def submission_message(submission: Submission) -> pb.Submission:
    """It has none of the worker's folders."""
    told = {"reason": without_folders(submission.reason), "log": without_folders(submission.log)}
    line = line_of_error(submission.log, [submission.file_name]) if submission.reason else 0
    return message_of(pb.Submission, submission, line=line, **told)


def log_message(own: OwnLog) -> pb.EntrantLog:
    """It has none of the worker's folders."""
    return message_of(pb.EntrantLog, own, log=without_folders(own.log))


def read_practice_request(message: pb.PractiseRequest) -> PracticeRequest:
    draft = SourceFile(**all_fields(message.draft)) if message.HasField("draft") else None
    matches = message.matches or USUAL_MATCHES
    return PracticeRequest(rival=message.rival, draft=draft, number=message.number, matches=matches)


def practised_message(practised: Practised) -> pb.PractiseResponse:
    """It has none of the worker's folders."""
    prints = [pb.Print(step=step, text=without_folders(text)) for step, text in practised.prints]
    message = pb.PractiseResponse(seat=practised.seat, prints=prints)
    if record := practised.record:
        message.match.CopyFrom(Match(**match_fields(record)))
        message.setup.CopyFrom(setup_message(record.outcome.setup))
    if practised.problem:
        reason, line, log = practised.problem
        message.problem.CopyFrom(
            pb.Problem(reason=without_folders(reason), line=line, log=without_folders(log))
        )
    return message


def read_practised(message: pb.PractiseResponse) -> Practised:
    setup = trusted_setup(message.setup)
    return Practised(
        read_match(message.match, lambda pool: setup) if message.HasField("match") else None,
        message.seat,
        tuple(Print(each.step, each.text) for each in message.prints),
        Problem(**all_fields(message.problem)) if message.HasField("problem") else None,
    )


def entrant_response(view: EntrantView) -> pb.GetEntrantResponse:
    submissions = map(submission_message, view.submissions)
    return message_of(
        pb.GetEntrantResponse, view, status=status_message(view.league), submissions=submissions
    )


def read_entrant(message: pb.GetEntrantResponse) -> EntrantView:
    history = [Point(**all_fields(point)) for point in message.history]
    return read_as(EntrantView, message, league=read_status(message.status), history=history)
