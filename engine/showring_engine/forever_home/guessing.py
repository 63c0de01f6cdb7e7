"""Guessing what a seat cannot see: the bag's order, the deck's, and the cards dealt to others."""

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.errors import InputError
from showring_engine.forever_home.shelter import NONE
from showring_engine.forever_home.table import COMPLETING, REHOMING, Table


def guess_secrets(table: Table, seat: i64, rng: Rng) -> None:
    """Deal the secrets afresh. They are sorted first, so that how they lay has no effect."""
    bag = _sorted(table.bag[: table.bag_size], len(table.box.breeds))
    unseen = table.deck[: table.deck_size]
    holders: list[int] = []
    for other in range(table.box.players):
        if other != seat:
            player = table.players[other]
            for place in range(player.dealt):
                holders.append(other)
                if player.hand[place] != NONE:
                    unseen.append(player.hand[place])
    unseen = _sorted(unseen, len(table.box.cards))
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


def _sorted(items: list[int], kinds: i64) -> list[int]:
    counts = [0] * kinds
    for item in items:
        counts[item] += 1
    ordered: list[int] = []
    for kind in range(len(counts)):
        for _ in range(counts[kind]):
            ordered.append(kind)
    return ordered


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
