"""Analyses as text for a terminal."""

from textwrap import indent

from showring.analysis.matches import Analysis
from showring.analysis.moments import deciding_moments, mistake, points, reasons
from showring.analysis.positions import PositionAnalysis
from showring.analysis.summary import BotSummary
from showring.cli.terminal import print_table, say
from showring.records.model import Record
from showring.records.positions import origin_sentence
from showring_engine.errors import counted

_UNITS = "Chances are a seat's expected score, and a point is 1% of chances."
_UNCALIBRATED = "This game's chances are uncalibrated, so only proven mistakes are marked."
_NO_LUCK = "Luck is not available for this game."
_HINTS = 5


def print_analysis(analysis: Analysis, record: Record, replay: str) -> None:
    """`replay` is the command that shows the match."""
    outcome = record.outcome
    say(f"Match {outcome.id}: {outcome.setup.game}, {outcome.steps} steps\n")
    if origin := origin_sentence(record):
        say(origin + "\n")
    rows = [
        (
            number,
            seat.bot,
            outcome.result.ranks[number],
            f"{seat.mistakes} in {seat.decisions}",
            f"{100 * seat.loss:.0f}",
            "-" if seat.luck is None or not analysis.calibrated else f"{round(100 * seat.luck):+}",
        )
        for number, seat in enumerate(analysis.seats)
    ]
    headings = ["Seat", "Bot", "Rank", "Mistakes", "Points given away", "Luck"]
    print_table(headings, rows, [heading for heading in headings if heading != "Bot"])
    say("\n" + ("\n".join(reasons(analysis, outcome)) or "The match was a tie."))
    moments = deciding_moments(analysis, outcome)
    say("\nWhat decided it" if moments else "\nNo one moment decided it.")
    for moment in moments:
        say(f"  Step {moment.step}: {moment.sentence}")
    forfeited = {forfeit.seat for forfeit in outcome.forfeits}
    for log in (log for log in record.logs if log.seat in forfeited):
        if log.answer:
            say(f"\nSeat {log.seat} answered: {log.answer}")
        if log.log:
            say(f"\nThe end of seat {log.seat}'s log")
            say(indent("\n".join(log.log.rstrip().splitlines()[-5:]), "  | "))
    _print_notes(analysis.calibrated, analysis.calibrated and analysis.set_up_luck is not None)
    if moments:
        say(f"To see a step: {replay} --step {max(moments, key=lambda moment: moment.size).step}")
    say(f"To see it all: {replay} --html match.html --analyse")


def print_so_far(analysis: Analysis, record: Record, hint: PositionAnalysis | None, replay: str) -> None:
    """A match that is not over: its worst mistakes, and then the best action, or what the sheet lacks."""
    say(f"{record.outcome.setup.game}, after {counted(record.outcome.steps, 'step')}")
    worst = sorted((step for step in analysis.steps if step.mistake), key=lambda step: -step.loss)
    say("\nThe worst mistakes so far" if worst else "\nNo mistake was found so far.")
    for step in worst[:_HINTS]:
        say(f"  Step {step.step}: {mistake(step, analysis.seats[step.seat].bot).sentence}")
    if hint:
        say(f"\n{analysis.seats[hint.seat].bot} is to act.\n{hint_text(hint, {})}")
    elif record.unfinished:
        say(f"\nFor the best action, add to the sheet: {record.unfinished.awaited}.")
    _print_notes(analysis.calibrated, True)
    if worst:
        say(f"To see the worst: {replay} --step {worst[0].step}")


def print_summary(summary: BotSummary, commands: list[str]) -> None:
    """`commands` open its worst moments."""
    luck = "" if summary.luck is None else f", with luck of {100 * summary.luck:+.1f} points a match"
    say(f"{summary.bot} scored {summary.score:.1%} in {counted(summary.matches, 'match', 'matches')}{luck}.")
    say(
        f"In {counted(summary.decisions, 'decision')} it made {counted(summary.mistakes, 'mistake')}, "
        f"and gave away {100 * summary.loss_per_decision:.2f} points a decision."
    )
    if summary.declined_wins:
        say(f"It could have won at once, and did not, {counted(summary.declined_wins, 'time')}.")
    if summary.forfeits:
        counts = ", ".join(f"{count:,} {reason}" for reason, count in summary.forfeits.items())
        say(f"It forfeited: {counts}. Analyse such a match to see its log; a stand-in's play is not counted.")
    if summary.kinds:
        whole = sum(kind.loss for kind in summary.kinds) or 1
        headings = ["Action", "Decisions", "Points a decision", "Share of loss", "Mistakes", "Missed"]
        rows = [
            (
                k.kind,
                k.decisions,
                f"{100 * k.loss_per_decision:.2f}",
                f"{k.loss / whole:.0%}",
                k.mistakes,
                k.missed,
            )
            for k in summary.kinds
        ]
        say()
        print_table(headings, rows, headings[1:])
        say("Missed: mistakes in which this kind of action was better than the kind played.")
        say("Points a decision are as in an even match: a decision with little at stake counts for less.")
    if summary.worst:
        say("\nThe worst moments")
    for step, command in zip(summary.worst, commands, strict=True):
        say(f"  {mistake(step, summary.bot).sentence}\n    {command}")
    _print_notes(summary.calibrated, summary.luck is not None)


def hint_text(hint: PositionAnalysis, labels: dict[str, str]) -> str:
    if not hint.calibrated:
        return _proven_hint(hint, labels)
    best, *others = hint.actions[:_HINTS]
    lines = [f"Try: {labels.get(best.action, best.action)} (your chances are then {best.mean:.0%})"]
    for other in others:
        behind = best.mean - other.mean
        verdict = f"worse by {points(behind)}" if behind > 0.005 else "about as good"
        lines.append(f"  {labels.get(other.action, other.action)}: {verdict}")
    return "\n".join(lines)


def _proven_hint(hint: PositionAnalysis, labels: dict[str, str]) -> str:
    """What `expert` would play, and of the rest only what is proven."""
    best, *others = hint.actions
    result = {1.0: " (it forces a win)", 0.0: " (it loses, but no sooner than any other)"}
    lines = [f"Try: {labels.get(best.action, best.action)}{result.get(best.mean, '') if best.proven else ''}"]
    if losing := [labels.get(each.action, each.action) for each in others if each.proven and not each.mean]:
        lines.append(f"  These lose: {', '.join(losing)}")
    return "\n".join(lines)


def _print_notes(calibrated: bool, has_luck: bool) -> None:
    say(f"\n{_UNITS}")
    if not calibrated:
        say(_UNCALIBRATED)
    if not has_luck:
        say(_NO_LUCK)
