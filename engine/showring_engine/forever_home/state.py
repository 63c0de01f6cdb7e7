"""Forever Home behind the interface that every game shares."""

from mypy_extensions import i64

from showring_engine.chance import Rng
from showring_engine.errors import IllegalAction
from showring_engine.forever_home import legal, scoring, turns, views
from showring_engine.forever_home.board import draw
from showring_engine.forever_home.box import Box
from showring_engine.forever_home.guessing import guess_secrets
from showring_engine.forever_home.notation import Notation
from showring_engine.forever_home.table import OVER, Table, set_up
from showring_engine.game import Json, Rules, State


class ForeverHomeState(State):
    def __init__(self, rules: Rules, table: Table) -> None:
        self.rules = rules
        self.table = table

    def to_act(self) -> int | None:
        return None if self.table.phase == OVER else self.table.seat

    def legal_actions(self) -> list[int]:
        return legal.legal_actions(self.table)

    def apply(self, action: int) -> None:
        code: i64 = action if 0 <= action < 1 << 30 else -1
        objection = legal.objection(self.table, code)
        if objection is not None:
            raise IllegalAction(f"{self.rules.action_text(action)}: {objection}")
        turns.make(self.table, code)

    def clone(self) -> State:
        return ForeverHomeState(self.rules, self.table.clone())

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
        table = self.table.clone()
        guess_secrets(table, seat, rng)
        return ForeverHomeState(self.rules, table)

    def random_action(self, rng: Rng) -> i64:
        return legal.random_action(self.table, rng)


class ForeverHomeRules(Rules):
    def __init__(self, players: int, options: Json, components: Json) -> None:
        self._components = components
        self._box = Box(players, options, components)
        self._notation = Notation(self._box)
        self._reader = views.Reader(self._box)

    def start(self, seed: str) -> State:
        return ForeverHomeState(self, set_up(self._box, seed))

    def sample(self, view: Json, seat: int, rng: Rng) -> State:
        table = self._reader.table(view)
        guess_secrets(table, seat, rng)
        return ForeverHomeState(self, table)

    def action_text(self, action: int) -> str:
        return self._notation.text(action)

    def parse_action(self, text: str) -> int:
        return self._notation.parse(text)

    def board(self, view: Json) -> str:
        return draw(view, self._components)
