"""Inviting a class to a league: who gets a link, and the spreadsheet that holds the links."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from showring.classroom.gradebook import listed
from showring.classroom.roster import Roster, parse_roster
from showring.leagues.inviting import Directory, moving
from showring.leagues.model import Invitation
from showring.leagues.reports import EntrantReport
from showring.text_files import text_of
from showring.tournaments.people import Person
from showring.tournaments.spreadsheets import table_csv
from showring.tournaments.teams import joinings
from showring_engine.errors import InputError
from showring_engine.toml_files import MAX_FILE_BYTES

_OF_LINK = ["entrant", "token", "link"]
_OF_PERSON = ["name", "email", "roster_id"]
_WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
"""How a zipped workbook starts, and an old one of Excel's."""


def sent_roster(raw: bytes, tell: Callable[[str], None]) -> Roster:
    """The roster in a CSV file that a browser sent."""
    name = "the class list"
    if len(raw) > MAX_FILE_BYTES:
        raise InputError(f"{name}: is larger than the limit of 1 MiB")
    if raw.startswith(_WORKBOOKS):
        raise InputError(f"{name}: is a workbook; save it as CSV")
    return parse_roster(text_of(raw, name), name, tell)


class Mailing:
    """A league's entrants as they were before an invitation, and the roster that comes with it.

    `tell` hears of whatever the organiser might not expect.
    """

    def __init__(
        self, invited: Sequence[EntrantReport], roster: Sequence[Person], tell: Callable[[str], None]
    ) -> None:
        self._known = {entrant.name: entrant for entrant in invited}
        self._members = [person for entrant in invited for person in entrant.members]
        self._people = {person.id: person for person in (*self._members, *roster)}
        self._roster = roster
        self._tell = tell

    def choose(self, typed: Sequence[str], only_new: bool) -> tuple[list[str], int]:
        """The names to invite, and how many working links that withdraws."""
        known = self._known
        directory = Directory(known.values(), self._members, self._roster, set(moving(typed)))
        chosen = [(name, directory.invitees(name)) for name in typed]
        named = {each.key for _, invitees in chosen for each in invitees}
        for invitee in directory.listed():
            if invitee.key in named:
                continue
            if invitee.entrant in known and known[invitee.entrant].removed:
                self._tell(f"{invitee.entrant} was removed, and is not invited. Name them to take them back.")
            else:
                chosen.append((invitee.key, [invitee]))
        if absent := self._absent():
            self._tell(f"Not on this class list, and in the league until you remove them: {listed(absent)}.")
        if only_new:
            chosen = [(name, invitees) for name, invitees in chosen if invitees[0].entrant not in known]
        before = [known[each.entrant] for _, invitees in chosen for each in invitees if each.entrant in known]
        return [name for name, _ in chosen], sum(not entrant.removed for entrant in before)

    def _absent(self) -> list[str]:
        """The members whom a roster leaves out, as it does a drop-out."""
        keys = {person.key for person in self._roster}
        entered = (person for each in self._known.values() if not each.removed for person in each.members)
        return [person.label for person in entered if keys and person.key not in keys]

    def lines(self, invitations: Sequence[Invitation], pages: str) -> list[dict[str, str]]:
        """Each invitation with whose it is. A link that is only a path gets the address `pages`."""
        lines, linked = [], []
        for each in invitations:
            link = pages + each.link if each.link.startswith("/") else each.link
            line = {"entrant": each.entrant, "token": each.token, "link": link}
            if person := self._people.get(each.roster_id):
                # Canvas's gradebook has no emails, but many schools' logins are addresses.
                email = person.email or (person.username if "@" in person.username else "")
                line |= {"name": person.name, "email": email, "roster_id": person.id}
                linked.append(replace(person, public_name=each.entrant))
            lines.append(line)
        for sentence in joinings(linked, self._members):
            self._tell(sentence)
        return lines

    def csv(self, lines: Sequence[dict[str, str]]) -> Iterator[str]:
        headings = [*_OF_LINK, *_OF_PERSON] if self._people else _OF_LINK
        return table_csv(headings, ([line.get(heading, "") for heading in headings] for line in lines))
