"""`showring publish`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Option

from showring.backend.access import league_or_tournament
from showring.backend.interface import Backend
from showring.cli import options as o
from showring.cli.competition.rulings import order_of_user
from showring.cli.places import Place
from showring.cli.terminal import confirm, print_json, remark, say
from showring.leagues.model import League
from showring.limits import check_text
from showring.tournaments.model import State, Tournament


def publish(
    place: Place,
    name: Annotated[str, Argument(metavar="TOURNAMENT|LEAGUE", help="Its name or id.")],
    undo: Annotated[bool, Option("--undo", help="Make it private.")] = False,
    yes: o.Yes = False,
    as_json: o.AsJson = False,
) -> None:
    check_text("name or id", name)
    with place.open() as backend:
        found = league_or_tournament(backend, name)
        if isinstance(found, League):
            words, audience = f"the league {found.name}", "Only the operator and its entrants"
        else:
            words, audience = f"the tournament {found.label}", "Only the operator"
        imported = isinstance(found, Tournament) and found.state == State.IMPORTED
        names = sorted(_shown_names(backend, found))
        if not undo and (found.private or imported):
            remark(f"Anyone will see {words}, with its results and replays, under these names:")
            for each in names:
                remark(f"  {each}")
            for each in _unmasked(backend, found) if isinstance(found, Tournament) else ():
                remark(each)
            if imported:
                remark("That includes the deals of any matches that were imported as sealed.")
            confirm("Publish it?", yes)
        if found.private != undo or (imported and not undo):
            backend.rulings.publish(found.id, order_of_user(None), undo)
    if as_json:
        print_json({"id": found.id, "private": undo, "names": names})
    else:
        say(f"{audience if undo else 'Anyone'} can see {words}.")


def _shown_names(backend: Backend, found: League | Tournament) -> list[str]:
    """The names that its results are shown under."""
    if isinstance(found, League):
        entrants = [each.name for each in backend.leagues.reports(found.id)]
        return entrants + [anchor.name for anchor in found.anchors]
    if found.state == State.IMPORTED:
        return [row.bot for row in backend.tournaments.standings(found.id).standings]
    return [entrant.name for entrant in found.spec.entrants]


def _unmasked(backend: Backend, tournament: Tournament) -> Iterator[str]:
    """A sentence for each name that its bot's version would tie to an entrant of a public league."""
    names = {entrant.version: entrant.name for entrant in tournament.spec.entrants}
    for league in backend.leagues.all():
        for entrant in () if league.private else backend.leagues.reports(league.id):
            if entrant.current and (name := names.get(entrant.version, entrant.name)) != entrant.name:
                yield f"Anyone could then tell that {entrant.name} in {league.name} has the bot of {name}."
