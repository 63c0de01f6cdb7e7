"""A live match as the log keeps it. Times are in microseconds since 1970."""

import json
import time
from typing import NamedTuple

import msgspec

from showring.records.model import Clock, Forfeit, Player, compact_json
from showring_engine.errors import InputError
from showring_engine.setups import Setup

FORMAT = 3
SECOND = 1_000_000
INVITED = "invited "


def now() -> int:
    return time.time_ns() // 1000


class SeatHolder(NamedTuple):
    """Who has a seat: a built-in bot, or the client whose token has this digest.

    Until an invited seat is claimed, the digest is its invitation's, after `INVITED`.
    """

    name: str
    version: str
    bot: str
    token_digest: str

    @property
    def player(self) -> Player:
        return Player(self.name, self.version, remote=not self.bot)


class MatchConfig(NamedTuple):
    """All that is fixed when a match is made, but for the claiming of invited seats."""

    setup: Setup
    id: str
    request: str
    """A digest of the request's id."""
    request_digest: str
    """A digest of what the request asked for."""
    seed: str
    salt: str
    """With the request's id, which is not kept, it gives the seats' tokens."""
    holders: tuple[SeatHolder, ...]
    """By seat."""
    seats: tuple[int, ...]
    """The seat of each player, in the request's order."""
    idle_seconds: int
    rated: bool
    started: int
    own_seed: bool = False
    """Whether the seed is known to be no secret of any match but this one and its branches."""
    from_match: str = ""
    from_step: int = 0
    """A branch began after this many of the actions of `from_match`."""
    seals_after: int = 0
    """The log position of the public record whose seed this match has, or 0 if its seed is a secret."""
    round: int = 0
    deal: int = 0
    """Those of a branch's parent, by which its record is sealed if a tournament plays that deal again."""
    played_on_from: str = ""
    played_on_at: int = 0
    """The finished match, and its step, from which this one or its parent was played on."""
    written_deal: str = ""


class Situation(NamedTuple):
    step: int
    to_act: int | None
    forfeits: tuple[Forfeit, ...]
    clocks: tuple[Clock, ...]
    asked: int
    """When the seat to act was asked, or when the match ended."""
    aborted: bool = False


class MatchProgress(NamedTuple):
    revision: int
    """It rises by one with each action or forfeit. Of two changes to one revision, the store takes one."""
    due: int
    """When any engine service should step in, if nothing has changed by then."""
    situation: Situation
    actions: bytes
    logged: bool = False
    """Whether it is closed: its record is in the log, or it was aborted and has none."""


class Running(NamedTuple):
    config: MatchConfig
    progress: MatchProgress


def config_json(config: MatchConfig) -> str:
    fields = config._asdict() | {"format": FORMAT}
    del fields["setup"]
    if not config.written_deal:
        del fields["written_deal"]
    return compact_json(fields)


def read_config(setup: Setup, text: str) -> MatchConfig:
    fields = json.loads(text)
    if fields.pop("format") > FORMAT:
        raise InputError("this live match was made by a newer Showring; upgrade this one")
    return msgspec.convert(tuple(MatchConfig(setup, **fields)), MatchConfig)


read_situation = msgspec.json.Decoder(Situation).decode
