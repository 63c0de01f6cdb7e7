"""An open league's ratings have luck taken out, with no bias, and nothing that gives marks does."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from showring.backend.local import local_backend
from showring.classroom.grades import Marking, league_grades
from showring.errors import Conflict
from showring.leagues.admission import new_league
from showring.leagues.model import LeagueDraft
from showring.leagues.pairing import deals_a_table, new_round
from showring.leagues.recount import recount
from showring.leagues.tally import LeagueTally
from showring.leagues.views import Field
from showring.ratings.scale import ELO_PER_LOGIT
from showring.records.model import Outcome, Result
from showring.records.query import Query
from showring.records.rulings import Order, Selector
from showring.tournaments.model import BotLimits, Entrant
from showring_engine.setups import make_setup
from tests.services.leagues.test_final import finalists, table_from
from tests.services.leagues.test_rounds import SETUP, club  # noqa: F401
from tests.services.web.exhibits import serving

# ruff: noqa: F811

BOTS = tuple(Entrant(name, name, "1") for name in "abcde")


def rated(strengths, seats, seed, dice=0.7, tables=15, resigns=False):
    """The last bot's rows by real and by adjusted results.

    A seat's form is its dice with the chance `dice`, and otherwise its own doing. Either way the chances are
    those of the Elo scale. If it `resigns`, the last bot does so whenever its luck is bad.
    """
    rng, numbers, last = np.random.default_rng(seed), count(), len(strengths) - 1
    real, adjusted = LeagueTally(seats), LeagueTally(seats)
    for _ in range(tables):
        table = np.array([last, *rng.permutation(last)[: seats - 1]])
        rolled, own = rng.gumbel(size=(2, seats * deals_a_table(seats), seats))
        forms = np.array(strengths)[table] + np.where(rng.random(own.shape) < dice, rolled, own)
        lucks = (rolled[:, :, None] > rolled[:, None, :]).sum(axis=2) / (seats - 1) - 0.5
        if resigns:
            forms[lucks[:, 0] < 0, 0] = -np.inf
        ranks = 1 + (forms[:, None, :] > forms[:, :, None]).sum(axis=2)
        players, outcomes, luck = tuple(BOTS[bot].player for bot in table), [], {}
        for places, each in zip(ranks.tolist(), lucks.tolist(), strict=True):
            at = next(numbers)
            result = Result(tuple(places), (), "")
            outcomes.append(Outcome("", SETUP, players, result, (), (), 0, 0, deal=at // seats, position=at))
            luck[at] = tuple(each)
        real.add_round(outcomes)
        adjusted.add_round(outcomes, luck)
    field = Field(BOTS[:1], BOTS[1 : last + 1])
    return [tally.rate(field, 50).rows[last] for tally in (real, adjusted)]


def figures(runs, *terms, **more):
    """Ratings, low ends and high ends: each a row by real results, and a row by adjusted ones."""
    rows = [rated(*terms, seed, **more) for seed in range(runs)]
    return np.array([[(row.elo, row.elo_low, row.elo_high) for row in both] for both in rows]).T


@pytest.mark.parametrize("seats", [2, 4])
def test_intervals_narrow_as_far_as_the_ratings_scatter_less(seats):
    elo, low, high = figures(150, (0, 0.3, -0.3, 0, 0.5), seats, dice=0.85)
    truth, (real, adjusted) = 1500 + 0.5 * ELO_PER_LOGIT, (high - low).mean(axis=1)
    assert adjusted < 0.85 * real
    assert elo[1].std() == pytest.approx(adjusted / 2 / 1.96, rel=0.15)
    assert ((low[1] <= truth) & (truth <= high[1])).mean() >= 0.92


def test_luck_that_decides_nothing_narrows_no_interval_and_hardly_widens_one():
    _, low, high = figures(20, (0, 0, 0, 0), 2, dice=0)
    real, adjusted = (high - low).mean(axis=1)
    assert 0.99 * real < adjusted < 1.05 * real


@pytest.mark.parametrize(("strength", "resigns"), [(-2.5, False), (2.5, False), (1, True)])
def test_no_bot_gains_on_average_though_it_is_weak_or_strong_or_resigns_when_unlucky(strength, resigns):
    (real, adjusted), _, _ = figures(60, (0, 0, strength), 2, resigns=resigns)
    gains = adjusted - real
    assert abs(gains.mean()) < 3 * gains.std() / len(gains) ** 0.5


def test_a_bot_that_loses_every_match_is_rated_by_that_alone():
    real, adjusted = rated((0, 0, -100), 2, seed=1)
    assert adjusted == real


def test_luck_is_measured_only_with_a_quick_value_that_is_calibrated_for_the_components():
    def is_measured(setup):
        league = new_league(LeagueDraft(name="Club", setup=setup, limits=BotLimits()), 0)
        return new_round(league, league.anchors, [(0,) * setup.players], 0).spec.plan.luck_adjusted

    assert is_measured(make_setup("fetch", 2)) and is_measured(SETUP)
    tiles = SETUP.components["tiles"]
    own = make_setup("fetch", 2, components=SETUP.components | {"tiles": [tiles[-1], *tiles[1:]]})
    assert own.components_json and not is_measured(own)
    assert not is_measured(make_setup("forever-home", 2))


def test_rounds_with_and_without_luck_mix_in_the_term_and_marks_rest_on_real_results(club):
    assert not club.settle().luck_adjusted, "no match has its luck yet"
    club.measures_luck = True
    club.upload("bob")
    club.settle()
    match = club.store.outcomes(Query(club.started[-1].id))[0]
    club.store.rulings.void(Selector(matches=(match.id,)), Order(reason="a fault"))
    term = club.settle()
    real, matches = table_from(club, club.started)
    assert term.luck_adjusted and term.matches == matches and term.standings != real
    assert recount(club.store, term.league).rows == term.standings
    assert local_backend(club.store).tournaments.standings(match.tournament).variance_left is None
    club.restart()
    assert club.advance() == term
    with pytest.raises(Conflict, match="not final"):
        league_grades(club.leagues, "Club", Marking(points={"random": 1}))

    summary = club.store.leagues.summary(club.id)
    reversed_rows = tuple(replace(row, elo=-row.elo) for row in real)
    club.store.leagues.publish(club.id, replace(summary, rows=reversed_rows), {})
    assert [bot.name for bot in finalists(club)[0]] == [row.bot for row in real if row.place]

    with serving(local_backend(club.store)) as site:
        assert "adjusted for luck" in site.get("/leagues/Club").text
        before = len(club.started)
        club.close()
        final = club.settle()
        assert "adjusted for luck" not in site.get("/leagues/Club").text
    assert final.final and not final.luck_adjusted
    assert not any(each.spec.plan.luck_adjusted for each in club.started[before:])
    assert (final.standings, final.matches) == table_from(club, club.started[before:])
