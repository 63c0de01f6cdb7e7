"""A bot in a process of its own, on the line protocol."""

import os
import stat
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from time import monotonic

from showring.bots.engine_turns import to_json
from showring.bots.programs import Program
from showring.records.model import Result
from showring.referee.process.bot_process import BotProcess, OutputClosed, TimedOut
from showring.referee.process.launch import Launch
from showring.referee.process.python_bot import QUESTION
from showring.referee.process.remedies import remedy_for
from showring.referee.process.starting import start_process
from showring.referee.seats.base import History, Seat, SeatFault, StartBackoff
from showring.tournaments.dispatch import starting_seconds
from showring_engine.errors import quoted
from showring_engine.game import Json, Rules, State
from showring_engine.setups import Setup

_PARTING_SECONDS = 0.25
_KILLS_FORGIVEN = 2
_ACT = b'{"type":"act","seat":%d,"legal":%b,"since":[%b],"time_left":%a,"view":%b}\n'


class _ActionJson:
    """Actions as JSON, remembered, because the same ones come up again and again."""

    def __init__(self, rules: Rules) -> None:
        text = lru_cache(maxsize=1 << 15)(lambda action: to_json(rules.action_text(action)))
        self.step = lru_cache(maxsize=1 << 13)(lambda step, seat: to_json(step.seen_by(seat)))
        self.legal = lru_cache(maxsize=64)(lambda *actions: b"[%b]" % b",".join(map(text, actions)))


_json = lru_cache(maxsize=4)(_ActionJson)


class _Killed(Exception):
    """The bot or its fork server was killed, perhaps from outside."""


def _stamp(path: Path) -> tuple[int, ...] | None:
    """What changes if a file is edited, replaced, or moved away and back. A folder may be written in."""
    with suppress(OSError):
        found = os.stat(path)
        times = (found.st_ctime_ns, found.st_mtime_ns) if stat.S_ISREG(found.st_mode) else ()
        return found.st_ino, *times
    return None


class LocalSeat(Seat):
    """A seat whose process starts when it is first needed, and again after each forfeit.

    No failure is scored if the program's files or interpreter have been disturbed meanwhile. If it runs from
    a stored copy, its log names the files in there as their author does.
    """

    def __init__(
        self, program: Program, launch: Launch, setup: Setup, startup_time: float, backoff: StartBackoff
    ) -> None:
        self._copy_prefix = f"{program.copy}{os.sep}" if program.copy else ""
        self._launch, self._players = launch, setup.players
        self._startup_time, self._backoff = startup_time, backoff
        self._stamps = {path: _stamp(path) for path in (*program.files, program.interpreter) if path}
        self._question = QUESTION if launch.script else _ACT
        self._json = _json(setup.rules)
        self._process: BotProcess | None = None
        self._kills = 0
        self._is_new = True
        """Whether it has yet to start for this rotation. A start after a forfeit is a cost of that deal."""

    def begin(self, seat: int, bot_seed: str) -> None:
        began = monotonic()
        while not self._process:
            with suppress(_Killed):
                self._backoff.attempt(self._start)
        if self._is_new:
            starting_seconds.set(starting_seconds.get() + monotonic() - began)
            self._is_new = False
        self._seat, self._told = seat, 0
        self._opening = {"type": "start", "seat": seat, "players": self._players, "bot_seed": bot_seed}
        self._asked: list[tuple[bytes, float]] = []
        self._tell(self._opening)

    def _tell(self, message: Json) -> None:
        assert self._process
        self._process.send(to_json(message) + b"\n")

    def _spawn(self) -> BotProcess:
        self._process = process = start_process(self._launch)
        return process

    def _start(self) -> None:
        process = self._spawn()
        try:
            answer, _ = process.ask(self._launch.greeting.encode(), self._startup_time)
        except TimedOut:
            self._stop_late()
            raise SeatFault("startup", f"was not ready within {self._startup_time:g} s") from None
        except OutputClosed:
            raise SeatFault("startup", self._stop(" before it was ready")) from None
        if answer.lower() != "ready":
            self._check_files()
            raise SeatFault("startup", f"answered hello with {quoted(answer)} instead of 'ready'", answer)

    def act(self, state: State, history: History, time_left: float) -> tuple[str, float]:
        legal = self._json.legal(*state.legal_actions())
        since = b",".join([self._json.step(step, self._seat) for step in history[self._told :]])
        self._told = len(history)
        message = self._question % (self._seat, legal, since, time_left, to_json(state.view(self._seat)))
        self._asked.append((message, time_left))
        try:
            return self._ask(message, time_left)
        except _Killed:
            return self._catch_up()

    def _catch_up(self) -> tuple[str, float]:
        """Take a new process through the match's questions. Only the last answer counts: none is undone."""
        while True:
            with suppress(_Killed):
                self._start()
                self._tell(self._opening)
                return [self._ask(*question) for question in self._asked][-1]

    def _ask(self, message: bytes, time_left: float) -> tuple[str, float]:
        assert self._process
        try:
            return self._process.ask(message, time_left)
        except TimedOut:
            self._stop_late()
            raise SeatFault(
                "timeout", f"did not answer within {time_left:.3g} s", seconds=time_left
            ) from None
        except OutputClosed:
            raise SeatFault("crash", self._stop()) from None

    def holds_back_ready(self) -> bool:
        """Whether a program that was not ready says so if its input ends, which flushes."""
        try:
            answer = self._spawn().ask_last(self._launch.greeting.encode(), self._startup_time)
        except (TimedOut, OutputClosed):
            return False
        return answer.lower() == "ready"

    def holds_back_answer(self, state: State, history: History, time_left: float) -> bool:
        """The same for an action, which it must first fail to give with its input open. `begin` it first."""
        try:
            self.act(state, history, time_left)
        except SeatFault as fault:
            with suppress(SeatFault, TimedOut, OutputClosed, _Killed):
                if fault.reason == "timeout":
                    self._start()
                    self._tell(self._opening)
                    assert self._process
                    self._process.ask_last(*self._asked[-1])
                    return True
        return False

    def end(self, result: Result) -> None:
        self._tell({"type": "end", "result": result._asdict()})

    def _stop_late(self) -> None:
        """Stop a bot that is out of time, which it stays however it then ends."""
        assert self._process
        self._process.show_stack()
        self._halt()
        self._check_files()

    def _stop(self, when: str = "") -> str:
        """How a bot ended that has closed its output, with the remedy if the sandbox seems to be why."""
        process = self._process
        assert process
        process.let_die()
        ending = self._halt()
        self._check_files()
        if ending:
            remedy = remedy_for(self._log, bool(self._launch.sandbox), process.wanted_network)
            return f"{ending}{when}. {remedy.value}" if remedy else ending + when
        self._kills += 1
        if self._kills <= _KILLS_FORGIVEN:
            raise _Killed
        return f"keeps being killed, or killing its parent process{when}"

    def _check_files(self) -> None:
        for path, stamp in self._stamps.items():
            if not stamp or _stamp(path) != stamp:
                raise OSError(f"{path} was moved or changed while its bot played")

    def _halt(self) -> str | None:
        process, self._process = self._process, None
        if not process:
            return None
        ending = process.stop()
        self._log = process.take_log()
        return ending

    def drop(self) -> None:
        self._halt()

    def take_log(self) -> str:
        log = super().take_log()
        return (self._process.take_log() if self._process else log).replace(self._copy_prefix, "")

    def close(self) -> None:
        try:
            if self._process:
                self._process.dismiss(_PARTING_SECONDS)
        finally:
            self._halt()
            self._log = ""
            self._is_new = True
