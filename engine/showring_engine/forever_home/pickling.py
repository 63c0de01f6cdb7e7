"""How Forever Home's compiled objects are pickled. Rules and cards travel as what they are made from."""

import copyreg
import json
from functools import lru_cache
from typing import Any

from showring_engine.forever_home.box import Box
from showring_engine.forever_home.homes import HomeCard
from showring_engine.forever_home.rules import ForeverHomeRules
from showring_engine.forever_home.shelter import Shelter
from showring_engine.forever_home.state import ForeverHomeState
from showring_engine.forever_home.table import Player, Table
from showring_engine.pickling import pickle_as


@lru_cache(maxsize=4)
def _rules(made_from: str) -> ForeverHomeRules:
    return ForeverHomeRules(*json.loads(made_from))


def _box(made_from: str) -> Box:
    return _rules(made_from)._box


def _table(box: Box, home_cards: list[int]) -> Table:
    cards: list[HomeCard] = [card for kind in box.home_cards for card in kind]
    return Table(box, [], [cards[number] for number in home_cards], [], [], [], [])


def _reduce_table(table: Table) -> tuple[Any, ...]:
    attributes: Any = table.__getstate__()
    rest = {name: value for name, value in attributes.items() if name != "home_cards"}
    return _table, (table.box, [card.number for card in table.home_cards]), rest


copyreg.pickle(ForeverHomeRules, lambda rules: (_rules, (json.dumps(rules._box.made_from),)))
copyreg.pickle(Box, lambda box: (_box, (json.dumps(box.made_from),)))
copyreg.pickle(Table, _reduce_table)
pickle_as(ForeverHomeState, lambda state: (state.rules, state.table, 0))
pickle_as(Player, lambda player: (player.shelter, [], [], [], []))
pickle_as(Shelter, lambda _: (0, 0, 0))
