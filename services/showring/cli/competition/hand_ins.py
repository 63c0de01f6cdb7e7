"""What `run` and `check-bot` tell of a class's hand-ins and roster."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from showring.backend.interface import Backend
from showring.classroom.accounts import HandIn, same_code
from showring.classroom.class_list import roster_of
from showring.classroom.entering import left_out_lines
from showring.classroom.roster import Roster, read_roster
from showring.classroom.same_moves import SameMoves, same_moves
from showring.cli.terminal import remark, say
from showring.records.model import Record
from showring.tournaments.model import Tournament
from showring.tournaments.people import Person
from showring.tournaments.spreadsheets import Absentee
from showring.tournaments.standings.model import Standings

MISSING = "has no hand-in that is known to be theirs"
_COMPARED_MATCHES = 100_000


def say_entered(hand_ins: Sequence[HandIn]) -> None:
    for line in left_out_lines(hand_ins):
        remark(line)
    if not all(hand_in.in_place for hand_in in hand_ins):
        remark(f"Hand-ins entered: {sum(bool(hand_in.bot) for hand_in in hand_ins)} of {len(hand_ins)}.")


@dataclass(frozen=True)
class Likeness:
    """Groups of bots, by name."""

    code: list[list[str]]
    moves: list[SameMoves]
    partial: bool = False
    """Whether there were more matches than are compared."""

    def say(self) -> None:
        moves = [group for group in self.moves if group.bots not in self.code]
        if self.code or moves:
            say()
        for bots in self.code:
            say(f"Identical code: {', '.join(bots)}.")
        within = f" of the first {_COMPARED_MATCHES:,} matches" * self.partial
        for bots, positions in moves:
            say(f"The same move in every shared position{within} ({positions:,} or more): {', '.join(bots)}.")
        if self.code or moves:
            say("An unchanged starter gives this too, and so can a shared idea.")


@dataclass(frozen=True, kw_only=True)
class ClassReport:
    """What is told of a class beside its results."""

    hand_ins: Sequence[HandIn] = field(default_factory=list)
    roster: Roster | None = None

    @classmethod
    def of_stored(cls, backend: Backend, tournament: Tournament, roster: Path | None) -> "ClassReport | None":
        people = roster_of(backend, tournament, read_roster(roster) if roster else None)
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
        present = {hand_in.person.key for hand_in in self.hand_ins if hand_in.person}
        people = self.roster.people if self.roster else ()
        return [
            person for person in people if person.key not in present and person.public_name not in playing
        ]

    def absent(self, standings: Standings) -> list[Absentee]:
        """One for each person or hand-in that has no score."""
        note = MISSING if self.hand_ins else "has no bot in this tournament"
        return [
            *(
                Absentee(each.name, f"{each.source} {each.reason}", each.person.id if each.person else "")
                for each in self.left_out
                if not each.replaced
            ),
            *(Absentee(person.public_name, note, person.id) for person in self.missing(_bots(standings))),
        ]

    def likeness(self, records: Iterable[Record]) -> Likeness:
        bots = {hand_in.name: hand_in.bot for hand_in in self.hand_ins if hand_in.bot}
        if len(bots) < 2:
            return Likeness([], [])
        remaining = iter(records)
        moves = same_moves(islice(remaining, _COMPARED_MATCHES), list(bots))
        return Likeness(same_code(bots), moves, partial=next(remaining, None) is not None)

    def as_json(self, standings: Standings, records: Iterable[Record]) -> dict[str, object]:
        playing, likeness = _bots(standings), self.likeness(records)
        return {
            "left_out": [{"source": each.source, "reason": each.reason} for each in self.left_out],
            "missing": [{"roster_id": each.id, "name": each.name} for each in self.missing(playing)],
            "same_code": likeness.code,
            "same_moves": [group.bots for group in likeness.moves],
        }

    def say(self, standings: Standings, records: Iterable[Record]) -> None:
        if self.left_out:
            say(f"\nLeft out, for the reasons above: {', '.join(each.source for each in self.left_out)}")
        if missing := self.missing(_bots(standings)):
            say(f"\nMissing: {', '.join(person.label for person in missing)}")
        self.likeness(records).say()


def _bots(standings: Standings) -> set[str]:
    baselines = {score.baseline for score in standings.against}
    return {standing.bot for standing in standings.standings} - baselines
