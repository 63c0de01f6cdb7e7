"""Reading the files that people write, in whatever encoding their editor or spreadsheet saved them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from showring_engine.errors import InputError
from showring_engine.setups import Setup, read_setup
from showring_engine.toml_files import parse_toml, small_file

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = ("ascii", "cp874", "cp932", "gb18030", "cp949", "big5", *(f"cp{n}" for n in range(1250, 1259)))
"""Those of Windows. UTF-7 and its like are not among them, since plain ASCII can pass for those."""
_WEIGHTS: Mapping[str | None, int] = {"Windows-1252": 2}
"""A few accents fit several code pages nearly alike, and this one is by far the commonest."""


def charset_of(raw: bytes, among: Sequence[str] = (*UNICODE, *_CODE_PAGES)) -> str:
    """The encoding of a file's bytes, or of the first of them."""
    import chardet  # Slow to import, and quick commands read no such file.

    found = chardet.detect_all(
        raw, ignore_threshold=True, max_bytes=len(raw) + 1, include_encodings=among, no_match_encoding=None
    )
    best = max(found, key=lambda each: each["confidence"] * _WEIGHTS.get(each["encoding"], 1))
    return best["encoding"] or "utf-8"


def decode(raw: bytes) -> str:
    """A file's text, with no byte order mark. A byte that is no text becomes U+FFFD."""
    return raw.decode(charset_of(raw), "replace")


def read_text(path: Path) -> str:
    """A small file's text, or an `InputError` that names the file and the cause."""
    return text_of(small_file(path), str(path))


def text_of(raw: bytes, name: str) -> str:
    """The same for a file's bytes."""
    try:
        return raw.decode(charset_of(raw))
    except UnicodeError:
        raise InputError(f"{name}: is not text that can be read; save it as UTF-8") from None


def read_table(path: Path) -> dict[str, Any]:
    """A TOML file's table, or an `InputError` that names the file and the cause."""
    return parse_toml(read_text(path), path)


def load_setup(game: str, players: int, options: Mapping[str, object], folder: Path = Path()) -> Setup:
    """The engine's `read_setup`, with a components file in any encoding."""
    return read_setup(game, players, options, folder, read_table)
