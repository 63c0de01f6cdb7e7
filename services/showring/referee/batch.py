"""Playing one table over a run of deals."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import Unpack

from showring.errors import CannotPlay
from showring.records.model import Clock, Outcome, Record, make_record, no_contest, result_of
from showring.referee.match import Played, play_match
from showring.referee.seats.base import Seat, built_in_maker
from showring.referee.seats.lineup import Host, Lineup, line_up
from showring.tournaments.fixtures import Fixture
from showring.tournaments.luck import luck_of
from showring.tournaments.model import Entrant, Spec, Table
from showring_engine.errors import ShowringError
from showring_engine.playout import pack, play
from showring_engine.registry import load_game
from showring_engine.setups import Setup


def play_table(
    tournament_id: str, spec: Spec, table: Table, worker: str = "", **host: Unpack[Host]
) -> list[Record]:
    """One batch of a tournament, played by `play_fixtures`."""
    lineup = line_up(spec.setup, spec.entrants, spec.limits, spec.seed, tournament_id, **host)
    return as_planned(spec, play_fixtures(lineup, table, lineup.deals(table), worker=worker))


def as_planned(spec: Spec, records: list[Record]) -> list[Record]:
    """The records, with their luck if the plan needs it. Raises `CannotPlay` for a duel's no contest."""
    if spec.plan.format == "duel":
        for record in records:
            if no_contest(record.outcome):
                raise CannotPlay(f"the duel would tell nothing: {_why_nobody_played(spec, record)}")
    if spec.plan.luck_adjusted:
        return [record._replace(luck=luck_of(record)) for record in records]
    return records


def _why_nobody_played(spec: Spec, record: Record) -> str:
    """A server shows this to anyone, so only a local bot's log is quoted."""
    is_local = {entrant.name: entrant.is_named_by_file for entrant in spec.entrants}
    causes = {}
    for log in record.logs:
        name = record.outcome.players[log.seat].name
        quote = f" ({log.last_line})" if is_local[name] and log.last_line else ""
        causes[name] = f"{name} {log.verdict.rstrip('.')}{quote}"
    return "; ".join(causes.values())


def play_fixtures(
    lineup: Lineup,
    table: Table,
    deals: list[list[Fixture]],
    begin: Callable[[Fixture], object] = id,
    worker: str = "",
) -> list[Record]:
    """Play a table's matches, deal by deal. `begin` hears of each that has a bot outside the engine.

    Raises `CannotPlay` if this host's rules, bots or sandbox are not the tournament's. Any other exception
    is a fault of the platform, and the table can be tried again.
    """
    check_rules(lineup.setup)
    entrants = [lineup.entrants[bot] for bot in table.bots]
    matches = [match for deal in deals for match in deal]
    if all(entrant.is_built_in for entrant in entrants):
        results: Iterable[Played] = _play_in_engine(lineup, entrants, matches)
    else:
        seats = [lineup.seat(entrant) for entrant in entrants]
        rotations = [_play_rotation(lineup, seats, rotation, begin) for rotation in zip(*deals, strict=True)]
        results = [played for deal in zip(*rotations, strict=True) for played in deal]
    players, now = [entrant.player for entrant in entrants], int(time.time())
    records, setup = [], lineup.setup
    for match, (actions, result, clocks, forfeits, logs) in zip(matches, results, strict=True):
        seated = tuple([players[slot] for slot in match.seating])
        place = (now, True, lineup.tournament, table.round, match.deal, 0, worker)
        outcome = Outcome(match.id, setup, seated, result, forfeits, clocks, len(actions), *place)
        records.append(make_record(outcome, match.seed, pack(actions), logs, match.written_deal))
    return records


def check_rules(setup: Setup) -> None:
    """Raise `CannotPlay` if this host lacks the game, or that version of its rules."""
    try:
        newest = load_game(setup.game).rules_version
    except ShowringError as error:
        raise CannotPlay(f"this host cannot play {setup.game}: {error}") from None
    if setup.rules_version > newest:
        raise CannotPlay(
            f"the tournament has rules version {setup.rules_version} of {setup.game}, "
            f"and this host's newest is {newest}"
        )


def _play_in_engine(
    lineup: Lineup, entrants: Sequence[Entrant], matches: Sequence[Fixture]
) -> Iterator[Played]:
    """One at a time, so that each is packed while its actions are still in the processor's cache."""
    makers = [built_in_maker(entrant) for entrant in entrants]
    for match in matches:
        state = lineup.setup.start(match.seed, match.written_deal)
        bots = [makers[slot](seed) for slot, seed in zip(match.seating, match.bot_seeds, strict=True)]
        actions, clocks = play(state, bots)
        yield Played(actions, result_of(state), tuple(map(Clock._make, clocks)), (), ())


def _play_rotation(
    lineup: Lineup, seats: Sequence[Seat], matches: Sequence[Fixture], begin: Callable[[Fixture], object]
) -> list[Played]:
    """One match of each deal. Every process ends with it, so that none meets a deal twice."""
    with ExitStack() as closing:
        for seat in seats:
            closing.callback(seat.close)
        results = []
        for match in matches:
            begin(match)
            seated = [seats[slot] for slot in match.seating]
            state = lineup.setup.start(match.seed, match.written_deal)
            results.append(play_match(state, seated, match.bot_seeds, lineup.limits))
        return results
