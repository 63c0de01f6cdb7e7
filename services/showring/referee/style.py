"""Asking a bot for its move in fixed positions, to tell whether it plays as a built-in bot or another does.

The positions depend only on the setup, so a process works out the built-in bots' moves once for all uploads.
"""

import random
from collections import Counter, defaultdict
from contextlib import closing
from functools import lru_cache
from hashlib import sha256
from math import log
from statistics import fmean
from time import monotonic
from typing import NamedTuple

from showring.leagues.model import Style
from showring.records.model import Result, result_of
from showring.referee.match import Contestant
from showring.referee.seats.base import History, Seat
from showring.referee.seats.lineup import Lineup
from showring_engine.bots import built_in
from showring_engine.game import State
from showring_engine.history import step_of
from showring_engine.playout import replay
from showring_engine.setups import Setup

POSITIONS = 100
SECONDS = 60
"""No position is begun after this long."""
BOT_SECONDS = 20
"""Nor once the bot has thought for this long in all, since its verdict waits."""
_FEWEST = 10
"""Agreement in fewer positions than this could be chance."""
_TRIES = {"greedy": 30, "search": 8, "expert": 3}
"""With how many seeds each built-in bot is asked. The cheaper ones have more ties to break by luck."""
_PLAYER = "greedy:noise=0.1"


class _Decision(NamedTuple):
    """A position in which the built-in bots do not all make one move."""

    seed: str
    seat: int
    position: State
    history: History
    result: Result
    """Of the match that it is taken from."""
    habits: dict[str, frozenset[int]]
    """The moves of each built-in bot that keeps to a few here."""


def style_of(lineup: Lineup) -> Style:
    """The first entrant's. A fault costs the bot only that position, since it did not play the way there."""
    until = monotonic() + SECONDS
    thought = 0.0
    moves: list[int | None] = []
    agreed: dict[str, list[bool]] = defaultdict(list)
    with closing(lineup.seat(lineup.entrants[0])) as bot:
        for number in range(POSITIONS):
            if monotonic() > until or thought > BOT_SECONDS:
                moves.append(None)
                break
            if decision := _decision(lineup.setup, number):
                asked_at = monotonic()
                move = _ask(lineup, bot, decision)
                thought += monotonic() - asked_at
                moves.append(move)
                for name, habit in decision.habits.items():
                    if move is not None:
                        agreed[name].append(move in habit)
    is_whole = len(moves) >= _FEWEST and None not in moves
    digest = sha256(repr(moves).encode()).hexdigest()[:16] if is_whole else ""
    shares = {name: fmean(agreed[name]) for name in _TRIES if len(agreed[name]) >= _FEWEST}
    nearest = max(shares, key=shares.__getitem__, default="")
    return Style(nearest, round(shares.get(nearest, 0.0), 2), digest)


def _ask(lineup: Lineup, bot: Seat, decision: _Decision) -> int | None:
    """The bot's move, as its only one of a match. None if it would have forfeited."""
    contestant = Contestant(bot, decision.seat, f"bot of {decision.seed}", lineup.limits)
    move = contestant.move(decision.position.clone(), decision.history)
    contestant.finish(decision.result)
    return move


@lru_cache(maxsize=8 * POSITIONS)
def _decision(setup: Setup, number: int) -> _Decision | None:
    """One position from a match of its own, likelier the more actions it has. None if its move is plain."""
    seed = f"style {number}"
    state, player = setup.rules.start(seed), built_in(_PLAYER).make(seed)
    actions, history, weights = [], [], []
    while (seat := state.to_act()) is not None:
        weights.append(log(len(state.legal_actions())))
        action = player.choose(state)
        actions.append(action)
        history.append(step_of(state, seat, action))
        state.apply(action)
    if not any(weights):
        return None
    [step] = random.Random(seed).choices(range(len(history)), weights)
    position = setup.rules.start(seed)
    replay(position, actions, 0, step)
    habits = {name: habit for name in _TRIES if (habit := _habit(name, position, seed))}
    if not habits or (len(habits) == len(_TRIES) and len(set(habits.values())) == 1):
        return None
    return _Decision(seed, history[step].seat, position, history[:step], result_of(state), habits)


def _habit(name: str, position: State, seed: str) -> frozenset[int]:
    """The moves that a built-in bot makes with several seeds, or none if they could not tell it from others.

    A move that came only once is a sign of more that did not come at all.
    """
    bots = (built_in(name).make(f"{seed} try {each}") for each in range(_TRIES[name]))
    moves = Counter(bot.choose(position) for bot in bots)
    is_telling = min(moves.values()) > 1 and 2 * len(moves) <= len(position.legal_actions())
    return frozenset(moves if is_telling else ())
