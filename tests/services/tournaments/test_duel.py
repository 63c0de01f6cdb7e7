import pytest

from showring.records.model import placing_of
from showring.tournaments.model import Table
from showring.tournaments.schedules import schedule_for
from tests.services.tournaments.pretend import (
    all_drawn,
    by_chance,
    by_seat,
    by_seeding,
    matches_of,
    play,
    spec_of,
    standings_of,
)


def duel(seats=2, deals=10_000, **plan):
    return spec_of(["v2", "v1"], seats, format="duel", deals=deals, **plan)


@pytest.mark.parametrize("seats", range(2, 6))
def test_a_bot_that_always_wins_is_called_better_in_a_sentence(seats):
    schedule, log = play(duel(seats), by_seeding)
    found = standings_of(duel(seats), log).duel
    assert (found.verdict, found.deals, schedule.played) == ("better", 53, 64 * seats)
    assert 0 < found.elo_low < found.elo < found.elo_high
    assert found.chance_stronger > 0.999
    assert found.sentence.startswith("v2 is better than v1: it stands at +")
    assert schedule.note == f"LLR {found.llr:+.2f} (-2.94 to +2.94) after 53 deals"


@pytest.mark.parametrize("seats", range(2, 6))
@pytest.mark.parametrize("scores", [all_drawn, by_seat])
def test_copies_that_mirror_each_other_are_soon_called_not_better(seats, scores):
    found = standings_of(duel(seats), play(duel(seats), scores)[1]).duel
    assert (found.verdict, found.elo, found.chance_stronger) == ("not-better", 0, 0.5)
    assert found.deals < 60
    assert found.elo_low < -5 and found.elo_high > 5


def test_copies_midway_between_the_hypotheses_stop_undecided_at_the_limit():
    spec = duel(deals=200, elo0=-10, elo1=10)
    found = standings_of(spec, play(spec, all_drawn)[1]).duel
    assert (found.verdict, found.deals) == ("undecided", 200)
    assert "higher --max-deals" in found.sentence


def test_the_test_waits_for_an_early_deal_however_many_later_ones_are_in():
    spec = duel(elo1=400)
    schedule = schedule_for(spec)
    first, *later = matches_of(spec, next(schedule.open_tables()), by_seeding)
    for outcome in later:
        schedule.add_page([placing_of(outcome)])
    assert (schedule.test.deals, schedule.complete) == (0, False)
    schedule.add_page([placing_of(first)])
    assert (schedule.test.deals, schedule.complete) == (5, True)


def test_a_verdict_stands_whatever_the_rest_of_its_stage_brings():
    spec = duel(elo1=400)
    _, log = play(spec, lambda round, deal, bots: [-bot if deal < 5 else bot for bot in bots])
    assert (standings_of(spec, log).duel.verdict, len(log)) == ("better", 32)


def test_a_duel_reports_the_published_difference_for_its_counts():
    pairs = [(-1, -1)] * 34 + [(-1, 0)] * 54 + [(0, 0)] * 63 + [(1, 0)] * 64 + [(1, 1)] * 75

    def scores(round, deal, bots):
        return [pairs[deal][seat] * (bot == 0) for seat, bot in enumerate(bots)]

    found = standings_of(duel(), matches_of(duel(), Table(0, (0, 1), range(290)), scores)).duel
    assert (found.elo, (found.elo_high - found.elo_low) / 2) == pytest.approx((55.58, 27.65), abs=0.01)


@pytest.mark.parametrize(
    ("plan", "scores", "words"),
    [
        ({"elo0": -30, "elo1": 0}, all_drawn, "v2 is not worse than v1 by 30 Elo"),
        ({"elo0": -30, "elo1": 0}, lambda round, deal, bots: bots, "v2 is worse than v1"),
        ({"elo0": 30, "elo1": 90}, by_seeding, "v2 is better than v1 by more than 30 Elo"),
        ({"elo1": 100}, by_chance, "v2 is not better than v1 by 100 Elo"),
    ],
)
def test_the_sentence_claims_only_what_was_tested(plan, scores, words):
    assert standings_of(duel(**plan), play(duel(**plan), scores)[1]).duel.sentence.startswith(words)
