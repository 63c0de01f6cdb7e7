"""What a tournament is, as plain frozen data."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from showring.records.model import Player
from showring_engine.setups import Setup

FORMATS = ("round-robin", "gauntlet", "swiss", "knockout", "duel")
HELPERS = ("all", "simple", "none")


class BotKind(Enum):
    """Where a bot is found. Each value is how the stored spec of such a bot starts."""

    FILE = "/"
    """By its absolute path, which on Windows starts with a drive or a share instead."""
    COMMAND = "exec:"
    REMOTE = "grpc:"
    SERVER = "hosted:"
    """By name, in a server's bots folder."""
    STORED = "stored:"
    """In the store alone: an upload, or a version that was asked for by name."""
    CONNECTED = "connected:"
    """On its author's machine, from which it dials in to a server."""
    FUNCTION = "function:"
    """In the Python program that entered it."""
    BUILT_IN = ""

    @classmethod
    def of(cls, spec: str) -> "BotKind":
        if spec[1:3] == ":\\" or spec.startswith("\\\\"):
            return cls.FILE
        return next(kind for kind in cls if spec.startswith(kind.value))


@dataclass(frozen=True)
class Entrant:
    """A bot in a tournament. Its name is unique there."""

    name: str
    spec: str
    version: str
    remote: bool = False
    package: str = ""
    """The digest of its stored files. Empty if it has none, as a built-in bot or one of release 0.1.0."""
    params: str = ""
    """The parameters that followed its spec, as JSON. With any, its version ends in `+` and their hash."""
    own_deals: bool = False
    """Whether each of its matches has a deal of its own, because it could remember one from another seat."""
    joined_after: int = 0
    """How many bots came before it, if it was added after play began. Its tables then get new deals."""

    @property
    def code_version(self) -> str:
        return self.version.partition("+")[0]

    @property
    def kind(self) -> BotKind:
        return BotKind.of(self.spec)

    @property
    def is_built_in(self) -> bool:
        return self.kind is BotKind.BUILT_IN

    @property
    def is_named_by_file(self) -> bool:
        """Whether it was entered by its file, its folder or its command."""
        return self.kind in (BotKind.FILE, BotKind.COMMAND)

    @property
    def is_local(self) -> bool:
        """Whether its spec means something only on the host that entered it, as a path or an address does."""
        return self.is_named_by_file or self.kind is BotKind.REMOTE

    @property
    def is_hosted(self) -> bool:
        """Whether it is in a server's bots folder."""
        return self.kind is BotKind.SERVER

    @property
    def dials_in(self) -> bool:
        return self.kind is BotKind.CONNECTED

    @property
    def needs_server(self) -> bool:
        return self.is_hosted or self.dials_in

    @property
    def player(self) -> Player:
        return Player(self.name, self.version, self.remote)


class BotPath(NamedTuple):
    """One bot's file or folder, for a caller that has already looked through a folder of them."""

    name: str
    path: Path
    fixed: bool = False
    """Whether the name is kept as a given one is, rather than numbered if it is taken."""
    in_class: bool = False
    """Whether it is one of a class's, and so may have nothing but what is its own."""


class Function(NamedTuple):
    """A function of the calling program. With no `name` it has its entrant's, numbered if that is taken."""

    name: str
    entrant: Entrant


@dataclass(frozen=True)
class BotLimits:
    """What each bot outside the engine may use. Times are in seconds."""

    move_time: float = 1.0
    time_bank: float = 0.0
    startup_time: float = 10.0
    memory_mb: int = 1024
    sandbox: bool | None = None
    """True insists on it. With None, the host that plays decides, as `referee/containment.py` says."""
    cores: int = 1
    """How many its threads and processes share, on its own turn. With 0 it has all, all the time."""
    helpers: str = ""
    """Which built-in bots it may ask for a move: all, simple or none. Empty is all, unless it is graded."""


@dataclass(frozen=True)
class Plan:
    """How a tournament is laid out."""

    format: str = "round-robin"
    deals: int = 50
    """For each table. In a duel, the most that may be played."""
    tables: int = 0
    """The size of a round robin's or gauntlet's balanced sample. 0 plays every table."""
    rounds: int = 0
    """Of a Swiss. 0 picks enough for the number of bots."""
    tiebreak_deals: int = 10
    """The most extra deals that a tied knockout table plays."""
    elo0: float = 0.0
    elo1: float = 20.0
    baselines: int = 0
    """In a gauntlet, how many of the first entrants are baselines, which are all that the others meet."""
    unrated: bool = False
    """Whether its matches stay off the ladder."""
    luck_adjusted: bool = False
    """Whether each match's luck is stored with it, for a duel's test or an open league's ratings."""

    @property
    def is_adjusted_duel(self) -> bool:
        return self.luck_adjusted and self.format == "duel"


@dataclass(frozen=True)
class Spec:
    """Everything that decides a tournament's matches."""

    setup: Setup
    entrants: tuple[Entrant, ...]
    plan: Plan
    limits: BotLimits
    seed: str
    """Never published. It is empty in a tournament read through the public API."""
    tables: tuple[tuple[int, ...], ...] = ()
    """Only in a league's round, whose tables are chosen for it: indices into the entrants."""


class State(StrEnum):
    """How a tournament stands."""

    RUNNING = auto()
    INTERRUPTED = auto()
    CANCELLED = auto()
    FAILED = auto()
    COMPLETE = auto()
    IMPORTED = auto()
    """Its matches came from an export, so it has no schedule."""


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    """Empty if it has none."""
    spec: Spec
    state: State
    planned: int
    """For a duel or a knockout, the current estimate."""
    played: int
    created_at: int
    note: str = ""
    """Why it failed, what it waits for, or how a duel stands."""
    on_server: bool = False
    """Whether the tournament service runs it, rather than an embedded command."""
    revision: int = 0
    """How often it has been saved, so that a stale writer can be told from a current one."""
    ruling: int = 0
    """The newest ruling on its matches. What was worked out from them holds until this changes."""
    replays: int = 0
    """How often rulings have changed which of its matches are to be played again."""
    league: str = ""
    """The id of the league whose round it is. Such a tournament is not listed with the others."""
    league_round: int = 0
    private: bool = False
    """Whether only the operator sees it, and if it is a league's round, that league's entrants."""

    @property
    def label(self) -> str:
        return self.name or self.id[:8]

    @property
    def sealed(self) -> bool:
        """Whether its deals may still be played, so that seeds and actions are withheld."""
        return self.state not in (State.COMPLETE, State.IMPORTED)


class Table(NamedTuple):
    """Some bots, to play each of a run of deals in every rotation of the seats."""

    round: int
    bots: tuple[int, ...]
    """Indices into the entrants, one for each seat. Only a duel repeats one."""
    deals: range


class Progress(NamedTuple):
    """A coordinator's report on the revision that it is running."""

    tournament: str
    revision: int
    state: State
    planned: int
    note: str
