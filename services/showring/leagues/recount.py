"""Working a league's table out from the rounds in the log."""

import time
from collections.abc import Iterator
from dataclasses import replace

from showring.leagues.model import League, Summary
from showring.leagues.store_protocol import LeagueLog, LeagueStore
from showring.leagues.tally import LeagueTally
from showring.leagues.views import Field, ranked
from showring.records.query import Query, every
from showring.tournaments.model import Tournament


def rounds_after(store: LeagueStore, league: League, after: int) -> Iterator[Tournament]:
    """Every round with a higher number, in order."""
    while after < league.rounds and (page := store.rounds(league.id, after)):
        yield from page
        after = page[-1].league_round


def recount(log: LeagueLog, league: League) -> Summary:
    """The stored summary, with a table made afresh from the rounds that have ended."""
    field = Field.of(league, log.leagues.entrants(league.id))
    tally = LeagueTally(league.setup.players)
    for each in rounds_after(log.leagues, league, league.rounds_left_out):
        if league.counts(each.league_round) and not each.sealed:
            tally.add_round(every(log.outcomes, Query(each.id)))
    stored = log.leagues.summary(league.id)
    away = {row.bot for row in stored.rows if row.away}
    rows = ranked(replace(row, away=row.bot in away) for row in tally.rate(field, league.target).rows)
    idle = stored.idle and not league.extended(time.time()) and not any(row.provisional for row in rows)
    return replace(stored, rows=rows, matches=tally.matches, revision=league.revision, idle=idle)
