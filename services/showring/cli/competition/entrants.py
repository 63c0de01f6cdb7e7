"""`showring league entrants` and `league download`: how each entrant stands, and what they handed in."""

import io
import os
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated
from zipfile import ZipFile

from typer import Argument

from showring.bots.originals import is_zip, name_in_zip
from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import STANDARD_OUTPUT, print_json, print_table, remark, say, when, write_file
from showring.leagues.downloads import fit_for_files, label, with_folders
from showring.leagues.inviting import exactly
from showring.leagues.model import EntrantKey, Status
from showring.leagues.reports import NOTHING, REMOVED, EntrantReport, reports_csv
from showring_engine.errors import InputError, counted, os_errors_as

_HEADINGS = ("entrant", "who", "status", "uploads", "uploaded", "forfeits", "most like")
_STATES = {
    Status.ACCEPTED: "accepted",
    Status.CHECKING: "being checked",
    Status.REJECTED: "rejected",
    NOTHING: "with nothing yet",
    REMOVED: "removed",
}


def entrants(output: o.Output, place: Place, name: o.LeagueName) -> None:
    with place.open() as backend:
        reports = backend.leagues.reports(name)
        closes_at = backend.leagues.show(name).league.closes_at
    if output.csv:
        write_file(output.csv, reports_csv(reports))
    if output.csv == STANDARD_OUTPUT:
        return
    if output.as_json:
        print_json(list(map(_as_json, reports)))
    elif reports:
        _print(reports, closes_at)
    else:
        say("Nobody is invited yet. Give each entrant a link with `showring league invite`.")


def download(
    place: Place, name: o.LeagueName, folder: Annotated[Path, Argument(metavar="DIR", file_okay=False)]
) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder}: is not empty; name a new folder, so that no old upload is mixed in")
    with place.open() as backend:
        for report, own_folder in with_folders(backend.leagues.reports(name)):
            who = exactly(EntrantKey(name, report.name))
            if not report.uploads:
                remark(f"{label(report)}: has uploaded nothing")
                continue
            try:
                zipped = backend.leagues.download(who, report.current or report.uploads)
            except InputError as error:
                remark(f"{label(report)}: {error}")
                continue
            say(_save(folder / own_folder, report, zipped))
            if not report.current:
                remark(f"{label(report)}: has no accepted upload, so this is their latest")


def _as_json(report: EntrantReport) -> dict[str, object]:
    return {
        "entrant": report.name,
        "members": [
            {"roster_id": each.id, "name": each.name, "email": each.email} for each in report.members
        ],
        "version": report.version or None,
        "uploads": report.uploads,
        "uploaded_at": report.uploaded_at or None,
        "status": report.status,
        "reason": report.reason,
        "late": report.late,
        "closes_at": report.closes_at or None,
        "forfeits": report.forfeits,
        "same_as": report.same_as,
        "like_built_in": asdict(report.like_built_in) if report.like_built_in else None,
    }


def _print(reports: Sequence[EntrantReport], closes_at: int) -> None:
    """The counts, a table, and then a line for whatever is too long for a cell."""
    states = Counter(report.status for report in reports)
    counts = ", ".join(f"{states[status]:,} {words}" for status, words in _STATES.items() if states[status])
    say(f"{counted(len(reports), 'entrant')}: {counts}.")
    print_table(_HEADINGS, map(_cells, reports), ["uploads", "forfeits"])
    for report in reports:
        for note in _notes(report, closes_at):
            say(f"{label(report)}: {note}")


def _cells(report: EntrantReport) -> list[object]:
    like = report.like_built_in
    uploaded = when(report.uploaded_at) if report.uploads else ""
    return [
        report.name,
        "; ".join(person.name for person in report.members),
        report.status,
        report.uploads,
        f"{uploaded}, late" if report.late else uploaded,
        "" if report.forfeits is None else report.forfeits,
        f"{like.bot} {like.share:.0%}" if like else "",
    ]


def _notes(report: EntrantReport, closes_at: int) -> list[str]:
    notes = []
    if report.status == REMOVED:
        notes.append(f"removed: {report.reason}")
    elif report.reason:
        playing = f", so upload {report.current} plays on" if report.current else ""
        notes.append(f"upload {report.uploads} was rejected{playing}: {report.reason}")
    if report.closes_at != closes_at:
        until = f"until {when(report.closes_at, zone=True)}" if report.closes_at else "with no deadline"
        has = "had" if 0 < report.closes_at <= time.time() else "has"
        notes.append(f"{has} an extension {until}")
    if report.same_as:
        notes.append(f"has the same files or moves as {', '.join(report.same_as)}")
    return notes


def _save(folder: Path, report: EntrantReport, zipped: bytes) -> Path:
    """Write an upload into its entrant's new folder, dated as it came."""
    file_name, content = _as_handed_in(report.file_name, zipped)
    path = folder / fit_for_files(file_name)
    with os_errors_as(f"{path}: cannot be written"):
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
        for each in (path, path.parent):
            os.utime(each, (report.uploaded_at, report.uploaded_at))
    return path


def _as_handed_in(file_name: str, zipped: bytes) -> tuple[str, bytes]:
    """A file out of the zip in which it travels. Of an upload to 0.2.0, there is only its bot, as a zip."""
    name = name_in_zip(file_name)
    if is_zip(file_name):
        return name, zipped
    with ZipFile(io.BytesIO(zipped)) as archive:
        return (name, archive.read(name)) if archive.namelist() == [name] else ("bot.zip", zipped)
