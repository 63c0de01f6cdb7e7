"""A whole match: the chances, loss and luck of each step, and each seat's totals."""

from collections.abc import Sequence
from dataclasses import dataclass

from showring_engine.analysis.decisions import Decision, Verdict
from showring_engine.analysis.luck import has_luck, luck_by_event, value
from showring_engine.game import Rules, State
from showring_engine.playout import replay


@dataclass(frozen=True, kw_only=True)
class StepAnalysis:
    step: int
    seat: int
    action: str
    chances: list[float]
    """Each seat's expected score before the action, from 0 to 1."""
    best: str
    """The action played, unless another was found better."""
    loss: float
    error: float
    """The loss's standard error."""
    mistake: bool
    declined_win: bool
    allowed_loss: bool
    """After it a rival can force a win, which `best` would have stopped or put off."""
    forced: bool
    """There was no other legal action, so this was no decision."""
    luck: list[float] | None
    """Each seat's, from what was rolled or drawn right after the action. None if not measured."""


@dataclass(frozen=True, kw_only=True)
class SeatAnalysis:
    decisions: int
    mistakes: int
    loss: float
    luck: float | None
    """Over all steps and the set-up, as `match_luck` gives it."""


@dataclass(frozen=True, kw_only=True)
class MatchAnalysis:
    """`dataclasses.asdict` gives it as JSON."""

    calibrated: bool
    set_up_luck: list[float] | None
    steps: list[StepAnalysis]
    final_chances: list[float]
    """After the last action: the result, unless the match stopped early, as at a forfeit."""
    seats: list[SeatAnalysis]


def analyse_match(
    rules: Rules, seed: str, actions: Sequence[int], start: State | None = None
) -> MatchAnalysis:
    """Analyse a match, or the start of one. Raises `IllegalAction` if its actions do not replay.

    `start` is the match as set up, if that is not from the seed alone.
    """
    codes, state = list(actions), rules.start(seed) if start is None else start.clone()
    replay(state.clone(), codes, 0, len(codes))
    # Without a calibrated value, the luck of a set-up is lost in the noise of its measure.
    measurable = has_luck(rules) and (rules.valuation().calibrated or rules.valuation().luck_in_play)
    luck = list(luck_by_event(rules, seed, codes, state)) if measurable else None
    steps = []
    for step, action in enumerate(codes):
        seat, forced = state.to_act(), len(state.legal_actions()) == 1
        assert seat is not None
        decision = Decision(state, [action])
        verdict = Verdict(best=action) if forced else decision.judge(action)
        steps.append(
            StepAnalysis(
                step=step,
                seat=seat,
                action=rules.action_text(action),
                chances=decision.proven_chances() or value(state, "chances"),
                best=rules.action_text(verdict.best),
                loss=verdict.loss,
                error=verdict.error,
                mistake=verdict.mistake,
                declined_win=verdict.declined_win,
                allowed_loss=verdict.allowed_loss,
                forced=forced,
                luck=luck[step + 1] if luck else None,
            )
        )
        state.apply(action)
    return MatchAnalysis(
        calibrated=rules.valuation().calibrated,
        set_up_luck=luck[0] if luck else None,
        steps=steps,
        final_chances=value(state, "chances"),
        seats=[_totals(seat, steps, luck) for seat in range(len(state.scores()))],
    )


def _totals(seat: int, steps: list[StepAnalysis], luck: list[list[float]] | None) -> SeatAnalysis:
    decisions = [step for step in steps if step.seat == seat and not step.forced]
    return SeatAnalysis(
        decisions=len(decisions),
        mistakes=sum(step.mistake for step in decisions),
        loss=sum((step.loss for step in decisions), 0.0),
        luck=sum(event[seat] for event in luck) if luck else None,
    )
