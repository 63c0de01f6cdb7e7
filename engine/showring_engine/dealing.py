"""Written deals: a match's luck in the game's own words, such as `{"rolls": [8, 1, 7]}`.

A deal has a list for each of the game's *piles*. A game's `Dealer` fills up what is written from the seed,
and starts a match from the whole. Score sheets need no more of a game than that, and a count of its draws.
"""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from showring_engine.chance import Chance
from showring_engine.errors import InputError, quoted
from showring_engine.game import Json, State
from showring_engine.names import tidy_keys

Deal = dict[str, list[Any]]
"""The pieces of each pile, in the order that they are laid out or drawn."""

MAX_DEAL_BYTES = 64 << 10


class Pile(NamedTuple):
    """One source of luck, such as a deck, a die or the tiles that are laid out."""

    name: str
    read: Callable[[str], str | int]
    """The piece for a word in any letter case. Raises `InputError`, saying what is possible."""
    help: str
    """What to write, in a few words that can follow "write"."""
    set_up: int
    """How many of its pieces are laid out before play."""
    most: int
    verb: str = ""
    """If it is drawn from during play, the one word that marks such a draw on a score sheet."""
    opens_turn: bool = False
    """Whether a draw belongs to the seat that acts next, and not to the action that led to it."""
    face_down: bool = False
    """Whether a piece may stay unnamed, as None."""


class DealFault(InputError):
    """A piece of a written deal is impossible. `place` counts from 0."""

    def __init__(self, pile: str, place: int, cause: str) -> None:
        super().__init__(pile, place, cause)
        self.pile = pile
        self.place = place
        self.cause = cause

    def __str__(self) -> str:
        return f"item {self.place + 1} of the written deal's {self.pile}: {self.cause}"


class Dealer:
    """What a game needs for written deals. `Game.dealer` makes one."""

    piles: tuple[Pile, ...]
    implied: tuple[str, ...] = ()
    """Actions that only decline to do something, which a score sheet may leave out."""

    def fill(self, seed: str, written: Deal) -> Deal:
        """The whole deal that begins as written. With nothing written, it is that of `Rules.start(seed)`.

        Every pile is in `written`, and each piece has been read. Raises `DealFault`, as `Stock` does.
        """
        raise NotImplementedError

    def start(self, whole: Deal) -> State:
        """A match as set up, with all its luck from a deal that `fill` gave."""
        raise NotImplementedError

    def drawn(self, state: State) -> dict[str, int]:
        """For each pile with a verb, how many of its pieces have come out so far, the set-up's included."""
        raise NotImplementedError

    def reveal(self, written: Deal, seat: int, action: int) -> tuple[str, int, str] | None:
        """The pile, place and name of an unnamed piece that this seat shows by this action, if any."""
        return None

    def components(self, written: Deal) -> Json | None:
        """The components, if this set-up lays them all out, so that their owner need not type them twice."""
        return None


class Stock:
    """Pieces of which the box has only so many, in the seed's order. Those of one `kind` are alike."""

    def __init__(self, noun: str, pieces: Sequence[Any], kind: Callable[[Any], Hashable] = str) -> None:
        self._noun = noun
        self._pieces = pieces
        self._kind = kind
        self._held = Counter(map(kind, pieces))
        self._taken: Counter[Hashable] = Counter()

    def take(self, written: Deal, *piles: str) -> None:
        """Take out the named pieces of these piles. Raises `DealFault` for one that is not left."""
        for pile in piles:
            for place, piece in enumerate(written[pile]):
                if piece is not None:
                    kind = self._kind(piece)
                    if self._taken[kind] == self._held[kind]:
                        raise DealFault(pile, place, self._lack(piece, self._held[kind]))
                    self._taken[kind] += 1

    def rest(self, seed: str) -> list[Any]:
        """The pieces that are left. If any was taken they are shuffled again, or its kind would come late."""
        owed, left = self._taken.copy(), []
        for piece in self._pieces:
            owed[self._kind(piece)] -= 1
            if owed[self._kind(piece)] < 0:
                left.append(piece)
        if self._taken:
            Chance(seed, f"{self._noun}s left").shuffle(left)
        return left

    def _lack(self, piece: object, held: int) -> str:
        left = sorted(map(str, self._held - self._taken))
        listed = ", ".join(left[:50]) + (", ..." if len(left) > 50 else "")
        named = f"{self._noun} {quoted(piece)}"
        faults = f"the box has no {named}", f"the {named} has come out already"
        fault = faults[held] if held < 2 else f"the box has only {held} of the {named}"
        return f"{fault}; what is left is {listed or 'nothing'}"


def deal_json(typed: object) -> str:
    """A written deal as records keep it: JSON with sorted keys and no spaces, or nothing for none."""
    if typed is None:
        return ""
    if not isinstance(typed, Mapping):
        raise InputError(f'a written deal is like {{"rolls": [8, 1, 7]}}, not {quoted(typed)}')
    try:
        text = json.dumps(dict(typed), sort_keys=True, separators=(",", ":")) if typed else ""
    except (TypeError, ValueError, RecursionError):
        raise InputError("a written deal holds only lists of texts and whole numbers") from None
    if len(text) > MAX_DEAL_BYTES:
        raise InputError(f"the written deal is larger than the limit of {MAX_DEAL_BYTES >> 10} KiB")
    return text


def read_deal(dealer: Dealer, typed: Mapping[str, object]) -> Deal:
    """A written deal with every pile, and each piece in the game's own spelling."""
    given = tidy_keys(typed, [pile.name for pile in dealer.piles], "key of a written deal")
    deal: Deal = {}
    for pile in dealer.piles:
        words = given.get(pile.name, [])
        if not isinstance(words, list):
            raise InputError(f"the written deal's {pile.name} must be a list: {pile.help}")
        deal[pile.name] = [read_piece(pile, place, word) for place, word in enumerate(words)]
    return deal


def read_piece(pile: Pile, place: int, word: object) -> str | int | None:
    """The piece that a word names at this place of a pile, or a `DealFault`."""
    if place >= pile.most:
        raise DealFault(pile.name, place, f"there can be no more {pile.name} than {pile.most}")
    if word is None and pile.face_down:
        return None
    if not isinstance(word, str | int) or isinstance(word, bool):
        fault = "this one cannot stay unnamed" if word is None else f"{quoted(word)} is no piece"
        raise DealFault(pile.name, place, f"{fault}; write {pile.help}")
    try:
        return pile.read(str(word).strip())
    except InputError as error:
        raise DealFault(pile.name, place, str(error)) from None
