"""The few moments that decided a match, and why each loser lost, in sentences."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from showring.analysis.matches import AnalysedStep, Analysis, settled_from
from showring.records.model import STAND_IN, Outcome, ends_by_forfeit, no_contest

_SHOWN = 5
_NOTABLE = 0.05
_STALL = 10
_FORFEITS = {
    "startup": "did not start",
    "crash": "crashed",
    "timeout": "ran out of time",
    "illegal": "gave an illegal action",
    "resigned": "resigned",
    "abandoned": "left the match",
}


class Moment(NamedTuple):
    step: int
    size: float
    """How far it moved a seat's chances."""
    sentence: str


def points(share: float) -> str:
    """A change in chances, in percentage points."""
    count = round(100 * share)
    return f"{count} point{'s' * (count != 1)}"


def deciding_moments(analysis: Analysis, outcome: Outcome) -> list[Moment]:
    """Every forfeit, a stall, and the largest mistakes and strokes of luck, in the order that they came."""
    names = _names(analysis)
    mistakes = {mistake(step, names[step.seat]): step.seat for step in analysis.steps if step.mistake}
    luck = _luck(analysis, names) if analysis.calibrated else ()
    largest = sorted([*mistakes, *luck], key=lambda moment: -moment.size)
    # Dice can swing more than any action, but only mistakes can be mended, so two always show.
    worst = sorted(mistakes, key=lambda moment: (outcome.result.ranks[mistakes[moment]] == 1, -moment.size))
    shown = list(dict.fromkeys([*worst[:2], *largest]))[:_SHOWN]
    shown += [*_forfeits(analysis, outcome, names), *_stall(analysis)]
    return sorted(shown, key=lambda moment: moment.step)


def mistake(step: AnalysedStep, name: str) -> Moment:
    played = f'{name} played "{step.action_label}", but "{step.best_label}"'
    if step.declined_win:
        return Moment(step.step, max(step.loss, _NOTABLE), f"{played} would have won at once.")
    if step.allowed_loss:
        lost = f'{name} played "{step.action_label}", which let a rival force a win; "{step.best_label}"'
        return Moment(step.step, step.loss, f"{lost} would have held out.")
    standing = f"Its chances were {step.chances[step.seat]:.0%}."
    return Moment(step.step, step.loss, f"{played} was better by {points(step.loss)}. {standing}")


def reasons(analysis: Analysis, outcome: Outcome) -> Iterator[str]:
    """A sentence for each seat that did not rank first."""
    if no_contest(outcome):
        yield "No bot could play, so the match does not count."
        return
    yield from filter(None, seats_reasons(analysis))


def seats_reasons(analysis: Analysis) -> list[str]:
    """Why each seat lost. It is empty for those that ranked first."""
    scores = [seat.score for seat in analysis.seats]
    winner = scores.index(max(scores))
    return [
        "" if score == max(scores) else _reason(analysis, seat, winner) for seat, score in enumerate(scores)
    ]


def _reason(analysis: Analysis, number: int, winner: int) -> str:
    names, seat = _names(analysis), analysis.seats[number]
    name, bad_luck = names[number], -(seat.luck or 0)
    worse_play = seat.loss - fmean(other.loss for other in analysis.seats if other is not seat)
    given = f"it gave away {points(seat.loss)}, and {names[winner]} {points(analysis.seats[winner].loss)}"
    if seat.forfeit:
        return f"{name} lost because it {_FORFEITS[seat.forfeit]}, which forfeits the match."
    if not analysis.calibrated:
        slips = [step.step for step in analysis.steps if step.seat == number and step.mistake]
        found = f"after a mistake at step {slips[-1]}" if slips else "and no mistake of its own is proven"
        return f"{name} lost, {found}."
    if max(worse_play, bad_luck) < _NOTABLE and seat.mistakes:
        return f"{name} lost, though it played no worse than the rest: {given}."
    if max(worse_play, bad_luck) < _NOTABLE:
        measured = "play" if seat.luck is None else "play or luck"
        return f"{name} lost, though nothing much was found against it in {measured}."
    if worse_play > bad_luck:
        return f"{name} lost {'' if seat.luck is None else 'mainly '}by its play: {given}."
    return f"{name} lost mainly by luck, which cost it {points(bad_luck)}."


def _names(analysis: Analysis) -> list[str]:
    bots = [seat.bot for seat in analysis.seats]
    return [bot if bots.count(bot) == 1 else f"{bot} in seat {seat}" for seat, bot in enumerate(bots)]


def _luck(analysis: Analysis, names: list[str]) -> Iterator[Moment]:
    events = [(0, "The set-up", analysis.set_up_luck)]
    events += [(at.step + 1, f'The luck after "{at.action_label}"', at.luck) for at in analysis.steps]
    for step, what, luck in events:
        if luck and (size := max(luck)) >= _NOTABLE:
            yield Moment(step, size, f"{what} gave {names[luck.index(size)]} {points(size)}.")


def _stall(analysis: Analysis) -> Iterator[Moment]:
    start = settled_from(analysis.steps)
    if (count := len(analysis.steps) - start) >= _STALL:
        yield Moment(start, 0, f"The match stalled: no seat had a choice in its last {count} actions.")


def _forfeits(analysis: Analysis, outcome: Outcome, names: list[str]) -> Iterator[Moment]:
    chances = [*(step.chances for step in analysis.steps), analysis.final_chances]
    for count, (seat, step, reason) in enumerate(outcome.forfeits, 1):
        sentence = f"{names[seat]} {_FORFEITS[reason]}, when its chances were {chances[step][seat]:.0%}."
        if not ends_by_forfeit(len(names), outcome.forfeits[:count]):
            sentence += f" The {STAND_IN} bot played the seat out, and is not judged."
        yield Moment(step, chances[step][seat], sentence)
