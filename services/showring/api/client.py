"""The client: live matches, tournaments, leagues and replays on a server."""

import json
import logging
import os
import warnings
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Self

from showring.analysis.matches import Analysis
from showring.analysis.positions import LiveSeat, PositionAnalysis, SeatView, StoredStep
from showring.api.answers import BotVersion, FinishedMatch, NewMatch, TournamentStatus, Turn
from showring.api.arguments import Settings, asked_setup, listed
from showring.api.leagues import LeagueCalls
from showring.api.seat import Seat, Viewer, create_match
from showring.backend.access import league_meant
from showring.backend.remote.assembly import connect
from showring.live.creation import DEFAULT_IDLE_SECONDS, BranchPoint, MatchRequest
from showring.live.views import Viewpoint
from showring.records.model import Outcome
from showring.records.positions import Position
from showring.records.query import Query, every
from showring.records.rulings import Order, Ruling, Selector
from showring.tournaments.model import BotLimits, Plan, Tournament
from showring.tournaments.organising import Draft
from showring.tournaments.standings.model import Standings
from showring_engine.dealing import deal_json
from showring_engine.errors import InputError


class Client(LeagueCalls):
    """A connection to a Showring server, which threads may share.

    A call that finds the server away is retried for `patience` seconds, and then raises `Unavailable`.
    `address`, `token` and `tls_ca` default to SHOWRING_SERVER, SHOWRING_TOKEN and SHOWRING_TLS_CA.

    >>> with Client("127.0.0.1:7460") as client:
    ...     match = client.create_match("fetch", clients=["ada"], bots=["greedy"])
    ...     result = client.join(match.tokens[0]).play(lambda turn: turn.legal[0])
    """

    def __init__(
        self,
        address: str | None = None,
        *,
        token: str | None = None,
        tls_ca: str | Path | None = None,
        patience: float = 30,
    ) -> None:
        address = address or os.environ.get("SHOWRING_SERVER") or "127.0.0.1:7460"
        self._backend = connect(address, token, None if tls_ca is None else str(tls_ca), patience)
        self._tournaments = self._backend.tournaments

    def close(self) -> None:
        self._backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def create_match(
        self,
        game: str,
        *,
        clients: Sequence[str] = (),
        bots: Sequence[str] = (),
        seats: Sequence[int] | None = None,
        options: Settings | None = None,
        components: Settings | None = None,
        idle_seconds: int = DEFAULT_IDLE_SECONDS,
        seed: str = "",
        unrated: bool = False,
        written_deal: Settings | None = None,
    ) -> NewMatch:
        """Start a live match between clients, by their names, and built-in bots.

        `seats` has a seat for each client and then each bot. Without it they are drawn at random.
        A client that takes `idle_seconds` over an action forfeits. A `seed` needs the operator's token.
        """
        clients, bots = listed("clients", clients), listed("bots", bots)
        setup = asked_setup(game, len(clients) + len(bots), options, components)
        deal = deal_json(written_deal)
        terms = MatchRequest(setup, idle_seconds=idle_seconds, seed=seed, unrated=unrated, written_deal=deal)
        return create_match(self._backend.live, terms, clients, bots, seats)

    def branch(
        self,
        match: str,
        step: int,
        *,
        tokens: Sequence[str] = (),
        clients: Sequence[str] = (),
        bots: Sequence[str] = (),
        seats: Sequence[int] | None = None,
        idle_seconds: int = DEFAULT_IDLE_SECONDS,
    ) -> NewMatch:
        """Start an unrated live match from the position after `step` actions of another, with the same luck.

        `match` is finished and not sealed, or it is live and unrated and `tokens` are all its clients'.
        The clients and then the bots take `seats`, or sit in that order. If you name neither, a live match's
        players keep their seats, and the new tokens are in seat order.
        """
        terms = MatchRequest(BranchPoint(match, step, listed("tokens", tokens)), idle_seconds=idle_seconds)
        clients, bots = listed("clients", clients), listed("bots", bots)
        return create_match(self._backend.live, terms, clients, bots, seats)

    def abort(self, match: str, *, tokens: Sequence[str] = ()) -> None:
        """End a live match with no record: any as the operator, or an unrated one with all its `tokens`."""
        self._backend.live.abort(match, listed("tokens", tokens))

    def join(self, seat_token: str) -> Seat:
        """Take up a seat, at any point of its match and as often as you like."""
        return Seat(self._backend.live, seat_token)

    def live_matches(self, *, player: str = "") -> list[str]:
        """The ids of the matches being played, by anyone or by `player`, newest first."""
        return [match.id for match in self._backend.live.all(player)]

    def watch(self, match: str) -> Iterator[Turn]:
        """A live match as a spectator sees it, now and as it changes. The last turn has the result."""
        return Viewer(self._backend.live, Viewpoint(match_id=match)).watch()

    def start_tournament(
        self,
        game: str,
        bots: Sequence[str],
        *,
        name: str = "",
        players: int = 2,
        format: str = "round-robin",
        deals: int = 50,
        options: Settings | None = None,
        components: Settings | None = None,
        move_time: float = 1.0,
        seed: str = "",
        unrated: bool = False,
    ) -> TournamentStatus:
        """Start a tournament of the server's bots, or resume the one of that name. It does not wait."""
        setup, plan = asked_setup(game, players, options, components), Plan(format, deals, unrated=unrated)
        draft = Draft(setup, listed("bots", bots), plan, BotLimits(move_time), name, seed)
        tournament, remarks = self._tournaments.start(draft)
        for remark in remarks:
            warnings.warn(remark, stacklevel=2)
        return _status(tournament)

    def stored_bots(self, name: str = "") -> list[BotVersion]:
        """The stored versions of every bot or of one, by name, and then the current one first."""
        return [
            BotVersion(name=bot.name, version=bot.version, current=current, stored_at=stored_at)
            for bot, current, stored_at in self._backend.bots.all(name)
        ]

    def serve_bot(self, bot: str, *, name: str = "") -> None:
        """What `showring connect` does. It returns only by raising, as on Ctrl-C."""
        self._backend.bots.serve(bot, name, logging.getLogger("showring").info)

    def tournaments(self) -> list[TournamentStatus]:
        """Newest first."""
        return list(map(_status, self._tournaments.all()))

    def follow(self, tournament: str) -> Iterator[TournamentStatus]:
        """A tournament, by name or id, now and as it changes, until it is no longer running."""
        return map(_status, self._tournaments.follow(self._tournaments.get(tournament)))

    def cancel(self, tournament: str) -> TournamentStatus:
        return _status(self._tournaments.cancel(tournament))

    def resume(self, tournament: str) -> TournamentStatus:
        return _status(self._tournaments.resume(tournament))

    def standings(self, tournament: str, *, luck_adjusted: bool = False) -> Standings:
        """From the matches so far. Its fields are the keys of `showring standings --json`."""
        return self._tournaments.standings(tournament, luck_adjusted=luck_adjusted)

    def void(
        self,
        *,
        reason: str,
        matches: Sequence[str] = (),
        tournament: str | None = None,
        bot: str | None = None,
        worker: str | None = None,
        forfeit: str | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        replay: bool = False,
    ) -> Ruling:
        """Void the matches that pass every test given, as `showring void` does, but without asking first."""
        selector = Selector.of(
            matches=listed("matches", matches),
            tournament=tournament,
            bot=bot,
            worker=worker,
            forfeit=forfeit,
            since=int(since.timestamp()) if since else None,
            until=int(until.timestamp()) if until else None,
        )
        return self._backend.rulings.void(selector, Order(reason=reason), replay)

    def rulings(self) -> list[Ruling]:
        """Oldest first."""
        return self._backend.rulings.all()

    def undo(self, ruling: int) -> Ruling:
        """Restore the matches that the ruling of this number voided. That is itself a new ruling."""
        return self._backend.rulings.undo(ruling, Order())

    def delete(self, tournament: str) -> Ruling:
        """Remove a league, or a tournament that is not running, with its matches and logs, for good."""
        view = league_meant(self._backend, tournament)
        return self._backend.rulings.delete(view.league.id if view else tournament, Order())

    def matches(self, *, tournament: str = "", bot: str = "") -> Iterator[FinishedMatch]:
        """Finished matches, oldest first."""
        return map(_finished, every(self._backend.matches.outcomes, Query(tournament, bot=bot)))

    def watch_matches(
        self, *, after: int | None = None, tournament: str = "", bot: str = ""
    ) -> Iterator[FinishedMatch]:
        """Each match that finishes from now on, once and in order, for as long as you keep reading.

        To go on from an earlier run, give the `position` of its last match as `after`. 0 gives every match.
        """
        if not 0 <= (after or 0) < 1 << 62:
            raise InputError(f"the log has no position {after}")
        query = Query(tournament, bot=bot, after=after or 0)
        return map(_finished, self._backend.matches.watch(query, only_new=after is None))

    def replay(self, match: str, *, seat: int | None = None, from_step: int = 0) -> Iterator[Position]:
        """Every position of a finished match, in full or as one seat saw it."""
        return self._backend.matches.replay(match, seat, from_step)

    def analyse(self, match: str) -> Analysis:
        """A finished match's chances, mistakes and luck. Its fields are the keys of `analyse --json`."""
        return self._backend.analyses.match(match)

    def analyse_step(self, match: str, step: int) -> PositionAnalysis:
        """What each action was worth before this step of a finished match."""
        return self._backend.analyses.position(StoredStep(match, step))

    def analyse_view(
        self,
        game: str,
        view: Settings,
        seat: int,
        *,
        players: int = 2,
        options: Settings | None = None,
        components: Settings | None = None,
    ) -> PositionAnalysis:
        """What each action is worth to `seat`, which is to act and has this view."""
        setup = asked_setup(game, players, options, components)
        return self._backend.analyses.position(SeatView(setup, seat, json.dumps(dict(view))))

    def hint(self, seat_token: str) -> PositionAnalysis:
        """What each action is worth to a seat of an unrated live match, on its turn."""
        return self._backend.analyses.position(LiveSeat(seat_token))


def _status(tournament: Tournament) -> TournamentStatus:
    return TournamentStatus(
        id=tournament.id,
        name=tournament.name,
        game=tournament.spec.setup.game,
        bots=tuple(entrant.name for entrant in tournament.spec.entrants),
        state=tournament.state.value,
        planned=tournament.planned,
        played=tournament.played,
        note=tournament.note,
    )


def _finished(outcome: Outcome) -> FinishedMatch:
    return FinishedMatch(
        id=outcome.id,
        game=outcome.setup.game,
        players=tuple(player.name for player in outcome.players),
        result=outcome.result,
        forfeits=outcome.forfeits,
        steps=outcome.steps,
        played_at=outcome.played_at,
        tournament=outcome.tournament,
        worker=outcome.worker,
        voided=outcome.voided,
        position=outcome.position,
    )
