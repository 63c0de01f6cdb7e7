"""Lists of finished matches: the page with its filters, and the downloads that take the same ones."""

from itertools import chain

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from showring.backend.access import league_meant
from showring.backend.interface import Reader
from showring.errors import NotFound, Sealed
from showring.leagues.views import LeagueView
from showring.records.jsonl import export_line, unwritable
from showring.records.model import Outcome
from showring.records.query import FINISHES, Query, every
from showring.tournaments.model import Tournament
from showring.tournaments.spreadsheets import matches_csv
from showring.web.name_search import bots_names, names_like, tournaments_names
from showring.web.pages import FOLLOWING, View, link
from showring.web.responses import download
from showring_engine.errors import InputError, quoted

PAGE = 50
FEW = 8
_FILTERS = ("tournament", "round", "pool", "bot", "version", "finish")
_WHY_SEALED = (
    "These matches' deals may still be played, by their tournament or by another that is not complete. "
    "Until then their seeds and actions are withheld."
)


def latest(backend: Reader, query: Query) -> list[Outcome]:
    return backend.matches.outcomes(query._replace(newest_first=True, limit=FEW))


def sealed_among(backend: Reader, query: Query, outcomes: list[Outcome]) -> set[str]:
    """The ids of the sealed matches in one page of what `query` finds. Only a record tells."""
    if not outcomes:
        return set()
    positions, sealed = [outcome.position for outcome in outcomes], set()
    onward = query._replace(after=min(positions) - 1, newest_first=False)
    for record in backend.matches.records_or_summaries(onward):
        if record.sealed:
            sealed.add(record.outcome.id)
        if record.outcome.position >= max(positions):
            break
    return sealed


def matches(backend: Reader, request: Request) -> View | Response:
    chosen = _filters(request)
    after = typed_number(request.query_params.get("after", "0"), "after is a match's place in the log", 17)
    query = _query(chosen)._replace(after=after, newest_first=True, limit=PAGE + 1)
    try:
        outcomes, trouble, status = backend.matches.outcomes(query), "", 200
    except InputError as error:
        outcomes, trouble, status = [], str(error), 404 if isinstance(error, NotFound) else 400
    spoilers = request.query_params.get("spoilers") != "no"
    again = chosen | {"spoilers": "" if spoilers else "no"}
    meant = _meant(backend, again) if status == 404 else {}
    if len(meant) == 1:
        return RedirectResponse(meant.popitem()[1])
    sealed = sealed_among(backend, query, outcomes[:PAGE])
    tournament, league = (None, None) if trouble else _named(backend, query)
    return View(
        "matches.html",
        [] if trouble else [FOLLOWING],
        status,
        chosen=chosen,
        versions_of="" if query.round else query.bot,
        trouble=trouble,
        meant=meant,
        tournament=tournament,
        league=league.league if league else None,
        pools=backend.matches.pools(),
        finishes=FINISHES,
        outcomes=outcomes[:PAGE],
        sealed_matches=sealed,
        some_sealed=bool(sealed) or (not trouble and _in_unfinished_tournament(backend, query, league)),
        spoilers=spoilers,
        newest=link("/matches", **again) if query.after else "",
        older=link("/matches", **again, after=outcomes[PAGE - 1].position) if outcomes[PAGE:] else "",
    )


def _meant(backend: Reader, filters: dict[str, str]) -> dict[str, str]:
    """The names that an unknown one may be part of, each with the address that filters by it."""
    for key, known in ("tournament", tournaments_names), ("bot", bots_names):
        typed = filters[key]
        try:
            latest(backend, Query(tournament=typed) if key == "tournament" else Query(bot=typed))
        except NotFound:
            names = names_like(typed, known(backend))
            return {
                name: link("/matches", **filters | {key: name}) for name in names[:PAGE] if typed not in names
            }
    return {}


def _named(backend: Reader, query: Query) -> tuple[Tournament | None, LeagueView | None]:
    """The tournament or the league that a query names, if it names one."""
    league = league_meant(backend, query.tournament)
    if league or not query.tournament:
        return None, league
    return backend.tournaments.get(query.tournament), None


def _in_unfinished_tournament(backend: Reader, query: Query, league: LeagueView | None) -> bool:
    """Whether any match that a query of several tournaments finds is sealed by its own."""
    first = query._replace(after=0, limit=1)
    if league:
        rounds = [each.tournament for each in league.playing if query.round in (0, each.number)]
        return any(backend.matches.outcomes(first._replace(tournament=each, round=0)) for each in rounds)
    unfinished = () if query.tournament else backend.tournaments.all()
    return any(
        backend.matches.outcomes(first._replace(tournament=each.id))
        for each in unfinished
        if each.sealed and each.played
    )


def _checked(backend: Reader, request: Request) -> Query:
    """A bad filter is refused before a download begins."""
    query = _query(_filters(request))
    backend.matches.outcomes(query._replace(limit=1))
    return query


def matches_file(backend: Reader, request: Request) -> Response:
    query = _checked(backend, request)
    mixed = () if query.tournament or query.pool else backend.matches.pools()
    seats = max((pool.players for pool in mixed), default=0)
    return download("matches.csv", matches_csv(every(backend.matches.outcomes, query), seats))


def records_file(backend: Reader, request: Request) -> Response:
    """Its name says when matches are left out, as sealed or as those of a game that is not installed.

    If all are sealed, it is refused.
    """
    query = _checked(backend, request)
    tournament, league = _named(backend, query)
    if tournament and tournament.sealed:
        raise Sealed(_WHY_SEALED)
    found, partial = backend.matches.records_or_summaries(query), False
    while (first := next(found, None)) and first.sealed:
        partial = True
    if partial and not first:
        raise Sealed(_WHY_SEALED)
    newest = latest(backend, query)
    partial |= bool(sealed_among(backend, query, newest)) or _in_unfinished_tournament(backend, query, league)
    lacking = {pool for pool in backend.matches.pools() if unwritable(pool)}
    records = (
        record
        for record in chain([first] if first else [], found)
        if not record.sealed and record.outcome.setup not in lacking
    )
    name = "matches-without-sealed.jsonl" if partial else "matches.jsonl"
    pools = [pool.digest for pool in lacking if query.pool in ("", pool.digest)]
    if any(latest(backend, query._replace(pool=pool)) for pool in pools):
        name = name.replace(".", "-of-installed-games.")
    return download(name, (export_line(record) + "\n" for record in records))


def _filters(request: Request) -> dict[str, str]:
    return {key: request.query_params.get(key, "") for key in _FILTERS}


def _query(chosen: dict[str, str]) -> Query:
    return Query(
        tournament=chosen["tournament"],
        pool=chosen["pool"],
        bot=chosen["bot"],
        finish=chosen["finish"],
        round=typed_number(chosen["round"].strip() or "0", "round is a number", 6),
        version=chosen["version"].strip(),
        bots_only=not chosen["version"].strip(),
    )


def typed_number(text: str, meaning: str, digits: int) -> int:
    """A number from a page's address. `meaning` opens the message if it is none."""
    if not (text.isascii() and text.isdigit() and len(text) <= digits):
        raise InputError(f"{meaning}, not {quoted(text)}")
    return int(text)
