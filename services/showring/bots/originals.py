"""An upload's own bytes: kept as pieces in the bot store, and given back as a zip."""

import io
import re
import time
from collections.abc import Iterable, Iterator
from typing import Any
from zipfile import ZipFile, ZipInfo

from showring.bots.packages import File, digest_of
from showring.limits import BOT_PIECE_BYTES
from showring.tournaments.bot_store import PackageSource

_ZIP_MEMBER = b"PK\3\4"
_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)
"""That a zip can hold."""


def pieces_of(content: bytes) -> list[tuple[str, slice]]:
    """Each piece's digest and place, in order.

    A large member of a zip starts a piece, so that weights which are uploaded again are not stored again.
    """
    pieces, start = [], 0
    while start < len(content):
        end = start + BOT_PIECE_BYTES
        if end < len(content):
            member = content.rfind(_ZIP_MEMBER, start + 1, end + len(_ZIP_MEMBER))
            end = member if member > 0 else end
        pieces.append((digest_of(content[start:end]), slice(start, end)))
        start = end
    return pieces


def is_zip(file_name: str) -> bool:
    return file_name.lower().endswith(".zip")


def name_in_zip(file_name: str) -> str:
    """An upload's name, without any folders that it came with."""
    return re.split(r"[/\\:]", file_name)[-1].lstrip(".") or "upload"


def zipped_dated(store: PackageSource, files: Iterable[tuple[File, int]]) -> Iterator[bytes]:
    """Stored files as a zip, made a piece at a time. Each has its time, in this machine's zone."""
    with ZipFile(outlet := _Outlet(), "w") as zipped:
        for file, at in files:
            member = ZipInfo(file.path, max(time.localtime(at)[:6], _EARLIEST_DATE))
            member.external_attr = (0o100755 if file.executable else 0o100644) << 16
            with zipped.open(member, "w") as stream:
                for piece in file.pieces:
                    stream.write(store.piece(piece))
                    yield outlet.take()
    yield outlet.take()


class _Outlet(io.RawIOBase):
    """A stream that cannot seek, and holds what is written to it only until that is taken."""

    _held = b""

    def write(self, content: Any) -> int:
        self._held += content
        return len(content)

    def take(self) -> bytes:
        taken, self._held = self._held, b""
        return taken
