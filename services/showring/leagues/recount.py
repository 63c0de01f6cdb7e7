"""Working a league's table out from the rounds in the log."""

import time
from collections.abc import Iterator
from dataclasses import replace

from showring.leagues.model import League, Summary
from showring.leagues.store_protocol import LeagueLog, LeagueStore
from showring.leagues.tally import LeagueTally
from showring.leagues.views import Field, ranked
from showring.records.model import Luck
from showring.records.query import Query, every
from showring.tournaments.model import Tournament
from showring.tournaments.store_protocol import every_page


def rounds_after(store: LeagueStore, league: League, after: int) -> Iterator[Tournament]:
    """Every round with a higher number, in order."""
    while after < league.rounds and (page := store.rounds(league.id, after)):
        yield from page
        after = page[-1].league_round


def luck_in(log: LeagueLog, league: League, ended: Tournament) -> dict[int, Luck]:
    """The luck to take out of a round's matches, by position. The final takes none out."""
    if league.final_round or not ended.spec.plan.luck_adjusted:
        return {}
    return {each.position: each.luck for page in every_page(log, 0, ended.id) for each in page if each.luck}


def recount(log: LeagueLog, league: League, real_results: bool = False) -> Summary:
    """The stored summary, with a table made afresh from the rounds that have ended."""
    field = Field.of(league, log.leagues.entrants(league.id))
    tally = LeagueTally(league.setup.players)
    is_whole = True
    for each in rounds_after(log.leagues, league, league.rounds_left_out):
        if each.sealed:
            is_whole = False
        elif league.counts(each.league_round):
            luck = {} if real_results else luck_in(log, league, each)
            tally.add_round(every(log.outcomes, Query(each.id)), luck)
    stored = log.leagues.summary(league.id)
    away = {row.bot for row in stored.rows if row.away}
    rows = ranked(replace(row, away=row.bot in away) for row in tally.rate(field, league.target).rows)
    has_more_to_play = league.extended(time.time()) or any(row.provisional for row in rows)
    idle = stored.idle and is_whole and not has_more_to_play
    counted = replace(stored, rows=rows, matches=tally.matches, luck_adjusted=tally.luck_adjusted)
    return replace(counted, revision=league.revision, idle=idle)
