"""A ladder's page and a bot's."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from showring.backend.interface import Reader
from showring.errors import NotFound
from showring.ratings.ladder import placed
from showring.records.model import CLIENT_VERSION
from showring.records.query import Query
from showring.web.match_lists import latest, sealed_among
from showring.web.pages import FOLLOWING, View, bundle, link
from showring_engine.errors import InputError, quoted
from showring_engine.names import pick


def ladder_page(backend: Reader, request: Request) -> View:
    digest = request.path_params["pool"]
    pool = next((pool for pool in backend.matches.pools() if pool.digest == digest), None)
    if pool is None:
        raise NotFound(f"there is no ladder {quoted(digest)}")
    return View(
        "ladder.html",
        [bundle("standings.css"), FOLLOWING],
        pool=pool,
        ratings=placed(backend.tournaments.ladder(pool)),
        everything=_all_versions(request),
    )


def bot_page(backend: Reader, request: Request) -> View | Response:
    """A person who plays under a bot's name has a page apart, as the version `live`."""
    given = request.query_params
    name, version = given.get("name", ""), given.get("version", "")
    if not name:
        raise InputError("say which bot, as in /bot?name=greedy")
    entered = [
        each
        for each in backend.tournaments.all()
        if any(bot.name == name and version in ("", bot.version) for bot in each.spec.entrants)
    ]
    query = Query(bot=name, version=version, bots_only=not version)
    try:
        outcomes = latest(backend, query)
    except NotFound:
        if not entered:
            raise
        outcomes = []
    stored = [player for outcome in outcomes for player in outcome.players]
    if stored and name not in (names := [player.name for player in stored]):
        return RedirectResponse(link("/bot", name=pick("bot", name, names), version=version))
    is_bot = any(player.name == name and player.version != CLIENT_VERSION for player in stored)
    pools = backend.matches.pools() if outcomes else []
    played = [pool for pool in pools if latest(backend, query._replace(pool=pool.digest))]
    rows = [
        (pool, place, max(number for number, _ in ratings), rating)
        for pool, ratings in ((pool, placed(backend.tournaments.ladder(pool))) for pool in played)
        for place, rating in ratings
        if rating.bot == name
        and version in ("", rating.version)
        and is_bot == (rating.version != CLIENT_VERSION)
    ]
    lost = query._replace(finish="lost")
    losses = outcomes and latest(backend, lost)
    return View(
        "bot.html",
        [FOLLOWING],
        name=name,
        version=version,
        versions_of=name,
        is_person=bool(stored) and not is_bot,
        ratings=rows,
        everything=_all_versions(request) or bool(version),
        tournaments=entered,
        losses=losses,
        outcomes=outcomes,
        sealed_matches=sealed_among(backend, query, outcomes) | sealed_among(backend, lost, losses),
    )


def _all_versions(request: Request) -> bool:
    return request.query_params.get("versions") == "all"
