"""Standings and matches as CSV that a spreadsheet opens with its accents kept and no formula run."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import NamedTuple

from showring.records.model import FORFEIT_REASONS, Outcome
from showring.tournaments.standings.model import ADJUSTED, Standings

_CHUNK = 1 << 16
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_BEFORE_REASONS = ("place", "bot", "version", "elo", "elo_low", "elo_high", "matches", "score", "wins")
_AFTER_REASONS = ("mean_move_ms", "longest_move_ms", "told_apart_from_next", "remote", "format_result")
_OF_MATCH = ("id", "tournament", "game", "round", "deal", "played_at", "steps", "ending")
_OF_SEAT = ("bot", "version", "rank", "score", "forfeit")
_UNMARKED = dict.fromkeys(("place", "elo", "elo_low", "elo_high", "score"), "") | {
    "note": "has no match that counts: its matches are voided, or not played yet"
}


class Absentee(NamedTuple):
    """A person or a hand-in with no bot in a tournament."""

    name: str
    note: str
    roster_id: str = ""


def standings_csv(
    standings: Standings,
    roster_ids: Mapping[str, Sequence[str]] | None = None,
    absent: Sequence[Absentee] = (),
) -> Iterator[str]:
    """A row for each bot, best first. Encode the chunks as UTF-8, and leave their line ends alone.

    `roster_ids`, by bot, is for the operator alone, and gives a bot a row for each of its people.
    A sheet of scores against baselines lists `absent` too.
    """
    reasons = {f"forfeits_{reason}": reason for reason in FORFEIT_REASONS}
    headings = [*_BEFORE_REASONS, "forfeits", *reasons, *_AFTER_REASONS]
    rows: dict[str, dict[str, object]] = {
        standing.bot: vars(standing)
        | {column: standing.forfeit_reasons.get(reason, 0) for column, reason in reasons.items()}
        for standing in standings.standings
    }
    if standings.variance_left is not None:
        headings += [*ADJUSTED, "variance_left"]
        for row in rows.values():
            row["variance_left"] = standings.variance_left
    others: list[dict[str, object]] = []
    if standings.against:
        for score in standings.against:
            column = f"score_v_{score.baseline}" if score.baseline else "score"
            cells = {column: score.score, f"{column}_low": score.low, f"{column}_high": score.high}
            rows[score.bot] |= cells
            headings += [heading for heading in cells if heading not in headings]
            rows.pop(score.baseline, None)
        headings.append("note")
        others = [{"bot": each.name, "note": each.note, "roster_id": each.roster_id} for each in absent]
    for row in rows.values():
        if not row["matches"]:
            row |= _UNMARKED
    if roster_ids is not None:
        headings.append("roster_id")
    own = [
        row | {"roster_id": each} for bot, row in rows.items() for each in (roster_ids or {}).get(bot, [""])
    ]
    return table_csv(headings, ([row.get(key, "") for key in headings] for row in (*own, *others)))


def matches_csv(outcomes: Iterable[Outcome], seats: int = 0) -> Iterator[str]:
    """A row for each match, with columns for each seat. Times are UTC.

    Without `seats`, a tournament's matches all have as many as the first. Pass the most that any has
    when they may differ.
    """
    remaining = iter(outcomes)
    first = next(remaining, None)
    seats = max(seats, len(first.players) if first else 2)
    headings = [*_OF_MATCH, *(f"{column}_{seat}" for seat in range(seats) for column in _OF_SEAT)]
    rows = (_match_row(outcome, seats) for outcome in chain([first] if first else [], remaining))
    yield from table_csv([*headings, "written", "voided"], rows)


def _match_row(outcome: Outcome, seats: int) -> list[object]:
    try:
        played = datetime.fromtimestamp(outcome.played_at, UTC).strftime("%Y-%m-%d %H:%M:%S")
    except (OverflowError, OSError, ValueError):
        played = str(outcome.played_at)
    row: list[object] = [outcome.id, outcome.tournament, outcome.setup.game, outcome.round, outcome.deal]
    row += [played, outcome.steps, outcome.result.ending]
    reasons = {forfeit.seat: forfeit.reason for forfeit in outcome.forfeits}
    for seat, player in enumerate(outcome.players):
        rank, score = outcome.result.ranks[seat], outcome.result.scores[seat]
        row += [player.name, player.version, rank, score, reasons.get(seat, "")]
    row += [""] * len(_OF_SEAT) * (seats - len(outcome.players))
    return [*row, "yes" if outcome.written else "", outcome.voided]


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from reading text as a formula."""
    if isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_SIGNS) or cell.startswith(("\t", "\r"))):
        return "'" + cell
    return cell


def table_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Any table. A short row is filled with empty cells."""
    buffer = io.StringIO()
    buffer.write("\ufeff")
    writer = csv.writer(buffer)
    writer.writerow(headings)
    for row in rows:
        writer.writerow([*map(_as_text, row), *[""] * (len(headings) - len(row))])
        if buffer.tell() >= _CHUNK:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()
