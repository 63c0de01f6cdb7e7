"""Finding the matches that a ruling's selector chooses."""

import json
from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from showring import limits
from showring.errors import Conflict, NotFound
from showring.records.model import Player
from showring.records.rulings import Preview, Selector, Share
from showring.store import queries, tournament_rows
from showring.store.keys import Keys, bot_key
from showring.store.league_rows import league_of
from showring.store.schema import finishes, matches, players, tournaments
from showring.tournaments.model import State, Tournament
from showring_engine.errors import InputError, quoted, unknown
from showring_engine.names import fold

_m = matches.c


class Chosen(NamedTuple):
    positions: list[int]
    preview: Preview
    bot: str
    """The stored name of the selector's bot, if it has one."""


def choose(connection: Connection, keys: Keys, selector: Selector, replay: bool, up_to: int = 0) -> Chosen:
    """Raises `NotFound` if there are none, and `Conflict` if any cannot be played again as asked."""
    tests = _tests(connection, selector) + ([_m.position <= up_to] if up_to else [])
    wanted: set[int] = set()
    name = ""
    if selector.bot:
        name, wanted = _players(connection, selector.bot)
        tests.append(_m.position.in_(select(finishes.c.position).filter_by(bot=bot_key(connection, name))))
    rows = select(_m.position, _m.tournament, _m.ruling, _m.seats, _m.forfeits).where(*tests)
    positions, homes, already = [], Counter[int | None](), 0
    seated_again: set[int] = set()
    uncounted = _uncounted_rounds(connection, keys) if replay else set()
    is_any_uncounted = False
    for position, home, ruling, seats, forfeits in connection.execute(rows.order_by(_m.position)):
        if (wanted or selector.forfeit) and not _took_part(wanted, selector.forfeit, seats, forfeits):
            continue
        if home in uncounted:
            is_any_uncounted = True
            continue
        already += ruling is not None
        if ruling is None or not replay:  # A replay must not bring back a bot that was disqualified.
            positions.append(position)
            homes[home] += 1
        if ruling is None and replay:
            seated_again.update(seat[0] for seat in json.loads(seats))
    if already and not positions:
        raise Conflict("these matches are voided already; to have them played again, undo that ruling first")
    if is_any_uncounted and not positions:
        raise Conflict("these matches no longer count in their league's table, so they are not played again")
    if not positions:
        raise NotFound(f"no match fits: {selector.words}")
    shares = []
    for home, count in homes.items():
        row = connection.execute(select(tournaments).filter_by(key=home)).first()
        tournament = tournament_rows.read(connection, keys, row) if row else None
        if replay:
            _check_replay(tournament)
        shares.append(Share(tournament.id, tournament.label, count) if tournament else Share("", "", count))
    _check_unseen(keys.player(connection, key) for key in seated_again)
    return Chosen(positions, Preview(tuple(shares), already, positions[-1]), name)


def _uncounted_rounds(connection: Connection, keys: Keys) -> set[int]:
    """The keys of the rounds that their leagues' tables leave out, as those from before a final."""
    league = cache(partial(league_of, connection, keys))
    rounds = select(*tournaments.c["key", "league", "league_round"]).where(tournaments.c.league.is_not(None))
    rows = connection.execute(rounds).all()
    return {row.key for row in rows if not league(row.league).counts(row.league_round)}


def _tests(connection: Connection, selector: Selector) -> list[ColumnElement[bool]]:
    tests: list[ColumnElement[bool]] = []
    if selector.matches:
        found = (queries.by_id(connection, select(_m.position), match) for match in selector.matches)
        tests.append(_m.position.in_([connection.scalar(each) for each in found]))
    if selector.tournament:
        tests.append(tournament_rows.matches_in(connection, selector.tournament))
    if selector.worker:
        tests.append(_m.worker.in_(_workers(connection, selector.worker)))
    if selector.forfeit:
        tests.append(_m.forfeits.is_not(None))
    if selector.since is not None:
        tests.append(_m.played_at >= selector.since)
    if selector.until is not None:
        tests.append(_m.played_at < selector.until)
    return tests


def _workers(connection: Connection, typed: str) -> list[str]:
    """A worker is named HOST-SUFFIX, with a new suffix each time that it starts."""
    known = list(connection.scalars(select(_m.worker).where(_m.worker.is_not(None)).distinct()))
    named = [name for name in known if fold(name) == fold(typed)]
    named = named or [name for name in known if fold(name.rpartition("-")[0]) == fold(typed)]
    if not named:
        raise NotFound(unknown("worker", typed, known))
    return named


def _players(connection: Connection, typed: str) -> tuple[str, set[int]]:
    """A bot's stored name, and the keys of its chosen versions. A name that has an @ in it wins."""
    name, at, version = typed.rpartition("@")
    if not (at and name and version) or bot_key(connection, typed):
        name, version = typed, ""
    bot = queries.bots_named(connection, name)[0]
    name = connection.execute(select(players.c.name).filter_by(key=bot)).scalar_one()
    rows = connection.execute(select(players.c.key, players.c.version).filter_by(name=name)).all()
    if not version:
        return name, {row.key for row in rows}
    versions = {row.version for row in rows}
    fitting = {version} & versions or {each for each in versions if each.startswith(version)}
    if not fitting:
        raise NotFound(unknown(f"version of {name}", version, sorted(versions)))
    if len(fitting) > 1:
        raise InputError(f"more than one version of {name} starts with {quoted(version)}; give more of it")
    return name, {row.key for row in rows if row.version in fitting}


def _took_part(wanted: set[int], forfeit: str, seats: str, forfeits: str) -> bool:
    """Whether one of the wanted players, or with none anyone, had a seat, and forfeited it if one must."""
    seated = [seat[0] for seat in json.loads(seats)]
    if forfeit:
        seated = [seated[seat] for seat, _, reason in json.loads(forfeits) if reason == forfeit]
    return any(player in wanted or not wanted for player in seated)


def _check_unseen(seated: Iterable[Player]) -> None:
    """Refuse to deal a match again to a remote bot, which may have kept all that it saw."""
    if names := sorted({quoted(player.name) for player in seated if player.remote}):
        raise Conflict(
            f"a remote bot could remember the deals, so the matches of {', '.join(names[:5])} cannot be "
            "played again. Void those, until now and without playing again, and raise the deals for new ones"
        )


def _check_replay(tournament: Tournament | None) -> None:
    if tournament is None:
        fault = "some of these matches are in no tournament"
    elif tournament.state == State.IMPORTED:
        fault = f"{quoted(tournament.label)} was imported"
    elif tournament.spec.plan.format not in ("round-robin", "gauntlet", "league"):
        fault = f"{quoted(tournament.label)} is a {tournament.spec.plan.format}"
    elif tournament.replays >= limits.REPLAYS:
        raise Conflict(f"{quoted(tournament.label)} has had its limit of {limits.REPLAYS} rulings to replay")
    else:
        return
    raise Conflict(
        f"only a round robin's, gauntlet's or league's matches can be played again, and {fault}. "
        "Choose a tournament, or void without playing again"
    )
