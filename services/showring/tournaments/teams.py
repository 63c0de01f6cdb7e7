"""The rules for a roster's teams. A team is several people with one public name, and so with one bot."""

from collections.abc import Iterator, Sequence

from showring.tournaments.people import Person
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold

MOVE = "move:"
"""Before an id, it asks a league to put that person in the team that the roster gives."""
ABANDONED = "its last member moved to another team"
"""Why an entrant was removed. Unlike one that was invited by name alone, it waits for nobody."""


def check_teams(roster: Sequence[Person], known: Sequence[Person]) -> None:
    """Raise `InputError` if a roster, as `recognised` gives it, parts a bot's people or joins two bots'.

    So a team may be renamed, and may gain somebody who has no bot.
    """
    stored = {person.key: fold(person.team) for person in known}
    members = [person for person in roster if person.team and person.public_name]
    members.sort(key=lambda person: stored.get(person.key) != fold(person.team))  # Blame one who changed.
    by_team: dict[str, Person] = {}
    by_entrant: dict[str, Person] = {}
    for person in members:
        if (other := by_team.setdefault(fold(person.team), person)).public_name != person.public_name:
            raise _moved(person, f"puts {person.label} with {other.label}, who has another bot")
        if (other := by_entrant.setdefault(person.public_name, person)).side != person.side:
            raise _moved(person, f"parts {person.label} from {other.label}, who has the same bot")
    listed = {person.key for person in roster}
    newly_named = {fold(person.team) for person in roster if stored.get(person.key) != fold(person.team)}
    for person in known:
        if (
            person.key not in listed
            and person.team
            and person.public_name
            and fold(person.team) in newly_named
        ):
            holder = by_team.get(fold(person.team))
            if not holder or holder.public_name != person.public_name:
                raise InputError(
                    f"the team {quoted(person.team)} is that of {person.label}, who is not on this roster. "
                    "List them too, or give the other team another name"
                )


def joinings(people: Sequence[Person], before: Sequence[Person]) -> Iterator[str]:
    """A sentence for each of `people` who has come into an entrant that others had before."""
    was = {person.key: person.public_name for person in before}
    entrants = set(was.values())
    for person in people:
        if person.team and person.public_name in entrants and was.get(person.key) != person.public_name:
            yield f"{person.label} joins the team {quoted(person.team)}, and shares its bot and its grade."


def _moved(person: Person, change: str) -> InputError:
    return InputError(
        f"the roster's team column {change}. Put the team back, or else make the move: in a league, "
        f"name {MOVE}{person.id} as you invite, and in a tournament, grade again under a new name"
    )
