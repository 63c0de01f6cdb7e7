"""What each action was worth, and what luck gave each seat. The answers are the same every time."""

from showring_engine.analysis.decisions import ActionValue, analyse_position, analyse_view
from showring_engine.analysis.losses import loss_per_decision
from showring_engine.analysis.luck import LuckUnavailable, has_luck, match_luck
from showring_engine.analysis.matches import SeatAnalysis, StepAnalysis, analyse_match

ANALYSER_VERSION = 3
"""Raised by hand when the same match would be analysed differently, as when a value is learned again."""

__all__ = [
    "ANALYSER_VERSION",
    "ActionValue",
    "LuckUnavailable",
    "SeatAnalysis",
    "StepAnalysis",
    "analyse_match",
    "analyse_position",
    "analyse_view",
    "has_luck",
    "loss_per_decision",
    "match_luck",
]
