"""Whose each hand-in of a class is, by its roster."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from showring.bots.hand_ins.attempts import HandIn, assignment_of, hand_ins_of
from showring.bots.hand_ins.downloads import Entry
from showring.bots.labels import read_label
from showring.classroom.matching import Matcher
from showring.classroom.roster import Roster
from showring.tournaments.people import Person


def account_for(entries: Sequence[Entry], roster: Roster | None = None) -> list[HandIn]:
    """A `HandIn` for each entry, in the same order."""
    if not roster:
        return hand_ins_of(entries)
    matcher = Matcher(roster, [entry.label for entry in entries])
    assignment = assignment_of(entries)
    settled = _settled(entries, roster)
    people, reasons, accounts = {}, {}, defaultdict[object, set[str]](set)
    for at, entry in enumerate(entries):
        label = entry.label
        found = [settled[at]] if at in settled else matcher.people(label)
        found = found or matcher.people(label._replace(who=label.who.removeprefix(assignment)))
        if len(found) == 1:
            people[at] = found[0]
            accounts[found[0], bool(label.upload)] |= {label.account} - {""}
        elif found:
            listed = " or ".join(person.label for person in found[:5])
            reasons[at] = f"could be from {listed}; put the right id in its name, in place of the rest"
        else:
            reasons[at] = "matches nobody on the roster; add the person, or name it after their id"
    for at, person in list(people.items()):
        label = entries[at].label
        if (
            at not in settled
            and len(accounts[person, bool(label.upload)]) > 1
            and label.account not in ("", person.id)
        ):
            del people[at]
            reasons[at] = (
                f"is from one of several accounts that match {person.label}; "
                "name the right one after that id, and add the other person to the roster"
            )
    return hand_ins_of(entries, people, reasons)


def storable(source: str) -> str:
    """A hand-in's name as UTF-8 can hold it, which not every file's name is."""
    return source.encode(errors="backslashreplace").decode()


def _settled(entries: Sequence[Entry], roster: Roster) -> dict[int, Person]:
    """By place in `entries`, whose each is if an earlier run took it, or its account's, for somebody's."""
    by_source = {source: person for person in roster.people for source in person.hand_ins}
    labels = {read_label(Path(source)): person for source, person in by_source.items()}
    by_account = {(label.who, label.account): person for label, person in labels.items() if label.account}
    return {
        at: person
        for at, entry in enumerate(entries)
        if (
            person := by_source.get(storable(entry.path.name))
            or by_account.get((entry.label.who, entry.label.account))
        )
    }
