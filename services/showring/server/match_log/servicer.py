"""The match-log service's RPCs."""

import asyncio
import json
import logging
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from showring import limits, metrics
from showring.callers import Right
from showring.errors import Forbidden
from showring.internal.v1.store_pb2 import CallRequest, CallResponse
from showring.records.jsonl import action_texts
from showring.records.model import FORFEIT_REASONS, Record
from showring.records.privacy import SeenMatches
from showring.records.service import LocalMatches
from showring.records.validation import Receipt
from showring.rpc.wire import matches as wire
from showring.rpc.wire.store import answer
from showring.server.grpc.access import caller
from showring.server.match_log.feed import MatchFeed
from showring.store.store import Store
from showring.v1 import match_log_pb2 as pb
from showring.v1.match_pb2 import Match

logger = logging.getLogger(__name__)

_STORE_RIGHTS = {"running": Right.APPEND, "tokens": Right.INTERNAL}


class ServedStore(Store):
    """A store that counts what it stores, whether it is called by RPC or from the same process."""

    def append(self, records: Sequence[Record], scheduled: bool = False) -> list[Receipt]:
        with metrics.APPEND_SECONDS.time():
            receipts = super().append(records, scheduled)
        actions: Counter[str] = Counter()
        for record, receipt in zip(records, receipts, strict=True):
            outcome = record.outcome
            if receipt.status == "stored":
                actions[outcome.setup.game] += outcome.steps
                for forfeit in outcome.forfeits:
                    metrics.FORFEITS.labels(forfeit.reason).inc()
            elif receipt.status == "conflict":
                logger.warning(receipt.message, extra={"match": outcome.id, "tournament": outcome.tournament})
        for game, count in actions.items():
            metrics.ACTIONS_RECORDED.labels(game).inc(count)
        metrics.MATCHES_RECORDED.inc(sum(receipt.status == "stored" for receipt in receipts))
        return receipts


class MatchLogServicer:
    def __init__(self, matches: LocalMatches) -> None:
        self._matches = matches
        self._feed = MatchFeed(matches)
        for reason in FORFEIT_REASONS:
            metrics.FORFEITS.labels(reason)

    def AppendMatches(self, request: pb.AppendMatchesRequest) -> pb.AppendMatchesResponse:
        wire.check_batch(len(request.matches))
        pools = wire.checked_pools(request.pools)
        records = [wire.read_match(match, pools) for match in request.matches]
        receipts = self._matches.append(records)
        return pb.AppendMatchesResponse(receipts=map(wire.receipt_message, receipts))

    def GetMatch(self, request: pb.GetMatchRequest) -> pb.GetMatchResponse:
        if request.summary_only:
            outcome = self._seen.outcome(request.match_id)
            match = Match(summary=wire.summary_fields(outcome))  # type: ignore[arg-type]
        else:
            record = self._seen.record(request.match_id, request.include_logs)
            outcome, match = record.outcome, Match(**wire.match_fields(record), actions=action_texts(record))
        return pb.GetMatchResponse(match=match, setup=wire.setup_message(outcome.setup))

    def ListMatches(self, request: pb.ListMatchesRequest) -> pb.ListMatchesResponse:
        query = wire.read_filter(request.filter, request.after_position)
        query = query._replace(newest_first=request.newest_first, limit=limits.page_size(request.page_size))
        found = self._seen.outcomes(query)
        page = next(wire.chunks(found, wire.weigh_outcome), [])
        more = len(page) < len(found) or len(found) == query.limit
        return pb.ListMatchesResponse(
            matches=[wire.summary_fields(outcome) for outcome in page],  # type: ignore[misc]
            pools=wire.pool_messages(page),
            next_position=page[-1].position if more else 0,
        )

    async def WatchMatches(self, request: pb.WatchMatchesRequest) -> AsyncIterator[pb.WatchMatchesResponse]:
        query = wire.read_filter(request.filter, request.after_position)
        query = query._replace(audience=caller.get().audience)
        async for page in self._feed.pages(query, request.only_new):
            yield page

    def ReplayMatch(self, request: pb.ReplayMatchRequest) -> Iterator[pb.ReplayMatchResponse]:
        seat = request.seat if request.HasField("seat") else None
        for at in self._seen.replay(request.match_id, seat, request.from_step):
            yield pb.ReplayMatchResponse(
                step=at.step,
                state_json=json.dumps(at.state),
                to_act=at.to_act,
                legal_actions=at.legal,
                action=at.action or "",
            )

    def ExportMatches(self, request: pb.ExportMatchesRequest) -> Iterator[pb.ExportMatchesResponse]:
        query = wire.read_filter(request.filter, request.after_position)
        read = self._seen.records_or_summaries if request.sealed_as_summaries else self._seen.records
        for chunk in wire.chunks(read(query, request.include_logs), wire.weigh_record):
            yield pb.ExportMatchesResponse(**wire.batch_fields(chunk))

    def ListPools(self, request: pb.ListPoolsRequest) -> Iterator[pb.ListPoolsResponse]:
        for setup in self._seen.pools():
            yield pb.ListPoolsResponse(pool=setup.digest, setup=wire.setup_message(setup))

    @property
    def _seen(self) -> SeenMatches:
        return SeenMatches(self._matches, caller.get())


class StoreServicer:
    """The internal RPC, by which the other services use the store. Live moves have their own threads."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._for_moves, self._for_the_rest = ThreadPoolExecutor(16), ThreadPoolExecutor(16)

    async def Call(self, request: CallRequest) -> CallResponse:
        if _STORE_RIGHTS.get(request.part, Right.COORDINATE) not in caller.get().rights:
            raise Forbidden(f"this service's token does not reach the store's {request.part}")
        is_move = request.part == "running" and request.method in ("advance", "claim", "survey")
        threads = self._for_moves if is_move else self._for_the_rest
        return await asyncio.get_running_loop().run_in_executor(threads, answer, self._store, request)
