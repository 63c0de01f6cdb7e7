"""Pig: roll a die as often as you dare. A 1 loses the turn's points, and holding banks them."""

import copy

from showring_engine import Chance, Game, IllegalAction, Json, Option, Rng, Rules, State, UnreadableAction

ROLL, HOLD = 0, 1
TEXTS = ["roll", "hold"]


class PigState(State):
    def __init__(self, rules: Rules, players: int, target: int, seed: str) -> None:
        super().__init__(rules)
        self.target = target
        self.seed = seed
        self.banked = [0] * players
        self.seat = 0
        self.at_stake = 0
        self.rolls = 0

    def to_act(self) -> int | None:
        return None if max(self.banked) >= self.target else self.seat

    def legal_actions(self) -> list[int]:
        if self.to_act() is None:
            return []
        return [ROLL, HOLD] if self.at_stake else [ROLL]

    def apply(self, action: int) -> None:
        if self.to_act() is None:
            raise IllegalAction("the match is over")
        if action == ROLL:
            self._roll()
        elif action == HOLD and self.at_stake:
            self._end_turn(self.at_stake)
        else:
            raise IllegalAction("hold: roll first" if action == HOLD else "no action has that code")

    def next_roll(self) -> int:
        return 1 + Chance(self.seed, f"roll {self.rolls}").below(6)

    def _roll(self) -> None:
        die = self.next_roll()
        self.rolls += 1
        self.at_stake += die
        if die == 1:
            self._end_turn(0)
        elif self.banked[self.seat] + self.at_stake >= self.target:
            self._end_turn(self.at_stake)

    def _end_turn(self, points: int) -> None:
        self.banked[self.seat] += points
        self.at_stake = 0
        self.seat = (self.seat + 1) % len(self.banked)

    def clone(self) -> State:
        twin = copy.copy(self)
        twin.banked = list(self.banked)
        return twin

    def view(self, seat: int | None) -> Json:
        return {"to_act": self.to_act(), "banked": list(self.banked), "at_stake": self.at_stake}

    def scores(self) -> list[int]:
        return list(self.banked)

    def ending(self) -> str:
        return "won"

    def greedy_action(self, rng: Rng) -> int:
        """With 20 at stake, another roll loses as much as it gains."""
        return HOLD if self.at_stake >= 20 else ROLL


class PigRules(Rules):
    def __init__(self, players: int, target: int) -> None:
        self.players = players
        self.target = target

    def start(self, seed: str) -> PigState:
        return PigState(self, self.players, self.target, seed)

    def sample(self, view: Json, seat: int, rng: Rng) -> State:
        state = self.start(f"guess {rng.below(1 << 30)}")
        state.seat, state.banked, state.at_stake = view["to_act"] or 0, list(view["banked"]), view["at_stake"]
        return state

    def action_text(self, action: int) -> str:
        if action not in (ROLL, HOLD):
            raise UnreadableAction("no action has that code")
        return TEXTS[action]

    def parse_action(self, text: str) -> int:
        word = text.strip().lower()
        if word not in TEXTS:
            raise UnreadableAction("the actions are 'roll' and 'hold'")
        return TEXTS.index(word)

    def board(self, view: Json) -> str:
        return "\n".join(
            f"seat {seat}: {points}"
            + (f", and {view['at_stake']} at stake" if seat == view["to_act"] else "")
            for seat, points in enumerate(view["banked"])
        )

    def search_nodes(self) -> int:
        return 40


class Pig(Game):
    id = "pig"
    title = "Pig"
    credit = "A traditional dice game."
    min_players = 2
    max_players = 4
    rules_version = 1
    options = (Option("target", 50, "The score that wins.", least=1, most=200),)

    def rules(self, players: int, options: Json, components: Json, version: int) -> Rules:
        return PigRules(players, options["target"])

    def view_schema(self) -> Json:
        properties = {
            "to_act": {"type": ["integer", "null"]},
            "banked": {"type": "array", "items": {"type": "integer"}},
            "at_stake": {"type": "integer"},
        }
        return {"type": "object", "properties": properties, "required": list(properties)}


GAME = Pig()
