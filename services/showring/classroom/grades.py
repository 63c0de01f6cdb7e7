"""A league's people, as a sheet of its grades lists them."""

from dataclasses import replace

from showring.backend.interface import Backend
from showring.classroom.roster import Roster
from showring.tournaments.people import Person


def league_class(backend: Backend, league: str, roster: Roster) -> tuple[dict[str, str], list[Person]]:
    """Why each entrant with no rating has none, and all the people, whose ids the league then keeps."""
    backend.leagues.invite(league, [], roster.people)
    entrants = backend.leagues.entrants(league)
    absent = {each.name: "no accepted upload" for each in entrants if not each.bot}
    absent |= {each.name: f"removed: {each.removed}" for each in entrants if each.removed}
    people = {person.key: replace(person, public_name="") for person in roster.people}
    people |= {person.key: person for each in entrants for person in each.people}
    return absent, list(people.values())
