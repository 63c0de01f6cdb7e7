"""Each bot's score against the baselines of a gauntlet that has them."""

from collections.abc import Iterator, Mapping

import numpy as np

from showring.ratings.results import Results
from showring.ratings.scores import score_interval
from showring.tournaments.standings.model import BaselineScore


def baseline_scores(
    results: Results, bots: Mapping[int, str], baselines: Mapping[int, str]
) -> Iterator[BaselineScore]:
    """For each bot that has played, its score against all the baselines, and then against each."""
    tested = np.isin(results.seated, list(bots))
    usable = tested.sum(axis=1) == 1
    seated, ranks, deals = results.seated[usable], results.ranks[usable], results.deals[usable]
    rows, seats = np.arange(len(deals)), tested[usable].argmax(axis=1)
    own, opponents = seated[rows, seats], seated[rows, seats - 1]
    shares = 0.5 + np.sign(ranks - ranks[rows, seats, None]).sum(axis=1) / 2 / (results.seats - 1)
    for bot, name in bots.items():
        played = np.flatnonzero(own == bot)
        parts = {label: played[opponents[played] == baseline] for baseline, label in baselines.items()}
        for label, part in {"": played, **parts}.items():
            if len(part):
                by_deal = np.unique(deals[part], return_inverse=True)[1]
                totals = np.bincount(by_deal, shares[part]).astype(float)
                figures = score_interval(totals, np.bincount(by_deal))
                yield BaselineScore(name, label, len(part), *(round(figure, 6) for figure in figures))
