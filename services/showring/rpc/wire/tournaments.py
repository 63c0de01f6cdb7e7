"""Tournaments, standings and people, to and from their protobuf messages."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from showring.rpc.wire.fields import given_fields, message_of, read_as
from showring.rpc.wire.matches import setup_message, trusted_setup
from showring.tournaments.model import BotLimits, Entrant, Plan, Spec, State, Tournament
from showring.tournaments.people import Person
from showring.tournaments.standings.model import Standings
from showring.v1 import people_pb2, standings_pb2, tournament_pb2

_STATE = "TOURNAMENT_STATE_"


def tournament_message(tournament: Tournament) -> tournament_pb2.Tournament:
    """It has no seed, and no bot's path, command or address."""
    spec = tournament.spec
    return message_of(
        tournament_pb2.Tournament,
        tournament,
        state=tournament_pb2.TournamentState.Value(_STATE + tournament.state.upper()),
        setup=setup_message(spec.setup),
        entrants=[message_of(tournament_pb2.Entrant, entrant) for entrant in spec.entrants],
        plan=message_of(tournament_pb2.Plan, spec.plan),
        limits=message_of(tournament_pb2.BotLimits, spec.limits),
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
    return read_as(Tournament, message, spec=spec, state=state, on_server=True)


def standings_message(standings: Standings) -> standings_pb2.Standings:
    meetings = map(vars, standings.head_to_head)  # There are too many to take a field at a time.
    return message_of(standings_pb2.Standings, standings, head_to_head=meetings)


def read_standings(message: standings_pb2.Standings) -> Standings:
    kept = _read_standings(message.SerializeToString(deterministic=True))
    lines = (replace(line, forfeit_reasons=dict(line.forfeit_reasons)) for line in kept.standings)
    return replace(kept, standings=tuple(lines))  # A caller could change those dicts, and nothing else.


@lru_cache(4)
def _read_standings(serialized: bytes) -> Standings:
    """A page asks again at each visit, and reading large standings takes as long as drawing them."""
    return read_as(Standings, standings_pb2.Standings.FromString(serialized))


def people_messages(people: Iterable[Person]) -> list[people_pb2.Person]:
    return [
        message_of(people_pb2.Person, each, roster_id=each.id, entrant=each.public_name) for each in people
    ]


def read_people(messages: Iterable[people_pb2.Person]) -> tuple[Person, ...]:
    return tuple(read_as(Person, each, id=each.roster_id, public_name=each.entrant) for each in messages)
