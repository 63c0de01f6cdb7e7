"""Reading matches from the log. A page costs the same however long the log is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import islice, product
from typing import Any

from msgspec.json import decode as from_json
from sqlalchemy import ColumnElement, Connection, Select, Text, false, func, null, or_, select

from showring.errors import NotFound
from showring.limits import PAGE_MATCHES
from showring.records.audience import OPERATOR, Audience
from showring.records.model import CLIENT_VERSION, BotLog, Clock, Forfeit, Outcome, Record, Result
from showring.records.query import FINISHES, Query
from showring.store import league_terms, tournament_rows
from showring.store.keys import Keys, bot_key
from showring.store.schema import (
    bot_logs,
    finishes,
    league_members,
    matches,
    players,
    pools,
    rulings,
    running_matches,
    tournaments,
)
from showring.store.sealing import matches_seen_by
from showring.store.tournament_rows import AnyRow
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold, pick

Selection = Select[*tuple[Any, ...]]

_MOST_TESTS = 200
_MOST_SUGGESTIONS_TRIED = 10
_m = matches.c
OUTCOMES: Selection = select(
    *(_m.position, _m.id, _m.pool, _m.round, _m.deal, _m.rated, _m.played_at, _m.steps),
    *(_m.ending, _m.seats, _m.forfeits, tournaments.c.id, _m.worker, rulings.c.reason, rulings.c.replay),
    tournaments.c.league,
    tournaments.c.league_round,
    _m.written_deal.is_not(None),
).select_from(
    matches.outerjoin(tournaments, _m.tournament == tournaments.c.key).outerjoin(
        rulings, _m.ruling == rulings.c.number
    )
)
WHOLE: Selection = OUTCOMES.add_columns(
    _m.seed,
    _m.actions,
    _m.checksum,
    tournaments.c.name,
    _m.came_sealed,
    tournaments.c.private,
    _m.from_match,
    _m.from_step,
    _m.written_deal,
)


def _told_to(columns: Selection, audience: Audience) -> Selection:
    """The columns, with no worker's name unless the audience may have it. That name has its host's."""
    if audience.everything:
        return columns
    return columns.with_only_columns(
        *(null() if each is _m.worker else each for each in columns.selected_columns)
    )


def by_id(connection: Connection, columns: Selection, match: str, audience: Audience = OPERATOR) -> Selection:
    prefix = match.strip().lower()
    found = []
    if re.fullmatch("[0-9a-f]{1,32}", prefix):
        span = _m.id.between(bytes.fromhex(prefix.ljust(32, "0")), bytes.fromhex(prefix.ljust(32, "f")))
        found = list(connection.scalars(select(_m.position).where(span, matches_seen_by(audience)).limit(2)))
        playing = running_matches.c.id.startswith(prefix) & running_matches.c.logged_at.is_(None)
        if not found and connection.scalar(select(running_matches.c.id).where(playing).limit(1)):
            raise NotFound(f"the match {prefix} is still being played, and has no record until it ends")
    if not found:
        raise NotFound(f"no match has an id that starts with {quoted(match)}; `showring matches` lists them")
    if len(found) > 1:
        raise InputError(f"more than one match's id starts with {prefix}; give more of it")
    return _told_to(columns, audience).where(_m.position == found[0])


def by_query(connection: Connection, columns: Selection, query: Query) -> Selection:
    if not 1 <= query.limit <= PAGE_MATCHES:
        raise InputError(f"a page holds from 1 to {PAGE_MATCHES} matches, not {query.limit}")
    if not 0 <= query.after < 1 << 62:
        raise InputError(f"the log has no position {quoted(query.after)}")
    if query.finish and not query.bot:
        raise InputError("a finish needs a bot: say whose wins or losses to list")
    if query.version and not query.bot:
        raise InputError("a version needs a bot: say whose it is")
    audience, columns = query.audience, _told_to(columns, query.audience)
    seen = [] if audience.everything else [matches_seen_by(audience)]
    tests = [_m.round == query.round] if query.round else []
    if query.tournament:
        tests = [tournament_rows.matches_in(connection, query.tournament, audience, query.round)]
    if query.pool:
        key = connection.scalar(select(pools.c.key).filter_by(digest=query.pool.replace("\0", "")))
        tests.append(false() if key is None else _m.pool == key)
    if not query.bot:
        return _page(columns.where(*tests, *seen), _m.position, query)
    # Each finish is a sorted run of the index, so take a page of each and merge them.
    bots = bots_named(connection, query.bot, audience)
    played, own = select(finishes.c.position), _version_tests(connection, query)
    if tests:
        first, last = (
            connection.scalar(select(end(_m.position)).where(*tests)) for end in (func.min, func.max)
        )
        played = played.where(finishes.c.position.between(first or 0, last or 0))
    if tests or own or seen:
        played = played.where(
            select(_m.position).where(_m.position == finishes.c.position, *tests, *own, *seen).exists()
        )
    found: set[int] = set()
    for bot, finish in product(bots, _finishes(query.finish)):
        run = played.where(finishes.c.bot == bot, finishes.c.finish == FINISHES.index(finish))
        found.update(connection.scalars(_page(run, finishes.c.position, query)))
    wanted = sorted(found, reverse=query.newest_first)[: query.limit]
    return _page(columns.where(_m.position.in_(wanted)), _m.position, query._replace(after=0))


def _version_tests(connection: Connection, query: Query) -> list[ColumnElement[bool]]:
    """The index knows only names. In a match's `seats`, each list starts with a player's key and rank."""
    if not (query.version or query.bots_only):
        return []
    names = select(players.c.name).where(players.c.key.in_(bots_named(connection, query.bot, query.audience)))
    known = connection.execute(
        select(players.c.key, players.c.version).where(players.c.name.in_(names))
    ).all()
    if query.version:
        keys = [key for key, version in known if version == query.version]
        if not keys:
            raise NotFound(f"no finished match has version {quoted(query.version)} of {quoted(query.bot)}")
    else:
        keys = [key for key, version in known if version != CLIENT_VERSION]
        if len(keys) in (0, len(known)):
            return []
    finish = _finishes(query.finish)[0] if query.finish else ""

    def seated(key: int) -> ColumnElement[bool]:
        first = f"[{key},1,"
        if finish in ("won", "tied"):
            return _m.seats.contains(first)
        return (func.replace(_m.seats, first, "", type_=Text) if finish else _m.seats).contains(f"[{key},")

    # SQLite refuses a long chain of ORs, so a bot of very many versions is told by its namesakes' absence.
    if len(keys) > _MOST_TESTS:
        return [~seated(key) for key, _ in known if key not in keys]
    return [or_(*map(seated, keys))]


def read_outcomes(connection: Connection, keys: Keys, chosen: Selection) -> list[Outcome]:
    return _outcomes(connection, keys, connection.execute(chosen).all())


def read_records(connection: Connection, keys: Keys, chosen: Selection, logs: bool) -> list[Record]:
    rows = connection.execute(chosen).all()
    kept: dict[int, list[BotLog]] = defaultdict(list)
    if logs:
        wanted = select(bot_logs).where(bot_logs.c.position.in_([row[0] for row in rows]))
        for log in connection.execute(wanted.order_by(bot_logs.c.seat)):
            kept[log.position].append(BotLog(log.seat, log.answer, log.log))
    return [
        Record(
            *(outcome, seed, actions, checksum.hex(), tuple(kept[outcome.position]), name or ""),
            sealed=bool(sealed),
            private=bool(private),
            from_match=parent or "",
            from_step=step or 0,
            written_deal=deal or "",
        )
        for outcome, (*_, seed, actions, checksum, name, sealed, private, parent, step, deal) in zip(
            _outcomes(connection, keys, rows), rows, strict=True
        )
    ]


def _outcomes(connection: Connection, keys: Keys, rows: Sequence[AnyRow]) -> list[Outcome]:
    """It works a column at a time, since reports and exports read whole tournaments through it."""
    if not rows:
        return []
    positions, ids, pool_keys, rounds, deals, rated, played_at, steps, *columns = zip(*rows, strict=True)
    endings, seats, forfeits, homes, workers, voided, replaced, leagues, league_rounds, written, *_ = columns
    setups = {key: keys.setup(connection, key) for key in set(pool_keys)}
    tables, results, clocks = [], [], []
    for seated, ending in zip(from_json(f"[{','.join(seats)}]"), endings, strict=True):
        table, ranks, scores, *times = zip(*seated, strict=True)
        tables.append(table)
        results.append(Result(ranks, scores, ending))
        clocks.append(tuple(map(Clock, *times)))
    players_at = {table: tuple([keys.player(connection, key) for key in table]) for table in set(tables)}
    fields = (
        map(bytes.hex, ids),
        map(setups.get, pool_keys),
        map(players_at.get, tables),
        results,
        [tuple(map(Forfeit._make, from_json(text))) if text else () for text in forfeits],
        clocks,
        steps,
        played_at,
        rated,
        [home or "" for home in homes],
        rounds,
        deals,
        positions,
        [worker or "" for worker in workers],
        [reason or "" for reason in voided],
        map(bool, replaced),
        map(bool, written),
    )
    outcomes = list(map(Outcome._make, zip(*fields, strict=True)))
    return _as_leagues_count(connection, outcomes, leagues, league_rounds) if any(leagues) else outcomes


def _as_leagues_count(
    connection: Connection, outcomes: list[Outcome], leagues: Sequence[str | None], rounds: Sequence[int]
) -> list[Outcome]:
    """Void each match of a league that seats somebody who stands removed, or that an edit discarded."""
    e = league_members.c
    rows = connection.execute(select(e.league, e.name).where(e.league.in_(set(leagues)), e.removed != ""))
    removed = set(map(tuple, rows))
    discarded = league_terms.discarded(connection, set(leagues))

    def marked(outcome: Outcome, league: str | None, round: int) -> Outcome:
        if outcome.voided or not league:
            return outcome
        names = [player.name for player in outcome.players]
        if name := next((name for name in names if (league, name) in removed), ""):
            return outcome._replace(voided=f"{name} was removed from the league")
        if any(each.covers(round, names) for each in discarded.get(league, ())):
            return outcome._replace(voided="set aside when the league's terms changed")
        return outcome

    return list(map(marked, outcomes, leagues, rounds))


def _page(chosen: Selection, position: Any, query: Query) -> Selection:
    if query.after:
        chosen = chosen.where(position < query.after if query.newest_first else position > query.after)
    return chosen.order_by(position.desc() if query.newest_first else position).limit(query.limit)


def bots_named(connection: Connection, name: str, audience: Audience = OPERATOR) -> list[int]:
    """The keys of a name in each spelling, the exact one first. A bot spelled exactly so stands alone."""
    name, is_bot = name.replace("\0", ""), players.c.version != CLIENT_VERSION

    def is_seen(spelling: str) -> bool:
        if audience.everything:
            return True
        played = select(finishes.c.position).join(matches, _m.position == finishes.c.position)
        played = played.where(finishes.c.bot == bot_key(connection, spelling), matches_seen_by(audience))
        return connection.scalar(played.limit(1)) is not None

    spellings = [name]
    exact = connection.scalar(select(players.c.key).where(players.c.name == name, is_bot).limit(1))
    if not (exact and is_seen(name)):
        known, wanted = connection.scalars(select(players.c.name).distinct()).all(), fold(name)
        alike = (each for each in known if fold(each) == wanted and is_seen(each))
        spellings = sorted(alike, key=lambda each: each != name)
    if not spellings:
        # People's names are not offered, since the caller asked only about one.
        bots = list(connection.scalars(select(players.c.name).where(is_bot).distinct().limit(5000)))
        close = filter(is_seen, get_close_matches(name[:100], bots, n=_MOST_SUGGESTIONS_TRIED))
        near = "".join(f"; did you mean {each!r}?" for each in islice(close, 1))
        raise NotFound(f"unknown bot {quoted(name)}: no finished match has that name{near}")
    return [bot_key(connection, each) or 0 for each in spellings]


def _finishes(finish: str) -> tuple[str, ...]:
    if not finish:
        return FINISHES
    chosen = pick("finish", finish, FINISHES)
    return ("lost", "forfeited") if chosen == "lost" else (chosen,)
