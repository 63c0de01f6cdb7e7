"""Running a launch script as its author meant it, where the way it was saved would stop the system."""

import sys
from collections.abc import Sequence
from pathlib import Path, PurePath

from showring.bots.copies import is_plain_file

_SHELLS = ("sh", "bash", "dash", "ksh", "zsh")
_LONGEST = 100_000
"""Of a shell script that is passed as an argument. Linux takes 128 KiB."""


def runnable(command: Sequence[str], folder: Path, root: Path) -> list[str]:
    """The command, changed only if its script has CRLF line ends, a byte order mark or no `#!` line.

    The script's text may become part of the command, so a file is read only if it lies under `root`.
    """
    program, *arguments = command
    if sys.platform == "win32":
        return [*_interpreter_by_name(_tidied(_saved(folder / program, root))), *command]
    if PurePath(program).name in _SHELLS and arguments:
        saved = _saved(folder / arguments[0], root)
        return list(command) if _tidied(saved) == _text(saved) else _in_shell([program], saved, arguments)
    saved = _saved(folder / program, root)
    tidy = _tidied(saved)
    if not saved or (tidy == _text(saved) and saved.startswith(b"#!")):
        return list(command)
    first_line = tidy[2:].partition("\n")[0] if tidy.startswith("#!") else ""
    interpreter = first_line.strip().split(maxsplit=1) or ["/bin/sh"]
    if any(PurePath(word).name in _SHELLS for word in interpreter):
        return _in_shell(interpreter, saved, command)
    return [*interpreter, *command]


def _interpreter_by_name(script: str) -> list[str]:
    """What a `#!` line asks for, on a system that neither reads such lines nor has their paths."""
    line = script[2:].partition("\n")[0] if script.startswith("#!") else ""
    names = [PurePath(word).name for word in line.split() if not word.startswith("-")]
    return [sys.executable if name.startswith("python") else name for name in names if name != "env"][:1]


def _saved(path: Path, root: Path) -> bytes:
    """Empty for anything but a text file of the bot's own."""
    if not is_plain_file(path, root):
        return b""
    try:
        with path.open("rb") as file:
            saved = file.read(_LONGEST + 1)
    except OSError:
        return b""
    return b"" if b"\0" in saved else saved


def _tidied(saved: bytes) -> str:
    return saved.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")


def _text(raw: bytes) -> str:
    return raw.decode(errors="surrogateescape")


def _in_shell(shell: list[str], saved: bytes, script_and_arguments: Sequence[str]) -> list[str]:
    """A shell takes a carriage return for part of a word, so it gets the tidied text, with the same `$0`."""
    text = ["-c", _tidied(saved)] if len(saved) <= _LONGEST else []
    return [*shell, *text, *script_and_arguments]
