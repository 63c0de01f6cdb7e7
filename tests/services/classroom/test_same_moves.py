import random
from collections import defaultdict
from itertools import combinations

import pytest

from showring.classroom.same_moves import FEWEST_POSITIONS, same_moves
from showring.records.model import Outcome, Player, Record
from showring_engine.playout import pack
from showring_engine.setups import make_setup

SETUP = make_setup("fetch", 2, {"max_rounds": 2})


@pytest.mark.parametrize("seed", range(4))
def test_the_groups_are_those_found_by_listing_every_move(seed):
    rng = random.Random(seed)
    policies = {
        **dict.fromkeys(("a", "b", "c"), lambda legal: legal[0]),
        **dict.fromkeys(("d", "e"), lambda legal: legal[-1]),
        "nearly": lambda legal: legal[0] if rng.random() < 0.95 else legal[-1],
        "chance": rng.choice,
    }
    records, made = [], defaultdict(lambda: defaultdict(set))
    for deal in range(4):
        for names in ((one, other) for one in policies for other in policies if one != other):
            state, actions = SETUP.rules.start(f"{seed}/{deal}"), []
            while (seat := state.to_act()) is not None:
                action = policies[names[seat]](legal := state.legal_actions())
                if len(legal) > 1:
                    made[names[seat]][deal, *actions].add(action)
                actions.append(action)
                state.apply(action)
            outcome = Outcome("", SETUP, tuple(Player(name, "") for name in names), None, (), (), 0, 0)
            records.append(Record(outcome, f"{seed}/{deal}", pack(actions), ""))
    alike = {}
    for one, other in combinations(policies, 2):
        shared = made[one].keys() & made[other].keys()
        if len(shared) >= FEWEST_POSITIONS and all(
            len(made[one][at] | made[other][at]) == 1 for at in shared
        ):
            alike[one, other] = len(shared)
    groups = same_moves(records, list(policies))
    assert [group.bots for group in groups] == [["a", "b", "c"], ["d", "e"]]
    assert set(alike) == {pair for group in groups for pair in combinations(group.bots, 2)}
    assert all(
        group.positions == min(alike[pair] for pair in combinations(group.bots, 2)) for group in groups
    )
    assert same_moves(records[:1], list(policies)) == []
