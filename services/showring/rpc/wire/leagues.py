"""Leagues, to and from their protobuf messages."""

from dataclasses import asdict

from showring.leagues.model import League, OwnLog, Point, Submission
from showring.leagues.views import EntrantView, LeagueView
from showring.rpc.wire.fields import all_fields, given_fields, message_of, read_as
from showring.rpc.wire.matches import setup_message, trusted_setup
from showring.rpc.wire.tournaments import entrant_message
from showring.tournaments.model import BotLimits, Entrant
from showring.tournaments.notes import without_folders
from showring.v1 import league_pb2 as pb
from showring.v1 import tournament_pb2


def league_message(league: League) -> pb.League:
    return message_of(
        pb.League,
        league,
        setup=setup_message(league.setup),
        limits=tournament_pb2.BotLimits(**asdict(league.limits)),
        anchors=map(entrant_message, league.anchors),
    )


def read_league(message: pb.League) -> League:
    parts = {
        "setup": trusted_setup(message.setup),
        "limits": BotLimits(**given_fields(message.limits)),
        "anchors": tuple(Entrant(anchor.name, "", anchor.version) for anchor in message.anchors),
    }
    return read_as(League, message, **parts)


def status_message(view: LeagueView) -> pb.LeagueStatus:
    rounds = (
        message_of(pb.LeagueRound, each, tables=[pb.LeagueTable(bots=table) for table in each.tables])
        for each in view.playing
    )
    rows = (pb.LeagueRow(**vars(row)) for row in view.standings)
    return message_of(
        pb.LeagueStatus, view, league=league_message(view.league), standings=rows, playing=rounds
    )


def read_status(message: pb.LeagueStatus) -> LeagueView:
    rounds = [
        all_fields(each) | {"tables": [table.bots[:] for table in each.tables]} for each in message.playing
    ]
    return read_as(LeagueView, message, league=read_league(message.league), playing=rounds)


def submission_message(submission: Submission) -> pb.Submission:
    """It has none of the worker's folders."""
    told = {"reason": without_folders(submission.reason), "log": without_folders(submission.log)}
    return message_of(pb.Submission, submission, **told)


def log_message(own: OwnLog) -> pb.EntrantLog:
    """It has none of the worker's folders."""
    return message_of(pb.EntrantLog, own, log=without_folders(own.log))


def read_submission(message: pb.Submission) -> Submission:
    return read_as(Submission, message)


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
    history = [Point(**all_fields(point)) for point in message.history]
    return read_as(EntrantView, message, league=read_status(message.status), history=history)
