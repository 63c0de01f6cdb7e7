"""The validator. No match reaches the log, by any road, without passing `check_record`."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from showring import limits
from showring.errors import InvalidRecord
from showring.records.model import FORFEIT_REASONS, Player, Record, checksum, ends_by_forfeit, result_of
from showring_engine.errors import IllegalAction, InputError, UnreadableAction, quoted
from showring_engine.game import Rules, State
from showring_engine.labels import read_action
from showring_engine.playout import replay, unpack
from showring_engine.setups import Setup

_ID = re.compile(r"[0-9a-f]{32}")
_BAD_ID = "the ids of a match and its tournament are 32 lower-case hex digits"


class Receipt(NamedTuple):
    """What became of one submitted match."""

    id: str
    status: str
    """stored, duplicate (it was there), conflict (another match has its id) or refused."""
    message: str = ""


def admit(records: Sequence[Record], append: Callable[[Sequence[Record]], list[Receipt]]) -> list[Receipt]:
    """Append the records that are valid. The receipts are in the records' order."""
    return append_faultless(records, [fault_in(record) for record in records], append)


def append_faultless(
    records: Sequence[Record], faults: Sequence[str], append: Callable[[Sequence[Record]], list[Receipt]]
) -> list[Receipt]:
    """Refuse each record that has a fault, and append the rest."""
    appended = iter(append([record for record, fault in zip(records, faults, strict=True) if not fault]))
    return [
        Receipt(record.outcome.id, "refused", fault) if fault else next(appended)
        for record, fault in zip(records, faults, strict=True)
    ]


def fault_in(record: Record) -> str:
    """What is wrong with the record, or nothing."""
    try:
        check_record(record)
    except InputError as error:
        return str(error)
    return ""


def check_record(record: Record, made_here: bool = False) -> None:
    """Replay every move, and raise an `InputError` for the first thing that does not agree.

    A record that this process has just made needs no second checksum.
    """
    outcome = record.outcome
    if record.unfinished:
        raise InvalidRecord(f"the match is not over: {record.unfinished.awaited}")
    check_header(record)
    actions = unpack(record.actions)
    if len(actions) > limits.MATCH_ACTIONS:
        raise InvalidRecord(f"it has more than the limit of {limits.MATCH_ACTIONS:,} actions")
    result = result_of(_replayed(record, actions), outcome.forfeits)
    if result != outcome.result:
        field, claimed, true = next(
            row for row in zip(result._fields, outcome.result, result, strict=True) if row[1] != row[2]
        )
        raise InvalidRecord(
            f"step {len(actions)}: the result gives {field} {quoted(claimed)}, but the moves give {true!r}"
        )
    if outcome.steps != len(actions):
        raise InvalidRecord(f"it claims {outcome.steps} steps, but has {len(actions)} actions")
    if made_here:
        return
    if record.checksum != checksum(outcome, record.seed, record.actions, record.written_deal):
        raise InvalidRecord(
            "the checksum does not agree with the rest of the record, so something was altered"
        )


def read_actions(rules: Rules, texts: Iterable[str]) -> list[int]:
    """The codes of action texts. An error begins with its step."""
    actions: list[int] = []
    known: dict[str, int] = {}
    for text in texts:
        if text not in known:
            try:
                known[text] = rules.parse_action(text)
            except InputError as error:
                raise type(error)(f"step {len(actions)}: {error}") from None
        actions.append(known[text])
    return actions


def try_action(
    setup: Setup, seed: str, written_deal: str, history: Sequence[str], action: str
) -> tuple[State, IllegalAction | UnreadableAction | None]:
    """The state after a history and then an action, if one is given. If that is refused, also why."""
    if len(history) > limits.MATCH_ACTIONS:
        raise InputError(f"a history holds at most {limits.MATCH_ACTIONS:,} actions")
    state = setup.start(limits.check_text("seed", seed, limits.SEED_LENGTH), written_deal)
    replay(state, read_actions(setup.rules, history), 0, len(history))
    try:
        if action:
            state.apply(read_action(state, action))
    except (IllegalAction, UnreadableAction) as refusal:
        return state, refusal
    return state, None


def require_same_rules(record: Record) -> None:
    """Refuse to show a stored match that the installed rules play out differently."""
    setup = record.outcome.setup
    setup.rules  # noqa: B018 - A game that is not installed has an error of its own.
    if not record.unfinished and (fault := fault_in(record)):
        raise InvalidRecord(
            f"the installed rules of {setup.game} do not agree with match {record.outcome.id[:8]} ({fault}). "
            f"Put back version {setup.rules_version} as it was, and give changed rules a higher rules_version"
        )


def _replayed(record: Record, actions: list[int]) -> State:
    setup, forfeits = record.outcome.setup, record.outcome.forfeits
    if forfeits and not len({forfeit.seat for forfeit in forfeits}) == len(forfeits) < setup.players:
        raise InvalidRecord("a seat forfeits twice, or every seat forfeits")
    state, step = record.start(), 0
    for seat, at, reason in forfeits:
        if reason not in FORFEIT_REASONS or not 0 <= seat < setup.players or not step <= at <= len(actions):
            raise InvalidRecord(f"step {at}: seat {seat} cannot forfeit there by {quoted(reason)}")
        replay(state, actions, step, at)
        step = at
        if state.to_act() is None or (reason != "resigned" and state.to_act() != seat):
            raise InvalidRecord(f"step {at}: seat {seat} forfeits, but was not asked for an action")
    if ends_by_forfeit(setup.players, forfeits):
        if step < len(actions):
            raise InvalidRecord(f"step {step}: the match had already ended by forfeit")
        return state
    replay(state, actions, step, len(actions))
    if state.to_act() is not None:
        raise InvalidRecord(f"step {len(actions)}: the actions stop, but the match is not over")
    return state


def check_header(record: Record) -> None:
    """All that can be checked without the rules."""
    outcome = record.outcome
    seats = outcome.setup.players
    if not _ID.fullmatch(outcome.id):
        raise InvalidRecord(_BAD_ID)
    if not _ID.fullmatch(record.checksum):
        raise InvalidRecord("its checksum is not 32 lower-case hex digits")
    if not len(outcome.players) == len(outcome.clocks) == seats:
        raise InvalidRecord(f"it needs a bot and a time for each of its {seats} seats")
    if (record.from_match or record.from_step) and (
        outcome.rated or not _ID.fullmatch(record.from_match) or not 0 <= record.from_step <= outcome.steps
    ):
        raise InvalidRecord(
            "a match that was played on is unrated, and names a match and one of its own steps"
        )
    if outcome.written != bool(record.written_deal):
        raise InvalidRecord("it is marked as having a written deal, but has none")
    if outcome.written and (outcome.rated or outcome.tournament):
        raise InvalidRecord("a match with a written deal is unrated, and in no tournament")
    _check_labels(outcome.players, outcome.tournament, record.tournament_name, outcome.worker)
    limits.check_text("seed", record.seed, limits.SEED_LENGTH)
    if outcome.voided or outcome.replaced:
        limits.check_text("reason for voiding", outcome.voided, limits.REASON_LENGTH)
    if not (
        0 <= outcome.round < 1 << 31 and 0 <= outcome.deal < 1 << 31 and 0 <= outcome.played_at < 1 << 37
    ):
        raise InvalidRecord("its round, deal or date is out of range")
    for moves, total_us, longest_us in outcome.clocks:
        if not (0 <= moves < 1 << 50 and 0 <= total_us < 1 << 50 and 0 <= longest_us < 1 << 50):
            raise InvalidRecord("its time used is out of range")
    if record.luck and (len(record.luck) != seats or not all(abs(luck) < 1000 for luck in record.luck)):
        raise InvalidRecord("its luck needs a number for each seat")
    if record.logs and len({log.seat for log in record.logs}) < len(record.logs):
        raise InvalidRecord("a seat has two logs")
    for seat, *texts in record.logs:
        if not 0 <= seat < seats or any(
            len(text) > limits.BOT_LOG_CHARACTERS or "\0" in text for text in texts
        ):
            raise InvalidRecord(
                f"a bot's log needs a seat, and text of at most {limits.BOT_LOG_CHARACTERS} characters"
            )


@lru_cache(maxsize=256)
def _check_labels(players: tuple[Player, ...], tournament: str, tournament_name: str, worker: str) -> None:
    """What the matches of a batch have in common."""
    if tournament and not _ID.fullmatch(tournament):
        raise InvalidRecord(_BAD_ID)
    if tournament_name:
        limits.check_text("tournament name", tournament_name)
    if worker:
        limits.check_text("worker", worker, limits.WORKER_LENGTH)
    for player in players:
        limits.check_bot_name(player.name)
        limits.check_text("bot version", player.version)
