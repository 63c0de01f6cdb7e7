"""Guessing what a seat cannot see: the bag's order, the deck's, and the cards dealt to others."""

from typing import Final

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.errors import InputError
from showring_engine.forever_home import codes
from showring_engine.forever_home.shelter import BREEDS, NONE
from showring_engine.forever_home.table import COMPLETING, REHOMING, Table

_MOST_DRAWS: Final = 6


def guess_secrets(table: Table, seat: i64, rng: Rng) -> None:
    """Deal the secrets afresh. They are sorted first, so that how they lay has no effect."""
    bag = sorted(table.bag[: table.bag_size])
    unseen = table.deck[: table.deck_size]
    holders: list[int] = []
    for other in range(table.box.players):
        if other != seat:
            player = table.players[other]
            for place in range(player.dealt):
                holders.append(other)
                if player.hand[place] != NONE:
                    unseen.append(player.hand[place])
    unseen.sort()
    rng.shuffle(bag)
    rng.shuffle(unseen)
    dealt = _Deal(table, holders, unseen).cards()
    for card in dealt:
        unseen.remove(card)
    for index, holder in enumerate(holders):
        table.players[holder].hand[index - holders.index(holder)] = dealt[index]
    if dealt:
        # Cards that were passed over would otherwise gather at one end of the deck.
        rng.shuffle(unseen)
    table.stock(bag, unseen)


def reshuffled(table: Table, count: i64, rng: Rng) -> list[Table]:
    """Copies whose bag and deck are each in a fair new order, which owes nothing to the old one.

    Two things steady a mean over them. All the box's pieces are shuffled, and then those not in the pile are
    dropped, so piles that differ by one piece differ in nothing else. And each seven copies share a shuffle,
    with every piece changed for the next kind each time, so every breed has its turn at each place.
    """
    box = table.box
    in_bag = _counted(table.bag[: table.bag_size], BREEDS)
    in_deck = _counted(table.deck[: table.deck_size], len(box.cards))
    dogs, cards = list(range(BREEDS * box.dogs_per_breed)), list(range(len(box.cards)))
    copies: list[Table] = []
    for number in range(count):
        if not number % BREEDS:
            rng.shuffle(dogs)
            rng.shuffle(cards)
        twin = table.clone()
        twin.stock(_pile(dogs, number, in_bag), _pile(cards, number, in_deck))
        copies.append(twin)
    return copies


def _pile(pieces: list[int], shift: i64, counts: list[int]) -> list[int]:
    """The kinds of those pieces that a pile with these counts holds. Pieces are numbered round the kinds."""
    kinds = i64(len(counts))
    pile: list[int] = []
    for each in pieces:
        piece: i64 = each
        kind = (piece + shift) % kinds
        if piece // kinds < i64(counts[kind]):
            pile.append(kind)
    return pile


def possible_draws(table: Table, action: i64, rng: Rng) -> list[tuple[float, Table]]:
    """For each dog or card that an action could turn up, its probability and a table where it comes next.

    Of a large deck, a fair sample stands for the whole.
    """
    takes_dog = codes.DOG <= action < codes.DRAFT
    if not takes_dog and not codes.CARD <= action < codes.REHOME:
        return []
    shuffled = reshuffled(table, 1, rng)[0]
    pile = shuffled.bag if takes_dog else shuffled.deck
    drawn = pile if takes_dog else pile[:_MOST_DRAWS]
    found: list[tuple[float, Table]] = []
    for piece in sorted(set(drawn)):
        twin, stacked = shuffled.clone(), pile.copy()
        stacked.remove(piece)
        stacked.append(piece)
        twin.stock(stacked if takes_dog else twin.bag, twin.deck if takes_dog else stacked)
        found.append((drawn.count(piece) / len(drawn), twin))
    return found


def _counted(items: list[int], kinds: i64) -> list[int]:
    counts = [0] * kinds
    for item in items:
        counts[item] += 1
    return counts


class _Deal:
    """Gives each hidden place in a hand a card that could be there. `holders` has the seat of each place."""

    def __init__(self, table: Table, holders: list[int], unseen: list[int]) -> None:
        self._table = table
        self._holders = holders
        self._unseen = unseen
        self._dealt = [NONE] * len(holders)

    def cards(self) -> list[int]:
        for place in range(len(self._holders)):
            if not self._fill(place, []):
                raise InputError("no deal of the hidden cards gives this view")
        return self._dealt

    def _fill(self, place: int, asked: list[int]) -> bool:
        """Take a free card, or else one from a place that can find itself another."""
        for card in self._unseen:
            if card not in self._dealt and self._could_hold(place, card):
                self._dealt[place] = card
                return True
        asked.append(place)
        for other, card in enumerate(self._dealt):
            wanted = card != NONE and other not in asked and self._could_hold(place, card)
            if wanted and self._fill(other, asked):
                self._dealt[place] = card
                return True
        return False

    def _could_hold(self, place: int, card: int) -> bool:
        table, seat = self._table, self._holders[place]
        player, cards = table.players[seat], table.box.cards
        if seat != table.seat or table.phase not in (COMPLETING, REHOMING):
            return not cards[card].matches(player.shelter)
        if table.phase == REHOMING or place != self._holders.index(seat):
            return True
        # This seat is completing a card, so one must match.
        return any(cards[held].matches(player.shelter) for held in [card, *player.hand[player.dealt :]])
