"""The quick version of benchmarks/coverage.py."""

import pytest

from benchmarks.coverage import Field, copies_not_told_apart, coverage, duel_errors, slack


@pytest.mark.parametrize(
    ("field", "runs"),
    [
        (Field(2, 2, 30, 100), 600),
        (Field(2, 2, 30, 400), 600),
        (Field(30, 2, 30, 800), 80),
        (Field(5, 4, 30, 400), 300),
    ],
)
def test_intervals_cover_the_truth_93_to_97_times_in_100(field, runs):
    elo, seats = coverage(field, runs)
    assert 0.93 <= elo <= 0.97
    assert seats == pytest.approx(0.95, abs=0.01 + slack(runs))


@pytest.mark.parametrize("field", [Field(2, 2, 5, 200), Field(6, 2, 1, 200), Field(2, 2, 30, 800)])
def test_few_deals_and_near_perfect_scores_err_on_the_safe_side(field):
    assert coverage(field, 150)[0] >= 0.95


def test_thirty_copies_of_a_bot_are_seldom_told_apart():
    assert copies_not_told_apart(Field(30, 2, 30, 0, liking=0), 100) >= 0.95 - slack(100)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_duel_errs_at_most_one_time_in_twenty_each_way(seats):
    better, not_better, _ = duel_errors(seats, 0, 60, 300)
    assert max(better, not_better) <= 0.05 + slack(300)
