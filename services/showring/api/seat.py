"""Starting a live match, following it, and playing a seat in it."""

import json
import secrets
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing, suppress
from copy import deepcopy
from functools import partial

from showring.api.answers import NewMatch, Turn
from showring.backend.interface import Live
from showring.bots.engine_turns import bot_match
from showring.bots.parameters import checked_params
from showring.bots.turn import BotTurn, plain
from showring.errors import MatchOver, StaleStep
from showring.live.creation import MatchRequest, SeatRequest
from showring.live.views import LiveView, Viewpoint
from showring.records.model import Result
from showring_engine.errors import InputError, UnreadableAction, quoted


def create_match(
    live: Live, terms: MatchRequest, clients: Sequence[str], bots: Sequence[str], seats: Sequence[int] | None
) -> NewMatch:
    """Seat these players in a new match on any backend, as `Client.create_match` and `Client.branch` do."""
    wanted = [SeatRequest(name, False) for name in clients] + [SeatRequest(spec, True) for spec in bots]
    order = list(range(len(wanted)) if seats is None else seats)
    if sorted(order) != list(range(len(wanted))):
        raise InputError(f"`seats` needs each of 0 to {len(wanted) - 1} once, not {order}")
    players = tuple(wanted[order.index(seat)] for seat in sorted(order))
    request = terms._replace(players=players, keep_order=seats is not None)
    match, tickets = live.create(request, secrets.token_hex(16))
    if seats is not None:
        tickets.sort(key=lambda ticket: order.index(ticket[0]))
    return NewMatch(id=match.id, tokens=tuple(token for _, token in tickets))


class Viewer:
    """A follower of one live match. It gathers the moves, so that each is sent once."""

    def __init__(self, live: Live, viewpoint: Viewpoint) -> None:
        self._live, self._viewpoint = live, viewpoint
        self._history: list[tuple[int, str]] = []
        self.look()

    def look(self) -> Turn:
        while True:
            self._match, view = self._live.view(self._viewpoint._replace(from_step=len(self._history)))
            if self.take(view):
                return self.latest

    def watch(self) -> Generator[Turn, None, None]:
        with closing(self._live.watch(self._viewpoint._replace(from_step=len(self._history)))) as views:
            yield from (self.latest for view in views if self.take(view))

    def take(self, view: LiveView) -> bool:
        """Whether the history now reaches this view, which is then `latest`."""
        for step, seat, action in view.moves:
            if step == len(self._history):
                self._history.append((seat, action))
        if len(self._history) < view.step:
            return False
        self.latest = Turn(
            match=view.match_id,
            game=self._match.setup.game,
            players=tuple(player.name for player in self._match.players),
            seat=view.seat,
            step=view.step,
            to_act=view.to_act,
            view=view.view,
            legal=tuple(view.legal),
            history=tuple(self._history[: view.step]),
            forfeits=view.forfeits,
            result=view.result,
            _setup=self._match.setup,
        )
        return True


class Seat:
    """One seat of a live match, from `Client.join`. Use it from one thread at a time."""

    def __init__(self, live: Live, token: str) -> None:
        self._live, self._token = live, token
        self._viewer = Viewer(live, Viewpoint(seat_token=token))
        self._just_asked = False

    def look(self) -> Turn:
        """The match as it stands."""
        return self._viewer.look()

    def wait(self) -> Turn:
        """The match once this seat is to move, or once it is over."""
        just_asked, self._just_asked = self._just_asked, False
        if not just_asked:
            with closing(self._viewer.watch()) as turns:
                next(turn for turn in turns if turn.legal or turn.result)
        return self._viewer.latest

    def act(self, turn: Turn, action: str) -> Turn:
        """Answer `turn`, and give the match as it then stands. The move is durable when this returns.

        Raises `IllegalAction`, `UnreadableAction`, `NotYourTurn`, `StaleStep` or `MatchOver`.
        """
        if not isinstance(action := plain(action), str):
            raise UnreadableAction(f"an action is text, such as one of turn.legal, not {quoted(action)}")
        self._just_asked = False
        text = action.encode(errors="replace").decode()
        after = self._taken(self._live.act(self._token, turn.step, text))
        self._just_asked = bool(after.legal)
        return after

    def resign(self) -> Turn:
        """Forfeit. If two or more seats remain, `greedy` plays this one out."""
        self._just_asked = False
        return self._taken(self._live.resign(self._token))

    def play(self, bot: Callable[[Turn], str]) -> Result:
        """Play to the end, asking `bot` for each action. An illegal answer raises, and forfeits nothing."""
        while not (turn := self.wait()).result:
            action = bot(turn)
            # The match moved on while the bot thought, as when another seat resigns.
            with suppress(MatchOver, StaleStep):
                self.act(turn, action)
        return turn.result

    def play_bot(
        self,
        act: Callable[[BotTurn], str],
        *,
        params: Mapping[str, object] | None = None,
        move_time: float = 1.0,
        seed: str = "",
    ) -> Result:
        """`play` for a tournament's bot, which is given a `BotTurn`. The game must be installed here.

        Its `time_left` is `move_time`, though only the match's own limit binds. `seed` seeds its `rng`.
        """
        first, own = self._viewer.latest, json.dumps(checked_params(params or {}))
        match = bot_match(first._setup, own, first.seat or 0, seed or secrets.token_hex(16))

        def ask(turn: Turn) -> str:
            view, history = partial(deepcopy, turn.view), list(turn.history).copy
            return act(BotTurn(match, list(turn.legal), float(move_time), view, history))

        return self.play(ask)

    def _taken(self, view: LiveView) -> Turn:
        return self._viewer.latest if self._viewer.take(view) else self.look()
