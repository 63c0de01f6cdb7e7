"""Watching a tournament to its end, and showing what came of it."""

import shlex
import signal
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Exit

from showring.backend.interface import Backend
from showring.cli.competition.standings_text import print_standings
from showring.cli.options import Output
from showring.cli.progress import progress
from showring.cli.terminal import STANDARD_OUTPUT, print_json, remark, write_file
from showring.errors import Unavailable
from showring.records.model import Record, forfeit_of
from showring.records.query import Query
from showring.tournaments.model import State, Tournament
from showring.tournaments.organising import Draft
from showring.tournaments.spreadsheets import standings_csv
from showring.tournaments.standings.model import ADJUSTED, Standings
from showring_engine import COMPILED
from showring_engine.errors import ShowringError

if TYPE_CHECKING:
    from showring.classroom.report import ClassReport

INTERRUPTED = 130
WORKERS_DECIDE = "On a server, bots leave the sandbox only where `up` or `worker` has --no-sandbox."


def play_to_standings(
    backend: Backend, draft: Draft, place: str, output: Output, report: "ClassReport | None" = None
) -> None:
    """Start the tournament, or go on with the one of its name, and show how it ends."""
    tournament, warnings = backend.tournaments.start(replace(draft, send_files=True))
    if tournament.on_server and draft.limits.sandbox is False:
        remark(WORKERS_DECIDE)
    for warning in warnings:
        remark(f"Warning: {warning}")
    if tournament.private:
        remark(f"This run is private. To let anyone see it: showring publish {tournament.id[:8]}{place}")
    follow_to_standings(backend, tournament, place, output, report)


def follow_to_standings(
    backend: Backend, tournament: Tournament, place: str, output: Output, report: "ClassReport | None" = None
) -> None:
    """Show its progress and then its standings. `place` is the flags that say where it is kept."""
    ended, label = follow_to_end(backend, tournament, place), _argument(tournament)
    standings = backend.tournaments.standings(ended.id)
    if output.as_json and standings.duel:
        _write_standings(standings, output.csv, report)
        print_json(asdict(standings.duel) | _as_json(standings))
    else:
        records = backend.matches.records(Query(ended.id)) if report and report.hand_ins else ()
        show_standings(standings, output, detail=False, report=report, records=records)
    if not output.as_json:
        _explain_forfeits(backend, standings, place)
        remark(
            f"\nMore: showring standings {label}{place}\n      showring matches --tournament {label}{place}"
        )


def _explain_forfeits(backend: Backend, standings: Standings, place: str) -> None:
    """Say what each bot did in its first forfeit, and give the command that shows its log."""
    for bot in (line.bot for line in standings.standings if line.forfeits):
        first = Query(standings.tournament, bot=bot, finish="forfeited", limit=1)
        with suppress(ShowringError):  # The log may be withheld from this caller, and the standings are out.
            for outcome in backend.matches.outcomes(first):
                cause = _cause(backend.matches.record(outcome.id, logs=True), bot)
                remark(f"\nIn its first forfeit, {bot} {cause}")
                remark(f"  For its log: showring replay {outcome.id[:12]}{place}")


def _cause(record: Record, bot: str) -> str:
    """The referee's verdict, and the last line that a bot printed if it died."""
    for log in record.logs:
        if log.verdict and record.outcome.players[log.seat].name == bot:
            forfeit = forfeit_of(log.seat, record.outcome.forfeits)  # A no contest has none for the last bot.
            died = not forfeit or forfeit.reason in ("startup", "crash")
            return f"{log.verdict}\n  {log.last_line}" if died and log.last_line else log.verdict
    return "left no log."


def follow_to_end(backend: Backend, tournament: Tournament, place: str) -> Tournament:
    """The tournament once it is complete. If it stops short, the error says how to go on."""
    label, resume = _argument(tournament), resume_command(tournament, place)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _announce(tournament)
        ended = _follow(backend, tournament)
    except KeyboardInterrupt:
        if tournament.on_server:
            remark(
                f"The server plays on. To watch again: {resume}\nTo stop it: showring cancel {label}{place}"
            )
        else:
            remark(f"Stopped. Every recorded match is kept. To go on: {resume}")
        raise Exit(INTERRUPTED) from None
    except Unavailable as error:
        raise ShowringError(f"{error}\nTo go on: {resume}") from None
    if ended.state != State.COMPLETE:
        why = f"failed: {ended.note}" if ended.state == State.FAILED else f"was {ended.state}"
        raise ShowringError(
            f"the tournament {why}\nIts {ended.played:,} matches are kept. To go on: {resume}"
        )
    return ended


def resume_command(tournament: Tournament, place: str) -> str:
    return f"showring resume {_argument(tournament)}{place}"


def _argument(tournament: Tournament) -> str:
    return tournament.id[:8] if tournament.label.startswith("-") else shlex.quote(tournament.label)


def show_standings(
    standings: Standings,
    output: Output,
    detail: bool,
    report: "ClassReport | None" = None,
    records: Iterable[Record] = (),
) -> None:
    """`records` are the matches in which the hand-ins of `report` are compared."""
    _write_standings(standings, output.csv, report)  # First, since a closed pipe ends the command.
    if output.csv == STANDARD_OUTPUT:
        return  # The spreadsheet is then the only result.
    if output.as_json:
        print_json(_as_json(standings) | (report.as_json(standings, records) if report else {}))
    else:
        print_standings(standings, detail)
        if report:
            from showring.cli.competition.hand_ins import say_report  # Quick commands read no hand-in.

            say_report(report, standings, records)


def _as_json(standings: Standings) -> dict[str, object]:
    """The keys for luck are there only when it was taken out."""
    found = asdict(standings)
    if standings.variance_left is None:
        del found["variance_left"]
        found["standings"] = [
            {k: v for k, v in row.items() if k not in ADJUSTED} for row in found["standings"]
        ]
    return found


def _write_standings(standings: Standings, csv: Path | None, report: "ClassReport | None" = None) -> None:
    if csv:
        of_class = (report.roster_ids, report.absent(standings)) if report else (None, [])
        write_file(csv, standings_csv(standings, *of_class))


_NO_LUCK = (
    "With these options the game has no luck, so every deal starts alike. Bots that always choose alike "
    "will repeat one match, and their intervals will be too narrow."
)


def _announce(tournament: Tournament) -> None:
    spec = tournament.spec
    size = {
        "duel": f"up to {spec.plan.deals * spec.setup.players:,}",
        "knockout": f"at least {tournament.planned:,}",
    }
    remark(
        f"Tournament {tournament.label}: {spec.setup.game}, {spec.plan.format}, {len(spec.entrants)} bots, "
        f"{size.get(spec.plan.format, f'{tournament.planned:,}')} matches planned"
        + (f", {tournament.played:,} already played." if tournament.played else ".")
    )
    for entrant in spec.entrants:
        if entrant.params:
            remark(f"  {entrant.name} has the parameters {entrant.params}")
    with suppress(ShowringError):  # A server's game need not be installed here.
        if not spec.setup.rules.capabilities().luck:
            remark(_NO_LUCK)
    if not COMPILED and not tournament.on_server:
        remark("The engine is interpreted, and so much slower. To compile it, reinstall with a C compiler.")


def _follow(backend: Backend, tournament: Tournament) -> Tournament:
    updates = backend.tournaments.follow(tournament)
    with progress("matches") as show, closing(updates):
        for tournament in updates:
            total = None if tournament.spec.plan.format == "duel" else tournament.planned
            show(tournament.played, total, tournament.note)
    return tournament
