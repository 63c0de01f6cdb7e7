"""The best bots of a league or a tournament, as the entrants of a final."""

import time
from collections.abc import Callable
from contextlib import suppress

from showring.bots.stored_versions import from_store
from showring.errors import Conflict, NotFound, Setting
from showring.leagues.store_protocol import LeagueLog
from showring.leagues.views import Field, current_rows, is_final
from showring.tournaments.model import Entrant
from showring.tournaments.organising import Draft
from showring.tournaments.standings.model import Standings
from showring_engine.errors import InputError, quoted

Ranked = list[tuple[int, Entrant]]
"""Bots with their places, best first."""


def with_finalists(
    log: LeagueLog, standings: Callable[[str], Standings], draft: Draft, entrants: tuple[Entrant, ...]
) -> tuple[tuple[Entrant, ...], list[str]]:
    """The entrants, with the finalists best first after any baselines. Also gives any warnings."""
    if not draft.seeded_from:
        return entrants, []
    ranked, is_over = _of_league(log, draft.seeded_from) or _of_tournament(log, standings, draft.seeded_from)
    if not 0 <= draft.top <= len(ranked):
        raise InputError(_too_few(draft, len(ranked), len(entrants)))
    unfinished = f"The order of {quoted(draft.seeded_from)} is by real results so far, and may still change."
    warnings = [] if is_over else [unfinished]
    cut = draft.top or len(ranked)
    if level := [bot.name for place, bot in ranked[cut:] if place == ranked[cut - 1][0]]:
        warnings.append(f"The top {cut} leaves out {', '.join(level)}, level with {ranked[cut - 1][1].name}.")
    baselines = draft.plan.baselines
    return (*entrants[:baselines], *(bot for _, bot in ranked[:cut]), *entrants[baselines:]), warnings


def _too_few(draft: Draft, ranked: int, others: int) -> str:
    lack = f"{quoted(draft.seeded_from)} has {ranked} ranked bot{'s' * (ranked != 1)}, so no top {draft.top}"
    if not ranked:
        return f"{lack}; wait until its first results are in"
    advice = f"lower the {Setting.TOP} to {ranked}"
    if not draft.plan.baselines and (missing := draft.setup.players - ranked - others) > 0:
        advice += f", and name {missing} more to fill a table, such as greedy"
    return f"{lack}; {advice}"


def _of_league(log: LeagueLog, name: str) -> tuple[Ranked, bool] | None:
    with suppress(NotFound):
        league = log.leagues.get(name)
        has_late_work = log.leagues.checking(league.id) > 0
        field, summary = Field.of(league, log.leagues.entrants(league.id)), log.leagues.summary(league.id)
        league = log.leagues.get(league.id)  # A verdict may have come since, which outdates the summary.
        is_closed = league.is_closed(time.time())
        if is_closed and (has_late_work or not is_final(league, summary)):
            raise Conflict(
                f"the league {quoted(league.name)} has closed, and its table is not final yet; "
                "wait until `showring league show` says that it is"
            )
        if summary.luck_adjusted:
            from showring.leagues.recount import recount  # Only here, as NumPy is slow to import.

            summary = recount(log, league, real_results=True)
        bots = {bot.name: bot for bot in field.entrants}
        rows = current_rows(league, field, summary)
        return [(row.place, bots[row.bot]) for row in rows if row.place], is_closed
    return None


def _of_tournament(log: LeagueLog, standings: Callable[[str], Standings], name: str) -> tuple[Ranked, bool]:
    tournament = log.tournament(name)
    bots = {bot.name: bot for bot in tournament.spec.entrants[tournament.spec.plan.baselines :]}
    rows = standings(tournament.id).standings
    ranked = [(row.place, from_store(bots[row.bot])) for row in rows if row.matches and row.bot in bots]
    return ranked, not tournament.sealed
