"""The eight-sided die. A roll depends on the turn alone, so clones of a match can share their die."""

from typing import final

from mypy_extensions import i64

from showring_engine.chance import Chance, Rng


class Die:
    def roll(self, turn: i64) -> i64:
        """From 1 to 8, for a turn counted from 0."""
        raise NotImplementedError


@final
class SeededDie(Die):
    def __init__(self, seed: str) -> None:
        self._chance = Chance(seed, "dice")
        self._rolls: list[int] = []

    def roll(self, turn: i64) -> i64:
        while len(self._rolls) <= turn:
            self._rolls.append(1 + self._chance.below(8))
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
