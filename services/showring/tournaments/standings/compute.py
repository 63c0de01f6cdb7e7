"""From a tournament's matches to its standings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from showring.ratings.intervals import ENOUGH_DEALS, Estimates, estimate
from showring.ratings.results import Integers, Results
from showring.ratings.scores import adjusted_scores, seat_scores
from showring.records.model import Placing, Player
from showring.records.rulings import Void
from showring.tournaments.model import State, Tournament
from showring.tournaments.schedules import Schedule, schedule_for
from showring.tournaments.schedules.duel import DuelSchedule
from showring.tournaments.schedules.rounds import RoundsSchedule
from showring.tournaments.standings.against import baseline_scores
from showring.tournaments.standings.model import Duel, Meeting, RoundTable, SeatScore, Standing, Standings
from showring.tournaments.standings.tally import Tallier, Tally
from showring.tournaments.standings.verdict import duel_verdict
from showring_engine.errors import InputError, unknown


class RunningStandings:
    """A tournament's standings as its matches arrive. Each match is read, and each round paired, once."""

    def __init__(self, tournament: Tournament, without: Sequence[str] = (), adjusted: bool = False) -> None:
        spec, imported = tournament.spec, tournament.state == State.IMPORTED
        if not imported:
            _check_names(without, [entrant.name for entrant in spec.entrants])
        self._without, self._voided = without, 0
        self.tallier = Tallier(spec, without, adjusted or spec.plan.is_adjusted_duel)
        has_own_result = not imported and spec.plan.format not in ("round-robin", "gauntlet")
        self._schedule = schedule_for(spec) if has_own_result else None

    def add(self, page: list[Placing]) -> None:
        standing = [placing for placing in page if not placing.voided]
        self._voided += len(page) - len(standing)
        self.tallier.add(page if self._schedule else standing)  # Only a schedule has any use for the voided.
        if self._schedule:
            self._schedule.add_page(page)

    def standings(self, tournament: Tournament, voids: Sequence[Void] = ()) -> Standings:
        """`tournament` is the same one as it now stands."""
        counted, schedule = self.tallier.tally(), self._schedule
        without, voided = self._without, self._voided
        if schedule and schedule.played != self.tallier.matches:  # Some may have come before their round.
            schedule = counted.schedule(tournament.spec)
        spec, imported = tournament.spec, tournament.state == State.IMPORTED
        _check_names(without, [player.name for player in counted.players])
        left_out = {bot for bot, player in enumerate(counted.players) if player.name in without}
        sheet = _Sheet(counted)
        results, estimates = sheet.results, sheet.estimates
        entered = [counted.players.index(entrant.player) for entrant in spec.entrants]

        own_results: dict[int, str] = {}
        ranks: dict[int, object] = {}
        tables: tuple[RoundTable, ...] = ()
        if isinstance(schedule, RoundsSchedule):
            ruled_out = _ruled_out(counted, estimates, voids) if voided else set()
            unplaced = {number for number, bot in enumerate(entered) if bot in left_out | ruled_out}
            for number, words, rank in schedule.final_places(unplaced):
                own_results[entered[number]] = words
                ranks[entered[number]] = rank
            names = {counted.players[bot].name for bot in ruled_out}
            tables = tuple(
                replace(table, voided=tuple(bot for bot in table.bots if bot in names))
                for table in schedule.round_tables()
            )
        by_elo = sorted(
            (bot for bot in range(results.bots) if bot not in left_out and bot not in own_results),
            key=lambda bot: (not estimates.deals[bot], -round(float(estimates.elo[bot]), 3)),
        )
        ranks |= {
            bot: round(float(estimates.elo[bot]), 1) if estimates.deals[bot] else None for bot in by_elo
        }
        order = [*own_results, *by_elo]
        duel = None
        if isinstance(schedule, DuelSchedule) and not left_out:
            luck = sheet.luck if spec.plan.luck_adjusted else None
            test = None if voided else schedule.test
            duel = duel_verdict(spec, test, results, estimates, new=entered[0], old=entered[1], luck=luck)
        baselines = {bot: counted.players[bot].name for bot in entered[: spec.plan.baselines]}
        tested = {bot: counted.players[bot].name for bot in order if bot not in baselines}
        places = dict(zip(tested, _places([ranks[bot] for bot in tested]), strict=True))
        notes = [*_notes_on_voids(schedule, voided, voids)]
        notes += _notes_on_play(tournament, schedule, results, sorted(set(without)), duel)
        notes += sheet.notes(order)
        if count := counted.no_contests:
            notes.append(f"Left out, as no bot could play: {count:,} match{'es' * (count > 1)}.")
        return Standings(
            tournament=tournament.id,
            name=tournament.name,
            game=spec.setup.game,
            players=spec.setup.players,
            format="imported" if imported else spec.plan.format,
            matches=len(results.deals),
            deals=results.deal_count,
            standings=tuple(
                sheet.standing(order, line, places.get(bot, 0), own_results.get(bot, ""))
                for line, bot in enumerate(order)
            ),
            head_to_head=tuple(sheet.meetings(order)),
            seats=tuple(
                SeatScore(seat, *(round(figure, 4) for figure in figures))
                for seat, figures in enumerate(seat_scores(results))
            ),
            notes=tuple(notes),
            width_ratio=None if estimates.width_ratio is None else round(estimates.width_ratio, 3),
            duel=duel,
            against=tuple(baseline_scores(results, tested, baselines)) if baselines else (),
            tables=tables,
            variance_left=None if sheet.variance_left is None else round(sheet.variance_left, 3),
        )


def _ruled_out(counted: Tally, estimates: Estimates, voids: Sequence[Void]) -> set[int]:
    """The bots with no match left, but for those who lost theirs only because a ruling chose another bot."""
    emptied = {bot for bot in np.unique(counted.everything.seated).tolist() if not estimates.deals[bot]}
    chosen = {void.bot for void in voids}
    if chosen and all(chosen):
        return {bot for bot in emptied if counted.players[bot].name in chosen}
    return emptied


def _places(ranks: list[object]) -> list[int]:
    """For each line, 1 plus the number of lines above it that it is not level with."""
    places: list[int] = []
    for line, rank in enumerate(ranks):
        places.append(places[-1] if line and rank == ranks[line - 1] else line + 1)
    return places


def _check_names(without: Sequence[str], names: list[str]) -> None:
    for name in without:
        if name not in names:
            raise InputError(unknown("bot", name, names))


def _notes_on_voids(schedule: Schedule | None, voided: int, voids: Sequence[Void]) -> Iterator[str]:
    if voided:
        yield f"{voided:,} voided match{' is' if voided == 1 else 'es are'} left out."
        for reason, bot in dict.fromkeys(voids):
            whose = f"Matches of {bot}" if bot else "Matches"
            yield f"{whose} were voided: {reason.rstrip('.')}."
        if isinstance(schedule, RoundsSchedule):
            yield "The rounds stand as played, but a bot whose matches are voided has no place in them."


def _notes_on_play(
    tournament: Tournament, schedule: Schedule | None, results: Results, without: list[str], duel: Duel | None
) -> Iterator[str]:
    if without:
        yield f"Every match of {_listed(without)} is left out."
        if isinstance(schedule, RoundsSchedule):
            yield "The rounds keep the pairings that were played."
    if not len(results.deals):
        yield "There are no matches to rate."
    elif tournament.sealed:
        yield "The tournament is not complete, so these standings may change."
    if duel and duel.verdict != "undecided" and results.deal_count > duel.deals:
        yield f"The ratings count all {results.deal_count:,} deals, with those in play when the test decided."


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _labels(players: list[Player]) -> list[str]:
    """Names, with the version where imported matches give one name to several."""
    uses = Counter(player.name for player in players)
    return [name if uses[name] == 1 else f"{name}@{version}" for name, version, _ in players]


def _sole_wins(results: Results) -> Integers:
    first = results.ranks == results.ranks.min(axis=1, keepdims=True)
    winners = results.seated[np.arange(len(first)), first.argmax(axis=1)]
    alone = (~first | (results.seated == winners[:, None])).all(axis=1)
    return np.bincount(winners[alone], minlength=results.bots)


class _Sheet:
    """What the matches that count say of each bot. Its methods round that, for the bots in `order`."""

    def __init__(self, counted: Tally) -> None:
        self._counted = counted
        self.results = results = counted.rated()
        self.estimates = estimate(results)
        self.luck = luck = None if counted.luck is None else counted.luck[counted.counts]
        self.variance_left: float | None
        self._adjusted, self.variance_left = ({}, None) if luck is None else adjusted_scores(results, luck)
        self._names = _labels(counted.players)
        self._wins = results.wins()
        self._games = self._wins + self._wins.T
        self._matches = results.matches_together()
        self._sole_wins = _sole_wins(results)

    def standing(self, order: list[int], line: int, place: int, format_result: str) -> Standing:
        bot, estimates = order[line], self.estimates
        player, conduct = self._counted.players[bot], self._counted.conduct[bot]
        elo, low, high = (
            round(float(ends[bot]), 1) for ends in (estimates.elo, estimates.low, estimates.high)
        )
        adjusted = self._adjusted.get(bot)
        return Standing(
            bot=self._names[bot],
            version=player.version,
            remote=player.remote,
            place=place,
            elo=elo,
            elo_low=min(low, round(elo - 0.1, 1)),
            elo_high=max(high, round(elo + 0.1, 1)),
            matches=int(self._matches[bot, bot]),
            score=round(float(self._wins[bot].sum() / max(self._games[bot].sum(), 1)), 6),
            wins=int(self._sole_wins[bot]),
            forfeits=conduct.forfeits.total(),
            forfeit_reasons=dict(sorted(conduct.forfeits.items())),
            mean_move_ms=round(conduct.total_us / max(conduct.moves, 1) / 1000, 3),
            longest_move_ms=conduct.longest_us / 1000,
            told_apart_from_next=bool(estimates.told_apart[bot, order[line + 1 : line + 2]].any()),
            format_result=format_result,
            adjusted_score=round(adjusted.score, 6) if adjusted else None,
            adjusted_low=round(adjusted.low, 6) if adjusted else None,
            adjusted_high=round(adjusted.high, 6) if adjusted else None,
        )

    def meetings(self, order: list[int]) -> Iterator[Meeting]:
        names, wins, matches = self._names, self._wins.tolist(), self._matches.tolist()
        for bot in order:
            for other in order:
                if games := wins[bot][other] + wins[other][bot]:
                    score = round(wins[bot][other] / games, 6)
                    yield Meeting(names[bot], names[other], matches[bot][other], score)

    def notes(self, order: list[int]) -> Iterator[str]:
        estimates, names = self.estimates, self._names
        played = [bot for bot in order if self._games[bot].any()]
        if not played:
            return
        if idle := [names[bot] for bot in order if bot not in played]:
            yield f"Unrated, for want of a match: {_listed(idle)}."
        leaders: dict[int, str] = {}
        for bot in sorted(played, key=lambda bot: -round(float(estimates.elo[bot]), 3)):
            leaders.setdefault(int(estimates.groups[bot]), names[bot])
        if len(leaders) > 1:
            yield (
                f"The bots fall into {len(leaders)} groups that never met, led by "
                f"{_listed(list(leaders.values()))}. Ratings compare only within a group."
            )
        if estimates.deals[played].min() < ENOUGH_DEALS:
            who = "With" if estimates.deals[played].max() < ENOUGH_DEALS else "For bots with"
            yield f"{who} fewer than {ENOUGH_DEALS} deals, intervals are widened to be safe."
        perfect = [names[bot] for bot in played if not (self._wins[bot].any() and self._wins[:, bot].any())]
        if perfect:
            yield f"Won or lost every match, so the true gap may be far larger: {_listed(perfect)}."
        if len(played) > 2 and not estimates.told_apart.any():
            yield "No two bots are told apart."
