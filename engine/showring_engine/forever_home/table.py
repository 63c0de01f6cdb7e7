"""A position: everything on the table, as numbers. Breeds and cards are numbered as in the components."""

from typing import Final

from mypy_extensions import i64

from showring_engine.chance import Chance
from showring_engine.forever_home.box import Box
from showring_engine.forever_home.homes import HOMES, HomeCard
from showring_engine.forever_home.shelter import BREEDS, Shelter
from showring_engine.forever_home.tallies import one_dog

DRAFTING: Final = 0
ACTING: Final = 1
COMPLETING: Final = 2
REHOMING: Final = 3
OVER: Final = 4
PHASES: Final = ("draft", "action", "complete", "rehome", "over")

DEALT: Final = 2
DRAFTED: Final = 2
UNCOUNTED: Final = -1


class Player:
    """All that changes only when a card is completed is replaced, never edited, so clones can share it."""

    def __init__(
        self, shelter: Shelter, hand: list[int], completed: list[int], rehomed: list[int], tallies: list[int]
    ) -> None:
        self.shelter = shelter
        self.hand = hand
        self.completed = completed
        self.rehomed = rehomed
        """Each dog as `HOMES * breed + home`, in order of arrival."""
        self.tallies = tallies
        """The same dogs, as a tally for each home."""
        self.dealt: i64 = 0
        """How many cards at the front of the hand only their owner has seen."""
        self.unnamed: i64 = 0
        """How many more were dealt, which a written deal does not name. They take room, and never match."""
        self.banked: i64 = UNCOUNTED
        """The points for cards and homes, kept from when they were last counted until they change."""

    def clone(self) -> "Player":
        twin = Player(self.shelter.clone(), self.hand.copy(), self.completed, self.rehomed, self.tallies)
        twin.dealt = self.dealt
        twin.unnamed = self.unnamed
        twin.banked = self.banked
        return twin

    def cards_held(self) -> i64:
        return i64(len(self.hand)) + self.unnamed

    def complete(self, card: i64) -> None:
        self.banked = UNCOUNTED
        self.completed = self.completed.copy()
        self.completed.append(card)

    def house(self, breed: i64, home: i64) -> None:
        self.banked = UNCOUNTED
        self.rehomed = self.rehomed.copy()
        self.rehomed.append(HOMES * breed + home)
        self.tallies = self.tallies.copy()
        self.tallies[home] += one_dog(breed)


def new_player(hand: list[int], dealt: i64) -> Player:
    player = Player(Shelter(0, 0, 0), hand, [], [], [0] * HOMES)
    player.dealt = dealt
    return player


class Table:
    def __init__(
        self,
        box: Box,
        commended: list[int],
        home_cards: list[HomeCard],
        players: list[Player],
        dogs: list[int],
        cards: list[int],
        pool: list[int],
    ) -> None:
        self.box = box
        self.commended = commended
        """The breed in each of the seven commendation boxes."""
        self.home_cards = home_cards
        self.players = players
        self.dogs = dogs
        self.cards = cards
        self.pool = pool
        # Clones share the pool, the bag and the deck. Draws count down, from the end of the list.
        self.bag: list[int] = pool
        self.deck: list[int] = pool
        self.bag_size: i64 = 0
        self.deck_size: i64 = 0
        self.phase: i64 = DRAFTING
        self.round: i64 = 0
        self.seat: i64 = 0
        self.actions_left: i64 = 0
        self.ending = ""
        self.graduating: i64 = 0
        """While rehoming, the cells of the pattern's dogs that are still in the shelter."""
        self.graduates_left: i64 = 0

    def stock(self, bag: list[int], deck: list[int]) -> None:
        """Fill the bag and the deck. The last of each is drawn first."""
        self.bag, self.bag_size = bag, len(bag)
        self.deck, self.deck_size = deck, len(deck)

    def clone(self) -> "Table":
        players = [player.clone() for player in self.players]
        twin = Table(
            self.box, self.commended, self.home_cards, players, self.dogs.copy(), self.cards.copy(), self.pool
        )
        twin.bag, twin.bag_size = self.bag, self.bag_size
        twin.deck, twin.deck_size = self.deck, self.deck_size
        twin.phase = self.phase
        twin.round = self.round
        twin.seat = self.seat
        twin.actions_left = self.actions_left
        twin.ending = self.ending
        twin.graduating = self.graduating
        twin.graduates_left = self.graduates_left
        return twin


def set_up(box: Box, seed: str) -> Table:
    """The table as a seed deals it. Records depend on these streams and on the order of the draws."""
    commended = _shuffled(seed, "commendations", list(range(BREEDS)))
    choice = Chance(seed, "homes")
    home_cards = [cards[choice.below(len(cards))] for cards in box.home_cards]
    deck = _shuffled(seed, "deck", list(range(len(box.cards))))
    bag = _shuffled(seed, "bag", [breed for breed in range(BREEDS) for _ in range(box.dogs_per_breed)])
    deck.reverse()
    bag.reverse()
    cards, dogs = _draw(deck, box.slots), _draw(bag, box.slots)
    players = [new_player(_draw(deck, DEALT), DEALT) for _ in range(box.players)]
    table = Table(box, commended, home_cards, players, dogs, cards, _draw(bag, DRAFTED * box.players))
    table.stock(bag, deck)
    return table


def _shuffled(seed: str, purpose: str, items: list[int]) -> list[int]:
    Chance(seed, purpose).shuffle(items)
    return items


def _draw(pile: list[int], number: int) -> list[int]:
    return [pile.pop() for _ in range(number)]
