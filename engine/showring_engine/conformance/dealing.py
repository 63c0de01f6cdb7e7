"""A game's `Dealer`, if it has one, agrees with its rules."""

from showring_engine.chance import Rng
from showring_engine.conformance.position import require
from showring_engine.dealing import Deal, Dealer, read_deal
from showring_engine.game import Rules, State

_STEPS = 200


def check_dealer(dealer: Dealer, rules: Rules, seed: str) -> None:
    """What a seeded match has drawn, written down, gives that match under any other seed."""
    whole = dealer.fill(seed, read_deal(dealer, {}))
    views, last = _play(rules.start(seed), seed)
    require(_play(dealer.start(whole), seed)[0] == views, "with nothing written, the deal is not the seed's")
    drawn = dealer.drawn(last)
    written: Deal = {
        pile.name: whole[pile.name][: drawn.get(pile.name, pile.set_up)] for pile in dealer.piles
    }
    again = dealer.start(dealer.fill(f"{seed} again", read_deal(dealer, written)))
    require(_play(again, seed)[0] == views, "the pieces that were drawn, written down, give another match")


def _play(state: State, seed: str) -> tuple[list[object], State]:
    rng, seats = Rng(seed), range(len(state.scores()))
    views: list[object] = [[state.view(seat) for seat in seats]]
    while state.to_act() is not None and len(views) < _STEPS:
        state.apply(state.random_action(rng))
        views.append([state.view(seat) for seat in seats])
    return views, state
