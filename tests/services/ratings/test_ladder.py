import pytest

from showring.ratings.ladder import Ladder
from showring.records.model import placing_of
from tests.services.tournaments.pretend import outcome_of, play, spec_of


def folded(log, ladder=None):
    ladder = ladder or Ladder()
    for outcome in log:
        ladder.add_placing(placing_of(outcome))
    return ladder


def test_a_second_win_moves_less_than_the_first():
    win = outcome_of(spec_of(2), [0, 1], [1, 0])
    assert [rating.elo for rating in folded([win]).ratings()] == [1508, 1492]
    assert folded([win, win]).elo("bot0", "1") == pytest.approx(1515.632, abs=0.001)
    assert folded([win], Ladder(k=32)).elo("bot0", "1") == 1516


def test_each_of_three_opponents_counts_a_third_and_a_tie_half():
    ladder = folded([outcome_of(spec_of(4, 4), [3, 2, 1, 0], [9, 5, 5, 0])])
    assert [rating.bot for rating in ladder.ratings()] == ["bot3", "bot1", "bot2", "bot0"]
    assert [rating.elo for rating in ladder.ratings()] == pytest.approx([1508, 1500, 1500, 1492])


def test_a_bot_in_several_seats_plays_one_match():
    ladder = folded([outcome_of(spec_of(2, 3), [0, 1, 1], [2, 1, 0])])
    assert [(rating.elo, rating.matches) for rating in ladder.ratings()] == [(1508, 1), (1492, 1)]


def test_an_unrated_match_moves_nobody_and_a_new_version_starts_afresh():
    win = outcome_of(spec_of(2), [0, 1], [1, 0])
    assert folded([win._replace(rated=False)]).ratings() == []
    assert folded([win]).elo("bot0", "2") == 1500


def test_the_ladder_sums_to_zero_and_carries_on_exactly_from_saved_ratings():
    log = play(spec_of(6, 3, deals=4))[1]
    whole = folded(log).ratings()
    assert sum(rating.elo for rating in whole) == pytest.approx(6 * 1500)
    assert folded(log[100:], Ladder(folded(log[:100]).ratings())).ratings() == whole
