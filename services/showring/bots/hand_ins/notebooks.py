"""A Jupyter notebook as a hand-in. It is kept as it is, and `referee.notebook_build` makes it a script."""

import ast
import json
import re
import warnings
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

from showring_engine.errors import InputError

BUILDER = "showring-notebook"
"""The first word of a notebook's build, before its file's name. Stored bots have it."""
SCRIPT = "_notebook.py"
"""What the build makes. Until then it is empty."""
_LARGEST_CODE = 4 << 20
_PYTHON_CELL_MAGICS = ("%%writefile", "%%file", "%%time", "%%capture")
_LINE_MAGIC = re.compile(r"^([ \t]*)(?:[%!?].*|\w+ *= *[%!].*|[\w.]+\?\??)$", re.MULTILINE)
_ACT = re.compile(
    r"^(?:[ \t]*+def act\((?!\s*+self\b)|(?:%time )?act *+[=:]|from [\w.]++ import .*\bact\b)", re.MULTILINE
)


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def code_cells(path: Path) -> dict[int, str]:
    """The code cells that are not tagged `skip`, by their places among all the cells, from 1."""
    try:
        cells = {
            number: re.sub(r"\r\n?", "\n", "".join(cell["source"]))
            for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1)
            if cell["cell_type"] == "code" and "skip" not in cell.get("metadata", {}).get("tags", ())
        }
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("is not a notebook that can be read; save it again from Jupyter") from None
    if sum(map(len, cells.values())) > _LARGEST_CODE:
        raise InputError("has more code than the limit of 4 MiB; hand in a zip, with the data in a file")
    return cells


def defines_act(code: str) -> bool:
    """Whether a cell seems to define `act`. It is not parsed, since it need not be plain Python."""
    return bool(_ACT.search(dedent(code)))


def code_bytes(path: Path) -> bytes:
    """A file's content, or of a notebook just the code, for comparing one bot with another."""
    if is_notebook(path):
        with suppress(InputError):
            cells = filter(None, (code.strip("\n") for code in code_cells(path).values()))
            return "\n\n".join(cells).encode(errors="replace")
    return path.read_bytes()


def notebook_manifest(path: Path) -> dict[str, object]:
    """Raises `InputError` if the file is no notebook."""
    code_cells(path)
    path.with_name(SCRIPT).write_bytes(b"")
    return {"build": [BUILDER, f"./{path.name}"], "script": SCRIPT}


def notebook_code(path: Path) -> str:
    """Its code cells in order, without IPython's `%` and `!` lines and the cells tagged `skip`."""
    try:
        cells = [
            (number, "".join(cell["source"]))
            for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1)
            if cell["cell_type"] == "code" and "skip" not in cell.get("metadata", {}).get("tags", ())
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError("is not a notebook that can be read; save it again from Jupyter") from None
    if sum(len(text) for _, text in cells) > _LARGEST_CODE:
        raise InputError("has more code than the limit of 4 MiB; hand in a zip, with the data in a file")
    return "\n\n".join(filter(None, (_python(number, text.strip("\r\n")) for number, text in cells))) + "\n"


def _python(number: int, cell: str) -> str:
    if cell.startswith("%%"):
        cell = cell.partition("\n")[2] if cell.startswith(_PYTHON_CELL_MAGICS) else ""
    if _syntax_error(cell):
        cell = _LINE_MAGIC.sub(r"\1pass", cell)
    if error := _syntax_error(cell):
        raise InputError(f"has a syntax error in cell {number} ({error}); mend or remove the cell")
    return cell


def _syntax_error(code: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return str(getattr(error, "msg", "it cannot be parsed"))
    return ""
