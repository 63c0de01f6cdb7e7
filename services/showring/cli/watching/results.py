"""The commands that list results: `ratings` and `matches`."""

import json
import sys
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from showring.backend.access import league_meant, public_name
from showring.backend.interface import Backend
from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import print_json, print_table, remark, say, when, write_file
from showring.ratings.ladder import K, placed
from showring.records.model import Outcome, no_contest
from showring.records.query import Query, every
from showring.tournaments.spreadsheets import matches_csv
from showring_engine.errors import InputError, counted

_SCREENFUL = 30


def ratings(
    place: Place,
    game: o.GameId,
    players: o.Players = None,
    option: o.GameOptions = None,
    rebuild: Annotated[bool, Option("--rebuild", help="Work it out again from the whole log.")] = False,
    all_: Annotated[bool, Option("--all", help="Show older versions of the bots too.")] = False,
    elo_k: o.EloK = K,
    as_json: o.AsJson = False,
) -> None:
    pool = o.setup(game, players, option)
    with place.open(k=elo_k) as backend:
        ladder = backend.tournaments.ladder(pool, rebuild)
        others = [] if ladder else [other for other in backend.matches.pools() if other.game == pool.game]
    if as_json:
        from showring.records.jsonl import setup_json

        listed = [rating._asdict() for rating in ladder]
        print_json({"pool": setup_json(pool) | {"players": pool.players}, "ratings": listed})
    elif ladder:
        shown = [(place or "old", r) for place, r in placed(ladder) if place or all_]
        rows = [(place, r.bot, r.version, f"{r.elo:.0f}", f"{r.matches:,}") for place, r in shown]
        print_table(["#", "bot", "version", "Elo", "matches"], rows, numeric=["#", "Elo", "matches"])
        if older := len(ladder) - len(shown):
            remark(f"--all also shows {counted(older, 'older version')}.")
    else:
        say(f"No rated match of {pool.game} has {pool.players} players and these options.")
        for other in others:
            flags = "".join(f" -o {key}={str(value).lower()}" for key, value in other.options.items())
            own = " -o components=FILE" if other.components_json else ""
            say(f"There are matches with --players {other.players}{flags}{own}")


def matches(
    place: Place,
    tournament: o.OnlyTournament = "",
    bot: Annotated[str, Option(metavar="B", help="Only this bot's.")] = "",
    lost: Annotated[bool, Option("--lost", help="Only those in which --bot did not rank first.")] = False,
    last: Annotated[
        int | None,
        Option(metavar="N", min=1, help=f"Only the newest N. In a terminal, {_SCREENFUL} by default."),
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a spreadsheet instead.")] = None,
    as_json: o.AsJson = False,
) -> None:
    if lost and not bot:
        raise InputError("--lost needs --bot, to say whose losses")
    cut = last or (_SCREENFUL if sys.stdout.isatty() and not (as_json or csv) else None)
    with place.open() as backend:
        bot = public_name(backend, tournament, bot)
        query = Query(tournament, bot=bot, finish="lost" if lost else "", newest_first=bool(cut))
        backend.matches.outcomes(query._replace(limit=1))  # A bad filter fails before anything is written.
        found: Iterable[Outcome] = every(backend.matches.outcomes, query)
        if cut:
            found = newest = list(islice(found, cut))[::-1]
            if not last and len(newest) == cut:
                remark(f"The newest {cut}. For more, use --last N or a pipe.")
        if csv:
            seats = 0 if tournament else max((pool.players for pool in backend.matches.pools()), default=0)
            write_file(csv, matches_csv(found, seats))
        elif as_json:
            _print_array(found)
        else:
            outcome = None
            is_of_term = _term_test(backend, tournament)
            for outcome in found:
                say(match_line(outcome, is_of_term(outcome.tournament)))
            if outcome is None:
                remark("No lost matches were found." if lost else "No matches were found.")


def _term_test(backend: Backend, name: str) -> Callable[[str], bool]:
    """A test of whether a round, by its id, came before the final of the league with this name."""
    view = league_meant(backend, name)
    last = view.league.rounds_left_out if view else 0
    return cache(lambda round: last > 0 and backend.tournaments.get(round).league_round <= last)


def _print_array(outcomes: Iterable[Outcome]) -> None:
    from showring.records.jsonl import outcome_json

    print("[", end="")
    for count, outcome in enumerate(outcomes):
        print(",\n" if count else "", json.dumps(outcome_json(outcome)), sep="", end="")
    print("]")


def match_line(outcome: Outcome, is_of_term: bool = False) -> str:
    reasons = {forfeit.seat: f", {forfeit.reason}" for forfeit in outcome.forfeits}
    ranks, scores, ending = outcome.result
    if no_contest(outcome):
        reasons[ranks.index(1)], ending = ", startup", "no contest"
    seats = (
        f"{ranks[seat]}. {outcome.players[seat].name} ({scores[seat]}{reasons.get(seat, '')})"
        for seat in sorted(range(len(ranks)), key=ranks.__getitem__)
    )
    heading = [outcome.id[:12], when(outcome.played_at), outcome.setup.game]
    marks = [f"[voided: {outcome.voided}]"] if outcome.voided else []
    if outcome.written:
        marks.append("[written deal]")
    if is_of_term:
        marks.append("[before the final]")
    return "  ".join([*heading, *seats, f"[ending: {ending}]", *marks])
