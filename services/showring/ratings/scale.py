"""The logistic Elo scale."""

from math import log

ELO_PER_LOGIT = 400 / log(10)


def expected_score(elo: float) -> float:
    """Of a bot that is `elo` above its opponent."""
    return float(1 / (1 + 10 ** (-elo / 400)))


def elo_of(score: float) -> float:
    return ELO_PER_LOGIT * log(score / (1 - score))
