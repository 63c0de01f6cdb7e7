"""A bot that is a function in this process. It has no limits, and what it raises reaches the caller."""

from collections.abc import Callable
from time import monotonic

from showring.bots.engine_turns import TurnMaker, bot_match
from showring.bots.turn import BotTurn, answer_text
from showring.referee.match import read_answer
from showring.referee.seats.base import History, Seat
from showring.referee.seats.shared_generators import SharedGenerators
from showring.tournaments.model import Entrant
from showring_engine.errors import IllegalAction, InputError, quoted
from showring_engine.game import State
from showring_engine.setups import Setup

Act = Callable[[BotTurn], object]


class FunctionSeat(Seat):
    """`where` tells how to repeat a step. With `generators`, the bot has those to itself."""

    def __init__(
        self,
        act: Act,
        entrant: Entrant,
        setup: Setup,
        helpers: str,
        where: Callable[[int, int], str],
        generators: SharedGenerators | None,
    ) -> None:
        self._act, self._entrant, self._setup = act, entrant, setup
        self._helpers = helpers
        self._where, self._generators, self._turn = where, generators, TurnMaker(setup).turn

    def begin(self, seat: int, bot_seed: str) -> None:
        self._match = bot_match(self._setup, self._entrant.params, seat, bot_seed, self._helpers)
        if self._generators:
            self._generators.seed(self, bot_seed)

    def act(self, state: State, history: History, time_left: float) -> tuple[int, float]:
        turn = self._turn(self._match, state, history, time_left)
        if self._generators:
            self._generators.hand_to(self)
        began = monotonic()
        try:
            answer = self._act(turn)
            seconds = monotonic() - began
            return self._action(answer, state), seconds
        except Exception as error:
            error.add_note(self._where(self._match.seat, len(history)))
            raise

    def _action(self, answer: object, state: State) -> int:
        text = answer_text(answer)
        try:
            if (action := read_answer(state, text)) not in state.legal_actions():
                state.clone().apply(action)  # For the reason.
        except InputError as error:
            legal = ", ".join(map(state.rules.action_text, state.legal_actions()))
            raise IllegalAction(
                f"{self._entrant.name} answered {quoted(answer)}, which is refused: {error}. "
                f"The legal actions were: {legal}"
            ) from None
        return action
