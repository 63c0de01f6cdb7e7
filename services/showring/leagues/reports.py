"""How each entrant of a league stands, for its operator alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from showring.leagues.model import League, LeagueEntrant, Row, Submission
from showring.tournaments.notes import without_folders
from showring.tournaments.people import Person
from showring.tournaments.spreadsheets import table_csv

NOTHING, REMOVED = "nothing", "removed"
MOST_ALIKE = 20
"""How many others are named as the same. Half a class may hand in the starter."""
_OF_PERSON = ("roster_id", "name", "email")
_AS_THEY_ARE = ("entrant", "status", "reason", "uploads", "version", "late", "forfeits")
_WORDED = ("uploaded_at", "closes_at", "same_as", "like_built_in", "like_share")


@dataclass(frozen=True)
class Resemblance:
    bot: str
    """A built-in one."""
    share: float
    """Of the positions, those in which the entrant's bot made its move."""


@dataclass(frozen=True, kw_only=True)
class EntrantReport:
    """What a teacher asks about an entrant. The fields are those of the message `LeagueMember`."""

    name: str
    members: tuple[Person, ...] = ()
    removed: str = ""
    closes_at: int = 0
    """Their own deadline, or 0."""
    status: str = NOTHING
    """That, or `REMOVED`, or the status of their latest upload."""
    reason: str = ""
    uploads: int = 0
    current: int = 0
    version: str = ""
    """Of the upload that plays."""
    file_name: str = ""
    """This and the next two are of the upload that plays, or if none does, of the latest."""
    uploaded_at: int = 0
    late: bool = False
    forfeits: int | None = None
    same_as: tuple[str, ...] = ()
    like_built_in: Resemblance | None = None


def entrant_reports(
    league: League,
    entrants: Sequence[LeagueEntrant],
    uploads: Iterable[Submission],
    table: Iterable[Row],
    people: Iterable[Person] = (),
) -> list[EntrantReport]:
    """`uploads` has each entrant's latest, and the one that plays for them."""
    own: dict[str, dict[int, Submission]] = defaultdict(dict)
    for upload in uploads:
        own[upload.bot][upload.number] = upload
    playing = [own[each.name][each.current] for each in entrants if each.current in own[each.name]]
    alike = _alike(playing)
    forfeits = {(row.bot, row.version): row.forfeits for row in table}
    members: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        members[person.public_name].append(person)
    reports = (_report(league, each, members[each.name], own[each.name]) for each in entrants)
    return [
        replace(each, same_as=alike.get(each.name, ()), forfeits=forfeits.get((each.name, each.version)))
        for each in reports
    ]


def _report(
    league: League, entrant: LeagueEntrant, members: list[Person], uploads: dict[int, Submission]
) -> EntrantReport:
    report = EntrantReport(
        name=entrant.name,
        members=tuple(members),
        removed=entrant.removed,
        closes_at=league.deadline(entrant.name),
        current=entrant.current,
        version=entrant.bot.version if entrant.bot else "",
    )
    if uploads:
        latest = uploads[max(uploads)]
        shown = uploads.get(entrant.current, latest)
        report = replace(
            report,
            status=latest.status.value,
            reason=without_folders(latest.reason),
            uploads=latest.number,
            file_name=shown.file_name,
            uploaded_at=shown.submitted_at,
            late=shown.late,
            like_built_in=Resemblance(shown.like_bot, shown.like_share) if shown.like_bot else None,
        )
    return replace(report, status=REMOVED, reason=entrant.removed) if entrant.removed else report


def _alike(playing: Sequence[Submission]) -> dict[str, tuple[str, ...]]:
    """For each entrant, the first others whose bots have the same files or made the same moves."""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for upload in playing:
        for mark in _marks(upload):
            groups[mark].append(upload.bot)
    alike = {}
    for upload in playing:
        names = {name for mark in _marks(upload) for name in groups[mark][: MOST_ALIKE + 1]}
        alike[upload.bot] = tuple(sorted(names - {upload.bot})[:MOST_ALIKE])
    return alike


def _marks(upload: Submission) -> Iterator[tuple[str, str]]:
    """What two bots may have in common. One that dials in has no files, and names its own version."""
    if upload.package:
        yield "files", upload.version
    if upload.moves_digest:
        yield "moves", upload.moves_digest


def reports_csv(reports: Iterable[EntrantReport]) -> Iterator[str]:
    """A row for each person, and for each entrant who has none. Times are in this machine's zone."""
    return table_csv([*_OF_PERSON, *_AS_THEY_ARE, *_WORDED], (row for each in reports for row in _rows(each)))


def _rows(report: EntrantReport) -> Iterator[list[object]]:
    fields, like = vars(report) | {"entrant": report.name}, report.like_built_in
    cells = [fields[heading] for heading in _AS_THEY_ARE]
    cells += [_time(report.uploaded_at), _time(report.closes_at), "; ".join(report.same_as)]
    cells += [like.bot, like.share] if like else []
    for person in report.members or [Person(id="", name="")]:
        yield [person.id, person.name, person.email, *cells]


def _time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(" ") if seconds else ""
