"""How well `search` plays against `greedy` at two seats, at its default budget and at four times that.

python benchmarks/strength.py fetch 500
"""

import argparse
from functools import partial
from math import sqrt
from statistics import fmean, stdev
from time import process_time
from typing import NamedTuple

from showring_engine import COMPILED, InputError
from showring_engine.bots import built_in
from showring_engine.chance import derive
from showring_engine.game import shares
from showring_engine.setups import make_setup


class Strength(NamedTuple):
    score: float
    margin: float
    """Half the width of the score's 95% interval, with deals as the unit."""
    cpu_ms: float
    """The bot's mean CPU time for a decision, not counting those with one legal action."""


def strength(
    game: str, deals: int, bot: str = "search", rival: str = "greedy", seed: str = "strength", spread=map
) -> Strength:
    """Play every deal from both seats. `spread` may be a process pool's `map`."""
    scores, seconds, decisions = zip(
        *spread(partial(_deal, game, bot, rival, seed), range(deals)), strict=True
    )
    return Strength(fmean(scores), 1.96 * stdev(scores) / sqrt(deals), 1000 * sum(seconds) / sum(decisions))


def _deal(game: str, bot: str, rival: str, seed: str, deal: int) -> tuple[float, float, int]:
    """The bot's score, its CPU seconds and its decisions."""
    rules = make_setup(game, 2).rules
    score, seconds, decisions = 0.0, 0.0, 0
    for own in (0, 1):
        state = rules.start(derive(seed, f"deal {deal}"))
        bots = [
            built_in(bot if seat == own else rival).make(derive(seed, f"bot {deal} {seat}"))
            for seat in (0, 1)
        ]
        while (seat := state.to_act()) is not None:
            began = process_time()
            action = bots[seat].choose(state)
            if seat == own:
                seconds += process_time() - began
                decisions += len(state.legal_actions()) > 1
            state.apply(action)
        score += shares(state.ranks())[own] / 2
    return score, seconds, decisions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("deals", type=int, nargs="?", default=500)
    parser.add_argument("--bot", action="append", help="a built-in bot to measure instead; repeatable")
    parser.add_argument("--rival", default="greedy")
    parser.add_argument("--seed", default="strength")
    given = parser.parse_args()
    if given.deals < 2:
        parser.error("an interval takes at least 2 deals")
    try:
        nodes = make_setup(given.game, 2).rules.search_nodes()
        print(
            f"{given.game}, {given.deals} deals from both seats, {'compiled' if COMPILED else 'interpreted'}"
        )
        for bot in given.bot or [f"search:nodes={nodes}", f"search:nodes={4 * nodes}"]:
            score, margin, cpu_ms = strength(given.game, given.deals, bot, given.rival, given.seed)
            print(f"{bot} scores {score:.3f} ± {margin:.3f} against {given.rival}, {cpu_ms:.2f} ms a move")
    except InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
