"""The people behind the entrants of a league or a graded tournament, who are known by their roster ids."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import count
from typing import Protocol

from showring import limits
from showring_engine.bots import BUILT_IN
from showring_engine.errors import InputError, quoted
from showring_engine.names import fold

_LONGEST_TEXT = 256


@dataclass(frozen=True, kw_only=True)
class Person:
    """Somebody on a roster. Only the operator may see one."""

    id: str
    name: str
    alias: str = ""
    username: str = ""
    email: str = ""
    team: str = ""
    """What the roster calls their team, if they have one."""
    public_name: str = ""
    """The name of their entrant, if they have one. It is all that may be published of the person."""
    hand_ins: tuple[str, ...] = ()
    """In a tournament, the names in the download of what they handed in."""

    @property
    def key(self) -> str:
        return id_key(self.id)

    @property
    def side(self) -> tuple[str, str]:
        """What is the same for those who are to have one bot: their team, or else the person."""
        return ("team", fold(self.team)) if self.team else ("id", self.key)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})"


class PeopleStore(Protocol):
    """An `owner` is the id of a league or a tournament."""

    def all(self, owner: str) -> list[Person]: ...

    def keep(self, owner: str, people: Sequence[Person]) -> None:
        """Make these a tournament's people, in place of those that it had."""


def id_key(roster_id: str) -> str:
    """An id's spelling for comparing. A spreadsheet drops a number's leading zeros when it saves."""
    return re.sub(r"^0+(?=\d+$)", "", roster_id.strip().casefold())


def bot_name(text: str) -> str:
    """Text made fit to name a bot."""
    return re.sub(r"[:/=\x00-\x1f\x7f-\x9f\ud800-\udfff]", "-", text)[: limits.NAME_LENGTH].strip() or "bot"


def words_of(text: str) -> list[str]:
    """A name's words, in lower case, and without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", re.sub("['\u2019]", "", text).casefold())
    return re.findall(r"[^\W_]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def nearly(name: str, others: Iterable[str], likeness: float = 0.85) -> str:
    """The one of `others` that `name` could be a misspelling of, or nothing."""
    spellings = {fold(other): other for other in others}
    near = get_close_matches(fold(name), spellings, n=1, cutoff=likeness)
    return spellings[near[0]] if near else ""


def check_people(people: Sequence[Person]) -> None:
    """Raise `InputError` unless these could be a roster's."""
    if len(people) > limits.ROSTER_PEOPLE:
        raise InputError(f"a roster has at most {limits.ROSTER_PEOPLE:,} people")
    keys: set[str] = set()
    for person in people:
        limits.check_text("id", person.id, _LONGEST_TEXT)
        limits.check_text("name", person.name, _LONGEST_TEXT)
        for column in ("alias", "username", "email", "team", "public_name"):
            if text := getattr(person, column):
                limits.check_text(column.replace("_", " "), text, _LONGEST_TEXT)
        if person.key in keys:
            raise InputError(f"the id {quoted(person.id)} is given twice")
        keys.add(person.key)


def check_owners(people: Sequence[Person], added: Collection[str]) -> None:
    """Refuse a bot that was given by name, among those `added`, if the name does not say whose it is."""
    for person in people:
        if person.public_name in added and not person.hand_ins:
            if fold(person.public_name) in BUILT_IN:
                raise InputError(f"{person.label} has the name of a built-in bot; give them another alias")
            namesakes = [each for each in people if fold(bot_name(each.name)) == fold(person.public_name)]
            if len(namesakes) > 1 and not person.alias:
                raise _unsure([person.public_name], namesakes)


def recognised(
    roster: Sequence[Person], known: Sequence[Person], entrants: Collection[str], moving: Collection[str] = ()
) -> list[Person]:
    """The roster, where each person has the public name of their entrant, or none if they have no entrant.

    The id decides. Only an entrant that is nobody's yet is found by an alias, or else by a real name.
    Those whose keys are in `moving` give theirs up. Anybody else keeps their team if the roster gives none.
    """
    by_key = {person.key: person for person in known if person.public_name}
    hand_ins = {person.key: person.hand_ins for person in known}
    newcomers = [person for person in roster if person.key not in by_key]
    listed = {person.key for person in roster}
    _refuse_changed_ids(newcomers, [person for person in known if person.key not in listed])
    owned = {person.public_name for person in known}
    names = _claims(newcomers, [name for name in entrants if name not in owned], is_first=not known)
    names |= {key: person.public_name for key, person in by_key.items() if key not in moving}
    teams = {key: person.team for key, person in by_key.items() if key not in moving}
    return [
        replace(
            person,
            team=person.team or teams.get(person.key, ""),
            public_name=names.get(person.key, ""),
            hand_ins=hand_ins.get(person.key, ()),
        )
        for person in roster
    ]


def named(people: Sequence[Person], taken: Iterable[str] = ()) -> list[Person]:
    """The people, where each who had no public name has their team's, or else an alias, or else a real name.

    A new team takes the first alias among its members, or else its own name. A real name that is taken
    is numbered, in the order of the ids, so that a roster's order does not matter.
    """
    used = {fold(name): name for name in (*taken, *(person.public_name for person in people))}
    names = {person.side: person.public_name for person in reversed(people) if person.public_name}
    unnamed: dict[tuple[str, str], Person] = {}
    for person in sorted(people, key=lambda person: (not person.alias, person.id)):
        if person.side not in names:
            unnamed.setdefault(person.side, person)
    wanted = {fold(bot_name(person.team or person.name)) for person in unnamed.values() if not person.alias}
    for side, person in unnamed.items():
        name = bot_name(person.alias or person.team or person.name)
        if person.alias and (fold(name) in used or fold(name) in wanted):
            raise InputError(
                f"the alias {quoted(used.get(fold(name), name))} is another person's or bot's name too; "
                f"give {person.label} another"
            )
        if fold(name) in used:
            numbered = (f"{name[: limits.NAME_LENGTH - 5]}-{number}" for number in count(2))
            name = next(each for each in numbered if fold(each) not in used and fold(each) not in wanted)
        used[fold(name)] = name
        names[side] = name
    return [replace(person, public_name=person.public_name or names[person.side]) for person in people]


def _refuse_changed_ids(newcomers: Sequence[Person], absent: Sequence[Person]) -> None:
    """Taken for a newcomer, somebody whose id was retyped would lose their bot."""
    by_column = {
        "email": {person.email.casefold(): person for person in absent if "@" in person.email},
        "username": {person.username.casefold(): person for person in absent if words_of(person.username)},
    }
    for person in newcomers:
        for column, by_text in by_column.items():
            if (old := by_text.get(getattr(person, column).casefold())) and old.public_name:
                raise InputError(
                    f"{person.label} has the {column} of {old.label}, who is not on this roster. "
                    f"If they are one person, put the id {quoted(old.id)} back; if not, take the {column} out"
                )


def _claims(people: Sequence[Person], entrants: Sequence[str], is_first: bool) -> dict[str, str]:
    """By a person's key, which of these entrants is theirs."""
    free = {fold(name): name for name in entrants}
    claims: dict[str, str] = {}
    namesakes: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        if person.alias and (name := free.pop(fold(bot_name(person.alias)), "")):
            claims[person.key] = name
        else:
            namesakes[fold(bot_name(person.name))].append(person)
    fitting: dict[str, list[str]] = defaultdict(list)
    for spelling, name in free.items():
        fitting[spelling if spelling in namesakes else re.sub(r"-\d+$", "", spelling)].append(name)
    unaliased = {group[0].name: group[0] for key, group in namesakes.items() if key not in fitting}
    unaliased = {name: person for name, person in unaliased.items() if not person.alias}
    for spelling, names in fitting.items():
        group = namesakes.get(spelling, [])
        if len(group) == len(names) == 1 and fold(names[0]) == spelling:
            claims[group[0].key] = names[0]
        elif group:
            raise _unsure(names, group)
        elif is_first and (near := nearly(names[0], unaliased)):
            raise _unsure(names[:1], [unaliased[near]])
    return claims


def _unsure(entrants: Sequence[str], people: Sequence[Person]) -> InputError:
    return InputError(
        f"no id is stored for {' or '.join(map(quoted, entrants[:5]))}, who could be "
        f"{' or '.join(person.label for person in people[:5])}. In the roster's alias column, put an "
        "entrant's name beside the person whose it is, and give anybody else of that name another alias"
    )
