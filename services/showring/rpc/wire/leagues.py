"""Leagues, to and from their protobuf messages."""

from dataclasses import asdict
from typing import Any

from showring.leagues.model import League, OwnLog, Point, Row, Status, Submission
from showring.leagues.views import EntrantView, LeagueView, Loss, Round
from showring.rpc.wire.matches import setup_message, trusted_setup
from showring.rpc.wire.tournaments import all_fields, entrant_message, given_fields
from showring.tournaments.model import BotLimits, Entrant
from showring.tournaments.notes import without_folders
from showring.v1 import league_pb2 as pb
from showring.v1 import tournament_pb2


def _message(kind: Any, source: object, **converted: object) -> Any:
    """A message whose other fields have the same names in `source`. What it has no field for stays here."""
    names = (field.name for field in kind.DESCRIPTOR.fields if field.name not in converted)
    return kind(**{name: getattr(source, name) for name in names}, **converted)


def league_message(league: League) -> pb.League:
    message: pb.League = _message(
        pb.League,
        league,
        setup=setup_message(league.setup),
        limits=tournament_pb2.BotLimits(**asdict(league.limits)),
        anchors=map(entrant_message, league.anchors),
    )
    return message


def read_league(message: pb.League) -> League:
    parts = {
        "setup": trusted_setup(message.setup),
        "limits": BotLimits(**given_fields(message.limits)),
        "anchors": tuple(Entrant(anchor.name, "", anchor.version) for anchor in message.anchors),
    }
    return League(**all_fields(message, **parts))


def status_message(view: LeagueView) -> pb.LeagueStatus:
    rounds = (
        _message(pb.LeagueRound, each, tables=[pb.LeagueTable(bots=table) for table in each.tables])
        for each in view.playing
    )
    rows = (pb.LeagueRow(**vars(row)) for row in view.standings)
    message: pb.LeagueStatus = _message(
        pb.LeagueStatus, view, league=league_message(view.league), standings=rows, playing=rounds
    )
    return message


def read_status(message: pb.LeagueStatus) -> LeagueView:
    rounds = (
        Round(**all_fields(each, tables=tuple(tuple(table.bots) for table in each.tables)))
        for each in message.playing
    )
    rows = tuple(Row(**all_fields(row)) for row in message.standings)
    league = read_league(message.league)
    return LeagueView(**all_fields(message, league=league, standings=rows, playing=tuple(rounds)))


def submission_message(submission: Submission) -> pb.Submission:
    """It has none of the worker's folders."""
    told = {"reason": without_folders(submission.reason), "log": without_folders(submission.log)}
    message: pb.Submission = _message(pb.Submission, submission, **told)
    return message


def log_message(own: OwnLog) -> pb.EntrantLog:
    """It has none of the worker's folders."""
    message: pb.EntrantLog = _message(pb.EntrantLog, own, log=without_folders(own.log))
    return message


def read_submission(message: pb.Submission) -> Submission:
    return Submission(**all_fields(message, status=Status(message.status)))


def entrant_response(view: EntrantView) -> pb.GetEntrantResponse:
    return pb.GetEntrantResponse(
        name=view.name,
        status=status_message(view.league),
        current=view.current,
        submissions=map(submission_message, view.submissions),
        history=[pb.RatingPoint(**point._asdict()) for point in view.history],
        losses=[pb.EntrantLoss(**vars(loss)) for loss in view.losses],
    )


def read_entrant(message: pb.GetEntrantResponse) -> EntrantView:
    return EntrantView(
        name=message.name,
        league=read_status(message.status),
        current=message.current,
        submissions=tuple(map(read_submission, message.submissions)),
        history=tuple(Point(**all_fields(point)) for point in message.history),
        losses=tuple(Loss(**all_fields(loss, opponents=tuple(loss.opponents))) for loss in message.losses),
    )
