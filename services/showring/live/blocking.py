"""Live matches in this process, for callers that block. Playing starts a host, and reading does not."""

import threading
from collections.abc import Awaitable, Callable, Generator, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, TypeVar

from showring.callers import OWNER
from showring.live.creation import MatchRequest
from showring.live.match import Match
from showring.live.store_protocol import LiveLog
from showring.live.views import LiveMatch, LiveView, SpectatorView, Viewpoint, listing, listings, still_live

if TYPE_CHECKING:
    from showring.live.service import LivePlay

Answer = TypeVar("Answer")


class LocalLive:
    def __init__(self, log: LiveLog) -> None:
        self._log, self._stack, self._lock = log, ExitStack(), threading.Lock()
        self._play: LivePlay | None = None

    def all(self, player: str = "") -> list[LiveMatch]:
        return listings(self._log.running.unlogged(), player)

    def spectate(self, match: str) -> SpectatorView:
        found = Match.replayed(self._log.running.find(match))
        still_live(found.config.id, found.progress.logged)
        return SpectatorView(
            listing(found.config, found.progress),
            found.state.view(None),
            tuple(found.moves(None)),
            found.forfeits,
        )

    def create(self, request: MatchRequest, request_id: str) -> tuple[LiveMatch, list[tuple[int, str]]]:
        return self._call(lambda play: play.create(request, request_id, OWNER))

    def view(self, viewpoint: Viewpoint) -> tuple[LiveMatch, LiveView]:
        return self._call(lambda play: play.view(viewpoint))

    def watch(self, viewpoint: Viewpoint) -> Generator[LiveView, None, None]:
        feed = self._call(lambda play: play.feed(viewpoint))
        while not feed.ended:
            yield self._call(lambda _: feed.next_view())

    def act(self, seat_token: str, step: int, action: str) -> LiveView:
        return self._call(lambda play: play.act(seat_token, step, action, OWNER.rights))

    def resign(self, seat_token: str) -> LiveView:
        return self._call(lambda play: play.resign(seat_token, OWNER.rights))

    def abort(self, match: str, seat_tokens: Sequence[str]) -> None:
        self._call(lambda play: play.abort(match, seat_tokens, OWNER.rights))

    def close(self) -> None:
        self._stack.close()

    def _call(self, ask: "Callable[[LivePlay], Awaitable[Answer]]") -> Answer:
        from asyncio import SelectorEventLoop  # These would slow every command's start.

        from anyio.from_thread import start_blocking_portal

        from showring.live.service import LivePlay

        with self._lock:
            if self._play is None:
                # Windows' default loop cannot wait for a child's pipe.
                portal = start_blocking_portal(backend_options={"loop_factory": SelectorEventLoop})
                self._portal = self._stack.enter_context(portal)
                self._play = LivePlay(self._log, rated=False)
                self._stack.enter_context(self._portal.wrap_async_context_manager(self._play.working()))
        answer = self._portal.start_task_soon(ask, self._play)
        try:
            return answer.result()
        finally:
            answer.cancel()  # After Ctrl-C, a wait for the next move would keep the host from closing.
