"""A roster that is edited at random, with few names, so that namesakes are common."""

import csv
import random

NAMES = ("Bo Chen", "Bo Chen", "bo chen", "Bo Chen-2", "Ann Lee", "Zoë Núñez")


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


class Rosters:
    def __init__(self, seed, path):
        self._rng, self._path = random.Random(seed), path
        self._unused = [str(number) for number in self._rng.sample(range(100, 1000), 200)]
        self.listed, self._left = {}, []

    def edit(self):
        """Add, drop, take back and rename people, give and take aliases, and shuffle the rows."""
        rng, listed = self._rng, self.listed
        for key in list(listed):
            if rng.random() < 0.2:
                del listed[key]
                self._left.append(key)
            elif rng.random() < 0.4:
                listed[key] = self._details(key)
        if self._left and rng.random() < 0.4:
            self._unused.append(self._left.pop(0))
        for _ in range(rng.randint(1, 2)):
            key = self._unused.pop()
            listed[key] = self._details(key)
        lines = [f"{key},{name},{alias}" for key, (name, alias) in listed.items()]
        rng.shuffle(lines)
        self._path.write_text("\n".join(["id,name,alias", *lines]), "utf-8")

    def _details(self, key):
        alias = f"dog{self._rng.getrandbits(40):x}" if self._rng.random() < 0.25 else ""
        return self._rng.choice(NAMES), alias
