"""One practice match, on a deal that is drawn here. Of the rival it tells only what a public record would."""

import secrets
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from showring.bots.uploads import read_draft
from showring.leagues.practice import Practice, Practised, Print, Problem, SourceFile, line_of_error
from showring.limits import PRACTICE_PRINT_CHARACTERS
from showring.records.model import BotLog, Outcome, Result, forfeit_of, make_record
from showring.referee.batch import check_rules
from showring.referee.checkup import bot_fault
from showring.referee.match import play_match, storable
from showring.referee.seats.base import History, Seat
from showring.referee.seats.lineup import Lineup, line_up
from showring.referee.upload_check import build_verdict, fault_reason
from showring.tournaments.bot_store import PackageSource
from showring.tournaments.model import Entrant
from showring_engine.errors import InputError
from showring_engine.game import State
from showring_engine.playout import pack

_LEFT_OUT = f"[referee] It has printed {PRACTICE_PRINT_CHARACTERS:,} characters, and the rest is left out."


class _PrintingSeat(Seat):
    """A seat whose log is taken after each action, so the match's own log has only the referee's words."""

    def __init__(self, bot: Seat) -> None:
        self._bot = bot
        self._room = PRACTICE_PRINT_CHARACTERS
        self._step = 0
        self.prints: list[Print] = []
        self.latest = ""
        """What it has printed since it was last asked for an action, even if there is no room for that."""

    def begin(self, seat: int, bot_seed: str) -> None:
        self._bot.begin(seat, bot_seed)

    def act(self, state: State, history: History, time_left: float) -> tuple[str | int, float]:
        self._keep()
        self._step = len(history)
        answer = self._bot.act(state, history, time_left)
        self.latest = self._bot.take_log()
        return answer

    def end(self, result: Result) -> None:
        self._bot.end(result)

    def drop(self) -> None:
        self._bot.drop()

    def take_log(self) -> str:
        self.latest += self._bot.take_log()
        if self.latest:
            self.prints.append(Print(self._step, storable(self.latest)))
        return ""

    def _keep(self) -> None:
        if self.latest and self._room >= 0:
            text = storable(self.latest)
            self._room -= len(text)
            self.prints.append(Print(self._step, text if self._room >= 0 else _LEFT_OUT))
        self.latest = ""


def practise(practice: Practice, seat: int, packages: PackageSource, hidden: Sequence[Path]) -> Practised:
    """The host must have a sandbox. A fault of the host's is raised, and is no problem of the bot's."""
    check_rules(practice.setup)
    limits = replace(practice.limits, sandbox=True)

    def lineup_of(bot: Entrant, source: PackageSource) -> Lineup:
        """Under an id of its own, so that a failure to start is remembered against no other match."""
        return line_up(
            practice.setup, [bot], limits, "", secrets.token_hex(16), hidden=hidden, packages=source
        )

    rival = lineup_of(practice.rival, packages)
    if not isinstance(practice.bot, SourceFile):
        return _play(lineup_of(practice.bot, packages), rival, seat)
    with TemporaryDirectory(prefix="showring-draft-") as scratch:
        try:
            bot, packed = read_draft(practice.name, *practice.bot, Path(scratch))
        except InputError as error:
            return Practised(problem=Problem(str(error).replace(scratch, "")))
        practised = _play(lineup_of(bot, packed), rival, seat)
    if problem := practised.problem:
        line = line_of_error(problem.log, [file.path for file in packed.contents.files])
        return practised._replace(problem=problem._replace(line=line))
    return practised


def _play(own: Lineup, rival: Lineup, seat: int) -> Practised:
    if verdict := build_verdict(own):
        return Practised(problem=Problem(verdict.reason, log=storable(verdict.log)))
    setup, seed = own.setup, secrets.token_hex(16)
    lineups = [own if number == seat else rival for number in range(setup.players)]
    with ExitStack() as stack:
        seats = [stack.enter_context(closing(each.seat(each.entrants[0]))) for each in lineups]
        seats[seat] = bot = _PrintingSeat(seats[seat])
        bot_seeds = [secrets.token_hex(16) for _ in seats]
        played = play_match(setup.rules.start(seed), seats, bot_seeds, own.limits)
    outcome = Outcome(
        id=secrets.token_hex(16),
        setup=setup,
        players=tuple(each.entrants[0].player for each in lineups),
        result=played.result,
        forfeits=played.forfeits,
        clocks=played.clocks,
        steps=len(played.actions),
        played_at=int(time.time()),
        rated=False,
    )
    record = make_record(outcome, seed, pack(played.actions))
    log: BotLog | None = next((each for each in played.logs if each.seat == seat), None)
    if not log:
        return Practised(record, seat, tuple(bot.prints))
    printed = storable(bot.latest).rstrip()
    forfeit = forfeit_of(seat, played.forfeits)
    step, reason = (forfeit.step, forfeit.reason) if forfeit else (0, "startup")
    fault = bot_fault(record, step, reason, log)._replace(log=printed)
    if reason == "startup":
        return Practised(problem=Problem(fault_reason(fault), log=printed))
    problem = Problem(fault_reason(fault, f"step {step}"), log=printed)
    return Practised(record, seat, tuple(bot.prints), problem)
