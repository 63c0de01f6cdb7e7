"""What entering and playing bots need of the match log, which keeps their files."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from showring.limits import BOT_PIECE_BYTES
from showring.tournaments.model import Entrant

_BATCH_BYTES = 2 * BOT_PIECE_BYTES
"""Fits in a message as base64, and keeps other writers waiting only briefly."""


class StoredBot(NamedTuple):
    """One version of a bot, under a name that it was entered by."""

    entrant: Entrant
    current: bool
    """Whether it is the version of that name which was entered last, leaving aside parameter variants."""
    stored_at: int


class PackageSource(Protocol):
    """Where a host gets a bot's files. What is not there raises `NotFound`."""

    def package(self, digest: str) -> str: ...

    def piece(self, digest: str) -> bytes: ...


class BotStore(PackageSource, Protocol):
    """A package describes a bot's files, whose contents are pieces. Each is kept once, by its SHA-256."""

    def lacking(self, digests: Sequence[str]) -> list[str]:
        """Those that are neither a stored piece nor a stored package."""

    def add_pieces(self, contents: Sequence[bytes]) -> list[str]:
        """Stores them in one transaction, and gives their digests."""

    def add_package(self, description: str) -> str:
        """Gives its digest. Raises `Conflict` if a piece of it is not stored."""

    def add_versions(self, entrants: Sequence[Entrant]) -> None:
        """List stored bots under their names, each as the current version unless it is a variant."""

    def versions(self) -> list[StoredBot]:
        """By name, and then the last entered first."""


def store_pieces(store: BotStore, contents: Iterable[bytes]) -> None:
    """Store pieces in batches, so that many small files take one transaction."""
    batch: list[bytes] = []
    size = 0
    for content in contents:
        if size + len(content) > _BATCH_BYTES:
            store.add_pieces(batch)
            batch = []
            size = 0
        batch.append(content)
        size += len(content)
    if batch:
        store.add_pieces(batch)
