"""From entrants to seats on this host."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from showring.bots.copies import Copy, cache_folder
from showring.bots.engine_turns import greeting
from showring.bots.entrants import enter, server_programs
from showring.bots.packages import entered
from showring.bots.programs import Program
from showring.bots.sources import is_python, source
from showring.bots.storing import collect_again
from showring.errors import CannotPlay
from showring.limits import BOT_THREADS
from showring.referee.build import BuildFailed, UnbuiltSeat, built
from showring.referee.containment import settle_sandbox
from showring.referee.process import python_bot
from showring.referee.process.environment import heap_limits, import_path
from showring.referee.process.launch import Access, Launch
from showring.referee.process.sandbox import access, installation, our_python, require_sandbox
from showring.referee.seats.base import BuiltInSeat, Seat, StartBackoff, built_in_maker
from showring.referee.seats.local import LocalSeat
from showring.referee.seats.scripts import runnable
from showring.tournaments.bot_store import PackageSource
from showring.tournaments.fixtures import Fixture, fixtures
from showring.tournaments.model import BotKind, BotLimits, BotPath, Entrant, Function, Table
from showring_engine.conformance.secret_actions import require_secrets_kept
from showring_engine.errors import InputError
from showring_engine.registry import load_game
from showring_engine.setups import Setup
from showring_engine.value_files import weights_files

if TYPE_CHECKING:
    from showring.referee.seats.connected import RelayCall


def _most_threads() -> int:
    """Runtimes and pools start a few threads for each core, so a large host allows more."""
    return max(BOT_THREADS, BOT_THREADS * (os.cpu_count() or 1) // 64)


@lru_cache(maxsize=4096)
def _backoff(tournament: str, entrant: Entrant, limits: BotLimits) -> StartBackoff:
    """A bot's back-off, kept from batch to batch."""
    return StartBackoff(limits.startup_time)


class Host(TypedDict, total=False):
    """What a `Lineup` is told of the host that plays it."""

    bots_folder: Path | None
    hidden: Sequence[Path]
    packages: PackageSource | None
    relay: "RelayCall | None"


def line_up(
    setup: Setup,
    bots: Sequence[Entrant | str | BotPath | Function],
    limits: BotLimits,
    seed: str = "",
    tournament: str = "",
    opponents: Sequence[str] = (),
    **host: Unpack[Host],
) -> "Lineup":
    """The lineup of some bots, entering any that are not entrants. `opponents` fill its table."""
    everyone = [*bots, *islice(cycle(opponents), max(setup.players - len(bots), 0))]
    entrants = tuple(bot for bot in everyone if isinstance(bot, Entrant))
    if len(entrants) < len(everyone):
        entrants = enter([Function(bot.name, bot) if isinstance(bot, Entrant) else bot for bot in everyone])
    return Lineup(setup=setup, entrants=entrants, limits=limits, seed=seed, tournament=tournament, **host)


@dataclass(frozen=True, kw_only=True)
class Lineup:
    """Some bots, and what they play under. `CannotPlay` means that this host lacks one in that version."""

    setup: Setup
    entrants: tuple[Entrant, ...]
    limits: BotLimits
    seed: str = ""
    tournament: str = ""
    bots_folder: Path | None = None
    hidden: Sequence[Path] = ()
    """Folders that no sandboxed bot sees into."""
    packages: PackageSource | None = None
    """Where stored bots are fetched from. Without it, they were entered here, or are in this host's cache."""
    relay: "RelayCall | None" = None
    """The way to bots that have dialled in, which only a server's workers have."""
    function_seat: Callable[[Entrant], Seat] | None = None
    """What seats a function, which only the program that entered it has."""
    _copies: dict[Entrant, Copy] = field(default_factory=dict, init=False, compare=False)
    """Held, so that none is evicted while it plays."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "limits", settle_sandbox(self.limits, self.entrants))

    def deals(self, table: Table) -> list[list[Fixture]]:
        return fixtures(self.tournament, self.seed, self.entrants, table)

    def program(self, entrant: Entrant) -> Program:
        """The bot in its copy, fetched and built if need be. Raises `BuildFailed` if its build does."""
        try:
            copy = self._copies[entrant] = self._copy(entrant)
            program = copy.program(built(copy, self._build_launch) if copy.package.build else copy.root)
        except BuildFailed:
            raise
        except (InputError, CannotPlay) as error:
            raise CannotPlay(f"the bot {entrant.name} cannot be run here: {error}") from error
        return program._replace(params={**program.params, **json.loads(entrant.params or "{}")})

    def seat(self, entrant: Entrant) -> Seat:
        if entrant.is_built_in:
            return BuiltInSeat(built_in_maker(entrant))
        require_secrets_kept(self.setup)
        if entrant.kind is BotKind.FUNCTION:
            if not self.function_seat:
                raise CannotPlay(f"the bot {entrant.name} was a function, in a Python program that has ended")
            return self.function_seat(entrant)
        if entrant.dials_in and self.relay:
            from showring.referee.seats.connected import ConnectedSeat

            return ConnectedSeat(self.relay, entrant, self.setup, self.limits)
        try:
            program, setup, limits = self.program(entrant), self.setup, self.limits
        except BuildFailed as failure:
            return UnbuiltSeat(failure)
        backoff = _backoff(self.tournament, entrant, limits)
        if program.address:
            from showring.referee.seats.remote import RemoteSeat

            return RemoteSeat(program.address, setup, limits.startup_time, backoff)
        launch = self._launch(program, limits, greeting(setup, json.dumps(program.params), limits.helpers))
        return LocalSeat(program, launch, setup, limits.startup_time, backoff)

    def _copy(self, entrant: Entrant) -> Copy:
        sandbox = bool(self.limits.sandbox)
        if entrant.package:
            return Copy(entrant.package, self.packages or entered(entrant.package), sandbox)
        packed = collect_again(entrant, self._original(entrant), self.entrants)
        return Copy(packed.digest, packed, sandbox)

    def _original(self, entrant: Entrant) -> str:
        """Where a bot of release 0.1.0 lies, which stored none."""
        if not entrant.is_hosted:
            return entrant.spec
        offered = server_programs(self.bots_folder) if self.bots_folder else {}
        if program := offered.get(entrant.spec.removeprefix(BotKind.SERVER.value)):
            return str(program.entries[0])
        raise InputError("it is not in this worker's bots folder")

    def _build_launch(self, builder: Program, memory_mb: int) -> Launch:
        """A build serves every tournament, so it is shown no more than the strictest would show."""
        return self._launch(builder, replace(self.limits, memory_mb=memory_mb, helpers="none"), "")

    def _launch(self, program: Program, limits: BotLimits, hello: str) -> Launch:
        """How to start a program. An uploaded one runs in the sandbox, whatever the others do."""
        root = program.copy or program.folder
        command = runnable(program.command, program.folder, root) if program.command else []
        own = heap_limits(limits.memory_mb) | dict(program.environment)
        samples = any(source(file).samples for file in program.files if is_python(file))
        # Many variables count only as a process starts, so a bot that sets any is not forked.
        if program.script and (program.interpreter or program.environment or not hasattr(os, "fork")):
            command = [str(program.interpreter or sys.executable), python_bot.__file__, str(program.script)]
            command += ["--samples"] if samples else []
            if not program.interpreter:
                paths = (own.get("PYTHONPATH"), import_path()["PYTHONPATH"])
                own["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        return Launch(
            command=command,
            script=str(program.script or ""),
            folder=str(program.folder),
            environment=own,
            memory_mb=limits.memory_mb,
            greeting=hello,
            samples=samples,
            threads=_most_threads(),
            cores=limits.cores,
            sandbox=self._access(program, limits.helpers) if limits.sandbox or program.uploaded else None,
        )

    def _access(self, program: Program, helpers: str) -> Access:
        try:
            require_sandbox()
        except InputError as error:
            raise CannotPlay(str(error)) from None
        game = type(load_game(self.setup.game)).__module__.partition(".")[0]
        shown = our_python(["showring", "showring_engine", game])
        shown += installation(program.interpreter) if program.interpreter else []
        shown += [program.copy] if program.copy else []
        hidden = [*self.hidden, *([self.bots_folder] if self.bots_folder else []), cache_folder()]
        if helpers in ("simple", "none"):
            hidden += weights_files()
        writable = [program.copy] if program.copy and program.build else []
        return access(shown, hidden, writable)
