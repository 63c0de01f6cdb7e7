"""What `run` and `check-bot` tell of a class's hand-ins and roster."""

from collections.abc import Iterable, Sequence

from showring.bots.hand_ins.attempts import HandIn
from showring.classroom.entering import left_out_lines
from showring.classroom.report import COMPARED_MATCHES, ClassReport, Likeness, entrants_of
from showring.cli.terminal import remark, say
from showring.records.model import Record
from showring.tournaments.standings.model import Standings


def say_entered(hand_ins: Sequence[HandIn]) -> None:
    for line in left_out_lines(hand_ins):
        remark(line)
    if not all(hand_in.in_place for hand_in in hand_ins):
        remark(f"Hand-ins entered: {sum(bool(hand_in.bot) for hand_in in hand_ins)} of {len(hand_ins)}.")


def say_report(report: ClassReport, standings: Standings, records: Iterable[Record]) -> None:
    if report.left_out:
        say(f"\nLeft out, for the reasons above: {', '.join(each.source for each in report.left_out)}")
    if missing := report.missing(entrants_of(standings)):
        say(f"\nMissing: {', '.join(person.label for person in missing)}")
    say_likeness(report.likeness(records))


def say_likeness(likeness: Likeness) -> None:
    moves = [group for group in likeness.moves if group.bots not in likeness.code]
    if not (likeness.code or moves):
        return
    say()
    for bots in likeness.code:
        say(f"Identical code: {', '.join(bots)}.")
    within = f" of the first {COMPARED_MATCHES:,} matches" if likeness.partial else ""
    for bots, positions in moves:
        say(f"The same move in every shared position{within} ({positions:,} or more): {', '.join(bots)}.")
    say("An unchanged starter gives this too, and so can a shared idea.")
