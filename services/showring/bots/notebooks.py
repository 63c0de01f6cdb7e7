"""A Jupyter notebook as a hand-in. It is kept as it is, and `referee.notebook_build` makes it a script."""

import json
import re
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

from showring_engine.errors import InputError

BUILDER = "showring-notebook"
"""The first word of a notebook's build, before its file's name. Stored bots have it."""
SCRIPT = "_notebook.py"
"""What the build makes. Until then it has the cells as they were typed, by which bots are compared."""
_KEPT_AS = "_notebook.json"
_LARGEST_CODE = 4 << 20
_WRITES = re.compile(r"\s*+%%(?:write)?file ++(\S++)")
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


def python_copies(path: Path) -> list[Path]:
    """Where a notebook's code would lie as Python: in an export of it, or in the files that it writes."""
    names = [path.with_suffix(".py").name]
    with suppress(InputError):
        names += (found[1] for code in code_cells(path).values() if (found := _WRITES.match(code)))
    return [path.parent / name for name in names]


def notebook_manifest(path: Path) -> dict[str, object]:
    """The manifest of a notebook in a bot's folder. It is renamed, so that its version ignores its name."""
    cells = filter(None, (code.strip("\n") for code in code_cells(path).values()))
    path.with_name(SCRIPT).write_text("\n\n".join(cells) + "\n", "utf-8", "replace")
    return {"build": [BUILDER, path.rename(path.with_name(_KEPT_AS)).name], "script": SCRIPT}
