"""A notebook's build, which runs as a program in the bot's folder, in the sandbox. It runs no cell.

IPython's transformer makes each cell plain Python. The build writes the files of `%%writefile`, and a script
that hands the other cells, one by one, to `notebook_shell`.
"""

import keyword
import re
import shlex
import shutil
import sys
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from showring.bots.notebooks import SCRIPT, code_cells, defines_act
from showring.bots.turn import ENGINE_METHODS
from showring.referee import notebook_shell
from showring_engine.errors import InputError, prefixed

_SHELL = "_notebook_shell"
_CELL_MAGIC = re.compile(r"\s*+%%(?P<name>\w++)(?!\?)(?P<words>.*)\n?")
_COMMAND = re.compile(r"\s*+(?P<name>\w++)(?:[ \t]++[^=,\n].*+)?\s*+")
_USES_ENGINE = re.compile(rf"\.(?:{'|'.join(ENGINE_METHODS)})\b")


class _Transformer(TransformerManager):
    """Keeps every line at its number, where IPython joins the lines of a continued magic."""

    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        transform: Any = super().do_one_token_transform
        changed, new = transform(lines)
        if lost := len(lines) - len(new):
            after = next(at for at, line in enumerate(new) if line != lines[at]) + 1
            new[after:after] = ["\n"] * lost
        return changed, new


class _Notebook:
    """Turns cells into the lines of the script."""

    def __init__(self) -> None:
        self._compiler = notebook_shell.Compiler()
        self._transformer = _Transformer()  # type: ignore[no-untyped-call]
        self._written: dict[Path, list[tuple[int, str]]] = {}
        """The cells that make up each written file, by number."""

    def lines(self, number: int, cell: str) -> Iterator[str]:
        start, capture = 0, None
        while magic := _CELL_MAGIC.match(cell, start):
            start = magic.end()
            if magic["name"] in ("writefile", "file"):
                self._write(number, shlex.split(magic["words"].replace("\\", "/")), cell, start)
            if magic["name"] == "capture":
                capture = magic["words"].split()
            elif magic["name"] != "time":
                return
        code = _from(cell, start)
        blank = len(code) - len(code.lstrip())
        code = "\n" * code.count("\n", 0, blank) + self._transformer.transform_cell(code)
        run = f"_shell.run({number}, {code!r}, {capture!r})"
        command = _bare_magic(cell[start:])
        try:
            list(self._compiler.parts(code, f"cell {number}"))
        except SyntaxError:
            if not command:
                raise
        else:
            yield f"if {command!r} in _shell.user_ns: {run}" if command else run

    def last_lines(self) -> Iterator[str]:
        """Where no cell defines `act`, the last Python file that the notebook writes with one is the bot."""
        for path, cells in reversed(self._written.items()):
            if path.suffix == ".py" and any(defines_act(code) for _, code in cells):
                yield "if 'act' not in _shell.user_ns:"
                yield from (f"    _shell.run({number}, {code!r})" for number, code in cells)
                break
        yield "_shell.finish()"

    def _write(self, number: int, words: list[str], cell: str, start: int) -> None:
        names = [word for word in words if word not in ("-a", "--append")]
        if len(names) != 1:
            raise ValueError("%%writefile takes the name of one file")
        path, appends = Path(names[0]), names != words
        if path.is_absolute() or ".." in path.parts:  # Such as /content/bot.py, beside a notebook in Colab.
            path = Path(path.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a" if appends else "w", encoding="utf-8") as file:
            file.write(cell[start:].removesuffix("\n") + "\n")
        before = self._written.pop(path, [])
        self._written[path] = [*(before if appends else ()), (number, _from(cell, start))]


def _from(cell: str, start: int) -> str:
    """The rest of a cell, with every line at its number."""
    return "\n" * cell.count("\n", 0, start) + cell[start:]


def _bare_magic(cell: str) -> str:
    """The magic that a one-line cell calls with no `%`, as `pip install numpy` does, or nothing."""
    found = _COMMAND.fullmatch(cell)
    is_magic = found and not keyword.iskeyword(found["name"]) and _ipython().find_line_magic(found["name"])
    return found["name"] if found and is_magic else ""


@cache
def _ipython() -> Any:
    with TemporaryDirectory() as settings:
        shell: Any = InteractiveShell
        return shell(ipython_dir=settings, config=Config(HistoryManager={"enabled": False}))


def build(path: Path) -> None:
    """Write the script in the current folder, or raise `InputError` with the cell that is at fault."""
    with prefixed("the file "):
        cells = code_cells(path)
    notebook, lines = _Notebook(), [f"_shell = __import__({_SHELL!r}).Shell(globals())"]
    for number, cell in cells.items():
        try:
            lines += notebook.lines(number, cell)
        except (SyntaxError, ValueError, RuntimeError, OSError) as error:
            raise InputError(notebook_shell.fault(number, getattr(error, "lineno", None), error)) from None
    lines += notebook.last_lines()
    if any(map(_USES_ENGINE.search, cells.values())):
        lines.append("lambda turn: turn.sample  # The referee sees this, and loads the engine at start-up.")
    shutil.copyfile(notebook_shell.__file__, f"{_SHELL}.py")
    Path(SCRIPT).write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    try:
        build(Path(sys.argv[1]))
    except InputError as error:
        sys.exit(str(error))
