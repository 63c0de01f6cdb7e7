"""Trying a bot out: a few matches from every seat, or one position of a recorded match."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from typing import NamedTuple

from showring.bots.turn import HelperRefused
from showring.records.model import BotLog, Clock, Record, forfeit_of
from showring.records.positions import at_step, played_on
from showring.referee.batch import play_fixtures
from showring.referee.match import Contestant
from showring.referee.seats.base import SeatFault
from showring.referee.seats.lineup import Lineup
from showring.referee.seats.local import LocalSeat
from showring.tournaments.model import Table
from showring_engine.errors import InputError
from showring_engine.history import Step
from showring_engine.playout import unpack

_SIGNS = {
    "breakpoint": "(Pdb) ",
    "input": "EOFError: EOF when reading a line",
    "helper": f"{HelperRefused.__name__}: ",
}
"""What each leaves in the log of a Python bot. Its standard input is empty."""


class BotFault(NamedTuple):
    """A fault that would forfeit a match."""

    deal: int
    seat: int
    step: int
    reason: str
    explanation: str
    answer: str
    log: str
    legal: list[str]
    cause: str = ""
    """A usual mistake, if one is recognised: breakpoint, input, helper or unflushed."""


class Checkup(NamedTuple):
    matches: int
    won: int
    clock: Clock
    faults: list[BotFault]
    log: str
    """The end of what the bot printed in the last match in which it printed and did not forfeit."""
    repeats: bool | None = None
    """Whether a new process played the last deal alike. None if the bot forfeited, and was not tried."""
    finishes: bool = True
    """False if matches ran to the limit on rounds, and it won none before that limit."""
    borrows: bool = False
    """Whether it asked a built-in bot for a move that is refused where bots are graded."""


class Retrial(NamedTuple):
    """What a bot does now in a position of the past."""

    seat: int
    step: int
    board: str
    recorded: str | None
    """What was played there. None if the match ended at that step."""
    answer: str | None
    seconds: float
    faults: list[BotFault]
    log: str
    player: str
    """Who held the seat in that match."""


def check(
    lineup: Lineup, deals: int, keep: Callable[[list[Record]], object] = list, repeat: bool = True
) -> Checkup:
    """Play the first entrant against the others, from every seat of each deal. `keep` gets the records."""
    table = Table(0, tuple(range(lineup.setup.players)), range(deals))
    dealt = lineup.deals(table)
    matches = [match for deal in dealt for match in deal]
    won, clocks, faults, printed = 0, [], list[BotFault](), ""
    stalled = won_in_time = False
    keep(records := play_fixtures(lineup, table, dealt))
    for match, record in zip(matches, records, strict=True):
        seat, outcome = match.seating.index(0), record.outcome
        won += outcome.result.ranks[seat] == 1 and outcome.result.ranks.count(1) == 1
        stalled |= (at_limit := outcome.result.ending == "round-limit")
        won_in_time |= outcome.result.ranks[seat] == 1 and not at_limit
        clocks.append(outcome.clocks[seat])
        log = next((log for log in record.logs if log.seat == seat), BotLog(seat, "", ""))
        if forfeit := forfeit_of(seat, outcome.forfeits):
            fault = bot_fault(record, forfeit.step, forfeit.reason, log)
            is_new = all(other.reason != fault.reason for other in faults)
            faults.append(_tried_for_flushing(lineup, record, fault) if is_new else fault)
        else:
            printed = log.log or printed
    moves, total, longest = zip(*clocks, strict=True)
    repeats = None if faults or not repeat else _repeats(lineup, table, records)
    finishes = not stalled or won_in_time
    clock = Clock(sum(moves), sum(total), max(longest))
    return Checkup(len(matches), won, clock, faults, printed, repeats, finishes)


def check_for_any_terms(lineup: Lineup, deals: int) -> Checkup:
    """`check` with a league's helpers. A bot that needs more is checked again with all of them."""
    report = check(replace(lineup, limits=replace(lineup.limits, helpers="simple")), deals)
    if any(fault.cause == "helper" for fault in report.faults):
        return check(lineup, deals)._replace(borrows=True)
    return report


def _tried_for_flushing(lineup: Lineup, record: Record, fault: BotFault) -> BotFault:
    """The fault with its cause, if a program was late only because its answer lay in a buffer."""
    entrant = lineup.entrants[0]
    if fault.answer or fault.reason not in ("startup", "timeout"):
        return fault
    with closing(lineup.seat(entrant)) as bot, suppress(SeatFault):
        if not isinstance(bot, LocalSeat) or lineup.program(entrant).script:
            return fault
        if fault.reason == "startup":
            is_held = bot.holds_back_ready()
        else:
            bot.begin(fault.seat, "flushing")
            time_left = float(lineup.limits.move_time + lineup.limits.time_bank)
            is_held = bot.holds_back_answer(*at_step(record, fault.step), time_left)
        return fault._replace(cause="unflushed") if is_held else fault
    return fault


def _repeats(lineup: Lineup, table: Table, records: list[Record]) -> bool:
    """Played alone, the last deal shows both unseeded luck and anything kept from the deals before it."""
    again = play_fixtures(lineup, table, lineup.deals(table)[-1:])
    return [record.actions for record in again] == [record.actions for record in records[-len(again) :]]


def retry(lineup: Lineup, record: Record, step: int | None) -> Retrial:
    """Ask the first entrant for the action at `step` of a record, by default where it was forfeited.

    The bot is first asked for each of the seat's earlier actions, and the recorded one is played whatever it
    answers. Its memory and its `rng` are then as they were, given the seed of the match's tournament.
    """
    actions, rules, outcome = unpack(record.actions), lineup.setup.rules, record.outcome
    step = _forfeited_step(record, lineup.entrants[0].name) if step is None else step
    if not 0 <= step <= len(actions):
        raise InputError(f"this match has steps 0 to {len(actions)}, not {step}")
    position, _ = at_step(record, step)
    if (seat := position.to_act()) is None:
        raise InputError(f"the match is over at step {step}; its last action is step {step - 1}")
    table = Table(outcome.round, (0,) * lineup.setup.players, range(outcome.deal, outcome.deal + 1))
    bot_seed = lineup.deals(table)[0][0].bot_seeds[seat]
    board = rules.board(position.view(seat))
    with closing(lineup.seat(lineup.entrants[0])) as bot:
        contestant = Contestant(bot, seat, bot_seed, lineup.limits)
        state = record.start()
        history: list[Step] = []
        for made in played_on(state, actions[:step]):
            if made.seat == seat and not contestant.fault:
                contestant.move(state.clone(), history)
            history.append(made)
        log, faults = contestant.take_log(), []
        if contestant.fault:
            faults.append(bot_fault(record, contestant.fault_step, contestant.fault.reason, log))
            contestant = Contestant(bot, seat, bot_seed, lineup.limits)
        before = contestant.clock.total_us
        chosen = contestant.move(state, history)
        log = contestant.take_log()
    if contestant.fault:
        faults.append(bot_fault(record, step, contestant.fault.reason, log))
    recorded = rules.action_text(actions[step]) if step < len(actions) else None
    answer = None if chosen is None else rules.action_text(chosen)
    seconds = (contestant.clock.total_us - before) / 1e6
    printed, player = "" if contestant.fault else log.log, outcome.players[seat].name
    return Retrial(seat, step, board, recorded, answer, seconds, faults, printed, player)


def _forfeited_step(record: Record, name: str) -> int:
    forfeits = record.outcome.forfeits
    if not forfeits:
        raise InputError("nobody forfeited that match, so choose a position with --step")
    own = [forfeit for forfeit in forfeits if record.outcome.players[forfeit.seat].name == name]
    return (own or forfeits)[0].step


def bot_fault(record: Record, step: int, reason: str, log: BotLog) -> BotFault:
    rules = record.outcome.setup.rules
    state, _ = at_step(record, step)
    legal = [rules.action_text(action) for action in state.legal_actions()]
    cause = next((cause for cause, sign in _SIGNS.items() if sign in log.printed), "")
    what = f"The bot {log.verdict}"
    return BotFault(record.outcome.deal, log.seat, step, reason, what, log.answer, log.printed, legal, cause)
