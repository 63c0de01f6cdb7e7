"""`showring check-bot` on a class: a line for each hand-in, and for each member of a team."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from showring.bots.hand_ins.attempts import HandIn
from showring.classroom.report import MISSING, ClassReport, Likeness
from showring.cli.competition.hand_ins import say_likeness
from showring.cli.options import Output
from showring.cli.progress import progress
from showring.cli.terminal import STANDARD_OUTPUT, print_json, print_table, say, write_file
from showring.records.model import Record
from showring.referee import checkup
from showring.referee.seats.lineup import Lineup
from showring.tournaments.model import BotPath
from showring.tournaments.spreadsheets import table_csv

_STATUSES = ("ok", "faulty", "left-out", "missing")


class Line(NamedTuple):
    source: str
    bot: str
    status: str
    reason: str
    same_as: Sequence[str] = ()
    """The bots with identical code, or that always made the same move."""
    same_code_as: Sequence[str] = ()
    roster_id: str = ""


def check_class(
    report: ClassReport, lineup_of: Callable[[BotPath], Lineup], deals: int, output: Output
) -> bool:
    """Check every hand-in on the same deals. False if anyone lacks a sound bot."""
    records, faults = list[Record](), dict[str, str]()
    playing = [BotPath(each.name, each.bot, fixed=True) for each in report.hand_ins if each.bot]
    with progress("hand-ins") as show:
        for done, bot in enumerate(playing):
            show(done, len(playing), bot.name)
            faults[bot.name] = _in_a_line(checkup.check(lineup_of(bot), deals, records.extend))
    likeness = report.likeness(records)
    lines = [
        _line(hand_in, roster_id, faults, likeness)
        for hand_in in report.hand_ins
        for roster_id in hand_in.roster_ids
    ]
    missing = report.missing(faults)
    lines += [Line("", person.public_name, "missing", MISSING, roster_id=person.id) for person in missing]
    columns = Line._fields if report.roster else Line._fields[:-1]
    if report.roster and report.roster.incomplete:
        passed = False
    else:
        passed = not (missing or any(faults.values()) or any(not each.replaced for each in report.left_out))
    if output.as_json:
        print_json({"ok": passed, "bots": [dict(zip(columns, line, strict=False)) for line in lines]})
    elif output.csv != STANDARD_OUTPUT:
        print_table(["Hand-in", "Bot", "Status", "Reason"], [line[:4] for line in lines])
        counts = {status: sum(line.status == status for line in lines) for status in _STATUSES}
        say(f"\n{', '.join(f'{count} {status}' for status, count in counts.items() if count)}.")
        say_likeness(likeness)
    if output.csv:
        rows = ([cell if isinstance(cell, str) else "; ".join(cell) for cell in line] for line in lines)
        write_file(output.csv, table_csv(columns, (row[: len(columns)] for row in rows)))
    return passed


def _in_a_line(checked: checkup.Checkup) -> str:
    if not checked.faults:
        return ""
    first = checked.faults[0]
    last_words = first.log.rpartition("\n")[2][:200] if first.reason in ("startup", "crash") else ""
    count = f"forfeited {len(checked.faults)} of {checked.matches} matches ({first.reason})"
    return f"{count}. {first.explanation.strip()} {last_words}".strip()


def _line(hand_in: HandIn, roster_id: str, faults: dict[str, str], likeness: Likeness) -> Line:
    name = hand_in.name
    if not hand_in.bot:
        return Line(hand_in.source, name, "left-out", hand_in.reason, roster_id=roster_id)
    code = [other for group in likeness.code if name in group for other in group if other != name]
    moves = [other for group, _ in likeness.moves if name in group for other in group if other != name]
    status = "faulty" if faults[name] else "ok"
    return Line(hand_in.source, name, status, faults[name], sorted({*code, *moves}), code, roster_id)
