"""An upload's own bytes: kept as pieces in the bot store, and given back as a zip."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from zipfile import ZipFile, ZipInfo

from showring.bots.packages import File, digest_of
from showring.limits import BOT_PIECE_BYTES
from showring.tournaments.bot_store import PackageSource

_ZIP_MEMBER = b"PK\3\4"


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


def zipped_original(store: PackageSource, file_name: str, pieces: Sequence[str]) -> Iterator[bytes]:
    """The upload itself if it is a zip, or else a zip that holds it."""
    if file_name.lower().endswith(".zip"):
        return map(store.piece, pieces)
    name = re.split(r"[/\\:]", file_name)[-1].lstrip(".") or "upload"
    return zipped_files(store, [File(name, False, list(pieces))])


def zipped_files(store: PackageSource, files: Iterable[File]) -> Iterator[bytes]:
    """Stored files as a zip, made a piece at a time."""
    with ZipFile(outlet := _Outlet(), "w") as zipped:
        for file in files:
            member = ZipInfo(file.path)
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
