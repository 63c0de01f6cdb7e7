"""The members of a zip or a tar, described alike. Nothing here writes a file."""

import gzip
import io
import stat
import tarfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from showring.bots.hand_ins.files import Allowance, not_a_file
from showring.limits import CLASS_FILES
from showring_engine.errors import InputError

DAMAGE = (
    *(BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error),
    *(EOFError, ValueError, OverflowError, NotImplementedError, RecursionError, IndexError),
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_GZIP = b"\x1f\x8b"
_LONGEST_HEADER = 256 << 10
_HEADER_WEIGHT = 8
"""A byte of a header costs far more time and memory than a byte that is passed over."""


class Member(NamedTuple):
    name: str
    """With `/` between its parts."""
    is_folder: bool
    size: int = 0
    """No more than this is ever read, so a false size cannot fill the disk."""
    mode: int = 0
    saved: float = 0
    fault: str = ""
    """Why it cannot be unpacked."""
    open: Callable[[], IO[bytes] | None] = io.BytesIO


@contextmanager
def members_of(archive: Path, allowance: Allowance) -> Iterator[list[Member]]:
    """In their own order, the only one in which a gzipped tar is quick to read."""
    is_zip = archive.suffix.lower() == ".zip"
    with ExitStack() as held:
        try:
            if is_zip:
                zipped = held.enter_context(ZipFile(archive))
                members = [_zip_member(zipped, each) for each in zipped.infolist()]
            else:
                file = held.enter_context(archive.open("rb"))
                # The name cannot tell, since a browser may take the gzip off a download and keep the name.
                plain = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
                members = _tar_members(plain, allowance)
        except DAMAGE:
            kind = "zip" if is_zip else "tar"
            raise InputError(f"is damaged, or is not a {kind}; zip the files again") from None
        yield members


def _zip_member(zipped: ZipFile, member: ZipInfo) -> Member:
    name, mode, fault = member.filename.replace("\\", "/"), member.external_attr >> 16, ""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so.
            name = name.encode("cp437").decode()
    if stat.S_IFMT(mode) not in (0, stat.S_IFREG, stat.S_IFDIR):
        fault = not_a_file(name)
    elif member.flag_bits & _ENCRYPTED:
        fault = "is encrypted; zip the files again without a password"
    elif member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Only these unpack in bounded memory.
        fault = "is compressed in an unusual way; zip the files again with the default, Deflate"
    saved = time.mktime((*member.date_time, 0, 0, -1))
    return Member(
        name, name.endswith("/"), member.file_size, mode, saved, fault, partial(zipped.open, member)
    )


def _tar_members(plain: io.BufferedIOBase, allowance: Allowance) -> list[Member]:
    """A tar has no index, so listing it means going through all of it, what is left out included."""
    metered: Any = _Metered(plain, allowance)
    tar, members = tarfile.TarFile(fileobj=metered, encoding="utf-8", errors="replace"), list[Member]()
    for each in tar:
        if each.size < 0:
            raise tarfile.ReadError
        if len(members) >= 2 * CLASS_FILES:
            raise InputError(f"has more files than the limit of {allowance.most_files:,}; remove some files")
        tar.pax_headers = {}  # Or each later member would get a copy of them.
        name = each.name.replace("\\", "/")
        fault = "" if each.isdir() or (each.isfile() and not each.issparse()) else not_a_file(name)
        content = partial(tar.extractfile, each)
        members.append(Member(name, each.isdir(), each.size, each.mode, each.mtime, fault, content))
    if metered.last_read != bytes(tarfile.BLOCKSIZE):  # `tarfile` takes a damaged header for the end.
        raise tarfile.ReadError
    while metered.read(tarfile.RECORDSIZE):  # Gzip's checksum is at the very end.
        pass
    tar.fileobj = plain
    return members


class _Metered:
    """A tar's bytes while it is listed, charged to an allowance before they are decompressed."""

    def __init__(self, plain: io.BufferedIOBase, allowance: Allowance) -> None:
        self._plain, self._allowance = plain, allowance
        self.tell = plain.tell
        self.last_read = b""

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _LONGEST_HEADER:
            raise tarfile.ReadError
        self._allowance.pass_over(size * _HEADER_WEIGHT)
        self.last_read = self._plain.read(size)
        return self.last_read

    def seek(self, place: int) -> int:
        if place < self.tell() - 1:
            raise tarfile.ReadError
        self._allowance.pass_over(place - self.tell())
        return self._plain.seek(place)
