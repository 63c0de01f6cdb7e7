"""A match of FETCH."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.errors import IllegalAction
from showring_engine.fetch import greedy, outlook
from showring_engine.fetch.dice import Die, GuessedDie
from showring_engine.fetch.lookahead import LINES, Turn, after_next_turn
from showring_engine.fetch.notation import (
    ACTION_TEXTS,
    FIRST_MOVE,
    FIRST_TURN,
    NAME_OF,
    SIDE_SETS,
    SIDES,
    SKIP,
    STOP,
    listed,
)
from showring_engine.fetch.park import HOMES, Park, cell, home, next_to, opposite
from showring_engine.fetch.turns import Animal, change_line, ride, turn_tile, turned_cell
from showring_engine.fetch.value import Race, Runner, Weights, learned
from showring_engine.game import Json, Rules, State, shares

LINE: Final = 0
TURN: Final = 1
MOVE: Final = 2
OVER: Final = 3
PHASES: Final = ["line", "turn", "move", "over"]

_ROLLOUT_TURNS: Final = 2
_ENDINGS: Final = 16
_LINE_ACTIONS: Final = list(range(FIRST_TURN))
_TURN_ACTIONS: Final = list(range(FIRST_TURN, SKIP + 1))
_MOVES: Final = [
    [FIRST_MOVE + side for side in range(4) if exits >> side & 1] + [STOP] for exits in range(16)
]
_AWAITED: Final = [
    "a row or column must be shifted or rotated first",
    "it is time to turn a tile or skip",
    "it is time to move or stop",
    "the match is over",
]


@final
class FetchState(State):
    def __init__(self, rules: Rules, max_rounds: i64, park: Park, animals: list[Animal], die: Die) -> None:
        self.rules = rules
        self.max_rounds = max_rounds
        self.park = park
        self.animals = animals
        self.die = die
        self.phase: i64 = LINE
        self.round: i64 = 1
        self.seat: i64 = 0
        self.roll: i64 = 1
        self.steps_left: i64 = 2

    def to_act(self) -> int | None:
        return None if self.phase == OVER else int(self.seat)

    def legal_actions(self) -> list[int]:
        if self.phase == LINE:
            return _LINE_ACTIONS.copy()
        if self.phase == TURN:
            return _TURN_ACTIONS.copy()
        return _MOVES[self._exits()].copy() if self.phase == MOVE else []

    def _exits(self) -> i64:
        return self.park.exits(self.animals[self.seat].at)

    def apply(self, action: i64) -> None:
        if not 0 <= action <= STOP:
            raise IllegalAction(f"FETCH's action codes are 0 to {STOP}")
        action = i64(action)  # Interpreted, this keeps NumPy's integers out of the state.
        phase: i64 = LINE if action < FIRST_TURN else TURN if action <= SKIP else MOVE
        if phase != self.phase:
            raise IllegalAction(f"{ACTION_TEXTS[action]}: {_AWAITED[self.phase]}")
        if phase == LINE:
            change_line(self.park, self.roll, action)
            for animal in self.animals:
                animal.at = ride(animal.at, self.roll, action)
            self.phase = TURN
        elif phase == TURN:
            turn_tile(self.park, action)
            self.phase = MOVE
        elif action == STOP:
            self._end_turn()
        else:
            self._step(action - FIRST_MOVE)

    def _step(self, side: i64) -> None:
        animal = self.animals[self.seat]
        place = self.park.step(animal.at, side)
        if not place:
            raise IllegalAction(f"move {SIDES[side]}: {_obstacle(self.park, animal.at, side)}")
        last_step = self.steps_left == 1
        self.steps_left = 1
        animal.at = place
        animal.treats_left &= ~place
        if animal.has_won():
            self.phase = OVER
        elif last_step:
            self._end_turn()

    def _end_turn(self) -> None:
        players = i64(len(self.animals))
        if self.seat + 1 < players:
            self.seat += 1
        elif self.round < self.max_rounds:
            self.seat = 0
            self.round += 1
        else:
            self.phase = OVER
            return
        self.phase = LINE
        self.steps_left = 2
        self.roll = self.die.roll((self.round - 1) * players + self.seat)

    def clone(self) -> FetchState:
        animals = [animal.copy() for animal in self.animals]
        twin = FetchState(self.rules, self.max_rounds, self.park.copy(), animals, self.die)
        twin.phase, twin.round, twin.seat = self.phase, self.round, self.seat
        twin.roll, twin.steps_left = self.roll, self.steps_left
        return twin

    def view(self, seat: int | None) -> Json:
        park = self.park
        return {
            "phase": PHASES[self.phase],
            "round": self.round,
            "to_act": self.to_act(),
            "roll": self.roll,
            "steps_left": self.steps_left,
            "tiles": [[park.tile(cell(4 * row + column)) for column in range(4)] for row in range(4)],
            "gates": {SIDES[side]: NAME_OF[park.gate(side)] for side in range(4)},
            "players": [
                {
                    "home": _sides(animal.home),
                    "at": NAME_OF[animal.at],
                    "treats_left": list(_sides(animal.treats_left)),
                }
                for animal in self.animals
            ],
        }

    def scores(self) -> list[int]:
        return [int(animal.score()) for animal in self.animals]

    def ending(self) -> str:
        return "won" if any(animal.has_won() for animal in self.animals) else "round-limit"

    def resample(self, seat: int, rng: Rng) -> FetchState:
        return self.redraw(rng)

    def redraw(self, rng: Rng) -> FetchState:
        twin = self.clone()
        twin.die = GuessedDie(rng)
        return twin

    def random_action(self, rng: Rng) -> i64:
        if self.phase == LINE:
            return rng.below(FIRST_TURN)
        if self.phase == TURN:
            return FIRST_TURN + rng.below(SKIP + 1 - FIRST_TURN)
        legal = _MOVES[self._exits()]
        return legal[rng.below(len(legal))]

    def greedy_action(self, rng: Rng) -> i64:
        animal = self.animals[self.seat]
        if self.phase == LINE:
            return greedy.best_line(self.park, animal, self.roll, rng)
        if self.phase == TURN:
            return greedy.best_turn(self.park, animal, rng)
        return greedy.best_move(self.park, animal, self.steps_left, rng)

    def candidates(self) -> list[int]:
        if self.phase == TURN:
            return outlook.tile_turns(self.park, self.animals, self.seat)
        return self.legal_actions()

    def estimate(self, rng: Rng) -> list[float]:
        """Random players almost never finish, so play a few greedy turns and then judge the race."""
        turns: i64 = _ROLLOUT_TURNS
        while self.phase != LINE or turns > 0:
            if self.phase == LINE:
                turns -= 1
            self.apply(self.greedy_action(rng))
            if self.phase == OVER:
                return shares(self.ranks())
        return outlook.race(self.park, self.animals, self.seat)

    def outcomes(self, action: int, rng: Rng) -> list[tuple[float, State]]:
        after = self.redraw(rng)
        after.apply(action)
        found: list[tuple[float, State]] = []
        for roll in range(1, LINES + 1) if after.phase == LINE else range(0):
            twin = after.clone()
            twin.roll = roll
            found.append((1.0 / LINES, twin))
        return found

    def chances(self, rng: Rng) -> list[float]:
        """`greedy` ends the turn: most bots make of a roll what it does, not all that could be made."""
        totals = [0.0] * len(self.animals)
        lines = greedy.best_lines(self.park, self.animals[self.seat], self.roll) if self.phase == LINE else []
        rng.shuffle(lines)
        for ending in range(i64(_ENDINGS)):
            after = self.redraw(rng)
            if lines:
                after.apply(lines[ending % len(lines)])
            while after.seat == self.seat and after.phase != OVER:
                after.apply(after.greedy_action(rng))
            found = shares(after.ranks()) if after.phase == OVER else after.race(learned()).chances()
            for seat in range(len(totals)):
                totals[seat] += found[seat] / _ENDINGS
        return totals

    def best_chances(self) -> list[float]:
        return self._after_best_turn().chances()

    def shortlist(self) -> list[int]:
        """The legal actions, less the turns of tiles that no animal could soon reach."""
        if self.phase != TURN:
            return self.legal_actions()
        near: i64 = 0
        for animal in self.animals:
            near |= greedy.tiles_in_the_way(self.park, animal.at)
        near |= self.park.steps(near)
        return [SKIP] + [action for action in _TURN_ACTIONS if turned_cell(action) & near]

    def action_value(self, action: int, rng: Rng) -> float:
        after = self.clone()
        after.apply(action)
        if after.phase == OVER:
            return shares(after.ranks())[self.seat]
        race = after.race(learned()) if after.phase == LINE else after._after_best_turn()
        return after_next_turn(race, self.seat)

    def race(self, weights: Weights) -> Race:
        """The position without its roll, as the learned value sees it."""
        players = i64(len(self.animals))
        runners = [Runner(animal.copy(), weights.route(self.park, animal.home)) for animal in self.animals]
        turns_left = (self.max_rounds - self.round + 1) * players - self.seat
        return Race(weights.odds[players - 2], self.park.copy(), runners, self.seat, turns_left)

    def _after_best_turn(self) -> Race:
        turn = Turn(self.race(learned()))
        if self.phase == LINE:
            return turn.from_line(self.roll)
        return turn.from_tile() if self.phase == TURN else turn.from_move(self.steps_left)


def _sides(homes: i64) -> str:
    return SIDE_SETS[homes >> 16]


def _obstacle(park: Park, at: i64, side: i64) -> str:
    """Why a step leads nowhere."""
    behind = opposite(side)
    if at & HOMES:
        if at != home(behind):
            return f"{NAME_OF[at]} points {SIDES[opposite(SIDES.index(_sides(at)))]} only"
        ahead = park.gate(behind)
    elif not at & park.pointing(side):
        return f"the tile at {NAME_OF[at]} points {listed(park.tile(at))} only"
    else:
        ahead = next_to(at, side)
    if not ahead:
        gate = NAME_OF[park.gate(side)]
        return f"that leads off the park; the gate of home-{SIDES[side]} is {gate}, not {NAME_OF[at]}"
    return f"the tile at {NAME_OF[ahead]} has an arrow on its {SIDES[behind]} side, which open_sides closes"
