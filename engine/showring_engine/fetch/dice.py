"""The eight-sided die. A roll depends on the turn alone, so clones of a match can share their die."""

from typing import final

from mypy_extensions import i64

from showring_engine.chance import Rng, stream


class Die:
    def roll(self, turn: i64) -> i64:
        """From 1 to 8, for a turn counted from 0."""
        raise NotImplementedError


@final
class SeededDie(Die):
    """The numbers of `Chance(seed, "dice").below(8)`, plus 1. A bound of 8 passes over no pair of bytes."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._bytes = b""

    def roll(self, turn: i64) -> i64:
        low_byte = 2 * turn + 1
        if low_byte >= len(self._bytes):
            self._bytes = stream(self._seed, "dice", 2 * low_byte + 400)
        return 1 + (i64(self._bytes[low_byte]) & 7)


@final
class WrittenDie(Die):
    """The rolls of a written deal, which has one for every turn that there can be."""

    def __init__(self, rolls: bytes) -> None:
        self._rolls = rolls

    def roll(self, turn: i64) -> i64:
        return self._rolls[turn]


@final
class GuessedDie(Die):
    """Made-up rolls for a sampled state: a quick hash of the turn, which stays under 2**63."""

    def __init__(self, rng: Rng) -> None:
        self._key = rng.below(1 << 30)

    def roll(self, turn: i64) -> i64:
        mixed = (self._key + turn * 0x9E3779B9) & 0xFFFFFFFF
        mixed = (mixed ^ mixed >> 16) * 0x45D9F3B & 0xFFFFFFFF
        mixed = (mixed ^ mixed >> 16) * 0x45D9F3B & 0xFFFFFFFF
        return 1 + (mixed >> 29)
