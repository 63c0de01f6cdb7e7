"""Tournaments and standings, to and from their protobuf messages."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from showring.rpc.wire.matches import setup_message, trusted_setup
from showring.tournaments.model import BotLimits, Entrant, Plan, Spec, State, Tournament
from showring.tournaments.standings.model import (
    BaselineScore,
    Duel,
    Meeting,
    RoundTable,
    SeatScore,
    Standing,
    Standings,
)
from showring.v1 import standings_pb2, tournament_pb2

if TYPE_CHECKING:
    from google.protobuf.message import Message

_TABLE_LISTS = ("bots", "points", "through", "voided")
_STATE = "TOURNAMENT_STATE_"


def given_fields(message: "Message") -> dict[str, Any]:
    """Those that are set, so that the rest can take a dataclass's defaults."""
    return {field.name: value for field, value in message.ListFields()}


def entrant_message(entrant: Entrant) -> tournament_pb2.Entrant:
    return tournament_pb2.Entrant(**entrant.player._asdict())


def tournament_message(tournament: Tournament) -> tournament_pb2.Tournament:
    """It has no seed, and no bot's path, command or address."""
    spec = tournament.spec
    return tournament_pb2.Tournament(
        id=tournament.id,
        name=tournament.name,
        state=tournament_pb2.TournamentState.Value(_STATE + tournament.state.upper()),
        setup=setup_message(spec.setup),
        entrants=[entrant_message(entrant) for entrant in spec.entrants],
        plan=tournament_pb2.Plan(**asdict(spec.plan)),
        limits=tournament_pb2.BotLimits(**asdict(spec.limits)),
        planned=tournament.planned,
        played=tournament.played,
        created_at=tournament.created_at,
        note=tournament.note,
        ruling=tournament.ruling,
        league=tournament.league,
        private=tournament.private,
    )


def read_tournament(message: tournament_pb2.Tournament) -> Tournament:
    spec = Spec(
        trusted_setup(message.setup),
        tuple(Entrant(entrant.name, "", entrant.version, entrant.remote) for entrant in message.entrants),
        Plan(**given_fields(message.plan)),
        BotLimits(**given_fields(message.limits)),
        seed="",
    )
    state = State[tournament_pb2.TournamentState.Name(message.state).removeprefix(_STATE)]
    counts = message.planned, message.played, message.created_at
    return Tournament(
        message.id,
        message.name,
        spec,
        state,
        *counts,
        message.note,
        on_server=True,
        ruling=message.ruling,
        league=message.league,
        private=message.private,
    )


def standings_message(standings: Standings) -> standings_pb2.Standings:
    fields = asdict(replace(standings, head_to_head=()))  # `asdict` is slow on so many meetings.
    fields["head_to_head"] = map(vars, standings.head_to_head)
    return standings_pb2.Standings(**fields)


def read_standings(message: standings_pb2.Standings) -> Standings:
    rows = (
        Standing(**all_fields(row, forfeit_reasons=dict(sorted(row.forfeit_reasons.items()))))
        for row in message.standings
    )
    parts = {
        "standings": tuple(rows),
        "head_to_head": tuple(Meeting(**all_fields(meeting)) for meeting in message.head_to_head),
        "seats": tuple(SeatScore(**all_fields(seat)) for seat in message.seats),
        "against": tuple(BaselineScore(**all_fields(score)) for score in message.against),
        "tables": tuple(
            RoundTable(**all_fields(table, **{key: tuple(getattr(table, key)) for key in _TABLE_LISTS}))
            for table in message.tables
        ),
        "notes": tuple(message.notes),
        "duel": Duel(**all_fields(message.duel)) if message.HasField("duel") else None,
    }
    return Standings(**all_fields(message, **parts))


def all_fields(message: "Message", **converted: object) -> dict[str, Any]:
    """One that may be unset, and is, is None."""
    return {
        field.name: None
        if field.has_presence and not message.HasField(field.name)
        else getattr(message, field.name)
        for field in message.DESCRIPTOR.fields
    } | converted
