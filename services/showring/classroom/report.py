"""What is told of a class beside its results: who is left out or missing, and which bots are alike."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice
from pathlib import Path

from showring.backend.interface import Backend
from showring.bots.endings import CODE
from showring.bots.hand_ins.attempts import HandIn
from showring.bots.programs import load_program
from showring.bots.sources import source
from showring.classroom.class_list import roster_of
from showring.classroom.roster import Roster, read_roster
from showring.classroom.same_moves import SameMoves, same_moves
from showring.records.model import Record
from showring.tournaments.model import Tournament
from showring.tournaments.people import Person
from showring.tournaments.spreadsheets import Absentee
from showring.tournaments.standings.model import Standings

MISSING = "has no hand-in that is known to be theirs"
COMPARED_MATCHES = 100_000


@dataclass(frozen=True)
class Likeness:
    """Groups of bots, by name."""

    code: list[list[str]]
    moves: list[SameMoves]
    partial: bool = False
    """Whether there were more matches than are compared."""


@dataclass(frozen=True, kw_only=True)
class ClassReport:
    """A class's hand-ins and its people."""

    hand_ins: Sequence[HandIn] = ()
    roster: Roster | None = None

    @classmethod
    def of_stored(
        cls, backend: Backend, tournament: Tournament, roster: Path | None, tell: Callable[[str], None]
    ) -> "ClassReport | None":
        people = roster_of(backend, tournament, read_roster(roster, tell) if roster else None, tell)
        return cls(roster=people) if people else None

    @property
    def roster_ids(self) -> dict[str, list[str]] | None:
        """The ids of each bot's people, by its name."""
        if not self.roster:
            return None
        ids: dict[str, list[str]] = {}
        for person in self.roster.people:
            ids.setdefault(person.public_name, []).append(person.id)
        return ids

    @property
    def left_out(self) -> list[HandIn]:
        return [hand_in for hand_in in self.hand_ins if not hand_in.bot]

    def missing(self, playing: Collection[str]) -> list[Person]:
        """Those on the roster with neither a hand-in nor a bot among `playing`."""
        present = {person.key for hand_in in self.hand_ins for person in hand_in.people}
        people = self.roster.people if self.roster else ()
        return [
            person for person in people if person.key not in present and person.public_name not in playing
        ]

    def absent(self, standings: Standings) -> list[Absentee]:
        """One for each person or hand-in that has no score."""
        note = MISSING if self.hand_ins else "has no bot in this tournament"
        return [
            *(
                Absentee(each.name, f"{each.source} {each.reason}", roster_id)
                for each in self.left_out
                if not each.replaced
                for roster_id in each.roster_ids
            ),
            *(
                Absentee(person.public_name, note, person.id)
                for person in self.missing(entrants_of(standings))
            ),
        ]

    def likeness(self, records: Iterable[Record]) -> Likeness:
        bots = {hand_in.name: hand_in.bot for hand_in in self.hand_ins if hand_in.bot}
        if len(bots) < 2:
            return Likeness([], [])
        remaining = iter(records)
        moves = same_moves(islice(remaining, COMPARED_MATCHES), list(bots))
        return Likeness(same_code(bots), moves, partial=next(remaining, None) is not None)

    def as_json(self, standings: Standings, records: Iterable[Record]) -> dict[str, object]:
        playing, likeness = entrants_of(standings), self.likeness(records)
        return {
            "left_out": [{"source": each.source, "reason": each.reason} for each in self.left_out],
            "missing": [{"roster_id": each.id, "name": each.name} for each in self.missing(playing)],
            "same_code": likeness.code,
            "same_moves": [group.bots for group in likeness.moves],
        }


def same_code(bots: dict[str, Path]) -> list[list[str]]:
    """The groups of bots whose code is the same, whatever their files' names and line ends."""
    groups = defaultdict(list)
    for name, bot in bots.items():
        files = load_program(str(bot), in_class=True).files
        code = [file for file in files if file.name.lower().endswith(CODE) or source(file).executable]
        if digests := sorted(
            sha256(file.read_bytes().replace(b"\r\n", b"\n").strip()).digest() for file in code
        ):
            groups[tuple(digests)].append(name)
    return [names for names in groups.values() if len(names) > 1]


def entrants_of(standings: Standings) -> set[str]:
    """The names of the bots that are not baselines."""
    baselines = {score.baseline for score in standings.against}
    return {standing.bot for standing in standings.standings} - baselines
