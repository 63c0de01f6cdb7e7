"""A finished match, as plain frozen data."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

import msgspec

from showring_engine.game import State
from showring_engine.setups import Setup

FORMAT = 2
"""The newest. Only a record with a written deal has it, and any other is in format 1."""
FORFEIT_REASONS = ("startup", "crash", "timeout", "illegal", "resigned", "abandoned")
CLIENT_VERSION = "live"
"""No bot has this version, so a client cannot take a bot's place on a ladder, whatever its name."""
STAND_IN = "greedy"
"""The built-in bot that plays on for a seat that has forfeited."""

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
"""With no spaces, and all that is not printable ASCII escaped, as checksums need."""

Luck = tuple[float, ...]
"""What the set-up, dice and draws gave each seat, in units of score. Empty if it was not measured."""


class Player(NamedTuple):
    """Who held a seat. A bot's identity is its name and version together."""

    name: str
    version: str
    remote: bool = False


class Forfeit(NamedTuple):
    seat: int
    step: int
    reason: str


class Result(NamedTuple):
    ranks: tuple[int, ...]
    scores: tuple[int, ...]
    ending: str


class Clock(NamedTuple):
    """The time that one seat used."""

    moves: int
    total_us: int
    longest_us: int


VERDICT = "[referee] The bot "
"""In a forfeiting bot's log, it divides what the bot printed from what the referee says that it did."""
UNBUILT = "could not be built"
"""How the referee's words begin for a bot whose build failed."""


class BotLog(NamedTuple):
    """The end of a bot's log, and what it answered if it forfeited. Kept beside the record, not in it."""

    seat: int
    answer: str
    log: str

    @property
    def verdict(self) -> str:
        """If it forfeited, what it did: the end of a sentence that starts with `the bot`."""
        return self.log.rpartition(VERDICT)[2] if VERDICT in self.log else ""

    @property
    def unbuilt(self) -> bool:
        """If it forfeited, whether its build failed. Only the referee can begin the last line."""
        return self.log.rpartition("\n")[2].startswith(VERDICT + UNBUILT)

    @property
    def printed(self) -> str:
        return self.log.rsplit(VERDICT, 1)[0].rstrip()

    @property
    def last_line(self) -> str:
        """The start of the last line that it printed, which is often why it died."""
        return self.printed.rpartition("\n")[2].strip()[:200]


class Outcome(NamedTuple):
    """What anyone may know of a finished match: all but its seed and actions. Tuples are by seat."""

    id: str
    """32 lower-case hex digits."""
    setup: Setup
    players: tuple[Player, ...]
    result: Result
    forfeits: tuple[Forfeit, ...]
    """In the order that they happened."""
    clocks: tuple[Clock, ...]
    steps: int
    played_at: int
    """Seconds since 1970."""
    rated: bool = True
    tournament: str = ""
    """The tournament's id. Empty for a single match."""
    round: int = 0
    deal: int = 0
    position: int = 0
    """Its place in the log, rising from 1. 0 until it is logged."""
    worker: str = ""
    """Who played it. The checksum leaves out this field and the next two."""
    voided: str = ""
    """The reason, if a ruling has voided it."""
    replaced: bool = False
    """It was voided to be played again, so its tournament's schedule no longer counts it."""
    written: bool = False
    """Whether it has a written deal. Anyone can write any dice, so it is never rated."""

    @property
    def counts(self) -> bool:
        """Whether standings, ladders and reports take it in."""
        return not (self.voided or no_contest(self))


class Placing(NamedTuple):
    """Who played a logged match, and how they did. It is all that ladders, schedules and standings read."""

    position: int
    pool: str
    """Its setup's digest."""
    round: int
    deal: int
    players: tuple[Player, ...]
    ranks: tuple[int, ...]
    moves: tuple[int, ...]
    total_us: tuple[int, ...]
    longest_us: tuple[int, ...]
    forfeits: tuple[Forfeit, ...]
    luck: Luck
    rated: bool
    """Whether it moves the ladder, which a match that does not count never does."""
    voided: bool
    replaced: bool
    no_contest: bool


def placing_of(outcome: Outcome, luck: Luck = ()) -> Placing:
    o = outcome
    moves, total_us, longest_us = zip(*o.clocks, strict=True)
    return Placing(
        o.position, o.setup.digest, o.round, o.deal, o.players, o.result.ranks, moves, total_us, longest_us,
        o.forfeits, luck, o.rated and o.counts, bool(o.voided), o.replaced, no_contest(o),
    )  # fmt: skip


class Unfinished(NamedTuple):
    """Where a score sheet stops."""

    awaited: str
    """What must come next, as part of a sentence."""
    lacks_draw: bool
    """Whether that is a roll or a draw. The last position then has one from the seed."""

    @property
    def sentence(self) -> str:
        return f"The match is not over: {self.awaited}."


class Record(NamedTuple):
    outcome: Outcome
    seed: str
    actions: bytes
    """Packed action codes."""
    checksum: str
    logs: tuple[BotLog, ...] = ()
    tournament_name: str = ""
    """A label that travels with exports. The checksum leaves it out."""
    sealed: bool = False
    """Whether something unfinished, here or where it was exported, could still play its deal."""
    luck: Luck = ()
    """Only on the way to the log, if its plan is luck-adjusted. The checksum leaves it out."""
    private: bool = False
    """Whether its tournament is private. Like `sealed`, it travels with exports, outside the checksum."""
    from_match: str = ""
    from_step: int = 0
    """If it was played on from a replay: that match, whose players made this many of its first actions."""
    written_deal: str = ""
    """As `deal_json` gives it. The seed gives whatever luck it leaves out."""
    unfinished: Unfinished | None = None
    """Only from a score sheet that stops early. Such a record can be shown, but `check_record` refuses it."""

    def start(self) -> State:
        """The match as set up."""
        return self.outcome.setup.start(self.seed, self.written_deal)

    def withheld(self) -> "Record":
        """What is left of it for a reader to whom it is sealed."""
        return Record(self.outcome, "", b"", "", sealed=True, private=self.private)


def make_record(
    outcome: Outcome, seed: str, actions: bytes, logs: tuple[BotLog, ...] = (), written_deal: str = ""
) -> Record:
    if written_deal:
        outcome = outcome._replace(written=True, rated=False)
    digest = checksum(outcome, seed, actions, written_deal)
    return Record(outcome, seed, actions, digest, logs, written_deal=written_deal)


def format_for(written_deal: str) -> int:
    return 2 if written_deal else 1


def checksum(outcome: Outcome, seed: str, actions: bytes, written_deal: str = "") -> str:
    """As docs/records.md specifies. It proves consistency, not authorship."""
    o = outcome
    header: tuple[object, ...] = (
        format_for(written_deal), o.id, o.setup.digest, seed, o.players, o.forfeits, o.result, o.clocks,
        o.played_at, o.rated, o.tournament, o.round, o.deal,
    )  # fmt: skip
    if written_deal:
        header += (written_deal,)
    return sha256(b"%b\n%b" % (_ascii_json(header), actions)).hexdigest()[:32]


def _ascii_json(value: object) -> bytes:
    """As `compact_json` gives it. msgspec cannot escape, but is several times as quick for the rest."""
    with suppress(TypeError, UnicodeError):
        if (text := msgspec.json.encode(value)).isascii() and b"\x7f" not in text:
            return text
    return compact_json(value).encode()


def forfeit_of(seat: int, forfeits: Sequence[Forfeit]) -> Forfeit | None:
    return next((forfeit for forfeit in forfeits if forfeit.seat == seat), None)


def ends_by_forfeit(players: int, forfeits: Sequence[Forfeit]) -> bool:
    """While two seats remain the match goes on, with `STAND_IN` in the others."""
    return bool(forfeits) and players - len(forfeits) < 2


def no_contest(outcome: Outcome) -> bool:
    """Whether all seats but one forfeited, and that one could not even start. Then nobody has won.

    That seat's clock has no move, yet has the time that its start took. The ranks are the usual ones for the
    forfeits, so that the record verifies, and a schedule pairs by it, like any other.
    """
    return bool(outcome.forfeits) and nobody_played(outcome.forfeits, outcome.result.ranks, outcome.clocks)


def nobody_played(forfeits: Sequence[Forfeit], ranks: Sequence[int], clocks: Sequence[Clock]) -> bool:
    """`no_contest`, from the parts of an outcome."""
    if not ends_by_forfeit(len(ranks), forfeits):
        return False
    clock = clocks[ranks.index(1)]
    by_bots = all(forfeit.reason not in ("resigned", "abandoned") for forfeit in forfeits)
    return by_bots and not clock.moves and clock.total_us > 0


def result_of(state: State, forfeits: Sequence[Forfeit] = ()) -> Result:
    """The result of a match that is over. A seat that forfeits ranks below all that were still playing."""
    ranks, scores = state.ranks(), tuple(state.scores())
    if not forfeits:
        return Result(tuple(ranks), scores, state.ending())
    players = len(ranks)
    out = {forfeit.seat: players - order for order, forfeit in enumerate(forfeits)}
    staying = [rank for seat, rank in enumerate(ranks) if seat not in out]
    final = (out.get(seat) or 1 + sum(other < rank for other in staying) for seat, rank in enumerate(ranks))
    return Result(tuple(final), scores, "forfeit" if ends_by_forfeit(players, forfeits) else state.ending())
