"""Runs a notebook's cells in a bot's process, in the place of Jupyter.

A notebook's build copies this file beside the script that calls it, so it imports nothing of Showring's.
"""

import ast
import codeop
import linecache
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from inspect import CO_COROUTINE
from types import CodeType
from typing import Any

_LONGEST_ERROR = 160
"""So that the advice after it survives wherever the last line of a log is quoted."""


def fault(number: int, line: int | None, error: BaseException) -> str:
    """One line that says where a notebook failed, and what to do."""
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    what = f"{type(error).__name__}: {' '.join(said.split())}".removesuffix(": ")[:_LONGEST_ERROR]
    where = f"cell {number}, line {line}" if line else f"cell {number}"
    return f"{where}: {what}. Mend the cell, or give it the tag `skip` if the bot does not need it"


class Compiler(codeop.Compile):
    """Compiles as Jupyter does: `await` works anywhere, and a `__future__` import holds from there on."""

    def __init__(self) -> None:
        self.flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def parts(self, code: str, name: str) -> Iterator[CodeType]:
        # Only such an import needs the cell split, and a syntax tree of weights would take much memory.
        statements = ast.parse(code, name).body if "__future__" in code else []
        parts: list[Any] = [ast.Module([statement], []) for statement in statements] or [code]
        return (self(part, name, "exec") for part in parts)


class Shell:
    """What `get_ipython()` gives. IPython's transformer turns each magic and shell line into a call of it."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.user_ns, self._compiler, self._log = names, Compiler(), sys.stderr
        names.update(get_ipython=lambda: self, display=_display)
        # What was pickled in Jupyter looks for its classes there.
        self._main, sys.modules["__main__"] = sys.modules["__main__"], sys.modules[names["__name__"]]

    def run(self, number: int, code: str, capture: list[str] | None = None) -> None:
        """Run a cell, or end the bot with its fault. `capture` is the words after `%%capture`."""
        name = f"cell {number}"
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        try:
            with nullcontext() if capture is None else _capturing(capture) as output:
                for part in self._compiler.parts(code, name):
                    outcome = eval(part, self.user_ns)
                    if part.co_flags & CO_COROUTINE:
                        import asyncio  # Only now, as it would slow every notebook's start.

                        asyncio.run(outcome)
            self.user_ns.update({word: output for word in capture or () if word.isidentifier()})
        except (Exception, SystemExit) as error:
            frames = error.__traceback__ and error.__traceback__.tb_next
            traceback.print_exception(type(error), error, frames, file=self._log)
            lines = (line for frame, line in traceback.walk_tb(frames) if frame.f_code.co_filename == name)
            sys.exit(fault(number, next(lines, None), error))

    def finish(self) -> None:
        if not callable(self.user_ns.get("act")):
            sys.exit("the notebook has no function act(turn); define one in a cell that is not tagged `skip`")

    def run_line_magic(self, magic: str, line: str) -> object:
        if magic != "time" or line.lstrip().startswith(("%", "!")):
            return None
        caller = sys._getframe(1)
        try:
            code = compile(line.strip(), "%time", "eval")
        except SyntaxError:
            code = compile(line.strip(), "%time", "exec")
        return eval(code, caller.f_globals, caller.f_locals)

    def getoutput(self, command: str) -> list[str]:
        return []

    def __getattr__(self, name: str) -> Callable[..., None]:
        """Whatever else is asked of IPython is passed over."""
        return lambda *given, **named: None


def _display(*shown: object, **options: object) -> None:
    for each in shown:
        print(each)


def _capturing(words: list[str]) -> AbstractContextManager[object]:
    from IPython.utils.capture import capture_output  # Only now, as it would slow every notebook's start.

    return capture_output("--no-stdout" not in words, "--no-stderr" not in words, display=False)
