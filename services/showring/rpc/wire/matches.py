"""Setups and matches, to and from their protobuf messages."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from showring import limits
from showring.errors import InvalidRecord
from showring.records.model import BotLog, Clock, Forfeit, Outcome, Player, Record, Result, checksum
from showring.records.query import Query
from showring.records.validation import Receipt, read_actions
from showring.rpc.wire.fields import all_fields, message_of
from showring.v1 import match_log_pb2, match_pb2, setup_pb2
from showring_engine.dealing import deal_json
from showring_engine.errors import InputError, quoted
from showring_engine.game import Json
from showring_engine.playout import pack, unpack
from showring_engine.setups import Setup, make_setup
from showring_engine.toml_files import MAX_FILE_BYTES

Item = TypeVar("Item")


def setup_message(setup: Setup) -> setup_pb2.Setup:
    return setup_pb2.Setup(**setup._asdict())


def trusted_setup(message: setup_pb2.Setup) -> Setup:
    """From a server, whose game need not be installed here."""
    return Setup(**all_fields(message))


def checked_setup(message: setup_pb2.Setup) -> Setup:
    """From a request."""
    return _checked(trusted_setup(message))


@lru_cache(maxsize=32)
def _checked(asked: Setup) -> Setup:
    options = _object("options_json", asked.options_json)
    components = _object("components_json", asked.components_json)
    return make_setup(asked.game, asked.players or 2, options, components, asked.rules_version or None)


def checked_deal(text: str) -> str:
    """From a request's `written_deal_json`. Its pieces are checked when the match is set up."""
    return deal_json(_object("written_deal_json", text)) if text else ""


def _object(field: str, text: str) -> Json | None:
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"{field} is larger than the limit of 1 MiB")
    try:
        value = json.loads(text) if text else None
    except (ValueError, RecursionError):
        value = text
    if not isinstance(value, dict | None):
        raise InputError(f"{field} is not a JSON object: {quoted(text)}")
    return value


def pool_messages(outcomes: Iterable[Outcome]) -> dict[str, setup_pb2.Setup]:
    return {setup.digest: setup_message(setup) for setup in {outcome.setup for outcome in outcomes}}


def trusted_pools(pools: Mapping[str, setup_pb2.Setup]) -> Callable[[str], Setup]:
    return {key: trusted_setup(message) for key, message in pools.items()}.__getitem__


def checked_pools(pools: Mapping[str, setup_pb2.Setup]) -> Callable[[str], Setup]:
    """A bad setup fails only the matches that name it."""

    @lru_cache
    def setup(key: str) -> Setup:
        if key not in pools:
            raise InvalidRecord(f"its pool {quoted(key)} is not among the request's pools")
        return checked_setup(pools[key])

    return setup


def summary_fields(outcome: Outcome) -> dict[str, Any]:
    """As a dict, which a parent message takes without the copy that a message would cost."""
    ranks, scores, ending = outcome.result
    return {
        "id": outcome.id,
        "pool": outcome.setup.digest,
        "seats": [
            {
                "name": name,
                "version": version,
                "remote": remote,
                "rank": rank,
                "score": score,
                "moves": moves,
                "total_us": total,
                "longest_us": longest,
            }
            for (name, version, remote), rank, score, (moves, total, longest) in zip(
                outcome.players, ranks, scores, outcome.clocks, strict=True
            )
        ],
        "ending": ending,
        "forfeits": [forfeit._asdict() for forfeit in outcome.forfeits],
        "steps": outcome.steps,
        "played_at": outcome.played_at,
        "rated": outcome.rated,
        "tournament_id": outcome.tournament,
        "round": outcome.round,
        "deal": outcome.deal,
        "position": outcome.position,
        "worker": outcome.worker,
        "voided": outcome.voided,
        "replaced": outcome.replaced,
        "written": outcome.written,
    }


def read_summary(message: match_pb2.MatchSummary, setup_of: Callable[[str], Setup]) -> Outcome:
    players, ranks, scores, clocks = [], [], [], []
    for seat in message.seats[:]:
        players.append(Player(seat.name, seat.version, seat.remote))
        ranks.append(seat.rank)
        scores.append(seat.score)
        clocks.append(Clock(seat.moves, seat.total_us, seat.longest_us))
    return Outcome(
        message.id,
        setup_of(message.pool),
        tuple(players),
        Result(tuple(ranks), tuple(scores), message.ending),
        tuple([Forfeit(each.seat, each.step, each.reason) for each in message.forfeits[:]]),
        tuple(clocks),
        message.steps,
        message.played_at,
        message.rated,
        message.tournament_id,
        message.round,
        message.deal,
        message.position,
        message.worker,
        message.voided,
        message.replaced,
        message.written,
    )


def match_fields(record: Record) -> dict[str, Any]:
    return {
        "summary": summary_fields(record.outcome),
        "seed": record.seed,
        "packed_actions": record.actions,
        "checksum": record.checksum,
        "logs": [log._asdict() for log in record.logs],
        "tournament_name": record.tournament_name,
        "sealed": record.sealed,
        "luck": record.luck,
        "private": record.private,
        "from_match": record.from_match,
        "from_step": record.from_step,
        "written_deal_json": record.written_deal,
    }


def batch_fields(records: list[Record]) -> dict[str, Any]:
    """The `matches` and `pools` of a request or response."""
    pools = pool_messages(record.outcome for record in records)
    return {"matches": [match_fields(record) for record in records], "pools": pools}


def read_match(message: match_pb2.Match, setup_of: Callable[[str], Setup]) -> Record:
    """What a submitter may leave out is filled in. Nothing is validated."""
    outcome, actions = read_summary(message.summary, setup_of), message.packed_actions
    seed, sealed = message.seed, message.sealed
    if sealed and not seed:
        return Record(outcome, "", b"", "", private=message.private).withheld()
    if not actions:
        actions = pack(read_actions(outcome.setup.rules, message.actions))
    if written_deal := checked_deal(message.written_deal_json):
        outcome = outcome._replace(written=True)
    if not outcome.steps:
        outcome = outcome._replace(steps=len(unpack(actions)))
    return Record(
        outcome,
        seed,
        actions,
        message.checksum or checksum(outcome, seed, actions, written_deal),
        tuple([BotLog(each.seat, each.answer, each.log) for each in message.logs[:]]),
        message.tournament_name,
        sealed,
        tuple(message.luck[:]),
        message.private,
        message.from_match,
        message.from_step,
        written_deal,
    )


def check_batch(count: int) -> None:
    if count > limits.BATCH_MATCHES:
        raise InputError(f"a batch holds at most {limits.BATCH_MATCHES:,} matches, not {count:,}")


def chunks(items: Iterable[Item], weigh: Callable[[Item], tuple[Setup, int]]) -> Iterator[list[Item]]:
    """Runs that each fit well inside a message. `weigh` gives an item's setup and its own size in bytes."""
    chunk: list[Item] = []
    size, setups = 0, set()
    for item in items:
        setup, own = weigh(item)
        size += own + (0 if setup in setups else len(setup.components_json))
        setups.add(setup)
        chunk.append(item)
        if size > limits.MESSAGE_BYTES // 2 or len(chunk) == limits.BATCH_MATCHES:
            yield chunk
            chunk, size, setups = [], 0, set()
    if chunk:
        yield chunk


def weigh_outcome(outcome: Outcome) -> tuple[Setup, int]:
    return outcome.setup, 200 + 400 * len(outcome.players) + 4 * len(outcome.worker + outcome.voided)


def weigh_record(record: Record) -> tuple[Setup, int]:
    setup, size = weigh_outcome(record.outcome)
    size += len(record.actions) + len(record.written_deal)
    return setup, size + len(record.logs) * 8 * limits.BOT_LOG_CHARACTERS


def receipt_message(receipt: Receipt) -> match_pb2.Receipt:
    return match_pb2.Receipt(match_id=receipt.id, status=_NUMBERS[receipt.status], message=receipt.message)


def read_receipt(message: match_pb2.Receipt) -> Receipt:
    return Receipt(message.match_id, _STATUSES[message.status], message.message)


_STATUSES = {number: name.rpartition("_")[2].lower() for name, number in match_pb2.ReceiptStatus.items()}
_NUMBERS = {name: number for number, name in _STATUSES.items()}


def filter_message(query: Query) -> match_log_pb2.MatchFilter:
    return message_of(match_log_pb2.MatchFilter, query)


def read_filter(message: match_log_pb2.MatchFilter, after: int) -> Query:
    return Query(**all_fields(message), after=after)
