"""`showring publish`."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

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


class _Subject(NamedTuple):
    """The league or tournament that was named."""

    id: str
    words: str
    private: bool
    names: list[str]
    """Those that its results are shown under."""
    audience: str
    """Who sees it while it is private."""
    imported: bool = False
    unmasked: tuple[str, ...] = ()
    """A sentence for each name that its bot's version would tie to an entrant of a public league."""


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
        subject = _of_league(backend, found) if isinstance(found, League) else _of_tournament(backend, found)
        if not undo and (subject.private or subject.imported):
            remark(f"Anyone will see {subject.words}, with its results and replays, under these names:")
            for each in subject.names:
                remark(f"  {each}")
            for each in subject.unmasked:
                remark(each)
            if subject.imported:
                remark("That includes the deals of any matches that were imported as sealed.")
            confirm("Publish it?", yes)
        if subject.private != undo or (subject.imported and not undo):
            backend.rulings.publish(subject.id, order_of_user(None), undo)
    if as_json:
        print_json({"id": subject.id, "private": undo, "names": subject.names})
    else:
        say(f"{subject.audience if undo else 'Anyone'} can see {subject.words}.")


def _of_league(backend: Backend, league: League) -> _Subject:
    names = [each.name for each in backend.leagues.entrants(league.id)]
    names += [anchor.name for anchor in league.anchors]
    audience = "Only the operator and its entrants"
    return _Subject(league.id, f"the league {league.name}", league.private, sorted(names), audience)


def _of_tournament(backend: Backend, tournament: Tournament) -> _Subject:
    imported = tournament.state == State.IMPORTED
    names = [entrant.name for entrant in tournament.spec.entrants]
    if imported:
        names = [row.bot for row in backend.tournaments.standings(tournament.id).standings]
    words = f"the tournament {tournament.label}"
    unmasked = tuple(_unmasked(backend, tournament))
    return _Subject(
        tournament.id, words, tournament.private, sorted(names), "Only the operator", imported, unmasked
    )


def _unmasked(backend: Backend, tournament: Tournament) -> Iterator[str]:
    names = {entrant.version: entrant.name for entrant in tournament.spec.entrants}
    for league in backend.leagues.all():
        for entrant in () if league.private else backend.leagues.entrants(league.id):
            if entrant.bot and (name := names.get(entrant.bot.version, entrant.name)) != entrant.name:
                yield f"Anyone could then tell that {entrant.name} in {league.name} has the bot of {name}."
