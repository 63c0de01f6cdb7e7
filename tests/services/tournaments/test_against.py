import csv
from dataclasses import replace

import numpy as np
import pytest

from showring.errors import Conflict
from showring.ratings.scores import score_interval
from showring.records.model import placing_of
from showring.referee.batch import play_table
from showring.rpc.wire import tournaments as wire
from showring.tournaments.model import Plan, State, Tournament
from showring.tournaments.schedules import check_extension, schedule_for
from showring.tournaments.spreadsheets import standings_csv
from tests.services.referee.arena import TOURNAMENT, spec_of
from tests.services.tournaments.pretend import compute_standings

BOTS = ["low=random", "high=greedy", "a=random", "b=greedy", "c=search:nodes=5"]


def spec_for(bots, players=2, baselines=2):
    return replace(spec_of(bots, players=players), plan=Plan("gauntlet", deals=4, baselines=baselines))


def play_all(spec, schedule):
    tables = list(schedule.open_tables())
    outcomes = [record.outcome for table in tables for record in play_table(TOURNAMENT, spec, table)]
    for outcome in outcomes:
        schedule.add_page([placing_of(outcome)])
    assert schedule.complete
    return outcomes


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_bot_meets_only_the_baselines_and_gets_the_score_of_its_matches(players):
    spec = spec_for(BOTS, players)
    outcomes = play_all(spec, schedule_for(spec))
    assert len({outcome.id for outcome in outcomes}) == len(outcomes) == 3 * 2 * 4 * players
    shares = {}
    for outcome in outcomes:
        names, ranks = [player.name for player in outcome.players], outcome.result.ranks
        bot, baseline = sorted(set(names), key=len)
        assert (len(bot), names.count(baseline)) == (1, players - 1)
        own = ranks[names.index(bot)]
        share = (sum((rank > own) + (rank == own) / 2 for rank in ranks) - 0.5) / (players - 1)
        for key in ((bot, baseline), (bot, "")):
            shares.setdefault(key, []).append(share)
    standings = compute_standings(Tournament(TOURNAMENT, "", spec, State.COMPLETE, 0, 0, 0), outcomes)
    scores = {(each.bot, each.baseline): each.score for each in standings.against}
    assert scores == pytest.approx({key: np.mean(values) for key, values in shares.items()}, abs=1e-6)
    assert wire.read_standings(wire.standings_message(standings)) == standings
    rows = list(csv.DictReader("".join(standings_csv(standings)).lstrip("\ufeff").splitlines()))
    assert sorted(row["bot"] for row in rows) == ["a", "b", "c"]
    placed = {line.bot: str(line.place) for line in standings.standings if line.place}
    assert {row["bot"]: row["place"] for row in rows} == placed
    for row in rows:
        assert float(row["score_low"]) <= float(row["score"]) <= float(row["score_high"])
        assert float(row["score_v_high"]) == scores[row["bot"], "high"]


def test_a_bot_with_no_match_that_counts_gets_a_note_and_no_mark():
    spec = spec_for(BOTS[:4])
    kept = [each for each in play_all(spec, schedule_for(spec)) if "b" not in {p.name for p in each.players}]
    standings = compute_standings(Tournament(TOURNAMENT, "", spec, State.COMPLETE, 0, 0, 0), kept)
    marked, unmarked = csv.DictReader("".join(standings_csv(standings)).lstrip("\ufeff").splitlines())
    assert (marked["bot"], marked["place"], marked["note"]) == ("a", "1", "")
    assert [unmarked[key] for key in ("bot", "place", "score", "elo")] == ["b", "", "", ""]
    assert "voided" in unmarked["note"]


def test_a_late_bot_plays_only_its_own_matches_and_a_new_baseline_is_refused():
    first, later = spec_for(BOTS[:4]), spec_for(BOTS)
    check_extension(first, later)
    schedule = schedule_for(later)
    for outcome in play_all(first, schedule_for(first)):
        schedule.add_page([placing_of(outcome)])
    assert [table.bots for table in schedule.open_tables()] == [(4, 0), (4, 1)]
    with pytest.raises(Conflict, match="baselines"):
        check_extension(first, spec_for(BOTS, baselines=3))


@pytest.mark.parametrize("score", [0.5, 0.9])
def test_the_interval_covers_the_true_score_when_a_deals_matches_share_its_luck(score):
    rng, deals, trials = np.random.default_rng(1), 50, 4000
    totals = rng.binomial(2, rng.beta(2 * score, 2 * (1 - score), (trials, deals))).astype(float)
    intervals = [score_interval(by_deal, np.full(deals, 2)) for by_deal in totals]
    assert 0.93 <= sum(low <= score <= high for _, low, high in intervals) / trials <= 0.97
