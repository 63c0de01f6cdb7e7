"""`showring play`: a person in the terminal."""

import sys
from contextlib import ExitStack, closing
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from showring.api.seat import Seat, create_match
from showring.cli import options as o
from showring.cli.places import Place
from showring.cli.terminal import say
from showring.cli.watching.play_opponents import Opponent, invite
from showring.cli.watching.play_table import TerminalMatch
from showring.cli.watching.score_keeper import keep_score
from showring.errors import NotFound
from showring.limits import IDLE_SECONDS
from showring.live.creation import DEFAULT_IDLE_SECONDS, MatchRequest, match_of
from showring.referee.containment import settle_sandbox
from showring.text_files import load_setup
from showring.tournaments.organising import check_limits
from showring_engine.errors import InputError

_BOT_HELP = "Your opponents: bots as `run` names them, or [NAME=]human for a friend.  [default: greedy]"


def play(
    place: Place,
    game: Annotated[str, Argument(metavar="GAME", help="A game's id, from `showring games`.")] = "",
    bots: Annotated[list[str] | None, Argument(metavar="BOT...", help=_BOT_HELP)] = None,
    join: Annotated[str | None, Option(metavar="TOKEN", help="Take up a seat in a live match.")] = None,
    players: Annotated[
        int | None, Option(metavar="N", help="Seats. The opponents are repeated to fill them.")
    ] = None,
    seat: Annotated[int | None, Option(metavar="N", help="Your seat, from 0. Drawn by default.")] = None,
    name: Annotated[str | None, Option(metavar="TEXT", help="Yours.  [default: guest]")] = None,
    option: o.GameOptions = None,
    seed: Annotated[
        str | None, Option(metavar="TEXT", help="Fixes the luck. On a server it needs the operator token.")
    ] = None,
    move_time: o.MoveTime = None,
    sandbox: o.Sandbox = None,
    table: Annotated[
        bool, Option("--table", help="Keep score at a real table. Name the players in place of bots.")
    ] = False,
    sheet: Annotated[
        Path | None, Option(metavar="FILE", help="With --table: the score sheet to begin, or to go on with.")
    ] = None,
) -> None:
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace")
    if table:
        if any(flag is not None for flag in (join, players, seat, name, seed, move_time)):
            raise InputError("--table takes only a game, its players in the order of play, -o and --sheet")
        keep_score(game, bots or [], o.game_options(option), sheet)
        return
    if sheet:
        raise InputError("--sheet goes with --table; for a finished match, use `showring replay ID --sheet`")
    place = Place(place.data, place.address)  # A friend's terminal lacks our SHOWRING_SERVER.
    if join is not None:
        if game or option or any(flag is not None for flag in (players, seat, name, seed, move_time)):
            raise InputError("--join takes up a match that exists, so it needs no game, bots or options")
        match_of(join)
        if not place.address and not place.folder.exists():
            raise NotFound(
                f"nothing is stored in {place.folder}; give the --server or --data that has the match"
            )
        with place.open() as backend:
            TerminalMatch(backend, join.strip(), [], place.flags).play()
        return
    if not game:
        raise InputError("say what to play, as in `showring play fetch greedy`, or give --join TOKEN")
    people, built_in, programs = invite(bots or ["greedy"], players)
    clients = [name or "guest", *people, *(entrant.name for entrant in programs)]
    setup = load_setup(game, len(clients) + len(built_in), o.game_options(option))
    seats = None if seat is None else [seat, *(other for other in range(setup.players) if other != seat)]
    if seats and len(seats) > setup.players:
        raise InputError(f"this match has seats 0 to {setup.players - 1}, not {seat}")
    asked = o.LimitFlags(move_time, sandbox=sandbox).chosen()
    check_limits(asked)
    terms = settle_sandbox(asked, programs)
    with place.open(create=True) as backend, ExitStack() as stack:
        opponents = [
            stack.enter_context(closing(Opponent(entrant, setup, terms, place.folder)))
            for entrant in programs
        ]
        idle_seconds = DEFAULT_IDLE_SECONDS if place.address else IDLE_SECONDS
        request = MatchRequest(setup, idle_seconds=idle_seconds, seed=seed or "")
        yours, *others = create_match(backend.live, request, clients, built_in, seats).tokens
        for person, token in zip(people, others, strict=False):
            say(f"For {person}, in another terminal: showring play --join {token}{place.flags}")
        for opponent, token in zip(opponents, others[len(people) :], strict=True):
            opponent.sit(Seat(backend.live, token))
        TerminalMatch(backend, yours, opponents, place.flags).play()
