"""`showring replay`."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from showring.analysis.matches import analyse_record
from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import print_json, print_path, remark, write_file
from showring.cli.watching.replay_text import print_match, print_position
from showring.errors import Forbidden, NotFound, Sealed
from showring.records.model import Record
from showring.records.positions import positions
from showring.records.sheets.writing import sheet_text
from showring.records.validation import fault_in, require_same_rules
from showring.web.replay import replay_page
from showring_engine.errors import InputError


def replay(
    place: Place,
    source: Annotated[str, Argument(metavar="ID|FILE", help="The start of a match's id, or a file.")],
    seat: Annotated[int | None, Option(metavar="N", help="Show only what this seat could see.")] = None,
    step: Annotated[
        int | None, Option(metavar="N", help="Show only the position before this action.")
    ] = None,
    html: Annotated[Path | None, Option(metavar="OUT", help="Write one page that works offline.")] = None,
    sheet: Annotated[Path | None, Option(metavar="OUT", help="Write the match as a score sheet.")] = None,
    analyse: Annotated[
        bool, Option("--analyse", "--analyze", help="Put chances, mistakes and luck in the page.")
    ] = False,
    unseal: Annotated[bool, Option("--unseal", help="Write the file though the match is sealed.")] = False,
    match: Annotated[str, Option(metavar="ID", help="Of a file's matches, only this one.")] = "",
    as_json: o.AsJson = False,
) -> None:
    if analyse and not html:
        raise InputError("--analyse goes with --html; for the terminal, use `showring analyse`")
    if analyse and seat is not None:
        raise InputError("an analysis shows what every seat held, so leave out --seat or --analyse")
    if sheet and (html or seat is not None or step is not None):
        raise InputError("a sheet holds the whole match, so --sheet goes without --html, --seat and --step")
    check_match_flag(source, match)
    records = named_records(source, match, place)
    if out := html or sheet:
        record, *others = islice(records, 2)
        kind = "page" if html else "sheet"
        if others:
            raise InputError(
                f"{source} holds several matches, and a {kind} shows one; choose it with --match ID"
            )
        if record.sealed and not unseal:
            raise Sealed(
                f"this match's deal may still be played, and a {kind} would show it to whoever opens that. "
                "Replay it in the terminal, wait until its tournament is complete, or add --unseal"
            )
        if analyse and record.unfinished:
            raise InputError("this match is not over, so leave out --analyse, or use `showring analyse`")
        if html:
            next(positions(record, seat, step or 0))
            text = replay_page(record, seat, step or 0, analyse_record(record) if analyse else None)
        else:
            text = sheet_text(record)
        write_file(out, [text], keep_old=bool(sheet))
        print_path(out, as_json)
        return
    for record in records:
        if as_json:
            for at in islice(positions(record, seat, step or 0), None if step is None else 1):
                print_json(
                    {
                        "match": record.outcome.id,
                        "step": at.step,
                        "state": at.state,
                        "legal": at.legal,
                        "action": at.action,
                    }
                )
        else:
            print_match(record, seat) if step is None else print_position(record, seat, step)


def is_file(source: str) -> bool:
    return bool(source) and (source == "-" or Path(source).exists() or "." in source or "/" in source)


def check_match_flag(source: str, match: str) -> None:
    if match and not is_file(source):
        raise InputError("--match chooses among the matches of a file")


def named_records(source: str, match: str, place: Place) -> Iterator[Record]:
    """The matches that ID|FILE and `--match` name."""
    return _from_file(Path(source), match.lower()) if is_file(source) else _stored(source, place)


def _stored(match: str, place: Place) -> Iterator[Record]:
    with place.open() as backend:
        try:
            record = backend.matches.record(match, logs=True)
        except Forbidden:
            record = backend.matches.record(match)
    require_same_rules(record)
    yield record


def _from_file(path: Path, match: str) -> Iterator[Record]:
    """Only records that verify are shown. Any other is reported, and the status is then 1."""
    from showring.records.files import read_records

    shown = refused = False
    for entry in read_records(path):
        if not entry.match.startswith(match):
            continue
        fault = entry.fault or (
            fault_in(entry.record) if entry.record and not entry.record.unfinished else ""
        )
        if entry.record and not fault:
            shown = True
            yield entry.record
        else:
            refused = True
            remark(f"{path}: {entry.place}: {fault}")
    if refused:
        raise Exit(1)
    if not shown:
        raise NotFound(f"{path} holds no match" + (f" whose id starts with {match}" if match else "es"))
