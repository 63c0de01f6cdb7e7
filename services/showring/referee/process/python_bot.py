"""The program around a Python bot: it speaks the line protocol, and calls `act(turn)`.

It also runs as a script under a bot's own interpreter, so it needs only the standard library of Python 3.9.
"""

from __future__ import annotations

import atexit
import codecs
import faulthandler
import json
import os
import random
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from importlib import machinery
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any, BinaryIO, NoReturn

if __name__ == "__main__":  # This interpreter may not have Showring, so the one module is loaded by its path.
    _turn = sys.modules["showring.bots.turn"] = ModuleType("showring.bots.turn")
    _path = os.path.normpath(os.path.join(__file__, "../../../bots/turn.py"))
    machinery.SourceFileLoader(_turn.__name__, _path).exec_module(_turn)

from showring.bots.turn import BotMatch, BotTurn, answer_text, module_seed, numpy_seed, rules_for

QUESTION = b"act\t%d\t%b\t[%b]\t%a\t%b\n"
"""Stands in for the `act` message: seat, legal, since, time left, view. Each is parsed only if it is used."""
SHOW_STACK = getattr(signal, "SIGUSR1", 0)
"""The signal on which a Python bot logs where it is, and ends. Windows has none, so there a timer is set."""
_decode = json.JSONDecoder().raw_decode


class _Seeder:
    """Seeds the generators that libraries keep: `random`'s, and NumPy's as soon as that is imported."""

    def seed(self, text: str) -> None:
        self._text = text
        random.seed(text)
        if numpy_random := sys.modules.get("numpy.random"):
            self.seed_numpy(numpy_random)

    def seed_numpy(self, module: ModuleType) -> None:
        module.seed(numpy_seed(self._text))


_seeder = _Seeder()


def _adapt_pools(_: ModuleType) -> None:
    try:
        os.listdir("/dev/shm")
    except PermissionError:
        pools = ModuleType("pools")
        path = os.path.join(os.path.dirname(__file__), "pools.py")
        machinery.SourceFileLoader("pools", path).exec_module(pools)
        pools.do_without_dev_shm()
    except FileNotFoundError:
        pass


class _AfterImport:
    """On `sys.meta_path`, it sees a library's import. Importing it ourselves would slow every start."""

    def find_spec(self, name: str, path: Any, target: object = None) -> machinery.ModuleSpec | None:
        then = {"numpy.random": _seeder.seed_numpy, "multiprocessing": _adapt_pools}.get(name)
        spec: Any = machinery.PathFinder.find_spec(name, path) if then else None
        if spec and then:
            execute = spec.loader.exec_module

            def execute_and_adapt(module: ModuleType) -> None:
                execute(module)
                then(module)

            spec.loader.exec_module = execute_and_adapt
        return spec or None


class _Match(BotMatch):
    def __init__(self, greeting: bytes, hello: dict[str, Any], start: dict[str, Any]) -> None:
        super().__init__(greeting, hello, start["seat"], start["bot_seed"])
        _seeder.seed(module_seed(self.seed))
        self.since: list[bytes] = []
        self._steps: list[tuple[int, str]] = []
        self._lengths = [0]

    def history(self, asked: int) -> list[tuple[int, str]]:
        """The actions before the bot's `asked`-th question."""
        for since in self.since[len(self._lengths) - 1 : asked]:
            self._steps += map(tuple, _parse(since))
            self._lengths.append(len(self._steps))
        return self._steps[: self._lengths[asked]]


def _parse(text: bytes) -> Any:
    return _decode(text.decode())[0]


_texts = lru_cache(maxsize=64)(_parse)


def _compile(raw: bytes, path: str) -> CodeType:
    """Python reads the bytes as it does at home. Where it cannot, its own message hides the remedy."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # Python cannot, but stored bots have it.
        return compile(raw.decode("utf-16"), path, "exec", dont_inherit=True)
    try:
        return compile(raw, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        try:
            decode_source(raw)
        except (SyntaxError, UnicodeDecodeError) as error:
            line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
            sys.exit(f"{os.path.basename(path)}, line {line}: is not UTF-8 text; save it as UTF-8")
        raise


class _SourceLoader(machinery.SourceFileLoader):
    """Reads the modules beside a bot as its main file is read."""

    def source_to_code(self, data: Any, path: Any, *_: Any, **__: Any) -> CodeType:  # type: ignore[override]
        return _compile(data, path)


def _import_from(folder: str, last: bool) -> None:
    # After the standard library, so that a classmate's random.py or queue.py breaks nobody's imports.
    library = os.path.dirname(os.__file__)
    standard = [path for path in sys.path if path.startswith(library) and "-packages" not in path]
    sys.path[:] = dict.fromkeys([*sys.path, folder] if last else [*standard, folder, *sys.path])
    sys.path_importer_cache[folder] = machinery.FileFinder(
        folder,
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_SourceLoader, machinery.SOURCE_SUFFIXES),
        (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
    )


def _load(script: str) -> ModuleType:
    folder, file_name = os.path.split(script)
    name = os.path.splitext(file_name)[0].replace(".", "_")  # Pickle takes a dot for a package's.
    is_standard = name in sys.modules or name in getattr(sys, "stdlib_module_names", ())
    # A bot called numpy.py means the installed package when it imports numpy, and not itself.
    installed = machinery.PathFinder.find_spec(name, [path for path in sys.path if "-packages" in path])
    _import_from(folder, last=bool(installed and installed.origin))
    name += "_bot" if is_standard or (installed and installed.origin) else ""
    sys.argv = [script]
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = script
    # The same for every process, since timing decides which match a process starts with.
    _seeder.seed("import")
    sys.meta_path.insert(0, _AfterImport())
    with open(script, "rb") as file:
        code = _compile(file.read(), script)
    exec(code, vars(module))
    if not callable(getattr(module, "act", None)):
        sys.exit(f"{file_name} has no function act(turn)")
    return module


def _serve(act: Callable[[BotTurn], object], greeting: bytes, questions: BinaryIO, answers: int) -> None:
    hello = json.loads(greeting)
    os.write(answers, b"ready\n")
    for line in questions:
        if line.startswith(b"{"):
            if (message := json.loads(line))["type"] == "start":
                match = _Match(greeting, hello, message)
            continue
        _, _, legal, since, time_left, view = line.split(b"\t")
        match.since.append(since)
        history = partial(match.history, len(match.since))
        if not SHOW_STACK:
            faulthandler.dump_traceback_later(min(max(float(time_left), 0.001), 86400), file=2)
        answer = act(BotTurn(match, _texts(legal).copy(), float(time_left), partial(_parse, view), history))
        if not SHOW_STACK:
            faulthandler.cancel_dump_traceback_later()
        text = answer_text(answer)
        os.write(answers, text[:1000].replace("\n", " ").encode("utf-8", "replace") + b"\n")


def _report(error: BaseException) -> int:
    """Log what ended the bot, leaving out our own frames, and give the exit status."""
    if isinstance(error, SystemExit) and isinstance(error.code, str):
        print(error.code, file=sys.stderr)
        return 1
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    return error.code & 255 if isinstance(error, SystemExit) and isinstance(error.code, int) else 1


def run(script: str, samples: bool) -> NoReturn:
    """Play until the end of input. The protocol moves to private descriptors, so `print` goes to the log."""
    status = 1
    try:
        questions, answers = os.fdopen(os.dup(0), "rb"), os.dup(1)
        with open(os.devnull, "rb", 0) as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        log = open(2, "w", 1, "utf-8", "backslashreplace", "\n", closefd=False)  # noqa: SIM115
        sys.stdout = sys.stderr = log
        if SHOW_STACK:
            faulthandler.register(SHOW_STACK, 2, all_threads=False, chain=True)
        reserve = bytes(4 << 20)  # Given back so that a bot which ran out of memory can still say where.
        try:
            greeting = questions.readline()
            if samples:
                with suppress(RuntimeError):
                    rules_for(greeting)  # Loading the engine then counts as start-up, not as the first move.
            module = _load(script)
            _serve(module.act, greeting, questions, answers)
            atexit._run_exitfuncs()
            vars(module).clear()  # Flushes the files that the bot left open.
            status = 0
        except BaseException as error:
            del reserve
            status = _report(error)
        log.flush()
    finally:
        os._exit(status)


if __name__ == "__main__":
    del sys.path[0]
    run(sys.argv[1], "--samples" in sys.argv[2:])
