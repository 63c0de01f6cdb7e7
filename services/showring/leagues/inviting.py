"""Whom the operator means by a name, and what inviting them does."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from showring import limits
from showring.errors import NotFound
from showring.leagues.model import EntrantKey, League, LeagueEntrant
from showring.leagues.reports import EntrantReport
from showring.tournaments.people import Person, check_people, id_key, named, nearly, recognised, words_of
from showring.tournaments.teams import ABANDONED, MOVE, check_teams
from showring_engine.errors import InputError, quoted, unknown
from showring_engine.names import fold

# No entrant's name has a colon, so a name that starts with one of these can mean only one thing.
BY_PUBLIC_NAME = "entrant:"
BY_ID = "id:"

# coolname's own adjectives, and some of its animals, would insult whoever bore them for a term.
_MATERIALS = """agate amber basalt beryl bronze cedar chrome cobalt copper coral crystal denim emerald flint
    garnet granite indigo jade jasper linen maple marble nickel opal paper pewter quartz ruby saffron
    sapphire silver slate topaz velvet willow zinc"""
_UNKIND = """ape baboon boar bonobo booby bug bulldog capuchin chicken chihuahua chimpanzee cow dodo dog
    donkey earthworm earwig gibbon gorilla hippo hog inchworm leech loon macaque mandrill marmoset monkey
    mongrel mule orangutan pig rat shrew skunk sloth slug snake swine toad turkey warthog weasel whale
    woodlouse worm beaver cougar"""


class Invitee(NamedTuple):
    """The holder of one link: a member of an entrant, or an entrant that has no members."""

    entrant: str
    """The public name. Empty for somebody on a roster who has yet to get one."""
    person: Person | None = None

    @property
    def key(self) -> str:
        """A name that can mean nobody else."""
        return BY_ID + self.person.key if self.person else BY_PUBLIC_NAME + self.entrant


def exactly(who: EntrantKey) -> EntrantKey:
    """The entrant of this public name, even if that is a member's real name or id too."""
    return EntrantKey(who.league, BY_PUBLIC_NAME + who.name)


def moving(typed: Sequence[str]) -> list[str]:
    """The keys of those who are named in order to change their team."""
    return [id_key(name.removeprefix(MOVE)) for name in typed if name.startswith(MOVE)]


class Directory:
    """A league's entrants and their members, with the newcomers of a roster, by all of their names."""

    def __init__(
        self,
        entrants: Collection[LeagueEntrant | EntrantReport],
        known: Sequence[Person],
        roster: Sequence[Person] = (),
        moving: Collection[str] = (),
    ) -> None:
        claimable = [entrant.name for entrant in entrants if entrant.removed != ABANDONED]
        self.roster = recognised(roster, known, claimable, moving)
        if lacking := set(moving) - {person.key for person in roster if person.team}:
            raise InputError(f"to move the id {quoted(min(lacking))}, give a roster that has their new team")
        if any(person.team for person in roster):
            check_teams(self.roster, known)
        self._people = {person.key: person for person in (*known, *self.roster)}
        self._by_entrant: dict[str, list[Invitee]] = {}
        self._by_name: dict[tuple[str, ...], list[Invitee]] = {}
        for person in self._people.values():
            invitee = Invitee(person.public_name, person)
            self._by_name.setdefault(_any_order(person.name), []).append(invitee)
            if person.team and person.public_name:
                self._by_name.setdefault(_any_order(person.team), []).append(invitee)
            if name := person.public_name or person.alias:
                self._by_entrant.setdefault(fold(name), []).append(invitee)
        for entrant in entrants:
            self._by_entrant.setdefault(fold(entrant.name), [Invitee(entrant.name)])

    def listed(self) -> list[Invitee]:
        """Everybody on the roster."""
        return [Invitee(person.public_name, person) for person in self.roster]

    def entrant(self, typed: str) -> str:
        """The public name of the entrant with this public name, or a team or member of this name or id."""
        if found := self._find(typed):
            return found[0].entrant
        raise NotFound(self._unknown(typed))

    def invitees(self, typed: str) -> list[Invitee]:
        """Who gets a link if this name is invited. A name that is nobody's makes a new entrant."""
        if found := self._find(typed):
            return found
        if typed.startswith((BY_ID, BY_PUBLIC_NAME, MOVE)):
            raise NotFound(self._unknown(typed))
        if near := nearly(typed, (person.name for person in self._people.values())):
            raise NotFound(
                f"unknown entrant {quoted(typed)}; did you mean {near!r}? "
                "If this is somebody else, add them to the roster"
            )
        return [Invitee(limits.check_bot_name(typed.strip()))]

    def _find(self, typed: str) -> list[Invitee]:
        if typed.startswith(BY_PUBLIC_NAME):
            return self._by_entrant.get(fold(typed.removeprefix(BY_PUBLIC_NAME)), [])
        person = self._people.get(id_key(typed.removeprefix(BY_ID).removeprefix(MOVE)))
        by_id = [Invitee(person.public_name, person)] if person else []
        if typed.startswith((BY_ID, MOVE)):
            return by_id
        by_name = self._by_name.get(_any_order(typed), [])
        found = list(dict.fromkeys([*self._by_entrant.get(fold(typed), []), *by_id, *by_name]))
        if len({each.entrant or each.key for each in found}) > 1:
            choices = (
                f"{each.key} for {each.person.name}" + (f" ({each.entrant})" if each.entrant else "")
                if each.person
                else quoted(each.key)
                for each in found[:5]
            )
            raise InputError(f"{quoted(typed)} fits more than one entrant; write {' or '.join(choices)}")
        return found

    def _unknown(self, typed: str) -> str:
        typed = typed.removeprefix(BY_ID).removeprefix(BY_PUBLIC_NAME)
        entrants = [each[0].entrant for each in self._by_entrant.values() if each[0].entrant]
        personal = [text for person in self._people.values() for text in (person.name, person.id)]
        if near := nearly(typed, [*entrants, *personal], likeness=0.6):
            return f"unknown entrant {quoted(typed)}; did you mean {near!r}?"
        return unknown("entrant", typed, entrants)


def invited(
    league: League,
    entrants: Collection[LeagueEntrant],
    known: Sequence[Person],
    typed: Sequence[str],
    roster: Sequence[Person],
    real_names: bool,
) -> tuple[list[Invitee], list[Person]]:
    """Who gets a new link, each with a public name, and the people to store.

    A newcomer on the roster joins the league only if `typed` names them.
    """
    if not (typed or roster):
        raise InputError("say whom to invite, by name or with a roster")
    check_people(roster)
    if sum(not name.startswith(BY_ID) for name in typed) > limits.LEAGUE_ENTRANTS:
        raise InputError(f"a league has at most {limits.LEAGUE_ENTRANTS} entrants")
    directory = Directory(entrants, known, roster, set(moving(typed)))
    chosen: dict[str, Invitee] = {}
    for name in typed:
        for invitee in directory.invitees(name):
            if fold(invitee.key) in chosen:
                raise InputError(f"{quoted(name)} is named twice; give each entrant a name of their own")
            chosen[fold(invitee.key)] = invitee
    anchors = {fold(anchor.name) for anchor in league.anchors}
    taken = {fold(entrant.name) for entrant in entrants}
    taken |= {fold(each.entrant) for each in chosen.values() if each.entrant}
    if clash := next((each for each in chosen.values() if fold(each.entrant) in anchors), None):
        raise InputError(
            f"{quoted(clash.entrant)} is an anchor of this league, so no entrant can have that name"
        )
    newcomers = [each.person for each in chosen.values() if each.person and not each.entrant]
    members = [person for person in directory.roster if person.public_name]
    new_sides = {person.side for person in newcomers} - {person.side for person in members}
    if len(taken) + len(new_sides) > limits.LEAGUE_ENTRANTS:
        raise InputError(f"a league has at most {limits.LEAGUE_ENTRANTS} entrants")
    if not real_names:
        names = _made_up_names(new_sides - {person.side for person in newcomers if person.alias}, taken)
        newcomers = [replace(person, public_name=names.get(person.side, "")) for person in newcomers]
    people = {person.key: person for person in named([*members, *newcomers], taken | anchors)}
    invitees = [
        Invitee(person.public_name, person)
        if each.person and (person := people.get(each.person.key))
        else each
        for each in chosen.values()
    ]
    return invitees, list(people.values())


def _made_up_names(sides: Collection[tuple[str, str]], taken: Collection[str]) -> dict[tuple[str, str], str]:
    """For each person or team, a name such as `cobalt-heron`, which owes nothing to who they are."""
    from coolname import generate  # Only now, as it reads its word lists when it is imported.

    materials, unkind = _MATERIALS.split(), _UNKIND.split()
    used = set(taken)

    def new_name() -> str:
        while True:
            animal = generate(2)[-1]
            name = f"{secrets.choice(materials)}-{animal}"
            if animal not in unkind and name not in used:
                used.add(name)
                return name

    return {side: new_name() for side in sides}


def _any_order(name: str) -> tuple[str, ...]:
    """A name's spelling for comparing, whether the surname comes first or last."""
    return tuple(sorted(words_of(name))) or (name,)
