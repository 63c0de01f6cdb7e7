"""Running a bot's `build` command, once on this host, under limits on its time, memory and output."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

from showring.bots import notebooks
from showring.bots.copies import Copy, bytes_under, is_plain_file, remove_tree
from showring.bots.program_names import program_file
from showring.bots.programs import Program
from showring.limits import BUILD_BYTES, BUILD_MEMORY_MB, BUILD_SECONDS
from showring.records.model import UNBUILT
from showring.referee.process.bot_process import OutputClosed, TimedOut
from showring.referee.process.environment import import_path
from showring.referee.process.launch import Launch
from showring.referee.process.starting import start_process
from showring.referee.seats.base import Seat, SeatFault
from showring.referee.seats.scripts import runnable
from showring_engine.errors import InputError

_IN_SHELL = ("/bin/sh", "-c", 'echo begun; "$@" >&2 </dev/null && echo built', "build")
_IN_PYTHON = """import subprocess, sys
print("begun", flush=True)
sys.exit(subprocess.call(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=2) or print("built"))"""
_SAYING_WHEN_DONE = (sys.executable, "-I", "-S", "-c", _IN_PYTHON) if sys.platform == "win32" else _IN_SHELL
_CORES = 2
_LOOK_SECONDS = 0.25
_FAILURE_SECONDS = 600
"""How long a failure is remembered. Its cause may be a library that the host is then given."""
_FULL_DISK_BYTES = 1 << 20


class BuildFailed(InputError):
    """The bot's own fault. `what` completes a sentence that starts with "the bot"."""

    def __init__(self, what: str, log: str) -> None:
        super().__init__(f"it {what}:\n{log}".rstrip(":\n"))
        self.what, self.log = what, log


class UnbuiltSeat(Seat):
    """The seat of a bot whose build failed, which forfeits each match with the build's log."""

    def __init__(self, failure: BuildFailed) -> None:
        self._failure = failure

    def begin(self, seat: int, bot_seed: str) -> None:
        raise SeatFault("startup", self._failure.what)

    def take_log(self) -> str:
        return self._failure.log


def built(copy: Copy, launch_of: Callable[[Program, int], Launch]) -> Path:
    """The root of the built bot. Raises `BuildFailed`, or `CannotPlay` if the compiler is missing."""
    root, verdict = copy.home / "built", copy.home / "verdict"
    with copy.locked("building"):
        what, log = json.loads(verdict.read_text()) if verdict.exists() else (None, "")
        if what is None or (what and time.time() - verdict.stat().st_mtime > _FAILURE_SECONDS):
            remove_tree(root)
            shutil.copytree(copy.root, root)
            what, log = _run(launch_of(_builder(copy, root), BUILD_MEMORY_MB), root)
            what = what or _not_made(copy, root)
            if what:
                is_full = shutil.disk_usage(copy.home).free < _FULL_DISK_BYTES
                remove_tree(root)
                if is_full:
                    raise OSError(f"a bot could not be built, as the disk of {copy.home.parent} is full")
            (draft := copy.home / "draft").write_text(json.dumps([what, log]))
            draft.replace(verdict)
            copy.weigh()
    if what:
        raise BuildFailed(what, log)
    return root


def _builder(copy: Copy, root: Path) -> Program:
    folder, (first, *rest) = root / copy.package.folder, copy.package.build
    environment = copy.package.environment
    if first == notebooks.BUILDER:
        first, rest = sys.executable, ["-P", "-m", "showring.referee.notebook_build", *rest]
        environment = environment | import_path()
    compiler, needed = copy.runner(first, folder)
    return Program(
        version="",
        folder=folder,
        command=(*_SAYING_WHEN_DONE, *runnable([compiler, *rest], folder, root)),
        interpreter=needed,
        build=tuple(copy.package.build),
        environment=environment,
        uploaded=copy.package.uploaded,
        copy=root,
    )


def _not_made(copy: Copy, root: Path) -> str:
    """What is wrong with the outcome of a build that reported success, or nothing."""
    package, folder = copy.package, root / copy.package.folder
    if folder.resolve() != folder or not os.access(folder, os.R_OK | os.X_OK):
        return f"{UNBUILT}, as its build command removed its folder"
    word = package.script or package.command[0]
    path = root / word if package.script else program_file(Path(os.path.normpath(folder / word)))
    if not (package.script or (os.path.dirname(word) and path.is_relative_to(root))):
        return ""
    if is_plain_file(path, root) and not package.script:
        path.chmod(0o755)  # On some hosts the sandbox must ignore the linker's own call.
    usable = is_plain_file(path, root) and os.access(path, os.R_OK if package.script else os.R_OK | os.X_OK)
    return "" if usable else f"{UNBUILT}, as its build command left no {word} to run"


def _run(launch: Launch, root: Path) -> tuple[str, str]:
    """What went wrong, or nothing, and the end of the log. A fault of the host raises `OSError`."""
    most, process = bytes_under(root) + BUILD_BYTES, start_process(launch._replace(cores=_CORES))
    begun, what, looks = False, None, 0
    try:
        while what is None:
            try:
                answer, _ = process.ask(b"", _LOOK_SECONDS)
            except TimedOut:
                answer = ""
            begun, looks = begun or answer == "begun", looks + 1
            if bytes_under(root) > most:
                what = f"wrote more than {BUILD_BYTES >> 20} MB"
            elif answer == "built":
                what = ""
            elif looks * _LOOK_SECONDS > BUILD_SECONDS:
                what = f"took more than {BUILD_SECONDS} s"
    except OutputClosed:
        process.let_die()
    finally:
        ending = process.stop()
    log = process.take_log().replace(f"{root}{os.sep}", "")
    if not begun or (what is None and ending is None):
        raise OSError(f"a bot's build did not start, or was killed: {log.strip()}")
    what = ending if what is None else what
    return f"{UNBUILT}, as its build command {what}" if what else "", log
