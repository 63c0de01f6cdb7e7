"""Where each entrant's upload goes when a whole league's are downloaded, as a folder or as one zip."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from showring.bots.originals import name_in_zip, zipped_dated
from showring.bots.packages import File, Package
from showring.leagues.model import Submission
from showring.leagues.reports import EntrantReport
from showring.tournaments.bot_store import PackageSource

_UNFIT_FOR_FILES = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
_NAME_BYTES = 200


def label(report: EntrantReport) -> str:
    """An entrant as a teacher knows them: a person by name and id, and a team by its own name first."""
    people = ", ".join(person.label for person in report.members)
    if len(report.members) == 1:
        return f"{people} - {report.name}"
    return f"{report.name} - {people}" if people else report.name


def fit_for_files(name: str) -> str:
    """A name that any system takes for one file, with its end kept if it is too long."""
    ending = name.encode()[-_NAME_BYTES:].decode(errors="ignore")
    return _UNFIT_FOR_FILES.sub("-", ending).strip(". ") or "upload"


def with_folders(reports: Iterable[EntrantReport]) -> Iterator[tuple[EntrantReport, str]]:
    """Each entrant, with a name for a folder that is theirs alone even where letter case does not count."""
    taken = set[str]()
    for report in reports:
        wanted = fit_for_files(label(report).encode()[:_NAME_BYTES].decode(errors="ignore"))
        names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
        folder = next(name for name in names if name.casefold() not in taken)
        taken.add(folder.casefold())
        yield report, folder


def zipped_league(
    store: PackageSource, reports: Iterable[EntrantReport], upload_of: Callable[[str, int], Submission]
) -> Iterator[bytes]:
    """A zip of the upload that plays for each entrant, or with none their latest, dated as it came."""
    dated = []
    for report, folder in with_folders(reports):
        if report.uploads:
            upload = upload_of(report.name, report.current or report.uploads)
            for file in files_of(store, upload):
                name = fit_for_files(file.path) if upload.original else file.path
                dated.append((file._replace(path=f"{folder}/{name}"), upload.submitted_at))
    return zipped_dated(store, dated)


def files_of(store: PackageSource, upload: Submission) -> list[File]:
    """Of an upload to 0.2.0, only the bot's files were kept. A bot that dials in has none."""
    if upload.original:
        return [File(name_in_zip(upload.file_name), False, upload.original.split())]
    return Package.read(store.package(upload.package)).files if upload.package else []
