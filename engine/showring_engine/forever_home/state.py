"""A match of Forever Home, behind the interface that every game shares."""

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.errors import IllegalAction
from showring_engine.forever_home import foresight, greedy, legal, scoring, turns, value, views
from showring_engine.forever_home.guessing import guess_secrets, possible_draws, reshuffled
from showring_engine.forever_home.table import OVER, Table
from showring_engine.game import Json, Rules, State


class ForeverHomeState(State):
    def __init__(self, rules: Rules, table: Table, made_in_round: i64) -> None:
        self.rules = rules
        self.table = table
        self._made_in_round = made_in_round
        """When it was started or sampled. A search looks a fixed way beyond that."""

    def to_act(self) -> int | None:
        return None if self.table.phase == OVER else self.table.seat

    def legal_actions(self) -> list[int]:
        return legal.legal_actions(self.table)

    def apply(self, action: i64) -> None:
        action = i64(action)  # Interpreted, this keeps NumPy's integers out of the state.
        objection = legal.objection(self.table, action)
        if objection is not None:
            raise IllegalAction(f"{self.rules.action_text(action)}: {objection}")
        turns.make(self.table, action)

    def clone(self) -> State:
        return ForeverHomeState(self.rules, self.table.clone(), self._made_in_round)

    def view(self, seat: int | None) -> Json:
        return views.seat_view(self.table, views.SPECTATOR if seat is None else seat)

    def full_view(self) -> Json:
        return views.full_view(self.table)

    def scores(self) -> list[int]:
        return scoring.scores(self.table)

    def ranks(self) -> list[int]:
        return scoring.ranks(self.table)

    def ending(self) -> str:
        return self.table.ending

    def resample(self, seat: int, rng: Rng) -> State:
        if any(player.unnamed for player in self.table.players):
            # That a rival's card is unnamed tells that it is never completed, and the view does not.
            return self.rules.sample(self.view(seat), seat, rng)
        table = self.table.clone()
        guess_secrets(table, seat, rng)
        return ForeverHomeState(self.rules, table, table.round)

    def random_action(self, rng: Rng) -> i64:
        return legal.random_action(self.table, rng)

    def greedy_action(self, rng: Rng) -> i64:
        return greedy.greedy_action(self.table, rng)

    def candidates(self) -> list[int]:
        return foresight.candidates(self.table)

    def estimate(self, rng: Rng) -> list[float]:
        return foresight.estimate(self.table, self._made_in_round, rng)

    def redraw(self, rng: Rng) -> State:
        table = reshuffled(self.table, 1, rng)[0]
        return ForeverHomeState(self.rules, table, table.round)

    def outcomes(self, action: int, rng: Rng) -> list[tuple[float, State]]:
        found: list[tuple[float, State]] = []
        for probability, table in possible_draws(self.table, action, rng):
            turns.make(table, action)
            found.append((probability, ForeverHomeState(self.rules, table, table.round)))
        return found

    def chances(self, rng: Rng) -> list[float]:
        return value.chances(self.table, rng)

    def shortlist(self) -> list[int]:
        return value.shortlist(self.table)

    def action_value(self, action: int, rng: Rng) -> float:
        return value.action_value(self.table, action, rng)


def table_of(state: State) -> Table:
    assert isinstance(state, ForeverHomeState)
    return state.table
