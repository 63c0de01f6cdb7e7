"""Tournaments whose results come from a hash, so that no game is played."""

import random
from zlib import crc32

from showring.records.model import Clock, Outcome, Result, placing_of
from showring.tournaments.fixtures import seating
from showring.tournaments.model import BotLimits, Entrant, Plan, Spec, Tournament
from showring.tournaments.schedules import schedule_for
from showring.tournaments.standings.compute import RunningStandings
from showring_engine.setups import Setup


def spec_of(bots, seats=2, seed="seed", **plan):
    names = [f"bot{number}" for number in range(bots)] if isinstance(bots, int) else bots
    entrants = tuple(Entrant(name, "random", "1") for name in names)
    return Spec(
        Setup("fetch", 1, seats, '{"open_sides":false}', ""), entrants, Plan(**plan), BotLimits(), seed
    )


def by_chance(round, deal, bots):
    return [crc32(repr((seat, round, deal, bots)).encode()) % 1009 % 4 for seat in range(len(bots))]


def by_seeding(round, deal, bots):
    return [-bot for bot in bots]


def by_seat(round, deal, bots):
    """As copies of one repeatable bot play: the deal and the seat decide."""
    return [(deal * deal + seat) % len(bots) for seat in range(len(bots))]


def all_drawn(round, deal, bots):
    return [0] * len(bots)


def outcome_of(spec, bots, scores, deal=0, round=0):
    ranks = tuple(1 + sum(other > score for other in scores) for score in scores)
    players = tuple(spec.entrants[bot].player for bot in bots)
    clocks = tuple(Clock(10, 20_000 * (bot + 1), 5_000 + deal) for bot in bots)
    result = Result(ranks, tuple(scores), "won")
    return Outcome("f" * 32, spec.setup, players, result, (), clocks, 20, 0, True, "t", round, deal)


def matches_of(spec, table, scores=by_chance):
    seats = len(table.bots)
    for deal in table.deals:
        for rotation in range(seats):
            bots = [table.bots[slot] for slot in seating(seats, deal, rotation)]
            yield outcome_of(spec, bots, scores(table.round, deal, bots), deal, table.round)


def key_of(outcome):
    return outcome.round, outcome.deal, tuple(player.name for player in outcome.players)


def play(spec, scores=by_chance, log=(), shuffle=0):
    """Resume from `log` and play to the end, each stage in a shuffled order. Gives the schedule and log."""
    schedule, log = schedule_for(spec), list(log)
    for outcome in log:
        schedule.add_page([placing_of(outcome)])
    logged = set(map(key_of, log))
    while not schedule.complete:
        stage = schedule.stage
        due = [outcome for table in schedule.open_tables() for outcome in matches_of(spec, table, scores)]
        random.Random(shuffle).shuffle(due)
        for outcome in due:
            if key_of(outcome) not in logged:
                assert schedule.stage == stage
                schedule.add_page([placing_of(outcome)])
                log.append(outcome)
        assert schedule.complete or schedule.stage != stage
    return schedule, log


def compute_standings(tournament, outcomes, without=()):
    running = RunningStandings(tournament, without)
    running.add([placing_of(outcome) for outcome in outcomes])
    return running.standings(tournament)


def standings_of(spec, log, without=(), state="complete"):
    return compute_standings(Tournament("abcdef0123", "Cup", spec, state, 0, 0, 0), iter(log), without)
