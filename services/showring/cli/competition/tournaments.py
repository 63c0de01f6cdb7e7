"""The commands on a stored tournament: `tournaments`, `cancel` and `standings`."""

import sys
from typing import Annotated

from typer import Option

from showring.backend.access import league_meant
from showring.cli import options as o
from showring.cli.competition.following import show_standings
from showring.cli.places import Place
from showring.cli.terminal import print_json, print_table, remark, say, when
from showring.tournaments.model import State, Tournament
from showring_engine.errors import InputError


def tournaments(place: Place, as_json: o.AsJson = False) -> None:
    with place.open() as backend:
        found = backend.tournaments.all()
    if as_json:
        print_json([_tournament_json(tournament) for tournament in found])
        return
    rows = [
        (t.id[:8], t.name, t.spec.setup.game, _state(t), f"{t.played:,} of {t.planned:,}", when(t.created_at))
        for t in found
    ]
    print_table(["id", "name", "game", "state", "matches", "created"], rows, numeric=["matches"])
    for tournament in found:
        if tournament.note and tournament.state in (State.RUNNING, State.FAILED):
            say(f"{tournament.label} ({tournament.state}): {tournament.note}")


def _state(tournament: Tournament) -> str:
    return f"{tournament.state}, private" if tournament.private else tournament.state


def cancel(place: Place, tournament: o.TournamentName, as_json: o.AsJson = False) -> None:
    with place.open() as backend:
        stopped = backend.tournaments.cancel(tournament)
    if as_json:
        print_json(_tournament_json(stopped))
    else:
        say(f"Cancelled {stopped.label}, with {stopped.played:,} of {stopped.planned:,} matches played.")


def _tournament_json(tournament: Tournament) -> dict[str, object]:
    spec = tournament.spec
    return {
        **{
            key: getattr(tournament, key)
            for key in ("id", "name", "state", "planned", "played", "created_at", "note", "private")
        },
        "game": spec.setup.game,
        "players": spec.setup.players,
        "options": spec.setup.options,
        "format": None if tournament.state == State.IMPORTED else spec.plan.format,
        "bots": [entrant.name for entrant in spec.entrants],
    }


def standings(
    output: o.Output,
    place: Place,
    tournament: o.LatestTournament = "",
    without: Annotated[
        list[str] | None, Option(metavar="BOT", help="Leave out a bot's matches. Repeatable.")
    ] = None,
    luck_adjusted: o.LuckAdjusted = False,
    roster: o.RosterFile = None,
) -> None:
    with place.open() as backend:
        if league_meant(backend, tournament):
            from showring.cli.competition.league import show  # A tournament's standings need none of it.

            if without or luck_adjusted:
                raise InputError("--without and --luck-adjusted are for a tournament, and this is a league")
            show(output, place, tournament, roster)
            return
        if luck_adjusted and sys.stderr.isatty():
            remark("Measuring the luck of every match...")
        found = backend.tournaments.standings(tournament, without or (), luck_adjusted)
        report = None
        if roster or output.csv:
            from showring.classroom.report import ClassReport

            report = ClassReport.of_stored(backend, backend.tournaments.get(found.tournament), roster, remark)
        show_standings(found, output, detail=True, report=report)
