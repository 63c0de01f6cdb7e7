"""A recorded match, analysed. Field names are the JSON keys that users see."""

from dataclasses import dataclass, replace

from showring.records.model import Outcome, Record, forfeit_of
from showring.records.validation import require_same_rules
from showring_engine.analysis import SeatAnalysis, StepAnalysis, analyse_match
from showring_engine.game import State, shares
from showring_engine.playout import unpack


@dataclass(frozen=True, kw_only=True)
class AnalysedStep(StepAnalysis):
    stand_in: bool
    """The seat had forfeited, so `greedy` made this action, and it is not judged."""
    inherited: bool
    """It was made in the match that this one was played on from, and is not judged."""
    action_label: str
    best_label: str
    """What people call those actions. In most games it is their text."""

    @property
    def is_decision(self) -> bool:
        return not (self.forced or self.stand_in or self.inherited)


@dataclass(frozen=True, kw_only=True)
class AnalysedSeat(SeatAnalysis):
    bot: str
    score: float
    """The share of its opponents that it beat, from 0 to 1."""
    forfeit: str
    """The reason, if it forfeited."""


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """Each seat's chances through a match, what each action gave away, and what luck gave."""

    match: str
    calibrated: bool
    """Whether the game's chances were fitted to real results. If not, only proven mistakes are marked."""
    set_up_luck: list[float] | None
    """Each seat's. Every `luck` is None if the game's luck cannot be measured."""
    steps: list[AnalysedStep]
    final_chances: list[float]
    """After the last action. They are the result, unless a seat forfeited."""
    seats: list[AnalysedSeat]


def analyse_record(record: Record) -> Analysis:
    require_same_rules(record)
    outcome = record.outcome
    state, steps = record.start(), []
    found = analyse_match(outcome.setup.rules, record.seed, unpack(record.actions), state)
    for step, action in zip(found.steps, unpack(record.actions), strict=True):
        steps.append(_attributed(step, record, state))
        state.apply(action)
    if not outcome.forfeits:
        settled = settled_from(steps)
        steps[settled:] = [replace(step, chances=found.final_chances) for step in steps[settled:]]
    return Analysis(
        match=outcome.id,
        calibrated=found.calibrated,
        set_up_luck=found.set_up_luck,
        steps=steps,
        final_chances=found.final_chances,
        seats=[_totals(seat, totals.luck, steps, outcome) for seat, totals in enumerate(found.seats)],
    )


def settled_from(steps: list[AnalysedStep]) -> int:
    """The step from which no seat had a choice, and nothing more was left to luck."""
    open_steps = (at.step for at in reversed(steps) if not at.forced or at.luck is None or any(at.luck))
    return next(open_steps, -1) + 1


def _attributed(step: StepAnalysis, record: Record, state: State) -> AnalysedStep:
    forfeit = forfeit_of(step.seat, record.outcome.forfeits)
    stand_in = forfeit is not None and step.step >= forfeit.step
    inherited = step.step < record.from_step
    if stand_in or inherited:
        step = replace(
            step, best=step.action, loss=0.0, error=0.0, mistake=False, declined_win=False, allowed_loss=False
        )
    played, best = (state.action_label(state.rules.parse_action(text)) for text in (step.action, step.best))
    return AnalysedStep(
        **vars(step), stand_in=stand_in, inherited=inherited, action_label=played, best_label=best
    )


def _totals(seat: int, luck: float | None, steps: list[AnalysedStep], outcome: Outcome) -> AnalysedSeat:
    decisions = [step for step in steps if step.seat == seat and step.is_decision]
    forfeit = forfeit_of(seat, outcome.forfeits)
    return AnalysedSeat(
        bot=outcome.players[seat].name,
        score=shares(list(outcome.result.ranks))[seat],
        decisions=len(decisions),
        mistakes=sum(step.mistake for step in decisions),
        loss=sum((step.loss for step in decisions), 0.0),
        luck=luck,
        forfeit=forfeit.reason if forfeit else "",
    )
