"""A duel's verdict, in figures and in a sentence."""

import numpy as np

from showring.ratings.intervals import ENOUGH_DEALS, Estimates
from showring.ratings.ladder import START
from showring.ratings.results import Floats, Integers, Results
from showring.ratings.sequential import BOUND, Difference, SequentialTest, difference, difference_around
from showring.tournaments.model import Spec
from showring.tournaments.schedules.duel import new_test
from showring.tournaments.standings.model import Duel

_PLAY_ON = " To play on, repeat the command with a higher --max-deals, and its name or id as --name."


def duel_verdict(
    spec: Spec,
    test: SequentialTest | None,
    results: Results,
    estimates: Estimates,
    new: int,
    old: int,
    luck: Floats | None,
) -> Duel:
    """The test's verdict, and the Elo difference, which draws on the deals played after it too."""
    points, most = _half_points(results, new), 2 * results.seats * (results.seats - 1)
    lucks = np.zeros(len(points)) if luck is None else _deal_luck(results, new, luck)
    test = test or _retest(spec, points, lucks)
    if luck is None:
        gap = difference(np.bincount(points, minlength=most + 1).tolist())
    else:
        gap = _adjusted_difference(points / most - lucks)
    if gap is None:
        # Two bots stand equally far from the mean, so their gap is twice NEW's distance from it.
        elo, low, high = (
            2 * float(ends[new] - START) for ends in (estimates.elo, estimates.low, estimates.high)
        )
        gap = Difference(elo, low, high, float(estimates.chances[new, old]))
    elo, low, high = (round(figure, 2) + 0.0 for figure in gap[:3])
    return Duel(
        verdict=test.verdict,
        llr=round(test.llr, 4) + 0.0,
        lower=round(-BOUND, 4),
        upper=round(BOUND, 4),
        deals=test.deals,
        elo=elo,
        elo_low=low,
        elo_high=high,
        elo0=spec.plan.elo0,
        elo1=spec.plan.elo1,
        chance_stronger=round(gap.chance_stronger, 4),
        sentence=_sentence(spec, test, gap),
    )


def _retest(spec: Spec, points: Integers, lucks: Floats) -> SequentialTest:
    """The test over the deals that are still whole, for a duel that has none since matches were voided."""
    test = new_test(spec)
    for deal in zip(points.tolist(), lucks.tolist(), strict=True):
        if not test.decided:
            test.add(*deal)
    return test


def _adjusted_difference(scores: Floats) -> Difference | None:
    if len(scores) < ENOUGH_DEALS or (abs(scores - np.median(scores)) > 1e-4).sum() < 10:
        return None
    return difference_around(float(scores.mean()), float(scores.std(ddof=1) / np.sqrt(len(scores))))


def _deal_luck(results: Results, new: int, luck: Floats) -> Floats:
    """NEW's mean luck on each whole deal, in order."""
    by_deal = np.bincount(results.deals, ((results.seated == new) * luck).sum(axis=1))
    whole: Floats = by_deal[np.bincount(results.deals) == results.seats] / results.seats
    return whole


def _half_points(results: Results, new: int) -> Integers:
    """NEW's half points on each whole deal, in order."""
    points = np.zeros(len(results.deals))
    for seat, other, scored in results.pairs():
        points += (results.seated[:, seat] == new) * scored + (results.seated[:, other] == new) * (1 - scored)
    by_deal = np.bincount(results.deals, 2 * points)[np.bincount(results.deals) == results.seats]
    whole: Integers = by_deal.astype(int)
    return whole


def _sentence(spec: Spec, test: SequentialTest, gap: Difference) -> str:
    new, old = (entrant.name for entrant in spec.entrants)
    plan = spec.plan
    if not test.deals:
        return f"Undecided: {new} and {old} have not finished a deal."
    figures = f"{round(gap.elo):+} Elo (95% interval {round(gap.low):+} to {round(gap.high):+})"
    figures += f" after {test.deals:,} deal{'s' * (test.deals > 1)}" + ", luck-adjusted" * plan.luck_adjusted
    if test.verdict == "undecided":
        advice = _PLAY_ON if test.deals == plan.deals else ""
        return f"Undecided: {new} stands at {figures} against {old}.{advice}"
    if test.verdict == "not-better":
        claim = f"is not better than {old} by {plan.elo1:g} Elo" if plan.elo1 > 0 else f"is worse than {old}"
    elif plan.elo0 < 0:
        claim = f"is not worse than {old} by {-plan.elo0:g} Elo"
    else:
        claim = f"is better than {old}" + (f" by more than {plan.elo0:g} Elo" if plan.elo0 else "")
    return f"{new} {claim}: it stands at {figures}."
