"""What the referee tells a fork server about one bot."""

from collections.abc import Sequence
from typing import NamedTuple


class Access(NamedTuple):
    """What a sandbox lets a bot use, besides its scratch folder. A folder stands for all below it."""

    readable: Sequence[str]
    listable: Sequence[str]
    writable: Sequence[str]
    landlock: int
    """The version of Landlock's interface to use."""


class Launch(NamedTuple):
    """How to start a bot. It holds no seed and no token."""

    command: Sequence[str]
    """Empty for a Python bot that is forked."""
    script: str
    """A Python bot's file."""
    folder: str
    environment: dict[str, str]
    """The bot's own variables, which win over those that every bot has."""
    memory_mb: int
    greeting: str
    """The `hello` line."""
    samples: bool
    """Whether a Python bot seems to call `turn.sample()`, so that the engine is worth loading for it."""
    threads: int
    """The most that all its processes may have together."""
    cores: int
    """How many they share, on its own turn. With 0 they have every core, all the time."""
    sandbox: Access | None

    @property
    def roams(self) -> bool:
        """Whether it is kept to a core only once it starts a second thread or process.

        One thread cannot use two cores, and the system places it better than we can. Other runtimes size
        themselves by their cores as they start, so only a Python bot roams.
        """
        return self.cores == 1 and bool(self.script)
