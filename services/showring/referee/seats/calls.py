"""The requests of `BotService`, for a bot that is reached over the network."""

import json
import secrets

from showring.records.model import Result
from showring.referee.seats.base import History
from showring.v1.bot_pb2 import ActRequest, BotSeat, LeaveSeatRequest, TakeSeatRequest
from showring_engine.game import State
from showring_engine.setups import Setup


class Requests:
    """Those of one seat of one match."""

    def __init__(self, setup: Setup, seat: int, bot_seed: str) -> None:
        self._seat = BotSeat(
            id=secrets.token_hex(16),
            game=setup.game,
            rules_version=setup.rules_version,
            players=setup.players,
            options_json=setup.options_json,
            seat=seat,
            bot_seed=bot_seed,
        )
        self.take_seat = TakeSeatRequest(seat=self._seat, components_json=json.dumps(setup.components))
        self._act = ActRequest(seat=self._seat)

    def renew_id(self) -> None:
        self._seat.id = self.take_seat.seat.id = self._act.seat.id = secrets.token_hex(16)

    def act(self, state: State, history: History, time_left: float) -> ActRequest:
        request, text = self._act, state.rules.action_text
        for step in history[len(request.history) :]:
            seat, told = step.seen_by(self._seat.seat)
            request.history.add(seat=seat, action=told)
        request.legal[:] = map(text, state.legal_actions())
        request.view_json = json.dumps(state.view(self._seat.seat))
        request.time_left = time_left
        return request

    def leave_seat(self, result: Result) -> LeaveSeatRequest:
        return LeaveSeatRequest(
            seat=self._seat, ranks=result.ranks, scores=result.scores, ending=result.ending
        )
