"""What players and spectators can do with live matches, as coroutines. The engine service awaits these."""

import asyncio
from collections.abc import Sequence
from contextlib import AbstractContextManager

from showring.callers import Caller, Right, audience_of, require
from showring.errors import BadSeatToken, Conflict, Forbidden, NotFound, Sealed
from showring.live import branching, creation
from showring.live.guests import Guests, check_terms, require_room_for_player
from showring.live.host import CachedMatch, LiveHost
from showring.live.match import Match
from showring.live.model import MatchConfig, Running, now
from showring.live.store_protocol import LiveLog
from showring.live.views import LiveMatch, LiveView, Viewpoint, earlier_views, listing, listings, view_of
from showring_engine.errors import InputError
from showring_engine.game import Json


class Feed:
    """What one follower has been sent. Nothing queues for it, so a slow reader costs and delays nobody."""

    def __init__(self, host: LiveHost, cached: CachedMatch, seat: int | None, from_step: int) -> None:
        self._host, self.cached, self._seat, self._from_step = host, cached, seat, from_step
        self._sent: Match | None = None

    @property
    def behind(self) -> bool:
        return self._sent is not self.cached.match

    @property
    def ended(self) -> bool:
        return self._sent is not None and self._sent.to_act is None

    def following(self) -> AbstractContextManager[None]:
        return self._host.following(self.cached)

    async def next_view(self) -> LiveView:
        """Waits until there is something new."""
        while not self.behind:
            with self.following():
                await asyncio.wait([self.cached.changed])
        match = self.cached.match
        view = view_of(match, self._seat, self._from_step)
        self._from_step += len(view.moves)
        if self._from_step >= match.step:
            self._sent = match
        return view

    async def next_with_earlier(self) -> tuple[LiveView, list[Json]]:
        """`next_view`, and the views that its latest moves were made in."""
        known = self._sent
        view = await self.next_view()
        return view, await asyncio.to_thread(earlier_views, self.cached.match, view, known)


class LivePlay:
    """The live matches of one host. `blocking.py` offers the same to commands."""

    def __init__(self, log: LiveLog, rated: bool) -> None:
        self._log, self._host, self._rated = log, LiveHost(log), rated
        self._guests = Guests()
        self.pool = self._host.pool
        self.working = self._host.working
        """Call the rest inside this context, in which bots move and idle matches end."""

    def all(self, player: str, request_id: str) -> list[LiveMatch]:
        matches = self._log.running.unlogged()
        if request_id:
            matches = [each for each in matches if creation.was_begun_by(each.config, request_id)]
        return listings(matches, player)

    async def create(
        self, request: creation.MatchRequest, request_id: str, who: Caller
    ) -> tuple[LiveMatch, list[tuple[int, str]]]:
        if request.seed:
            require(Right.UNSEAL, who.rights, "whoever chooses the seed knows all the luck, so it")
        if Right.PLAY_FREELY in who.rights:
            if Right.ORGANISE not in who.rights:
                require_room_for_player(len(await asyncio.to_thread(self._log.running.survey)))
            match = await asyncio.to_thread(self._begin, request, request_id, who.rights)
            config, progress = await self._host.open(match)
        else:
            request = request._replace(unrated=True)
            config, progress = await self._open_for_guest(request, request_id, who)
        return listing(config, progress), creation.tickets(config, request, request_id)

    async def _open_for_guest(self, request: creation.MatchRequest, request_id: str, who: Caller) -> Running:
        owned = self._guests.owned()  # From before the survey, which may miss a match that begins meanwhile.
        open_matches = await asyncio.to_thread(self._log.running.survey)
        self._guests.forget(owned - open_matches.keys())
        with self._guests.starting(who.name, len(open_matches)) as own:
            match = await asyncio.to_thread(self._begin, request, request_id, who.rights)
            check_terms(match.config)
            running = await self._host.open(match)
            own(running.config.id)
            return running

    async def claim(self, invitation: str, request_id: str) -> str:
        """The token of an invited seat, for the first request that brings its invitation."""
        config = (await self._host.current(creation.match_of(invitation))).match.config
        token, seat, before, after = creation.claim(config, invitation, request_id)
        if not await asyncio.to_thread(self._log.running.give_seat, config.id, seat, before, after):
            raise BadSeatToken(
                "somebody else opened this invitation first, or it was not copied whole; ask for a new match"
            )
        return token

    async def abort(self, match: str, seat_tokens: Sequence[str], rights: Right) -> None:
        cached = await self._host.cached(match)
        if Right.ORGANISE not in rights:
            creation.require_own(await self._config(cached), seat_tokens, "aborted")
        await self._host.change(cached, lambda at: at.aborted(now()))

    async def view(self, viewpoint: Viewpoint) -> tuple[LiveMatch, LiveView]:
        cached, seat = await self._viewed(viewpoint)
        match = cached.match
        return listing(match.config, match.progress), view_of(match, seat, viewpoint.from_step)

    async def feed(self, viewpoint: Viewpoint) -> Feed:
        return Feed(self._host, *await self._viewed(viewpoint), viewpoint.from_step)

    async def act(self, seat_token: str, step: int, action: str, rights: Right) -> LiveView:
        return view_of(*await self.move(seat_token, step, action, rights), step)

    async def move(self, seat_token: str, step: int, action: str, rights: Right) -> tuple[Match, int]:
        """`act` for a caller who has a feed, and so needs no view."""
        cached, seat = await self._seated(seat_token, rights)
        return await self._host.change(cached, lambda match: match.moved(seat, step, action, now())), seat

    async def resign(self, seat_token: str, rights: Right) -> LiveView:
        cached, seat = await self._seated(seat_token, rights)
        match = await self._host.change(cached, lambda match: match.resigned(seat, now()))
        return view_of(match, seat, match.step)

    def _begin(self, request: creation.MatchRequest, request_id: str, rights: Right) -> Match:
        if isinstance(request.setup, creation.BranchPoint):
            parent = self._parent(request.setup, rights)
            return branching.branch(parent, request.setup.step, request, request_id, now())
        return Match.begun(creation.draw_config(request.setup, request, request_id, self._rated, now()))

    def _parent(self, point: creation.BranchPoint, rights: Right) -> branching.Parent:
        """Tokens serve for a day after the end too, so a player can undo the last move of a sealed match."""
        try:
            running = self._log.running.find(point.match)
        except NotFound:
            running = None
        if running and (not running.progress.logged or running.progress.situation.aborted):
            return branching.live_parent(running, point.seat_tokens, Right.UNSEAL in rights)
        try:
            # A log across the network raises `Sealed` itself.
            record = self._log.record(point.match, audience=audience_of(rights))
            if record.private:
                raise Conflict("a branch is public, so this match cannot be branched until it is published")
            if record.sealed:
                raise Sealed(
                    "this match cannot be branched while something unfinished can still play its deal"
                )
        except Sealed:
            if not (running and point.seat_tokens):
                raise
            return branching.live_parent(running, point.seat_tokens, Right.UNSEAL in rights)
        parent = branching.finished_parent(record)
        return parent._replace(players=branching.players_of(running.config)) if running else parent

    async def _config(self, cached: CachedMatch) -> MatchConfig:
        """With its seats' tokens as they are now, since any service may have given an invited seat away."""
        config = cached.match.config
        if creation.has_invitations(config):
            return (await asyncio.to_thread(self._log.running.find, config.id)).config
        return config

    async def _seated(self, token: str, rights: Right) -> tuple[CachedMatch, int]:
        cached = await self._host.cached(creation.match_of(token))
        if cached.match.config.rated and Right.PLAY_FREELY not in rights:
            raise Forbidden("this match is rated, so playing in it needs the player token too")
        return cached, creation.seat_of(token, await self._config(cached))

    async def _viewed(self, viewpoint: Viewpoint) -> tuple[CachedMatch, int | None]:
        token, match, from_step = viewpoint
        if from_step < 0:
            raise InputError(f"from_step is counted from 0, and cannot be {from_step}")
        if not token and not match:
            raise InputError("give a seat_token, or a match_id to be a spectator")
        cached = await self._host.current(creation.match_of(token) if token else match)
        return cached, creation.seat_of(token, await self._config(cached)) if token else None
