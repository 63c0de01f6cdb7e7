"""The engine service's RPCs."""

import asyncio
import json
import logging
from collections import Counter

from showring import metrics
from showring.analysis.analyst import Analyst
from showring.callers import Right
from showring.errors import Forbidden
from showring.live.service import LivePlay
from showring.records.model import Record, result_of
from showring.records.privacy import Matches, SeenMatches
from showring.records.validation import Receipt, try_action
from showring.rpc.wire import matches as wire
from showring.rpc.wire.analysis import analysis_message, read_source
from showring.rpc.wire.fields import message_of
from showring.server.engine.live_servicer import LiveServicer
from showring.server.grpc.access import caller
from showring.v1 import analysis_pb2
from showring.v1 import engine_pb2 as pb
from showring.v1.live_pb2 import LiveResult
from showring_engine import Game
from showring_engine.bots import BUILT_IN
from showring_engine.errors import InputError
from showring_engine.openspiel import installed_games
from showring_engine.registry import working_games

logger = logging.getLogger(__name__)


class EngineServicer(LiveServicer):
    def __init__(self, matches: Matches, play: LivePlay) -> None:
        super().__init__(play)
        self._matches, self._analyst = matches, Analyst(matches, play)

    def ListGames(self, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        games = map(_game_message, working_games(logger.warning))
        return pb.ListGamesResponse(
            games=games, bots=BUILT_IN, openspiel_games=map(_game_message, installed_games())
        )

    def ValidateAction(self, request: pb.ValidateActionRequest) -> pb.ValidateActionResponse:
        setup = wire.checked_setup(request.setup)
        deal = wire.checked_deal(request.written_deal_json)
        state, refusal = try_action(setup, request.seed, deal, request.history, request.action)
        if refusal:
            metrics.MOVES_REFUSED.labels(refusal.reason).inc()
        return pb.ValidateActionResponse(
            valid=not refusal,
            reason=refusal.reason if refusal else "",
            message=str(refusal or ""),
            state_json=json.dumps(state.full_view()),
            to_act=state.to_act(),
            legal_actions=map(setup.rules.action_text, state.legal_actions()),
            result=LiveResult(**result_of(state)._asdict()) if state.to_act() is None else None,
        )

    def SubmitMatches(self, request: pb.SubmitMatchesRequest) -> pb.SubmitMatchesResponse:
        wire.check_batch(len(request.matches))
        pools = wire.checked_pools(request.pools)
        read: list[Record | Receipt] = []
        for match in request.matches:
            try:
                read.append(wire.read_match(match, pools))
            except InputError as error:
                read.append(Receipt(match.summary.id, "refused", str(error)))
        records = [each for each in read if isinstance(each, Record)]
        admitted = iter(SeenMatches(self._matches, caller.get()).submit(records))
        receipts = [next(admitted) if isinstance(each, Record) else each for each in read]
        for status, count in Counter(receipt.status for receipt in receipts).items():
            metrics.MATCHES_SUBMITTED.labels(status).inc(count)
        if refused := [receipt.id for receipt in receipts if receipt.status == "refused"]:
            # The reason can name a hidden card, so it goes to the submitter alone.
            logger.warning("matches were refused", extra={"match": refused[0][:32], "count": len(refused)})
        return pb.SubmitMatchesResponse(receipts=map(wire.receipt_message, receipts))

    async def AnalysePosition(
        self, request: analysis_pb2.AnalysePositionRequest
    ) -> analysis_pb2.AnalysePositionResponse:
        if request.view.setup.components_json and Right.INSPECT not in caller.get().rights:
            raise Forbidden("analysing a view with components of its own needs the reader token")
        source = await asyncio.to_thread(read_source, request)
        analysis = await self._analyst.position(source, caller.get())
        return message_of(analysis_pb2.AnalysePositionResponse, analysis)

    async def AnalyseMatch(
        self, request: analysis_pb2.AnalyseMatchRequest
    ) -> analysis_pb2.AnalyseMatchResponse:
        analysis = await self._analyst.match(request.match_id, caller.get())
        return await asyncio.to_thread(analysis_message, analysis)


def _game_message(game: Game) -> pb.Game:
    return message_of(
        pb.Game,
        game,
        options=[
            message_of(pb.GameOption, each, default_json=json.dumps(each.default)) for each in game.options
        ],
        view_schema_json=json.dumps(game.view_schema()),
        components_json=json.dumps(game.components(game.rules_version)),
    )
