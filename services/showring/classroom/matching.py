"""Which people of a roster the name of a hand-in means."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from showring.bots.labels import Label, Submitter
from showring.classroom.roster import Roster
from showring.tournaments.people import Person, words_of

_SHORTEST_ID_IN_A_NAME = 3


class Matcher:
    """Finds who a label may mean. People with more than one public name mean that it is ambiguous."""

    def __init__(self, roster: Roster, labels: Sequence[Label]) -> None:
        everyone = (*roster.people, *roster.incomplete)
        self._order = {person: place for place, person in enumerate(everyone)}
        self._ids: dict[str, set[Person]] = defaultdict(set)
        self._names: dict[str, set[Person]] = defaultdict(set)
        self._parts: dict[str, set[Person]] = defaultdict(set)
        self._teams: dict[str, set[Person]] = defaultdict(set)
        self._emails: dict[str, set[Person]] = defaultdict(set)
        for person in everyone:
            self._teams[_joined(person.team)].add(person)
            self._emails[person.email.casefold()].add(person)
            for key in (person.id.removeprefix("Participant "), person.id.partition("@")[0], person.username):
                self._ids[_joined(key).lstrip("0")].add(person)
            words = words_of(person.name)
            for key in (*_orders(words), _joined(person.alias)):
                self._names[key].add(person)
            for key in (*words, _joined(person.name.partition(",")[0])):
                self._parts[key].add(person)
        for index in (self._ids, self._names, self._parts, self._teams, self._emails):
            index.pop("", None)
        on_canvas = [
            (self._numbered(label), self._called(_joined(label.who)))
            for label in labels
            if label.naming.account_is == "id"
        ]
        # If Canvas's numbers are the roster's ids, then another number is another person.
        self._by_number = any(by_id & by_name for by_id, by_name in on_canvas)
        # If they are not, then one that equals an id does so by chance.
        self._by_chance = not self._by_number and any(by_name for _, by_name in on_canvas)

    def people(self, label: Label) -> list[Person]:
        readers = {"id": self._on_canvas, "participant": self._on_moodle, "login": self._by_login}
        if label.submitters:
            authors = [self._submitter(each) for each in label.submitters]
            found = set[Person]().union(*authors) if max(map(len, authors)) == 1 else set()
        elif reader := readers.get(label.naming.account_is):
            # The number beside a team's name is the group's or one member's, and says no more.
            key = _joined(label.who)
            found = self._teams[key] | self._called(key) if key in self._teams else reader(label)
        else:
            found = self._in_free_text(label.who)
        return sorted(found, key=self._order.__getitem__)

    def _called(self, key: str) -> set[Person]:
        return self._names.get(key) or self._parts.get(key, set())

    def _on_canvas(self, label: Label) -> set[Person]:
        key = _joined(label.who)
        by_id, by_name = self._numbered(label), self._called(key)
        if by_id and by_name:
            return by_id & by_name or by_id | by_name
        if by_id:
            return set() if self._by_chance else by_id
        return set() if self._by_number and key not in self._names else by_name

    def _on_moodle(self, label: Label) -> set[Person]:
        by_id, by_name = self._numbered(label), self._called(_joined(label.who))
        if by_name:
            return by_id & by_name or by_id | by_name
        return {person for person in by_id if _may_be(label.who, person)}

    def _by_login(self, label: Label) -> set[Person]:
        """Whoever's user name, id or team is the longest ending of the account."""
        parts = label.account.split("_")
        for start in range(1, len(parts)):
            key = _joined(" ".join(parts[start:]))
            if found := self._ids.get(key.lstrip("0")) or self._teams.get(key):
                return found
        return set()

    def _submitter(self, submitter: Submitter) -> set[Person]:
        """By their email, or else by an id that their name bears out, or else by their name."""
        by_id = self._ids.get(_joined(submitter.id).lstrip("0"), set())
        return (
            self._emails.get(submitter.email.casefold())
            or {person for person in by_id if _may_be(submitter.name, person)}
            or self._names.get(_joined(submitter.name), set())
        )

    def _numbered(self, label: Label) -> set[Person]:
        return self._ids.get(label.account, set())

    def _in_free_text(self, text: str) -> set[Person]:
        """Whoever's id, user name, team or full name is among its words. Part of a name must stand alone."""
        words = words_of(text)[:20]
        spans: dict[range, set[Person]] = {}
        for start in range(len(words)):
            for stop in range(start + 1, len(words) + 1):
                key = "".join(words[start:stop])
                telling = len(key) >= _SHORTEST_ID_IN_A_NAME or stop - start == len(words)
                by_id = self._ids.get(key.lstrip("0"), set()) | self._teams.get(key, set())
                if people := (by_id if telling else set()) | self._names.get(key, set()):
                    spans[range(start, stop)] = people
        longest = [span for span in spans if not any({*span} < {*other} for other in spans)]
        if named := [spans[span] for span in longest]:
            return set.intersection(*named) or set.union(*named)
        return self._parts.get("".join(word for word in words if word != "bot"), set())


def _may_be(who: str, person: Person) -> bool:
    """Whether the name beside Moodle's number may be this person's, as a group's is not.

    Moodle numbers groups apart from people. With anonymous marking, the name is the word before the id.
    """
    words = set(words_of(who))
    own = set(words_of(person.name))
    return words <= own | {"participant", *words_of(person.id)} or own <= words


def _joined(text: str) -> str:
    return "".join(words_of(text))


def _orders(words: list[str]) -> Iterator[str]:
    """A name run together, starting from each of its words, since the surname may come first."""
    return ("".join(words[start:] + words[:start]) for start in range(len(words)))
