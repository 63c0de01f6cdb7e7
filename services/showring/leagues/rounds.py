"""Playing one league: count the rounds that have ended, publish the table, and start more rounds.

Once it has closed and its extensions are over, its rounds are ended and its last uploads are waited for. Then
its final begins: the same play, on a count that leaves out every earlier round. An entrant who gets an
extension after that sits out until it ends. All that is held here is worked out again from the log after a
restart, a ruling or an edit.
"""

import logging
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from showring import limits, metrics
from showring.leagues.anchors import current_anchors
from showring.leagues.arrivals import is_serving_from_before
from showring.leagues.model import League, Row, Summary
from showring.leagues.pairing import Bots, choose_rounds, new_round
from showring.leagues.recount import luck_in, rounds_after
from showring.leagues.store_protocol import LeagueLog
from showring.leagues.tally import LeagueTally, Rated
from showring.leagues.views import Field, is_final, new_points, ranked
from showring.records.model import Luck, Outcome, Player
from showring.records.query import Query, every
from showring.tournaments.fixtures import first_id
from showring.tournaments.model import Entrant, State, Tournament

logger = logging.getLogger(__name__)

_FEWEST_ROUNDS, _ROUNDS_A_SLOT, _MOST_ROUNDS = 4, 2, 64
"""At once, for each kind of leader."""
_REST_SECONDS = 60
"""How long the bots that a failed round never reached are left out, so that the others can play."""
_STALLED_SECONDS = 10
_REPLACED_SECONDS = 10
"""The round of a replaced version runs this long at least, so that choosing often starts few rounds."""


class _Count:
    """What the rounds that have been read so far come to."""

    def __init__(self, league: League) -> None:
        self.tally = LeagueTally(league.setup.players)
        self.read_up_to = league.rounds_left_out
        self.running: dict[str, Tournament] = {}
        self.paces: dict[Player, float] = {}
        """The seconds that a table took, in the last round that each bot led."""

    def add(self, ended: Tournament, outcomes: list[Outcome], luck: dict[int, Luck]) -> None:
        self.tally.add_round(outcomes, luck)
        if outcomes and not ended.replays:  # The age of a round that was opened again is no pace.
            seconds = max(outcome.played_at for outcome in outcomes) - ended.created_at
            tables = len(outcomes) / (ended.spec.plan.deals * self.tally.seats)
            self.paces |= dict.fromkeys(_leaders(ended), seconds / tables)

    @property
    def counted_up_to(self) -> int:
        return min((each.league_round - 1 for each in self.running.values()), default=self.read_up_to)


class Rounds:
    """`take` has a tournament run, and `is_away` says whether a bot that dials in is not connected."""

    def __init__(
        self, log: LeagueLog, take: Callable[[Tournament], None], is_away: Callable[[Entrant], bool]
    ) -> None:
        self._log, self._take, self._is_away = log, take, is_away
        self._count: _Count | None = None
        self._basis: tuple[object, ...] = ()
        """The count is made again when any of this changes."""
        self._field, self._revision = Field((), ()), -1
        self._rated: Rated | None = None
        self._published: Summary | None = None
        self._resting: dict[Player, tuple[float, str]] = {}
        self._progress: dict[str, tuple[int, float]] = {}
        self._waits_until: float | None = None
        """When the final goes on without the bots that are away. A restart begins the wait again."""
        self.provisional = 0

    def advance(self, league: League, ruling: int, slots: int, note: str = "") -> None:
        """Do what is due. `slots` counts the sandboxed workers', and `note` says what holds checks up."""
        store = self._log.leagues
        self._published = self._published or store.summary(league.id)
        if is_final(league, self._published):
            self._count = self._waits_until = None
            return
        if (anchors := current_anchors(league)) != league.anchors:
            store.set_anchors(league.id, anchors)
            league = store.get(league.id)
        if not league.final_round:
            self._waits_until = None
        if league.is_closed(time.time()) and not league.final_round and not self._extended(league):
            self._play(league, ruling, slots, note, is_closing=True)
            if self._awaits_uploads(league):
                return
            store.begin_final(league.id, league.rounds + 1)
            league = store.get(league.id)
        self._play(league, ruling, slots, note, is_closing=False)

    def _extended(self, league: League) -> set[str]:
        """Those whose extensions keep the table of a closed league from being final."""
        self._read_field(league)
        return league.extended(time.time()) - self._field.removed

    def _awaits_uploads(self, league: League) -> bool:
        """An upload is first a call, then perhaps parts, then a check. Asking in that order misses none."""
        store, now = self._log.leagues, time.time()
        deadlines = [league.closes_at, *(own for own in league.extensions.values() if own <= now)]
        return (
            is_serving_from_before(max(deadlines) + limits.UPLOAD_SECONDS)
            or store.has_parts(league.id, now - limits.UPLOAD_SECONDS)
            or store.checking(league.id) > 0
        )

    def _play(self, league: League, ruling: int, slots: int, note: str, is_closing: bool) -> None:
        count = self._read(league, ruling, is_closing)
        rated = self._rated = self._rated or count.tally.rate(self._field, league.target)
        now, bots = time.monotonic(), self._field.bots
        players = [bot.player for bot in bots]
        self._resting = {bot: rest for bot, rest in self._resting.items() if rest[0] > now and bot in players}
        away = {number for number, bot in enumerate(bots) if self._is_away(bot)}
        absent = away | {number for number, bot in enumerate(players) if bot in self._resting}
        extended = self._extended(league)
        if league.final_round:
            absent |= {number for number, bot in enumerate(bots) if bot.name in extended}
        may_change = extended or (league.final_round and league.extensions and self._awaits_uploads(league))
        rounds = [] if is_closing else self._next_rounds(league, rated, count, absent, slots)
        rows = ranked(replace(row, away=number in away) for number, row in enumerate(rated.rows))
        awaited = self._awaited(rows) if league.final_round else []
        note = next((f"a round failed: {cause}" for _, cause in self._resting.values()), note)
        if (rounds or count.running) and not slots:
            note = "waiting for a worker that has a sandbox"
        elif awaited:
            note = f"waiting for {', '.join(awaited)} to connect"
        summary = Summary(
            rows=rows,
            matches=count.tally.matches,
            luck_adjusted=count.tally.luck_adjusted,
            revision=league.revision,
            counted=count.counted_up_to,
            idle=not (is_closing or rounds or count.running or self._resting or awaited or may_change),
            note=note,
        )
        self.provisional = sum(row.provisional for row in rows)
        self._publish(league, summary)
        for number, tables in enumerate(rounds if slots else (), league.rounds):
            asked = new_round(replace(league, rounds=number), bots, tables, int(time.time()))
            self._take(self._log.leagues.add_round(asked, league.discarded))
            metrics.LEAGUE_ROUNDS.inc()

    def _awaited(self, rows: Sequence[Row]) -> list[str]:
        """The bots that have yet to play their part of the final and are away, until its wait is over."""
        names = [row.bot for row in rows if row.away and row.provisional]
        if names and self._waits_until is None:
            self._waits_until = time.monotonic() + limits.FINAL_WAIT_SECONDS
        return names if time.monotonic() < (self._waits_until or 0) else []

    def _read_field(self, league: League) -> None:
        if league.revision != self._revision:
            self._field = Field.of(league, self._log.leagues.entrants(league.id))
            self._revision, self._rated = league.revision, None

    def _read(self, league: League, ruling: int, is_closing: bool) -> _Count:
        """Bring the field and the count up to date, ending the rounds that should not go on."""
        self._read_field(league)
        basis = (ruling, league.final_round, league.discarded, self._field.removed)
        if self._count is None or basis != self._basis:
            self._count = _Count(league)
            self._basis, self._rated = basis, None
        count = self._count
        known = [self._log.tournament(each) for each in count.running]
        for each in (*known, *rounds_after(self._log.leagues, league, count.read_up_to)):
            if not league.counts(each.league_round):
                self._stop(each)
            elif each.state == State.RUNNING and not (is_closing or self._is_pointless(each)):
                count.running[each.id] = each
            else:
                count.add(each, self._end(each), luck_in(self._log, league, each))
                count.running.pop(each.id, None)
                self._progress.pop(each.id, None)
                self._rated = None
            count.read_up_to = max(count.read_up_to, each.league_round)
        count.read_up_to = max(count.read_up_to, league.rounds)
        return count

    def _is_pointless(self, tournament: Tournament) -> bool:
        """Whether a round cannot be finished, or would tell nothing of the bots that play now."""
        if tournament.replays and self._owes_replays(tournament):
            return False
        is_replaced = _leaders(tournament).isdisjoint(bot.player for bot in self._field.bots)
        return (
            self._has_outcast(tournament)
            or (is_replaced and time.time() - tournament.created_at > _REPLACED_SECONDS)
            or self._is_stalled(tournament)
        )

    def _owes_replays(self, tournament: Tournament) -> bool:
        """Whether a match that a ruling voided has yet to be played again."""
        outcomes = every(self._log.outcomes, Query(tournament.id))
        return any(self._log.rulings.open_ids([first_id(each) for each in outcomes if each.replaced]))

    def _has_outcast(self, tournament: Tournament) -> bool:
        """Whether it seats a disqualified entrant, or a version of an anchor that can no longer be run."""
        anchors = {anchor.player for anchor in self._field.anchors}
        return any(
            bot.name in self._field.removed or (bot.is_built_in and bot.player not in anchors)
            for bot in tournament.spec.entrants
        )

    def _is_stalled(self, tournament: Tournament) -> bool:
        """Whether all that is left of a round is waiting for a bot that has hung up."""
        played, since = self._progress.get(tournament.id, (-1, 0.0))
        if played != tournament.played or not any(map(self._is_away, tournament.spec.entrants)):
            self._progress[tournament.id] = tournament.played, time.monotonic()
            return False
        return time.monotonic() - since > _STALLED_SECONDS

    def _stop(self, tournament: Tournament) -> None:
        if tournament.sealed:
            self._log.leagues.stop_round(tournament)

    def _end(self, tournament: Tournament) -> list[Outcome]:
        """Stop a round, and give its matches."""
        self._stop(tournament)
        outcomes = list(every(self._log.outcomes, Query(tournament.id)))
        if tournament.state == State.FAILED and not self._has_outcast(tournament):
            logger.warning("a round failed", extra={"tournament": tournament.id, "cause": tournament.note})
            played = {player.name for outcome in outcomes for player in outcome.players}
            bots = [bot.player for bot in tournament.spec.entrants if bot.name != self._field.anchors[0].name]
            rest = time.monotonic() + _REST_SECONDS, tournament.note
            self._resting |= dict.fromkeys([bot for bot in bots if bot.name not in played] or bots, rest)
        return outcomes

    def _next_rounds(
        self, league: League, rated: Rated, count: _Count, absent: set[int], slots: int
    ) -> list[list[Bots]]:
        bots = [bot.player for bot in self._field.bots]
        numbers = {bot.name: number for number, bot in enumerate(bots)}
        playing = [
            tuple(numbers.get(each.spec.entrants[bot].name, 0) for bot in table)
            for each in count.running.values()
            for table in each.spec.tables
        ]
        paces = {number: count.paces[bot] for number, bot in enumerate(bots) if bot in count.paces}
        most = min(max(_FEWEST_ROUNDS, _ROUNDS_A_SLOT * slots), _MOST_ROUNDS)
        return choose_rounds(rated, league.setup.players, most, random.Random(), playing, paces, absent)

    def _publish(self, league: League, summary: Summary) -> None:
        if self._published and summary != self._published:
            points = new_points(self._published.rows, summary.rows, int(time.time()))
            self._log.leagues.publish(league.id, summary, points)
        self._published = summary


def _leaders(tournament: Tournament) -> set[Player]:
    """One bot, but for a round that 0.2.0 began."""
    return {tournament.spec.entrants[table[0]].player for table in tournament.spec.tables}
