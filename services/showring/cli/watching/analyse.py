"""`showring analyse`."""

import shlex
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from itertools import islice
from typing import Annotated

from typer import Argument, Option

from showring.analysis.matches import Analysis, analyse_record
from showring.analysis.positions import analyse_step
from showring.analysis.summary import summarise
from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.progress import progress
from showring.cli.terminal import print_json, remark, say
from showring.cli.watching.analysis_text import print_analysis, print_so_far, print_summary
from showring.cli.watching.replay import check_match_flag, is_file, named_records
from showring.errors import NotFound, Sealed
from showring.records.model import Outcome, Record
from showring.records.privacy import Matches
from showring.records.query import Query, every, unsealed
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold

_NEWEST = 200


def analyse(
    place: Place,
    source: Annotated[
        str,
        Argument(metavar="[ID|FILE]", help="The start of a match's id, an export or a score sheet."),
    ] = "",
    match: Annotated[str, Option(metavar="ID", help="Of a file's matches, only this one.")] = "",
    bot: Annotated[str, Option(metavar="NAME", help="Sum up this bot's matches instead.")] = "",
    tournament: o.OnlyTournament = "",
    last: Annotated[
        int | None, Option(metavar="N", min=1, help=f"Only the bot's newest N.  [default: {_NEWEST}]")
    ] = None,
    jobs: o.Jobs = None,
    as_json: o.AsJson = False,
) -> None:
    if bool(source) == bool(bot):
        raise InputError("give a match's id or a file, or else --bot NAME")
    if source and (tournament or last):
        raise InputError("--tournament and --last go with --bot")
    check_match_flag(source, match)
    if bot:
        with place.open() as backend:
            records = _records_of(backend.matches, bot, tournament, last or _NEWEST)
        _sum_up(bot, records, jobs, as_json, place.flags)
        return
    for count, record in enumerate(named_records(source, match, place)):
        analysis, short = analyse_record(record), record.outcome.id[:12]
        if record.unfinished:
            _advise(analysis, record, record.unfinished.lacks_draw, source, as_json)
            continue
        if as_json:
            print_json(asdict(analysis))
            continue
        if count:
            say()
        named = f"{shlex.quote(source)} --match {short}" if is_file(source) else short + place.flags
        print_analysis(analysis, record, f"showring replay {named}")


analyze = analyse


def _advise(analysis: Analysis, record: Record, lacks_draw: bool, sheet: str, as_json: bool) -> None:
    hint = None if lacks_draw else analyse_step(record, record.outcome.steps)
    if as_json:
        print_json({"steps": list(map(asdict, analysis.steps)), "next": hint and asdict(hint)})
    else:
        print_so_far(analysis, record, hint, f"showring replay {shlex.quote(sheet)}")


def _records_of(matches: Matches, bot: str, tournament: str, most: int) -> list[Record]:
    """Its newest matches, of the game and version of the newest, since a sum over several would mislead."""

    def kind(outcome: Outcome) -> tuple[str, str]:
        return outcome.setup.game, next(p.version for p in outcome.players if fold(p.name) == fold(bot))

    found = every(matches.outcomes, Query(tournament, bot=bot, newest_first=True))
    newest = list(islice((outcome for outcome in found if not outcome.voided), most + 1))
    if not newest:
        raise NotFound(f"{quoted(bot)} has no match to analyse" + " in that tournament" * bool(tournament))
    alike = [outcome for outcome in newest[:most] if kind(outcome) == kind(newest[0])]
    if others := len(newest[:most]) - len(alike):
        remark(f"Left out, as of another game or an earlier version: {others:,}. --tournament chooses those.")
    elif len(newest) > most:
        remark(f"These are its newest {most:,} matches. For more, use --last N.")
    records = unsealed(matches, alike)
    if not records:
        raise Sealed("these matches are sealed while an unfinished tournament can still play their deals")
    if sealed := len(alike) - len(records):
        remark(f"Left out, as sealed: {sealed:,}.")
    return records


def _sum_up(bot: str, records: list[Record], jobs: int | None, as_json: bool, place: str) -> None:
    summary = summarise(bot, _analysed(records, jobs))
    commands = [f"showring replay {step.match[:12]} --step {step.step}{place}" for step in summary.worst]
    if as_json:
        worst = [asdict(step) | {"command": to} for step, to in zip(summary.worst, commands, strict=True)]
        print_json(asdict(summary) | {"worst": worst})
    else:
        print_summary(summary, commands)


def _analysed(records: list[Record], jobs: int | None) -> Iterator[Analysis]:
    from showring.processes.all_cores import on_all_cores  # It needs Unix.

    with progress("matches analysed") as show, closing(on_all_cores(analyse_record, records, jobs)) as found:
        show(0, len(records), "")
        for done, analysis in enumerate(found, 1):
            show(done, len(records), "")
            yield analysis
