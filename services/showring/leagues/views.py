"""A league as anyone sees it, and as one entrant does, and the news that its watchers get."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

from showring.leagues.model import Consequence, League, LeagueEntrant, Point, Row, Submission, Summary
from showring.records.model import Outcome, forfeit_of
from showring.records.rulings import Ruling
from showring.tournaments.model import Entrant, Tournament
from showring.tournaments.notes import without_places
from showring.tournaments.people import Person
from showring.tournaments.spreadsheets import table_csv

_POINTS = 200
_COLUMNS = ("place", "bot", "version", "elo", "elo_low", "elo_high", "matches", "provisional", "anchor")


@dataclass(frozen=True, kw_only=True)
class Round:
    """A round that is being played."""

    number: int
    tournament: str
    played: int
    planned: int
    tables: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, kw_only=True)
class LeagueView:
    league: League
    state: str
    """open or closed."""
    idle: bool
    """Nothing is left to check or to play."""
    final: bool
    """It has closed, and its table is settled by the matches played since."""
    note: str
    """What it waits for, if anything."""
    standings: tuple[Row, ...]
    """Best first: the anchors, and each entrant who has a bot."""
    playing: tuple[Round, ...]
    checking: int
    matches: int
    luck_adjusted: bool = False
    """Whether the ratings have luck taken out, as they never do in the final."""
    public_url: str = ""
    """Only from `create`: where browsers find the pages, if the server knows."""


@dataclass(frozen=True, kw_only=True)
class Loss:
    match: str
    played_at: int
    version: str
    seat: int
    rank: int
    opponents: tuple[str, ...]
    forfeit: str


@dataclass(frozen=True, kw_only=True)
class VersionRating:
    version: str
    elo: float
    elo_low: float
    elo_high: float
    matches: int | None
    """None for a version that release 0.2.0 last rated."""


@dataclass(frozen=True, kw_only=True)
class EntrantView:
    name: str
    league: LeagueView
    current: int
    """The number of the submission that plays, or 0."""
    submissions: tuple[Submission, ...]
    """Newest first."""
    history: tuple[Point, ...]
    losses: tuple[Loss, ...]
    closes_at: int
    """Their own deadline, or 0 if they have none."""
    may_upload: bool
    ratings: tuple[VersionRating, ...]
    """Of the submissions' versions: the table's for the one that plays, and for another the last it had."""
    rivals: tuple[str, ...]
    """Whom they can practise against."""


class Happenings(NamedTuple):
    """All that has happened in a league so far. Its news is how one of these differs from the next."""

    view: LeagueView
    judged: frozenset[tuple[str, int]]
    """The entrant and number of each upload that has a verdict."""
    rulings: tuple[Ruling, ...]


@dataclass(frozen=True, kw_only=True)
class LeagueNews:
    status: LeagueView | None
    """None unless the league's terms, its state or its table changed."""
    verdicts: tuple[Submission, ...]
    """Uploads that were accepted or rejected, without their logs."""
    rulings: tuple[Ruling, ...]
    """Rulings that voided its matches, or that have been undone."""


class Edited(NamedTuple):
    consequences: list[Consequence]
    """Empty if the league was already as the edit asks."""
    league: LeagueView


class Field(NamedTuple):
    """The bots that play in a league now."""

    anchors: tuple[Entrant, ...]
    entrants: tuple[Entrant, ...]
    removed: frozenset[str] = frozenset()
    """The names of the removed, whose results count for nobody."""

    @property
    def bots(self) -> tuple[Entrant, ...]:
        return (*self.anchors, *self.entrants)

    @property
    def rivals(self) -> dict[str, Entrant]:
        """Those that can be practised against. One that dials in would show its owner the match."""
        return {bot.name: bot for bot in self.bots if not bot.dials_in}

    @classmethod
    def of(cls, league: League, entrants: Sequence[LeagueEntrant]) -> "Field":
        return cls(
            league.anchors,
            tuple(each.bot for each in entrants if each.bot and not each.removed),
            frozenset(each.name for each in entrants if each.removed),
        )


def ranked(rows: Iterable[Row], in_final: bool = False) -> tuple[Row, ...]:
    """Best first, with places, which equal ratings share. Entrants who have not played come last.

    In the final, a bot that is away before its rating is settled has no place: it could leave while lucky.
    """
    order = sorted(rows, key=lambda row: (not (row.matches or row.anchor), -row.elo, row.bot))
    placed = [row for row in order if row.matches and not row.anchor]
    placed = [row for row in placed if not (in_final and row.away and row.provisional)]
    firsts: dict[float, int] = {}
    places = {row.bot: firsts.setdefault(row.elo, place) for place, row in enumerate(placed, 1)}
    return tuple(replace(row, place=places.get(row.bot, 0)) for row in order)


def is_settled(league: League, summary: Summary) -> bool:
    """Whether the stored table is up to date, with nothing left to play."""
    return summary.idle and summary.revision == league.revision and summary.counted >= league.rounds


def is_final(league: League, summary: Summary) -> bool:
    return league.final_round > 0 and is_settled(league, summary)


def current_rows(league: League, field: Field, summary: Summary) -> tuple[Row, ...]:
    """The stored table, brought up to date with who plays: a version that is not in it has no rating yet."""
    known = {(row.bot, row.version): row for row in summary.rows}
    unrated = (Row(bot=bot.name, version=bot.version, anchor=bot in field.anchors) for bot in field.bots)
    return ranked((known.get((row.bot, row.version), row) for row in unrated), league.final_round > 1)


def league_view(
    league: League,
    entrants: Sequence[LeagueEntrant],
    summary: Summary,
    running: Sequence[Tournament],
    *,
    checking: int,
    now: float,
) -> LeagueView:
    """`running` has the rounds that have not ended. A closed league is idle only once its table is final."""
    is_closed = league.is_closed(now)
    final = is_final(league, summary) and not checking
    note = summary.note or next((each.note for each in running if each.note), "")
    if is_closed and league.extended(now) and not note:
        note = "waiting for an extension to end"
    return LeagueView(
        league=league,
        state="closed" if is_closed else "open",
        idle=final if is_closed else is_settled(league, summary) and not checking,
        final=final,
        note=without_places(note),
        standings=current_rows(league, Field.of(league, entrants), summary),
        playing=tuple(map(_round, running)),
        checking=checking,
        matches=summary.matches,
        luck_adjusted=summary.luck_adjusted,
    )


def _round(tournament: Tournament) -> Round:
    spec = tournament.spec
    tables = (tuple(spec.entrants[bot].name for bot in table) for table in spec.tables)
    return Round(
        number=tournament.league_round,
        tournament=tournament.id,
        played=tournament.played,
        planned=tournament.planned,
        tables=tuple(dict.fromkeys(tables)),
    )


def loss_of(name: str, outcome: Outcome) -> Loss:
    names = [player.name for player in outcome.players]
    forfeit = forfeit_of(seat := names.index(name), outcome.forfeits)
    return Loss(
        match=outcome.id,
        played_at=outcome.played_at,
        version=outcome.players[seat].version,
        seat=seat,
        rank=outcome.result.ranks[seat],
        opponents=tuple(other for other in names if other != name),
        forfeit=forfeit.reason if forfeit else "",
    )


def new_points(before: Sequence[Row], after: Sequence[Row], now: int) -> dict[str, list[Point]]:
    """For entrants' histories: a replaced version's last row, and then the rows that have moved visibly."""

    def coarse(row: Row) -> tuple[object, ...]:
        return row.bot, row.version, row.place, round(row.elo / 5), row.provisional

    seen = set(map(coarse, before))
    versions = {row.bot: row.version for row in after}
    moved = [row for row in after if coarse(row) not in seen]
    replaced = [row for row in before if versions.get(row.bot, row.version) != row.version]
    points: dict[str, list[Point]] = {}
    for row in (*replaced, *moved):
        if row.place:
            point = Point(now, row.version, row.place, row.elo, row.elo_low, row.elo_high, row.matches)
            points.setdefault(row.bot, []).append(point)
    return points


def version_ratings(
    submissions: Sequence[Submission], history: Sequence[Point], table: Sequence[Row]
) -> tuple[VersionRating, ...]:
    """One entrant's. A version that the table has not rated has the last rating in the history, if any."""
    latest: dict[str, Point | Row] = {point.version: point for point in history}
    latest |= {row.version: row for row in table if row.matches}
    rated = (latest[each] for each in dict.fromkeys(each.version for each in submissions) if each in latest)
    return tuple(
        VersionRating(
            version=each.version,
            elo=each.elo,
            elo_low=each.elo_low,
            elo_high=each.elo_high,
            matches=each.matches,
        )
        for each in rated
    )


def thinned(history: Sequence[Point]) -> tuple[Point, ...]:
    """Few enough for a chart, evenly taken, and with the last."""
    return tuple(history[:: -(len(history) // _POINTS + 1)][::-1])


def league_csv(
    view: LeagueView, absent: Mapping[str, str] | None = None, people: Sequence[Person] | None = None
) -> Iterator[str]:
    """The table. For the operator, `absent` says why an entrant has no rating, and a person gets a row."""
    rows = [asdict(row) | {"place": row.place or ""} for row in view.standings]
    for row in rows:
        if not row["matches"]:
            row.update(elo="", elo_low="", elo_high="")
    rows += [{"bot": name, "note": note} for name, note in (absent or {}).items()]
    headings = [*_COLUMNS, *["note"] * (absent is not None), *["roster_id", "name"] * (people is not None)]
    members: dict[object, list[dict[str, str]]] = {}
    for person in people or ():
        members.setdefault(person.public_name, []).append({"roster_id": person.id, "name": person.name})
    if "" in members:
        rows.append({"bot": "", "note": "not invited"})
    rows = [row | member for row in rows for member in members.get(row["bot"], [{}])]
    return table_csv(headings, ([row.get(key, "") for key in headings] for row in rows))
