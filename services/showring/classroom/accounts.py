"""Whose each hand-in of a class is, by its roster."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from showring.bots.hand_ins.attempts import HandIn, assignment_of, hand_ins_of
from showring.bots.hand_ins.downloads import Entry
from showring.bots.labels import Label, read_label
from showring.classroom.matching import Matcher
from showring.classroom.roster import Roster
from showring.limits import NAME_LENGTH
from showring.tournaments.people import Person, named


def account_for(entries: Sequence[Entry], roster: Roster | None = None) -> list[HandIn]:
    """A `HandIn` for each entry, in the same order."""
    if not roster:
        return hand_ins_of(entries)
    settled = _settled(entries, roster)
    fitting = _fitting(entries, roster, settled)
    by_key = {person.key: person for person in _with_co_authors(roster.people, entries, fitting)}
    teams = defaultdict(list)
    for person in by_key.values():
        teams[person.public_name].append(person)
    authors, reasons, accounts = {}, {}, defaultdict[object, set[str]](set)
    for at, entry in enumerate(entries):
        label = entry.label
        found = [by_key.get(person.key, person) for person in fitting[at]]
        if reason := _doubt(label, found):
            reasons[at] = reason
        else:
            authors[at] = tuple(found)
            accounts[authors[at], label.naming.account_is] |= {label.account} - {""}
    people = {}
    for at, (person, *others) in authors.items():
        label = entries[at].label
        is_sure = at in settled or others or label.account in ("", person.id)
        if is_sure or len(accounts[authors[at], label.naming.account_is]) == 1:
            people[at] = tuple(teams[person.public_name])
        else:
            reasons[at] = (
                f"is from one of several accounts that match {person.label}; "
                "name the right one after that id, and add the other person to the roster"
            )
    return hand_ins_of(entries, people, reasons)


def _fitting(
    entries: Sequence[Entry], roster: Roster, settled: dict[int, list[Person]]
) -> list[list[Person]]:
    """The people whom each entry may be from."""
    labels = [entry.label for entry in entries]
    matcher = Matcher(roster, labels)
    assignment = assignment_of(entries)
    return [
        settled.get(at)
        or matcher.people(label)
        or matcher.people(label._replace(who=label.who.removeprefix(assignment)))
        for at, label in enumerate(labels)
    ]


def _with_co_authors(
    people: Sequence[Person], entries: Sequence[Entry], fitting: list[list[Person]]
) -> list[Person]:
    """The people, where those whom a platform lists on one hand-in are a team, if they have no other work."""
    counts = Counter(person for found in fitting for person in found)
    teams: dict[Person, str] = {}
    for entry, found in zip(entries, fitting, strict=True):
        are_free = all(person.public_name and not person.team and counts[person] == 1 for person in found)
        have_one_past = len({person.hand_ins for person in found}) == 1
        if are_free and have_one_past and 1 < len(found) == len(entry.label.submitters):
            teams |= dict.fromkeys(found, " & ".join(person.name for person in found)[:NAME_LENGTH])
    return named(
        [replace(each, team=teams[each], public_name="") if each in teams else each for each in people]
    )


def _doubt(label: Label, found: Sequence[Person]) -> str:
    """Why a hand-in that fits these people is no one entrant's, or nothing if it is."""
    listed = [person.label for person in found[:5]]
    if not found:
        return label.naming.if_unknown
    if not all(person.public_name for person in found):
        return "may be from somebody whose row of the roster is incomplete; fill that in"
    if len({person.public_name for person in found}) == 1:
        return ""
    if len(label.submitters) > 1:
        return f"is by {' and '.join(listed)}; give them the same team in the roster's team column"
    return f"could be from {' or '.join(listed)}; put the right id in its name, in place of the rest"


def storable(source: str) -> str:
    """A hand-in's name as UTF-8 can hold it, which not every file's name is."""
    return source.encode(errors="backslashreplace").decode()


def _settled(entries: Sequence[Entry], roster: Roster) -> dict[int, list[Person]]:
    """By place in `entries`, whose each is if an earlier run took it, or its account's, for somebody's."""
    by_source: dict[str, list[Person]] = defaultdict(list)
    by_account: dict[tuple[str, str], list[Person]] = defaultdict(list)
    for person in roster.people:
        for source in person.hand_ins:
            by_source[source].append(person)
        for label in map(read_label, map(Path, person.hand_ins)):
            if label.account and person not in by_account[label.who, label.account]:
                by_account[label.who, label.account].append(person)
    return {
        at: people
        for at, entry in enumerate(entries)
        if (
            people := by_source.get(storable(entry.path.name))
            or by_account.get((entry.label.who, entry.label.account))
        )
    }
