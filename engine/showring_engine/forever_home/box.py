"""What every match under one set of rules shares: the components made ready for play, and the options."""

from mypy_extensions import i64

from showring_engine.forever_home.cells import Grid
from showring_engine.forever_home.homes import KINDS, HomeCard
from showring_engine.forever_home.patterns import Card
from showring_engine.game import Json


def slots_for(players: int) -> int:
    """How many dogs, and how many cards, lie face up."""
    return 5 if players >= 4 else 4


class Box:
    def __init__(self, players: int, options: Json, components: Json) -> None:
        self.made_from = [players, options, components]
        self.players: i64 = players
        self.slots: i64 = slots_for(players)
        self.max_rounds: i64 = options["max_rounds"]
        self.exact_graduation: bool = options["graduation"] == "exact"
        self.across_counts_dogs: bool = options["across_counts"] == "dogs"
        self.grid = Grid(components["shelter"]["columns"], components["shelter"]["rows"])
        self.breeds: list[str] = list(components["breeds"])
        self.dogs_per_breed: int = components["dogs_per_breed"]
        self.cards = [Card(face, self.grid, options["mirror"]) for face in components["training"]]
        self.breed_numbers = {name: breed for breed, name in enumerate(self.breeds)}
        self.card_numbers = {card.id: number for number, card in enumerate(self.cards)}
        faces = [face for kind in KINDS for face in components["homes"] if face["kind"] == kind]
        self.home_cards = [
            [HomeCard(face, self.breeds, number) for number, face in enumerate(faces) if face["kind"] == kind]
            for kind in KINDS
        ]
        """For each kind of home, its cards."""
