"""How FETCH's compiled objects are pickled."""

from showring_engine.chance import Rng
from showring_engine.fetch.dice import GuessedDie, SeededDie, WrittenDie
from showring_engine.fetch.park import Park
from showring_engine.fetch.rules import FetchRules
from showring_engine.fetch.state import FetchState
from showring_engine.fetch.turns import Animal
from showring_engine.pickling import pickle_as

pickle_as(FetchRules, lambda _: (2, [], False, 1))
pickle_as(FetchState, lambda state: (state.rules, 1, state.park, state.animals, state.die))
pickle_as(Park, lambda _: (0, 0, 0, 0, False))
pickle_as(Animal, lambda _: (0, 0, 0))
pickle_as(SeededDie, lambda _: ("",))
pickle_as(WrittenDie, lambda _: (b"",))
pickle_as(GuessedDie, lambda _: (Rng(""),))
