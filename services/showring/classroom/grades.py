"""Each person's points, on a scale that the teacher sets by the ratings of anchors or baselines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from showring.backend.interface import Leagues, Tournaments
from showring.classroom.gradebook import filled, listed
from showring.errors import Conflict
from showring.leagues.model import Row
from showring.leagues.reports import EntrantReport
from showring.tournaments.model import Tournament
from showring.tournaments.people import Person
from showring.tournaments.spreadsheets import table_csv
from showring.tournaments.standings.model import Standing
from showring_engine.errors import InputError, quoted
from showring_engine.names import pick

_MOST_POINTS = 1_000_000

Rating = Row | Standing


@dataclass(frozen=True, kw_only=True)
class Marking:
    """How grades are asked for."""

    points: Mapping[str, float]
    """By an anchor's name, what a bot as strong as it earns."""
    gradebook: bytes = b""
    column: str = ""


@dataclass(frozen=True, kw_only=True)
class Grade:
    """One person's. Field names are the JSON keys and the columns that users see."""

    roster_id: str = ""
    name: str = ""
    entrant: str = ""
    elo: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None
    points: float | None = None
    note: str = ""


class Grades(NamedTuple):
    """A class's grades, by name."""

    grades: list[Grade]
    text: str
    """The filled gradebook, or else a plain spreadsheet."""
    encoding: str
    notes: list[str]
    """Sentences that the teacher should read before using it."""

    @property
    def csv(self) -> bytes:
        return self.text.encode(self.encoding)


class _Result(NamedTuple):
    """What an entrant achieved. Without a rating, the note says why."""

    entrant: str
    people: Sequence[Person]
    rating: Rating | None
    note: str
    files: str = ""
    """Its bot's version, if that is known to stand for its files."""


class Scale:
    """Points in a straight line from each named anchor's rating to the next, and level beyond the ends."""

    def __init__(self, points: Mapping[str, float], anchors: Iterable[Rating]) -> None:
        known = {anchor.bot: anchor for anchor in anchors}
        self.points: dict[str, float] = {}
        for typed, earned in points.items():
            spelled = typed if typed in known else typed.replace(":", "-").replace("=", "-")
            name = pick("anchor or baseline", spelled, known)
            if name in self.points:
                raise InputError(f"points are given twice for {name}")
            if not 0 <= earned <= _MOST_POINTS:
                raise InputError(f"the points for {name} are from 0 to {_MOST_POINTS:,}, not {earned:g}")
            if not known[name].matches:
                raise InputError(f"{name} has no match that counts, and so no rating to set points by")
            self.points[name] = earned
        if len(set(self.points.values())) < 2:
            raise InputError(f"a scale needs different points for two or more of: {listed(list(known))}")
        ends = sorted((known[name] for name in self.points), key=lambda end: (self.points[end.bot], end.elo))
        self._steps = list(pairwise(ends))
        for low, high in self._steps:
            if high.elo <= low.elo and self._rise(low, high):
                raise InputError(
                    f"{high.bot} is given more points than {low.bot}, but is not rated higher: "
                    f"{high.elo:.0f} against {low.elo:.0f}. Leave one of them out, or change their points"
                )

    def at(self, elo: float) -> float:
        earned = float(min(self.points.values()))
        for low, high in self._steps:
            if elo >= high.elo:
                earned += self._rise(low, high)
            elif elo > low.elo:
                earned += self._rise(low, high) * (elo - low.elo) / (high.elo - low.elo)
        return round(earned, 2)

    def notes(self) -> list[str]:
        return [
            f"The intervals of {low.bot} and {high.bot} overlap, so points between theirs rest much on luck."
            for low, high in self._steps
            if high.elo_low < low.elo_high and self._rise(low, high)
        ]

    def _rise(self, low: Rating, high: Rating) -> float:
        return self.points[high.bot] - self.points[low.bot]


def league_grades(leagues: Leagues, league: str, marking: Marking) -> Grades:
    """Grades from a league's final table. Any other table is refused."""
    entrants = leagues.reports(league)
    view = leagues.show(league)
    if not view.final:
        advice = "close it, and " if view.state == "open" else ""
        waiting = f" ({view.note})" if view.note else ""
        raise Conflict(
            f"the table of {quoted(view.league.name)} is not final{waiting}, so it gives no grades; "
            f"{advice}wait until it is"
        )
    rows = {row.bot: row for row in view.standings}
    results = [_of_entrant(entrant, rows.get(entrant.name)) for entrant in entrants]
    return _graded(results, Scale(marking.points, (row for row in view.standings if row.anchor)), marking)


def tournament_grades(tournaments: Tournaments, tournament: Tournament, marking: Marking) -> Grades:
    """Grades from a complete tournament. Without baselines, any bot that is nobody's can set the scale."""
    if tournament.sealed:
        raise Conflict(
            f"the tournament {tournament.label} is {tournament.state}, with {tournament.played:,} of "
            f"{tournament.planned:,} matches played, so it gives no grades; `showring resume` completes it"
        )
    standings = tournaments.standings(tournament.id)
    rows = {row.bot: row for row in standings.standings}
    owners: defaultdict[str, list[Person]] = defaultdict(list)
    for person in tournaments.people(tournament.id):
        owners[person.public_name if person.public_name in rows else ""].append(person)
    baselines = [bot.name for bot in tournament.spec.entrants[: tournament.spec.plan.baselines]]
    scale = Scale(marking.points, (rows[name] for name in baselines or rows if name not in owners))
    files = {bot.name: bot.version for bot in tournament.spec.entrants if bot.package and not bot.remote}
    results = [_Result("", [person], None, "no bot in this tournament") for person in owners[""]]
    for name, row in rows.items():
        if name in baselines or name in scale.points:
            continue
        if row.matches:
            results.append(_Result(name, owners[name], row, _forfeits(row), files.get(name, "")))
        else:
            results.append(_Result(name, owners[name], None, "no match that counts: all are voided"))
    return _graded(results, scale, marking, standings.notes)


def _of_entrant(entrant: EntrantReport, row: Row | None) -> _Result:
    rating = None
    if entrant.removed:
        note = f"removed: {entrant.removed}"
    elif not row:
        note = "no accepted upload"
    elif not row.place:
        note = "away for the final" if row.away else "no match that counts"
    else:
        rating = row
        alike = f"the same files or moves as {', '.join(entrant.same_as)}" if entrant.same_as else ""
        note = "; ".join(filter(None, ["late" if entrant.late else "", _forfeits(row), alike]))
    # A bot that dials in names its own version, and is never the same as another.
    return _Result(entrant.name, entrant.members, rating, note, entrant.version if entrant.same_as else "")


def _pooled(results: Sequence[_Result]) -> Iterator[_Result]:
    """The results, with one rating for bots that have the same files, since only luck tells them apart."""
    copies: defaultdict[str, list[Rating]] = defaultdict(list)
    for each in results:
        if each.rating and each.files:
            copies[each.files].append(each.rating)
    for each in results:
        ratings = copies[each.files]
        if not each.rating or len(ratings) < 2:
            yield each
            continue
        weights = [rating.matches for rating in ratings]
        rating = replace(
            each.rating,
            elo=round(fmean([rating.elo for rating in ratings], weights), 1),
            elo_low=round(fmean([rating.elo_low for rating in ratings], weights), 1),
            elo_high=round(fmean([rating.elo_high for rating in ratings], weights), 1),
        )
        note = f"the mean rating of {len(ratings)} bots with the same files"
        yield each._replace(rating=rating, note="; ".join(filter(None, [each.note, note])))


def _forfeits(rating: Rating) -> str:
    if rating.forfeits == rating.matches:
        return "forfeited every match"
    return f"forfeited {rating.forfeits:,} of {rating.matches:,} matches" if rating.forfeits else ""


def _graded(results: Sequence[_Result], scale: Scale, marking: Marking, notes: Sequence[str] = ()) -> Grades:
    if bool(marking.gradebook) != bool(marking.column):
        raise InputError("to fill a gradebook, give both a file that is not empty and its column's heading")
    results = list(_pooled(results))
    grades = []
    points: dict[Person, float | None] = {}
    for entrant, people, rating, note, _ in results:
        grade = Grade(entrant=entrant, note=note)
        if rating:
            earned = scale.at(rating.elo)
            grade = replace(
                grade, elo=rating.elo, elo_low=rating.elo_low, elo_high=rating.elo_high, points=earned
            )
        grades += [replace(grade, roster_id=person.id, name=person.name) for person in people] or [grade]
        points |= dict.fromkeys(people, grade.points)
    grades.sort(key=lambda grade: ((grade.name or grade.entrant).casefold(), grade.roster_id))
    notes = [*notes, *scale.notes(), *_luck_in_points(results, scale)]
    if unmarked := [_label(grade) for grade in grades if grade.points is None]:
        notes.append(f"No points are given to: {listed(unmarked)}.")
    if not marking.gradebook:
        plain = table_csv([field.name for field in fields(Grade)], map(astuple, grades))
        return Grades(grades, "".join(plain), "utf-8", notes)
    if nobodys := [grade.entrant for grade in grades if not grade.roster_id]:
        notes.append(f"Not in the gradebook, as they are on no roster: {listed(nobodys)}.")
    book = filled(marking.gradebook, marking.column, points)
    return Grades(grades, book.text, book.encoding, [*notes, *book.notes])


def _luck_in_points(results: Sequence[_Result], scale: Scale) -> list[str]:
    """A note, if the ratings are so loosely known that luck could move a grade by a tenth of the scale."""
    ratings = [each.rating for each in results if each.rating]
    margin = max(((scale.at(each.elo_high) - scale.at(each.elo_low)) / 2 for each in ratings), default=0)
    if margin < (max(scale.points.values()) - min(scale.points.values())) / 10:
        return []
    advice = "A league's lower --target, or a run's higher --deals, narrows that"
    return [f"Luck could move a grade by {margin:.1f} points either way. {advice}."]


def _label(grade: Grade) -> str:
    who = f"{grade.name}, id {grade.roster_id}" if grade.roster_id else grade.entrant
    return f"{who} ({grade.note})"
