"""Written deals of Forever Home: its boxes and homes, and its cards and dogs in the order drawn."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from showring_engine.dealing import Deal, Dealer, DealFault, Pile, Stock
from showring_engine.forever_home import codes
from showring_engine.forever_home.homes import KINDS
from showring_engine.forever_home.notation import Names
from showring_engine.forever_home.scoring import COMMENDATIONS
from showring_engine.forever_home.shelter import BREEDS
from showring_engine.forever_home.state import ForeverHomeState, table_of
from showring_engine.forever_home.table import DEALT, DRAFTED, Table, new_player
from showring_engine.game import Rules, State

_BOXES = "the breeds in the commendation boxes: training 3 and 1, rehomed 3, 2 and 1, across 3 and 1"
_HANDS = "the two cards of each seat in turn, with ? for one that is face down"


class ForeverHomeDealer(Dealer):
    implied = ("done",)

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._box = box = table_of(rules.start("")).box
        self._homes = {card.id: (home, card) for home, cards in enumerate(box.home_cards) for card in cards}
        self._dealt = DEALT * box.players
        self._drafted = DRAFTED * box.players
        self._most_cards = len(box.cards) - self._dealt
        self._most_dogs = BREEDS * box.dogs_per_breed - self._drafted
        breed, card = _reader("breed", box.breeds), _reader("card", list(box.card_numbers))
        self.piles = (
            Pile("boxes", breed, _BOXES, BREEDS, BREEDS),
            Pile("homes", _reader("home card", list(self._homes)), "the four home cards", 4, 4),
            Pile("cards", card, "the id of each card that is turned up", box.slots, self._most_cards, "deck"),
            Pile("dogs", breed, "the breed of each dog that is put out", box.slots, self._most_dogs, "bag"),
            Pile("hands", card, _HANDS, self._dealt, self._dealt, face_down=True),
            Pile("pool", breed, "the breed of each dog to be drafted", self._drafted, self._drafted),
        )

    def fill(self, seed: str, written: Deal) -> Deal:
        seeded, slots = self._rules.start(seed).full_view(), self._box.slots
        hands = [card for player in seeded["players"] for card in player["hand"]]
        boxes = Stock("marker", [breed for kind in COMMENDATIONS for breed in seeded["commendations"][kind]])
        cards = Stock("card", seeded["cards"] + hands + seeded["deck"])
        dogs = Stock("dog", seeded["dogs"] + seeded["pool"] + seeded["bag"])
        boxes.take(written, "boxes")
        cards.take(written, "hands", "cards")
        dogs.take(written, "pool", "dogs")
        deck, bag = iter(cards.rest(seed)), iter(dogs.rest(seed))
        face_up, put_out = _filled(written["cards"], slots, deck), _filled(written["dogs"], slots, bag)
        return {
            "boxes": written["boxes"] + boxes.rest(seed),
            "homes": self._home_cards(written["homes"], seeded["home_cards"]),
            "hands": _filled(written["hands"], self._dealt, deck),
            "cards": _filled(face_up, self._most_cards, deck),
            "pool": _filled(written["pool"], self._drafted, bag),
            "dogs": _filled(put_out, self._most_dogs, bag),
        }

    def _home_cards(self, written: list[str], seeded: dict[str, str]) -> list[str]:
        chosen: dict[str, str] = {}
        for place, card in enumerate(written):
            kind = KINDS[self._homes[card][0]]
            if kind in chosen:
                fault = f"{chosen[kind]} and {card} are both for {kind}; write one each of {', '.join(KINDS)}"
                raise DealFault("homes", place, fault)
            chosen[kind] = card
        return [chosen.get(kind, seeded[kind]) for kind in KINDS]

    def start(self, whole: Deal) -> State:
        box, players = self._box, []
        boxes, dogs, pool = (list(map(box.breeds.index, whole[pile])) for pile in ("boxes", "dogs", "pool"))
        cards = [box.card_numbers[card] for card in whole["cards"]]
        for first in range(0, self._dealt, DEALT):
            hand = [box.card_numbers[card] for card in filter(None, whole["hands"][first : first + DEALT])]
            players.append(new_player(hand, len(hand)))
            players[-1].unnamed = DEALT - len(hand)
        homes = [self._homes[card][1] for card in whole["homes"]]
        table = Table(box, boxes, homes, players, dogs[: box.slots], cards[: box.slots], pool)
        table.stock(dogs[box.slots :][::-1], cards[box.slots :][::-1])
        return ForeverHomeState(self._rules, table, 0)

    def drawn(self, state: State) -> dict[str, int]:
        table = table_of(state)
        return {"cards": self._most_cards - table.deck_size, "dogs": self._most_dogs - table.bag_size}

    def reveal(self, written: Deal, seat: int, action: int) -> tuple[str, int, str] | None:
        own = written["hands"][DEALT * seat : DEALT * (seat + 1)]
        if action < codes.COMPLETE or None not in own:
            return None
        card = self._box.cards[codes.card_cell_and_shape(self._box, action)[0]].id
        if card in written["hands"] or card in written["cards"]:
            return None
        return "hands", DEALT * seat + own.index(None), card


def _reader(kind: str, names: list[str]) -> Callable[[str], str]:
    finder, exact = Names(kind, names), set(names)
    return lambda word: word if word in exact else names[finder.read(word)]


def _filled(pieces: list[Any], length: int, more: Iterator[Any]) -> list[Any]:
    return [*pieces, *islice(more, max(0, length - len(pieces)))]
