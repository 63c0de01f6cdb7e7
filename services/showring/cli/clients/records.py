"""The commands that move and check records: `export`, `import` and `verify`."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.progress import progress
from showring.cli.terminal import print_json, remark, say
from showring.errors import NotFound
from showring.records.files import read_records
from showring.records.jsonl import export_line, unwritable
from showring.records.model import Record
from showring.records.query import Query
from showring.records.validation import Receipt, admit
from showring_engine.setups import Setup

RecordFile = Annotated[
    Path,
    Argument(metavar="FILE", help="An export, gzipped or not, or a score sheet. - reads standard input."),
]

_BATCH = 200
_FAULTS_IN_JSON = 1000


def export(
    place: Place,
    tournament: o.OnlyTournament = "",
    logs: Annotated[bool, Option("--logs", help="Include what the bots logged.")] = False,
) -> None:
    left_out: Counter[str] = Counter()
    unwritten: Counter[Setup] = Counter()
    fault_of = cache(unwritable)
    with place.open() as backend, progress("matches") as show:
        for count, record in enumerate(backend.matches.records_or_summaries(Query(tournament), logs), 1):
            if not record.seed:
                left_out[record.outcome.tournament] += 1
            elif fault_of(record.outcome.setup):
                unwritten[record.outcome.setup] += 1
            else:
                print(export_line(record))
            show(count, None, "")
        for home, count in left_out.items():
            label = home[:8] or "live play"
            with suppress(NotFound):  # A match log by itself can export, but cannot tell of tournaments.
                label = backend.tournaments.get(home).label if home else label
            remark(
                f"Left out {label}: {count:,} sealed, whose deals may still be played. "
                "Until then only the operator's token unseals them."
            )
    for setup, count in unwritten.items():
        remark(f"Left out {count:,} of {setup.game}, whose actions cannot be written here: {fault_of(setup)}")
    if unwritten:
        raise Exit(1)


def import_(place: Place, file: RecordFile, as_json: o.AsJson = False) -> None:
    with place.open(create=True) as backend:
        words = {"stored": "imported", "duplicate": "already stored"}
        _go_through(file, backend.matches.submit, words, as_json)


def verify(file: RecordFile, as_json: o.AsJson = False) -> None:
    def accept(records: Sequence[Record]) -> list[Receipt]:
        return [Receipt(record.outcome.id, "valid") for record in records]

    _go_through(
        file,
        lambda records: admit(records, accept),
        {"valid": "valid", "unfinished": "legal so far"},
        as_json,
    )


def _go_through(
    file: Path, submit: Callable[[Sequence[Record]], list[Receipt]], good: dict[str, str], as_json: bool
) -> None:
    """`good` has the word for each status that is no fault."""
    words = good | {"refused": "refused"}
    counts: Counter[str] = Counter()
    faults: list[dict[str, object]] = []
    entries = read_records(file)
    with progress("matches") as show:
        while batch := list(islice(entries, _BATCH)):
            receipts = iter(submit([e.record for e in batch if e.record and not e.record.unfinished]))
            for entry in batch:
                if entry.record and entry.record.unfinished:
                    status, message = "unfinished", entry.record.unfinished.sentence
                    if status in good:
                        remark(message)
                else:
                    status, message = next(receipts)[1:] if entry.record else ("refused", entry.fault)
                counts[status if status in good else "refused"] += 1
                if status not in good:
                    remark(f"{file}: {entry.place}: {message}")
                    if len(faults) < _FAULTS_IN_JSON:
                        faults.append({"line": entry.line, "match": entry.match, "fault": message})
            show(counts.total(), None, "")
    if not counts["unfinished"]:
        words.pop("unfinished", None)
    if as_json:
        print_json({status: counts[status] for status in words} | {"faults": faults})
    elif counts:
        say(", ".join(f"{counts[status]:,} {word}" for status, word in words.items()) + ".")
    if not counts:
        remark(f"{file}: it holds no records")
    if counts["refused"] or not counts:
        raise Exit(1)
