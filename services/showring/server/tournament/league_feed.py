"""The news of a league. However many watch it, the store is read once a second."""

import asyncio
from collections.abc import AsyncIterator, Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from showring.callers import Caller
from showring.errors import NotFound
from showring.leagues.privacy import SeenLeagues
from showring.leagues.service import LocalLeagues
from showring.leagues.views import Happenings
from showring.rpc.wire import leagues as wire
from showring.rpc.wire.fields import message_of
from showring.sharing.shared_reads import SharedReads
from showring.v1 import league_pb2 as pb
from showring.v1 import ruling_pb2

_WATCH_SECONDS = 1.0
_GONE = "this league has been deleted, or made private"


class _Reading(NamedTuple):
    happenings: Happenings
    status: pb.LeagueStatus
    table: bytes
    """The status without the progress of its rounds and checks, which is no news."""


class LeagueFeed:
    """A watcher holds only the reading that it was last told of, so a slow one delays nobody."""

    def __init__(self, leagues: LocalLeagues) -> None:
        self._leagues = leagues
        self._next_readings = SharedReads[_Reading]()

    async def news(self, name_or_id: str, who: Caller) -> AsyncIterator[pb.WatchLeagueResponse]:
        view = await asyncio.to_thread(SeenLeagues(self._leagues, who.audience).show, name_or_id)
        league, before = view.league.id, None
        now = await asyncio.to_thread(self._read, league)
        while True:
            if not who.audience.sees(now.status.league.private, league):
                raise NotFound(_GONE)
            news = await self._news(before, now, who)
            if news.ListFields():
                yield news
            before = now
            now = await self._next_readings.get(league, partial(self._next_reading, league))

    async def _news(self, before: _Reading | None, now: _Reading, who: Caller) -> pb.WatchLeagueResponse:
        """With nothing `before`, how things stand."""
        league = now.status.league.id
        is_operator = who.role == "operator" and who.audience.everything
        judged: Collection[tuple[str, int]] = ()
        if is_operator or who.league == league:
            judged = now.happenings.judged - before.happenings.judged if before else _latest(now.happenings)
        uploads = sorted(each for each in judged if is_operator or each[0] == who.name)
        verdicts = await asyncio.to_thread(self._leagues.verdicts, league, uploads) if uploads else []
        told = set(before.happenings.rulings if before else ())
        rulings = [each for each in now.happenings.rulings if each not in told]
        if not is_operator:
            rulings = [replace(each, subject="", by="") for each in rulings]
        return pb.WatchLeagueResponse(
            status=None if before and before.table == now.table else now.status,
            verdicts=[wire.submission_message(replace(each, log="")) for each in verdicts],
            rulings=[message_of(ruling_pb2.Ruling, each) for each in rulings],
        )

    async def _next_reading(self, league: str) -> _Reading:
        await asyncio.sleep(_WATCH_SECONDS)
        self._next_readings.admit_no_more(league)  # One who comes from now on may know more than it will.
        return await asyncio.to_thread(self._read, league)

    def _read(self, league: str) -> _Reading:
        try:
            happenings = self._leagues.happenings(league)
        except NotFound:  # Its message may suggest a private name.
            raise NotFound(_GONE) from None
        view = happenings.view
        still = replace(view, league=replace(view.league, rounds=0), playing=(), checking=0, note="")
        table = wire.status_message(still).SerializeToString(deterministic=True)
        return _Reading(happenings, wire.status_message(view), table)


def _latest(happenings: Happenings) -> Collection[tuple[str, int]]:
    """Each entrant's last upload that has a verdict."""
    return dict(sorted(happenings.judged)).items()
