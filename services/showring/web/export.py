"""The finished part of the site as static pages, which work from any folder of any host."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from hashlib import sha256
from html import unescape
from itertools import islice

from showring.backend.access import seen_by
from showring.backend.interface import Reader
from showring.callers import Right
from showring.leagues.views import LeagueView
from showring.records.model import Outcome, Record
from showring.records.query import Query, every, unsealed
from showring.tournaments.model import Tournament
from showring.tournaments.standings.model import RoundTable, Standings
from showring.web.league_pages import league_page, listed_leagues
from showring.web.match_lists import FEW
from showring.web.match_pages import replay_view
from showring.web.pages import View, link, render, table_link
from showring.web.rounds import TableMatches, lay_out
from showring.web.tournament_pages import rounds_view, tournament_view
from showring_engine.errors import counted

MARK = '<meta name="generator" content="showring web --export">'
"""Near the start of every page, so that a later export knows which files are its own."""
SPREAD_REPLAYS = 20
FINAL_REPLAYS = 500
TABLE_REPLAYS = 250
"""With more tables than this, only the last ones have a replay of their own."""
_LISTED_MATCHES = 50_000
"""Shared among a tournament's tables."""
_LINK = re.compile(r'<a ([^>]*?)href="(/[^"#]*)(#[^"]*)?"([^>]*)>(.*?)</a>', re.DOTALL)

Pages = dict[str, Callable[[], View]]
"""By their addresses on the site. Each is made only when it is written."""


def exported_pages(backend: Reader) -> Iterator[tuple[str, str]]:
    """Each file's name and text, with index.html last. They show no more than the site shows anyone."""
    backend = seen_by(backend, Right.READ)
    finished = [each for each in backend.tournaments.all() if not each.sealed]
    pages: Pages = {}
    for tournament in finished:
        pages |= _tournament_pages(backend, tournament)
    leagues = finished_leagues(backend)
    for view in leagues:
        pages |= _league_pages(backend, view)
    pages["/"] = partial(View, "index.html", tournaments=finished, leagues=[view.league for view in leagues])
    files = {address: _file_name(address) for address in pages}
    for address, make in pages.items():
        yield files[address], _relinked(render(make(), site=True, exported=True).html, files)


def finished_leagues(backend: Reader) -> list[LeagueView]:
    """Those whose table is final."""
    views = (backend.leagues.show(league.id) for league in listed_leagues(backend))
    return [view for view in views if view.final]


def _league_pages(backend: Reader, view: LeagueView) -> Pages:
    league, tournament_of = view.league, cache(backend.tournaments.get)
    newest = every(backend.matches.outcomes, Query(league.id, newest_first=True))
    places = _spread(view.matches)
    chosen = [each for place, each in enumerate(islice(newest, view.matches)) if place in places]
    records = unsealed(backend.matches, chosen)
    total = counted(view.matches, "match", "matches")
    sample = f"This copy has replays of {len(records):,} of the league's {total}, spread evenly through it."
    page = league_page(view)
    page.context |= {"outcomes": [each.outcome for each in records], "sample": sample}
    return {
        f"/leagues/{league.id}": lambda: page,
        **{
            f"/matches/{each.outcome.id}": partial(replay_view, each, tournament_of(each.outcome.tournament))
            for each in records
        },
    }


def _spread(matches: int) -> set[int]:
    return {matches * part // SPREAD_REPLAYS for part in range(SPREAD_REPLAYS)}


def _tournament_pages(backend: Reader, tournament: Tournament) -> Pages:
    standings, query = backend.tournaments.standings(tournament.id), Query(tournament.id)
    tables = TableMatches(lay_out(standings), _LISTED_MATCHES)
    final, spread, finals = _final(standings), list[Outcome](), list[Outcome]()
    places = _spread(tournament.played)
    for place, outcome in enumerate(map(tables.add, every(backend.matches.outcomes, query))):
        if final and tables.table_of(outcome) == final and len(finals) < FINAL_REPLAYS:
            finals.append(outcome)
        elif place in places:
            spread.append(outcome)
    listed = tables.listed()
    firsts = [outcomes[0] for table, outcomes, _ in listed[-TABLE_REPLAYS:] if outcomes and table != final]
    groups = {
        "of the final": finals,
        "that opened the other tables": firsts,
        "spread evenly through it": [each for each in spread if each not in firsts],
    }
    records = {words: unsealed(backend.matches, outcomes) for words, outcomes in groups.items()}
    replays = [record for group in records.values() for record in group]
    sample = _statement(tournament, records)
    outcomes = [record.outcome for record in replays]

    view = tournament_view(backend, tournament, standings)
    view.context |= {"outcomes": outcomes[:FEW], "sealed_matches": (), "sample": sample}
    own = f"/tournaments/{tournament.id}"
    pages: Pages = {
        own: lambda: view,
        link("/matches", tournament=tournament.id): partial(_list_view, tournament, outcomes, sample),
        **{f"/matches/{each.outcome.id}": partial(replay_view, each, tournament) for each in replays},
    }
    if listed:
        pages[f"{own}/rounds"] = partial(rounds_view, tournament, standings)
    for table, first, count in listed:
        words = (
            f"These are the first {len(first):,} of its {count:,} matches. " * (len(first) < count) + sample
        )
        for spoilers in True, False:
            list_view = partial(_list_view, tournament, first, words, table.round, spoilers)
            pages[table_link(tournament, table, spoilers)] = list_view
    return pages


def _final(standings: Standings) -> RoundTable | None:
    """The winner's last table."""
    won = (each for each in reversed(standings.tables) if len(each.bots) > 1)
    return next((each for each in won if standings.standings[0].bot in each.bots), None)


def _statement(tournament: Tournament, records: dict[str, list[Record]]) -> str:
    total, kept = counted(tournament.played, "match", "matches"), sum(map(len, records.values()))
    if not kept:
        return "This copy has no replays, because the deals may still be played."
    if kept == tournament.played:
        return f"This copy has a replay of each of the tournament's {total}."
    parts = ", ".join(f"{len(group):,} {words}" for words, group in records.items() if group)
    return f"This copy has replays of {kept:,} of the tournament's {total}: {parts}."


def _list_view(
    tournament: Tournament, outcomes: list[Outcome], words: str, round: int = 0, spoilers: bool = True
) -> View:
    context = {"tournament": tournament, "outcomes": outcomes, "round": round, "spoilers": spoilers}
    return View("exported_matches.html", **context, sample=words)


def _file_name(address: str) -> str:
    """It stays the same from one export to the next, and holds no user's text."""
    kind = re.split("[/?]", address)[1]
    return f"{kind}-{sha256(address.encode()).hexdigest()[:20]}.html" if kind else "index.html"


def _relinked(html: str, files: dict[str, str]) -> str:
    """Links lead to files. One to a page that is left out becomes text, or if it is a control, goes."""

    def relink(found: re.Match[str], in_menu: bool = False) -> str:
        before, address, fragment, after, text = found.groups("")
        address = unescape(address)
        if file := files.get(address) or files.get(address.removesuffix("?spoilers=no")):
            return f'<a {before}href="{file}{fragment}"{after}>{text}</a>'
        return "" if in_menu or 'class="button' in before + after else text

    head, main, rest = html.partition("<main>")
    return _LINK.sub(partial(relink, in_menu=True), head) + main + _LINK.sub(relink, rest)
