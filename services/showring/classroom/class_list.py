"""Bringing a roster together with the people whom a tournament or a league knows already."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from showring.backend.interface import Backend
from showring.bots.hand_ins.attempts import HandIn
from showring.classroom.accounts import storable
from showring.classroom.roster import Roster
from showring.errors import Forbidden, NotFound, Unauthenticated
from showring.tournaments.model import Entrant, State, Tournament
from showring.tournaments.organising import Draft, is_named
from showring.tournaments.people import Person, named, recognised, words_of
from showring.tournaments.teams import check_teams, joinings
from showring_engine.errors import InputError


class _Known(NamedTuple):
    """What is stored of a tournament's or a league's entrants. Baselines and anchors are nobody's."""

    people: Sequence[Person] = ()
    entrants: Sequence[str] = ()
    others: Sequence[str] = ()


class Class(NamedTuple):
    """The people of a run, each under the name of their bot."""

    people: tuple[Person, ...]
    entered: Sequence[Entrant]
    """The bots of the stored tournament that the run goes on with."""

    def with_hand_ins(self, hand_ins: Sequence[HandIn]) -> tuple[Person, ...]:
        """The people, with these noted as theirs, so that no later roster can give one to somebody else."""
        people = {person.key: person for person in self.people}
        for each in hand_ins:
            for person in each.people:  # A download may have put them in a team.
                sources = dict.fromkeys([*people[person.key].hand_ins, storable(each.source)])
                people[person.key] = replace(person, hand_ins=tuple(sources))
        return tuple(people.values())

    def kept_bots(self, hand_ins: Sequence[HandIn]) -> list[str]:
        """The stored bots of those whose hand-ins have gone from the download, as a leaver's does."""
        present = {person.key for each in hand_ins for person in each.people}
        gone = {each.public_name for each in self.people if each.hand_ins and each.key not in present}
        return [f"{bot.name}={bot.name}@{bot.version}" for bot in self.entered if bot.name in gone]


def class_of(backend: Backend, draft: Draft, roster: Roster | None, tell: Callable[[str], None]) -> Class:
    """The roster's people, with those of the tournament that goes on and of the league that is graded."""
    stored = _stored(backend, draft.name)
    known = _of_tournament(backend, stored) if stored else _Known()
    if draft.seeded_from and (roster or draft.graded):
        source = _of_source(backend, draft.seeded_from)
        people = {each.key: replace(each, hand_ins=()) for each in source.people}
        people |= {each.key: each for each in known.people if each.public_name or each.key not in people}
        known = _Known(
            list(people.values()), [*known.entrants, *source.entrants], [*known.others, *source.others]
        )
    return Class(_together(roster, known, tell), stored.spec.entrants if stored else ())


def roster_of(
    backend: Backend, tournament: Tournament, roster: Roster | None, tell: Callable[[str], None]
) -> Roster | None:
    """Whose each bot of a stored tournament is. None if nobody's, or if the caller may not know."""
    try:
        people = _together(roster, _of_tournament(backend, tournament), tell)
    except (Forbidden, Unauthenticated):
        if roster:
            raise
        return None
    return Roster(people) if people else None


def _together(roster: Roster | None, known: _Known, tell: Callable[[str], None]) -> tuple[Person, ...]:
    """Somebody who has left the roster stays if a bot or a hand-in is theirs, or if they have a namesake.

    Without them, what they handed in under their name would be taken for the namesake's.
    """
    entrants = dict.fromkeys(known.entrants)
    people = recognised(roster.people if roster else known.people, known.people, entrants)
    if roster and any(person.team for person in roster.people):
        check_teams(people, known.people)
    listed = {person.key for person in people}
    names = {frozenset(words_of(person.name)) for person in people}
    people += [
        person
        for person in known.people
        if person.key not in listed
        and (person.public_name in entrants or person.hand_ins or frozenset(words_of(person.name)) in names)
    ]
    people = named(people, [*entrants, *known.others])
    for line in joinings(people, known.people):
        tell(line)
    return tuple(people)


def _stored(backend: Backend, name: str) -> Tournament | None:
    with suppress(InputError):
        if name and is_named(found := backend.tournaments.get(name), name):
            return found
    return None


def _of_tournament(backend: Backend, tournament: Tournament) -> _Known:
    """Only a bot fixes a public name, so somebody who has none can still take an alias."""
    names = [entrant.name for entrant in tournament.spec.entrants]
    if tournament.state == State.IMPORTED:
        names = [row.bot for row in backend.tournaments.standings(tournament.id).standings]
    baselines = names[: tournament.spec.plan.baselines]
    entrants = names[len(baselines) :]
    people = [
        person if person.public_name in entrants else replace(person, public_name="")
        for person in backend.tournaments.people(tournament.id)
    ]
    return _Known(people, entrants, baselines)


def _of_source(backend: Backend, name: str) -> _Known:
    try:
        league = backend.leagues.show(name).league
    except NotFound:
        return _of_tournament(backend, backend.tournaments.get(name))
    entrants = backend.leagues.reports(league.id)
    return _Known([person for each in entrants for person in each.members], [each.name for each in entrants])


def league_class(backend: Backend, league: str, roster: Roster) -> tuple[dict[str, str], list[Person]]:
    """Why each entrant with no rating has none, and all the people, whose ids the league then keeps."""
    backend.leagues.invite(league, [], roster.people)
    entrants = backend.leagues.reports(league)
    absent = {each.name: "no accepted upload" for each in entrants if not each.current}
    absent |= {each.name: f"removed: {each.removed}" for each in entrants if each.removed}
    people = {person.key: replace(person, public_name="") for person in roster.people}
    people |= {person.key: person for each in entrants for person in each.members}
    return absent, list(people.values())
