"""Live matches as players and spectators see them: no seed, and no other seat's hidden cards."""

from typing import NamedTuple

from showring.errors import NotFound
from showring.live.match import Match
from showring.live.model import SECOND, MatchConfig, MatchProgress, Running
from showring.records.model import Forfeit, Player, Result
from showring_engine.game import Json
from showring_engine.names import fold
from showring_engine.setups import Setup

MOVES_AT_ONCE = 20_000
EARLIER_VIEWS = 40


class LiveMatch(NamedTuple):
    """What anyone may know of a match that is being played."""

    id: str
    """The log will hold it under the same id."""
    setup: Setup
    players: tuple[Player, ...]
    """By seat. A client's version is "live"."""
    step: int
    """The number of actions made so far."""
    to_act: int | None
    """None once it is over, which a listed match is for at most the moment before it is logged."""
    started_at: int
    """Seconds since 1970."""
    idle_seconds: int
    rated: bool
    from_match: str = ""
    from_step: int = 0
    """A branch began after this many of the actions of `from_match`."""
    written: bool = False
    """Whether it has a written deal, whose writer knows that luck."""


class Viewpoint(NamedTuple):
    """Who looks: a seat, by its token, or a spectator of a match. They have the moves before `from_step`."""

    seat_token: str = ""
    match_id: str = ""
    from_step: int = 0


class LiveView(NamedTuple):
    """One moment of a match, from a viewpoint."""

    match_id: str
    seat: int | None
    step: int
    to_act: int | None
    view: Json
    legal: list[str]
    moves: list[tuple[int, int, str]]
    """The step, seat and text of each action asked for, up to `MOVES_AT_ONCE`."""
    forfeits: tuple[Forfeit, ...]
    result: Result | None


class SpectatorView(NamedTuple):
    """A whole match so far, as a spectator sees it."""

    match: LiveMatch
    view: Json
    history: tuple[tuple[int, str], ...]
    """The seat and text of each action."""
    forfeits: tuple[Forfeit, ...] = ()


def listing(config: MatchConfig, progress: MatchProgress) -> LiveMatch:
    return LiveMatch(
        id=config.id,
        setup=config.setup,
        players=tuple(holder.player for holder in config.holders),
        step=progress.situation.step,
        to_act=progress.situation.to_act,
        started_at=config.started // SECOND,
        idle_seconds=config.idle_seconds,
        rated=config.rated,
        from_match=config.from_match,
        from_step=config.from_step,
        written=bool(config.written_deal),
    )


def view_of(match: Match, seat: int | None, from_step: int) -> LiveView:
    """The only road from a live match's state to a player."""
    match.require_not_aborted()
    return LiveView(
        match_id=match.config.id,
        seat=seat,
        step=match.step,
        to_act=match.to_act,
        view=match.state.view(seat),
        legal=match.legal(seat),
        moves=[
            (step, *move) for step, move in enumerate(match.moves(seat, from_step, MOVES_AT_ONCE), from_step)
        ],
        forfeits=match.forfeits,
        result=match.result() if match.to_act is None else None,
    )


def earlier_views(match: Match, view: LiveView, known: Match | None) -> list[Json]:
    """The viewer's view before each of the last `EARLIER_VIEWS` moves of `view`.

    `known`, a revision from before those moves, saves replaying the match from its start.
    """
    steps = [step for step, _, _ in view.moves[-EARLIER_VIEWS:]]
    if not steps:
        return []
    if known is None or known.step > steps[0]:
        known = Match.begun(match.config)
    state = known.state.clone()
    views = []
    for step in range(known.step, steps[-1] + 1):
        if step >= steps[0]:
            views.append(state.view(view.seat))
        state.apply(state.rules.parse_action(match.history[step].text))
    return views


def listings(matches: list[Running], player: str) -> list[LiveMatch]:
    """Those in which `player` has a seat, or with no name all."""
    return [
        listing(config, progress)
        for config, progress in matches
        if not player or any(fold(holder.name) == fold(player) for holder in config.holders)
    ]


def still_live(match: str, logged: bool) -> None:
    if logged:
        raise NotFound(f"the match {match} has finished, and is in the log unless it was aborted")
