"""The commands that play a tournament: `run` and `resume`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from showring.classroom.entering import prepare, run_format, terms_of
from showring.classroom.report import ClassReport
from showring.classroom.roster import Roster, read_roster
from showring.cli import options as o
from showring.cli.authoring.bots import current_bots
from showring.cli.competition.following import WORKERS_DECIDE, follow_to_standings, play_to_standings
from showring.cli.competition.hand_ins import say_entered
from showring.cli.places import Place
from showring.cli.terminal import remark
from showring.text_files import load_setup
from showring.tournaments.files import TournamentFile, path_in, read_tournament
from showring.tournaments.model import Plan
from showring.tournaments.organising import Draft, check_draft
from showring_engine.errors import InputError
from showring_engine.names import fold


def run(
    limits: o.LimitFlags,
    output: o.Output,
    place: Place,
    game: Annotated[str, Argument(metavar="GAME|FILE.toml", help="A game's id, or a tournament file.")] = "",
    bots: Annotated[list[str] | None, Argument(metavar="BOT...", help=o.BOT_HELP)] = None,
    every_bot: Annotated[bool, Option("--all", help="Also enter every current stored bot.")] = False,
    seeded_from: Annotated[
        str,
        Option("--from", metavar="LEAGUE|TOURNAMENT", help="Also enter its best bots, in their order."),
    ] = "",
    top: Annotated[int | None, Option(metavar="N", min=1, help="How many of them.  [default: all]")] = None,
    players: o.Players = None,
    deals: Annotated[int | None, Option(metavar="N", help="For each table.  [default: 50]")] = None,
    format: Annotated[
        str | None, Option(metavar="NAME", help="round-robin (the default), gauntlet, swiss or knockout.")
    ] = None,
    tables: Annotated[int | None, Option(metavar="N", help="Play a balanced sample of the tables.")] = None,
    rounds: Annotated[int | None, Option(metavar="N", help="The rounds of a Swiss.")] = None,
    tiebreak_deals: Annotated[
        int | None, Option(metavar="N", help="The most extra deals for a knockout's tie.  [default: 10]")
    ] = None,
    against: Annotated[
        list[str] | None, Option(metavar="BOT", help="Play each bot against this baseline only. Repeatable.")
    ] = None,
    roster: o.RosterFile = None,
    unrated: o.Unrated = False,
    public: Annotated[bool, Option("--public", help="Let anyone see it, though it is graded.")] = False,
    seed: o.Seed = None,
    name: o.Name = None,
    option: o.GameOptions = None,
    jobs: o.Jobs = None,
) -> None:
    if not seeded_from and (top or not game):
        raise InputError("--top needs --from" if top else "say which game; `showring games` lists them")
    options, folder = o.game_options(option), Path()
    file = TournamentFile(game=game, bots=bots or [])
    if game.lower().endswith(".toml"):
        if bots:
            raise InputError("a tournament file names its own bots; add these to it")
        file, folder = read_tournament(Path(game)), Path(game).parent
        options = file.options_under(options)
    if place == Place():
        place = Place(path_in(folder, file.data), file.server)
    local = not place.address
    setup = None
    if seeded_from and not game.lower().endswith(".toml"):
        with place.open() as backend:
            setup, terms = terms_of(backend, seeded_from)
        file = replace(file, game=game or setup.game, players=setup.players, **asdict(terms))
    if (
        not setup
        or fold(file.game) != setup.game
        or options
        or o.given(players, setup.players) != setup.players
    ):
        setup = load_setup(file.game, o.given(players, file.players), options, folder)
    baselines = against or file.against
    if format is None and file.format != Plan.format:
        format = file.format
    if every_bot:
        file = replace(file, bots=[*file.bots, *current_bots(place)])
    plan = Plan(
        baselines=len(baselines),
        format=run_format(format, len(baselines)),
        deals=o.given(deals, file.deals),
        tables=o.given(tables, file.tables),
        rounds=o.given(rounds, file.rounds),
        tiebreak_deals=o.given(tiebreak_deals, file.tiebreak_deals),
        unrated=unrated or file.unrated,
    )
    draft = Draft(
        setup=setup,
        bots=(*baselines, *file.bots),
        plan=plan,
        limits=limits.chosen(file),
        name=o.given(name, file.name).strip(),
        seed=o.given(seed, file.seed),
        folder=folder,
        seeded_from=seeded_from,
        top=top or 0,
        public=public or file.public,
    )
    output = replace(output, csv=output.csv or path_in(folder, file.csv))
    roster = roster or path_in(folder, file.roster)
    check_draft(draft)
    people = read_roster(roster, remark) if roster else None
    with place.open(create=True, jobs=jobs or file.jobs) as backend:
        hidden = [place.folder] if local else []
        draft, hand_ins = prepare(backend, draft, people, local=local, hidden=hidden, tell=remark)
        say_entered(hand_ins)
        report = ClassReport(hand_ins=hand_ins, roster=Roster(draft.people) if draft.people else None)
        play_to_standings(backend, draft, place.flags, output, report)


def resume(
    output: o.Output,
    place: Place,
    tournament: o.TournamentName,
    roster: o.RosterFile = None,
    sandbox: o.Sandbox = None,
    jobs: o.Jobs = None,
) -> None:
    with place.open(jobs=jobs) as backend:
        report = ClassReport.of_stored(backend, backend.tournaments.get(tournament), roster, remark)
        if sandbox is not None and place.address:
            remark(WORKERS_DECIDE)
        resumed = backend.tournaments.resume(tournament, sandbox)
        follow_to_standings(backend, resumed, place.flags, output, report)
