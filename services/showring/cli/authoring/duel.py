"""`showring duel`: is a new bot better than an old one?"""

from typing import Annotated

from typer import Argument, Option

from showring.cli import options as o
from showring.cli.competition.following import play_to_standings
from showring.cli.places import Place
from showring.tournaments.model import Plan
from showring.tournaments.organising import Draft


def duel(
    limits: o.LimitFlags,
    output: o.Output,
    place: Place,
    game: o.GameId,
    new: Annotated[str, Argument(metavar="NEW", help=o.BOT_HELP)],
    old: Annotated[str, Argument(metavar="OLD", help="The bot to beat. It takes every other seat.")],
    elo0: Annotated[float, Option(metavar="X", help="The gain that counts as not better.")] = 0.0,
    elo1: Annotated[float, Option(metavar="Y", help="The gain that counts as better.")] = 20.0,
    deals: Annotated[
        int, Option("--max-deals", "--deals", metavar="N", help="Stop undecided after these.")
    ] = 10_000,
    luck_adjusted: o.LuckAdjusted = False,
    players: o.Players = None,
    unrated: o.Unrated = False,
    seed: o.Seed = None,
    name: o.Name = None,
    option: o.GameOptions = None,
    jobs: o.Jobs = None,
) -> None:
    draft = Draft(
        setup=o.setup(game, players, option),
        bots=(new, old),
        plan=Plan(
            format="duel", deals=deals, elo0=elo0, elo1=elo1, unrated=unrated, luck_adjusted=luck_adjusted
        ),
        limits=limits.chosen(),
        name=(name or "").strip(),
        seed=seed or "",
    )
    with place.open(create=True, jobs=jobs) as backend:
        play_to_standings(backend, draft, place.flags, output)
